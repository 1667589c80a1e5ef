# The module for LuaJIT, and the files to drop into a LÖVE game.

.PHONY: love luajit-module love-windows setup-luajit

MODULE_SCRIPTS := $(wildcard scripts/module/graze/*.lua)
LUAJIT_CFLAGS = $$($(PKG_CONFIG) --cflags luajit)
WINDOWS_LUAJIT := $(BUILD)/luajit-windows/luajit

setup-luajit:
	@$(NEED) $(MODULE_APT) libluajit-5.1-dev luajit

luajit-module: setup-luajit
	+@$(MAKE) $(PARALLEL) module BUILD=$(BUILD)/luajit LUA_CFLAGS="$(LUAJIT_CFLAGS)" SANITIZE=

# A module for Windows is linked with the lua51.dll that LÖVE will supply.
$(WINDOWS_LUAJIT)/src/lua51.dll: | setup-windows
	@tools/fetch-sources.sh $(SOURCES) luajit
	@rm -rf $(WINDOWS_LUAJIT) && mkdir -p $(WINDOWS_LUAJIT) && cp -R $(SOURCES)/luajit/. $(WINDOWS_LUAJIT)
	@env -u MAKEFLAGS -u CFLAGS make -s -j$(JOBS) -C $(WINDOWS_LUAJIT)/src HOST_CC=gcc \
		CROSS=x86_64-w64-mingw32- TARGET_SYS=Windows >$(WINDOWS_LUAJIT)/log 2>&1 || \
		{ tail -20 $(WINDOWS_LUAJIT)/log; false; }

love-windows: $(WINDOWS_LUAJIT)/src/lua51.dll
	+@$(MAKE) $(PARALLEL) $(BUILD)/luajit-windows/graze.dll GRAZE_PORT=windows-luajit \
		BUILD=$(BUILD)/luajit-windows SANITIZE= CFLAGS=-O2

love: luajit-module love-windows ## put the module for LÖVE, on Linux and Windows, in build/love
	@rm -rf $(BUILD)/love && mkdir -p $(BUILD)/love/graze
	@strip -o $(BUILD)/love/graze.so $(BUILD)/luajit/graze.so
	@cp $(BUILD)/luajit-windows/graze.dll $(BUILD)/love
	@cp $(MODULE_SCRIPTS) LICENSE $(BUILD)/love/graze

$(BUILD)/obj/ffi_script.c: scripts/module/ffi.lua
	@mkdir -p $(@D)
	@{ echo 'const char ffi_script[] ='; sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' $<; echo ';'; } >$@

$(BUILD)/obj/ffi_script.o: $(BUILD)/obj/ffi_script.c $(BUILD)/obj/flags
	$(call show,CC) $(CC) $(ALL_CFLAGS) -c -o $@ $<
