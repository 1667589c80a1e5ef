# The module for LuaJIT on Windows. mk/love.mk has built that LuaJIT.

include mk/ports/mingw.mk

LUA_CFLAGS = -I$(BUILD)/luajit/src
PORT_OBJECTS :=

.SECONDEXPANSION:
$(BUILD)/graze.dll: $$(MODULE_OBJECTS)
	@printf 'EXPORTS\nluaopen_graze\n' >$(BUILD)/graze.def
	$(LINK) -shared -static-libgcc -s $^ $(BUILD)/graze.def $(BUILD)/luajit/src/lua51.dll
