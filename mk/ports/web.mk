# The browser, by Emscripten. web/ holds the page's half.

override SYSTEM := web
override CC := emcc
override AR := emar
override CFLAGS := -O3 -flto -msimd128 -mnontrapping-fptoint
PROGRAM = graze.js
PIC :=
RUNTIME = $(RUNTIMES)/web/graze.js
ALSO_EMBEDDED :=

# A page is given its game's files, and every byte here is one more to download.
LEFT_OUT := $(foreach name,scenes templates,! -path 'scripts/$(name)/*')

# Debian's Emscripten looks here for the modules of its optimiser.
export NODE_PATH := /usr/share/nodejs

TOOLCHAIN := Emscripten, with musl
TOOLCHAIN_LICENCE := cat /usr/share/doc/emscripten/copyright

# The libraries are made small, and Lua fast.
LIBRARY_NEEDS := $(BUILD)/lua
LIBRARY_SETTINGS := OPTIMISE=-Os LUA_FLAGS='-O3 -flto' LUA_SOURCE=$(abspath $(BUILD)/lua)

$(BUILD)/lua: tools/poll-in-lua.sh src/platform/web_poll.h
	@mkdir -p $(@D)
	@tools/fetch-sources.sh $(SOURCES) lua5.4
	@tools/poll-in-lua.sh $(SOURCES)/lua5.4/src $@

PORT_LIBS := $(addprefix -s,MODULARIZE ENVIRONMENT=web INVOKE_RUN=0 DYNAMIC_EXECUTION=0 \
	ALLOW_MEMORY_GROWTH MAXIMUM_MEMORY=2GB MEMORY_GROWTH_LINEAR_STEP=4MB TOTAL_STACK=2MB \
	EXPORTED_RUNTIME_METHODS=FS,callMain,ccall EXPORTED_FUNCTIONS=_main,_SDL_SendDropFile) \
	'-sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=$$autoResumeAudioContext,$$dynCall'

$(RUNTIME): $(BUILD)/$(PROGRAM) $(LICENCES) $(BUILD)/site-builder.mjs \
		$(wildcard web/runtime/* web/player/*)
	@node $(BUILD)/site-builder.mjs runtime $(BUILD) $(@D)

$(BUILD)/site-builder.mjs: $(wildcard web/site/*.ts web/playground/*.ts)
	@mkdir -p $(@D) && ln -sfn $(abspath web/node_modules) $(@D)/node_modules
	@web/node_modules/.bin/esbuild web/site/build.ts --bundle --platform=node --format=esm \
		--packages=external --log-level=warning --outfile=$@
