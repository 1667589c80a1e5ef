# Builds the libraries of a runtime, in the folder where it runs: see tools/build-libraries.sh.
# Each is compiled straight from its files, since their configure scripts take longer than that.

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
OPTIMISE ?= -O2
# For every library, and for Lua alone.
FLAGS ?=
LUA_FLAGS ?=
LUA_SOURCE ?= $(SOURCES)/lua5.4/src

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:

LIBRARIES := lua sdl mixer image webp zlib png freetype expat jansson zstd minizip
include $(HERE)contents.mk $(HERE)sdl.mk

COMMON = $(OPTIMISE) -w -DNDEBUG -ffunction-sections -fdata-sections -ffp-contract=off \
	-fno-strict-aliasing -Iinclude $(if $(filter linux,$(SYSTEM)),-fPIE) $(FLAGS)

# A library has a folder, and in that, patterns for its files and its public headers.
define library
$1_objects := $$(patsubst $$($1_folder)/%.c,obj/$1/%.o,$$(filter-out \
	$$(addprefix $$($1_folder)/,$$($1_without)),$$(wildcard $$(addprefix $$($1_folder)/,$$($1_files)))))
obj/$1/%.o: $$($1_folder)/%.c obj/$1.flags | include
	@mkdir -p $$(@D)
	$$(CC) $$(COMMON) $$($1_flags) -c -o $$@ $$<
obj/$1.flags: FORCE
	@mkdir -p obj
	@echo '$$(CC) $$(COMMON) $$($1_flags)' | cmp -s - $$@ || \
		{ echo '$$(CC) $$(COMMON) $$($1_flags)' >$$@ && echo "  BUILD $1 for $$(SYSTEM)"; }
endef
$(foreach name,$(LIBRARIES),$(eval $(call library,$(name))))

.PHONY: all FORCE
all: liblua.a libraries.a licences.txt

liblua.a: $(lua_objects)
libraries.a: $(foreach name,$(filter-out lua,$(LIBRARIES)),$($(name)_objects))
liblua.a libraries.a:
	rm -f $@ && $(AR) qcs $@ $^

include: $(HERE)contents.mk $(HERE)sdl.mk $(sdl_config)
	rm -rf $@.new && mkdir $@.new
	cp -RL $(foreach name,$(LIBRARIES),$(addprefix $($(name)_folder)/,$($(name)_headers))) $@.new
	cd $@.new && $(foreach name,$(LIBRARIES),$(if $($(name)_setup),$($(name)_setup) &&)) true
	rm -rf $@ && mv $@.new $@

licences.txt: $(HERE)contents.mk $(HERE)sdl.mk
	{ $(foreach name,$(LIBRARIES),printf '\n\n==== %s ====\n\n' '$($(name)_title)' && \
		(cd $($(name)_folder) && $($(name)_licence)) &&) true; } >$@
