# The runtimes that `graze pack --target` ships. Each is built by this same Makefile, run again with
# GRAZE_PORT=name: mk/ports/name.mk then gives the toolchain, and how the program is linked.

.PHONY: web windows portable arm64 runtime setup-sources setup-web setup-windows setup-portable \
	setup-arm64

build_port = $(MAKE) $(PARALLEL) GRAZE_PORT=$1 BUILD=$(BUILD)/ports/$1 RUNTIMES=$(RUNTIMES) SANITIZE= \
	CFLAGS=-O2 runtime

setup-sources:
	@$(NEED) dpkg-dev xz-utils

setup-web: setup-sources setup-node
	@$(NEED) emscripten

setup-windows: setup-sources
	@$(NEED) gcc-mingw-w64-x86-64-win32

# SDL's own package brings the headers of the libraries that SDL opens as it runs.
setup-portable: setup-sources
	@$(NEED) gcc libc6-dev cmake ninja-build pkg-config libsdl2-dev

setup-arm64: setup-sources
	@$(NEED) gcc-aarch64-linux-gnu libc6-dev-arm64-cross cmake ninja-build

web: setup-web ## build the runtime for `graze pack --target web`
	+@$(call build_port,web)

windows: setup-windows ## build graze.exe, which is also the runtime for `--target windows`
	+@$(call build_port,windows)

portable: setup-portable ## build the runtime for `graze pack --target linux`
	+@$(call build_port,linux)

arm64: setup-arm64
	+@$(call build_port,arm64)

ifdef GRAZE_PORT
$(PORT_OBJECTS): | $(LIBRARIES)/built

$(LIBRARIES)/built: $(wildcard mk/libraries/*.mk) mk/ports/$(GRAZE_PORT).mk $(LIBRARY_NEEDS)
	@tools/build-libraries.sh $(SOURCES) $(@D) SYSTEM=$(SYSTEM) CC='$(CC)' AR='$(AR)' $(LIBRARY_SETTINGS)
	@touch $@

$(LICENCES): LICENSE assets/fonts/LICENSE $(LIBRARIES)/built
	@{ printf '==== graze ====\n\n' && cat LICENSE && printf '\n\n==== The Go fonts ====\n\n' && \
		cat assets/fonts/LICENSE $(LIBRARIES)/licences.txt $(if $(TOOLCHAIN),&& \
		printf '\n\n==== $(TOOLCHAIN) ====\n\n' && $(TOOLCHAIN_LICENCE)); } >$@

$(BUILD)/$(PROGRAM): $(PORT_OBJECTS) $(PORT_EXTRAS) $(LIBRARIES)/built mk/ports/$(GRAZE_PORT).mk
	$(LINK) $(filter %.o,$^) $(LIBRARIES)/liblua.a $(LIBRARIES)/libraries.a $(PORT_LIBS) -lm

runtime: $(RUNTIME)

$(RUNTIMES)/$(GRAZE_PORT)/graze $(RUNTIMES)/$(GRAZE_PORT)/graze.exe: $(BUILD)/$(PROGRAM)
	@mkdir -p $(@D) && cp $< $@
endif
