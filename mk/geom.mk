# The C tests of the bindings run Lua.

BINDING_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/c/bind/*_test.c))

$(BINDING_TESTS): $(patsubst %.c,$(BUILD)/obj/%.o,$(shell find src/bind -name "*.c"))
$(BINDING_TESTS): LDLIBS += $(LUA_LIBS) -lm
