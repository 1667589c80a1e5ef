# `make help` lists the targets. Sources, scripts and tests are found by wildcard.

BUILD ?= $(if $(SANITIZE),build/sanitize,build)
RUNTIMES ?= $(BUILD)/runtimes
SOURCES ?= build/sources
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) --output-sync=$(if $(filter 1,$(JOBS)),none,line)
VERSION := $(shell sed -n 's/^.define GRAZE_VERSION "\(.*\)"/\1/p' src/host/version.h)

# What the program needs: pkg-config names, and the Debian packages that provide them.
HOST_PKGS := sdl2 minizip
HOST_APT := libsdl2-dev libminizip-dev
MODULE_APT := gcc libc6-dev pkg-config liblua5.4-dev
TEST_APT := lua5.4 lua-busted lua-filesystem lua-system libcmocka-dev libgmp-dev libpng-dev \
	xvfb xdotool unzip

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
MAKEFLAGS += --no-print-directory

# Each area adds its libraries and rules in a file of its own, before the rules that use them.
RULES := $(addprefix mk/,compile.mk setup.mk test.mk measure.mk lint.mk install.mk ports.mk test-ports.mk)
include mk/flags.mk $(if $(GRAZE_PORT),mk/ports/common.mk mk/ports/$(GRAZE_PORT).mk)
include $(filter-out mk/flags.mk $(RULES),$(sort $(wildcard mk/*.mk))) $(RULES)

.PHONY: all module run clean help FORCE

all: $(BUILD)/graze $(BUILD)/graze.so ## build the program and the Lua module

module: $(BUILD)/graze.so ## build only the Lua module, which needs no SDL

run: setup ## set up, build and run a scene (SCENE=circles ARGS=...)
	@$(MAKE) $(PARALLEL) $(BUILD)/graze
	@tools/run-demo.sh $(BUILD) "$(or $(SCENE),circles)" $(ARGS)

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile mk/*.mk | \
		awk -F'|' '{ printf "  make %-13s %s\n", $$1, $$2 }'
