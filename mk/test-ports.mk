# Tests on other systems: the browser, Windows under wine, arm64 under qemu, and macOS's compiler.

.PHONY: test-ports setup-ports

PORT_SPECS := $(wildcard tests/ports/*_spec.lua)

# Wine keeps to one display, and these start their own. windows_spec.lua plays in a window.
X11_SPECS := %window_spec.lua tests/host/mods/menu_spec.lua
PORTED_SPECS := $(addprefix wine/,$(filter-out $(X11_SPECS),$(filter tests/host/%,$(SPECS)))) \
	$(addprefix luajit/,$(filter tests/lua/%,$(SPECS)))
WEB_TESTS := $(wildcard web/tests/*.test.js)

# Wine keeps its pretended drive here, and offers no download of .NET or a browser.
WINE_ENV = WINEPREFIX='$(BUILT)/wine' WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8

# Once in some thousand starts, a randomly placed heap takes an address that wine needs.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)
ZIG := $(abspath build/zig)

setup-ports: setup-test
	@$(NEED) chromium wine wine64 qemu-user binutils love
	@test -x $(ZIG)/bin/zig || micromamba create --quiet -y -p $(ZIG) -c conda-forge zig=0.15.2

# With the server kept running, a program starts in a tenth of the time.
define with_wine
@env -u DISPLAY $(WINE_ENV) sh -c 'mkdir -p "$$WINEPREFIX"; wineserver -p900; wineboot --init' >/dev/null 2>&1
endef

test-ports: RESULTS = $(BUILD)/results-ports
test-ports: setup-ports site windows portable arm64 love ## test the browser, Windows and the other ports
	$(with_wine)
	$(call run_tests,$(call chosen,$(PORT_SPECS) $(WEB_TESTS) $(PORTED_SPECS)))
	@$(WINE_ENV) wineserver -k || true

run/tests/ports/%_spec.lua: all FORCE
	@$(WINE_ENV) ZIG=$(ZIG)/bin/zig $(RUN_TEST) $(FIXED_ADDRESSES) $(BUSTED) $(@:run/%=%)

# A test with the tag #linux needs signals, X11, names that differ only in case, or a Linux library.
run/wine/%_spec.lua: all $(TEST_TOOLS) FORCE
	@$(WINE_ENV) GRAZE_BINARY='$(CURDIR)/tests/support/wine.sh' $(RUN_TEST) $(FIXED_ADDRESSES) \
		$(BUSTED) --exclude-tags=linux,long $*_spec.lua

run/web/%.test.js: all FORCE
	@$(RUN_TEST) node --test-reporter=tap $(@:run/%=%)

# A test with the tag #lua54 is about integers, which LuaJIT lacks.
run/luajit/%_spec.lua: FORCE
	@LUA_PATH='$(CURDIR)/?.lua;$(BUILT)/love/?.lua;;' LUA_CPATH='$(BUILT)/love/?.so;;' $(RUN_TEST) \
		luajit -l tests.support.luajit tests/support/busted.lua -o plainTerminal \
		--exclude-tags=lua54 $*_spec.lua
