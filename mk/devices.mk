# Images, fonts and sound. SDL_image and SDL_mixer are opened at run time, and so are not linked.
HOST_PKGS += libpng freetype2
HOST_APT += libpng-dev libfreetype-dev libsdl2-mixer-dev libsdl2-image-dev
BENCH_APT += love
TEST_APT += imagemagick openbox

# A scene loads this to plug in gamepads and touch the screen.
$(BUILD)/tests/support/virtual_devices.so: tests/support/virtual_devices.c
	@mkdir -p $(@D)
	$(call show,CC) $(CC) $(ALL_CFLAGS) $(HOST_FLAGS) -shared -o $@ $< $(HOST_LIBS)

test-programs run/tests/host/devices/window_spec.lua run/tests/host/mods/menu_spec.lua: \
	$(BUILD)/tests/support/virtual_devices.so
