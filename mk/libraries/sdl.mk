# SDL. It comes with configurations for Windows and the browser; CMake finds out Linux's.

sdl_title := SDL
sdl_folder := $(SOURCES)/libsdl2
sdl_headers := include/*.h
sdl_licence := cat LICENSE.txt src/video/yuv2rgb/LICENSE src/hidapi/LICENSE-orig.txt

sdl_parts := . atomic audio audio/dummy audio/disk cpuinfo dynapi events file haptic hidapi joystick \
	joystick/virtual libm locale misc power render render/software sensor stdlib thread timer video \
	video/dummy video/offscreen video/yuv2rgb $(addsuffix /dummy,haptic sensor locale misc filesystem)
sdl_windows := $(addsuffix /windows,core joystick haptic loadso thread timer video filesystem) \
	audio/wasapi audio/directsound audio/winmm joystick/hidapi render/direct3d render/direct3d11 \
	render/direct3d12 render/opengl
sdl_web := $(addsuffix /emscripten,audio joystick video filesystem) loadso/dummy loadso/dlopen \
	thread/generic timer/unix render/opengles2
sdl_linux := core/linux core/unix joystick/linux joystick/steam joystick/hidapi loadso/dlopen \
	thread/pthread timer/unix filesystem/unix video/x11 video/wayland audio/alsa audio/pulseaudio \
	render/opengl render/opengles2

sdl_files := $(patsubst %,src/%/*.c,$(sdl_parts) $(sdl_$(SYSTEM)))
# graze neither scales SDL's surfaces nor shows video.
sdl_flags := -DSDL_HAVE_BLIT_AUTO=0 -DSDL_HAVE_YUV=0 -idirafter $(sdl_folder)/src/video/khronos

# Drops settings from a configuration, or makes them.
sdl_off = sed -i $(foreach name,$2,-e '/^\# *define $(name)\b/d') $1
sdl_on = printf '\#define %s 1\n' $2 >>$1

ifeq ($(SYSTEM),windows)
sdl_files += src/thread/generic/SDL_syscond.c
sdl_flags += -DHAVE_LIBC -I$(sdl_folder)/src/hidapi/hidapi
sdl_setup := $(call sdl_off,SDL_config_windows.h,HAVE_WINDOWS_GAMING_INPUT_H SDL_JOYSTICK_WGI \
	SDL_SENSOR_WINDOWS SDL_POWER_WINDOWS SDL_VIDEO_RENDER_D3D12 SDL_VIDEO_RENDER_OGL_ES2 \
	SDL_VIDEO_VULKAN) && $(call sdl_on,SDL_config_windows.h,SDL_SENSOR_DUMMY SDL_POWER_DISABLED)
endif

ifeq ($(SYSTEM),web)
sdl_setup := $(call sdl_off,SDL_config_emscripten.h,SDL_POWER_EMSCRIPTEN) && \
	$(call sdl_on,SDL_config_emscripten.h,SDL_POWER_DISABLED)
endif

# SDL opens the system's libraries for video and sound as it runs, and so needs none of them.
# HEADLESS=1 leaves them out, for a toolchain that has no headers for them.
ifeq ($(SYSTEM),linux)
SDL_UNUSED := TEST SHARED HAPTIC SENSOR POWER LOCALE MISC VULKAN KMSDRM RPI VIVANTE DIRECTFB \
	OSS JACK ESD ARTS NAS SNDIO FUSIONSOUND PIPEWIRE LIBSAMPLERATE \
	$(if $(HEADLESS),X11 WAYLAND ALSA PULSEAUDIO OPENGL OPENGLES HIDAPI)
sdl_config := cmake/CMakeCache.txt
sdl_files :=
sdl_setup := cp ../cmake/include-config-/SDL_config.h .

$(sdl_config): $(HERE)sdl.mk
	rm -rf cmake
	$(if $(HEADLESS),PKG_CONFIG_LIBDIR=/nonexistent) CC='$(CC)' cmake -S $(sdl_folder) -B cmake -G Ninja \
		-DCMAKE_BUILD_TYPE= -DCMAKE_C_FLAGS='$(COMMON) $(sdl_flags)' \
		-DCMAKE_TRY_COMPILE_CONFIGURATION= $(SDL_UNUSED:%=-DSDL_%=OFF) >cmake.log 2>&1 || \
		{ tail -20 cmake.log; rm -rf cmake; false; }

all: libSDL2.a
libSDL2.a: $(sdl_config)
	ninja -C cmake SDL2-static >ninja.log 2>&1 || { tail -20 ninja.log; false; }
	cp cmake/libSDL2.a $@
endif
