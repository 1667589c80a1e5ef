# Compiler and linker flags. Each pkg-config query runs on first use, so after any set-up.

once = $(eval $1 := $$(shell $$2))$($1)

# The system to build for, and its files in src/platform.
SYSTEM ?= $(if $(filter Darwin,$(shell uname)),macos,linux)
PLATFORM_linux := linux desktop posix*
PLATFORM_macos := macos desktop posix*
PLATFORM_windows := desktop windows*
PLATFORM_web := web* posix_files

LUA_PKG = $(call once,LUA_PKG,for name in lua5.4 lua-5.4 lua54 lua; do \
	$(PKG_CONFIG) --exists "$$name >= 5.4 $$name < 5.5" && echo $$name && break; done)
headers_of = $(shell $(PKG_CONFIG) --cflags $1)$(if $(filter-out 0,$(.SHELLSTATUS)), \
	$(error a library is missing: `make setup` installs it, or names its package))
LUA_CFLAGS = $(eval LUA_CFLAGS := $$(call headers_of,$$(or $$(LUA_PKG),lua5.4)))$(LUA_CFLAGS)
HOST_CFLAGS = $(eval HOST_CFLAGS := $$(call headers_of,$$(HOST_PKGS)))$(HOST_CFLAGS)
HOST_LIBS = $(call once,HOST_LIBS,$(PKG_CONFIG) --libs $(HOST_PKGS))
LUA = $(call once,LUA,command -v lua5.4 || command -v lua54 || echo lua)

# Lua's archive is preferred to its shared library, whose name differs from system to system: a
# packed game must find its libraries. Its whole API is exported, for the C modules of a scene.
# It is looked for only where pkg-config says that this Lua lies, so that it matches the headers.
LUA_ARCHIVE = $(call once,LUA_ARCHIVE,tools/find-archive.sh '$(PKG_CONFIG)' $(LUA_PKG))
LUA_STATIC = -rdynamic -Wl,--whole-archive $(LUA_ARCHIVE) -Wl,--no-whole-archive -ldl
LUA_LIBS = $(if $(LUA_ARCHIVE),$(LUA_STATIC),$(shell $(PKG_CONFIG) --libs $(LUA_PKG)))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes $(if $(WERROR),-Werror)
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
	-fno-omit-frame-pointer
INSTRUMENT := $(if $(SANITIZE),$(SANITIZERS)) $(if $(FUZZING),-fsanitize=fuzzer-no-link)

# The exact predicates count on every operation being rounded, so this comes after any CFLAGS.
EXACT := -fno-fast-math -ffp-contract=off -fno-math-errno

THREADS = $(if $(filter linux macos,$(SYSTEM)),-pthread)

LANGUAGE := -std=c11 -Isrc
PIC := -fPIC -fno-plt -fno-semantic-interposition
ALL_CFLAGS = $(LANGUAGE) $(WARNINGS) $(PIC) $(INSTRUMENT) \
	$(CPPFLAGS) $(CFLAGS) $(EXACT)
ALL_LDFLAGS = $(INSTRUMENT) $(CFLAGS) $(EXACT) $(LDFLAGS)

# Each layer is given only the libraries that it may see.
system_headers = $(patsubst -I%,-isystem %,$1)
BIND_FLAGS = $(call system_headers,$(LUA_CFLAGS))
PLATFORM_FLAGS = -D_GNU_SOURCE $(THREADS)
HOST_FLAGS = $(PLATFORM_FLAGS) $(BIND_FLAGS) $(call system_headers,$(HOST_CFLAGS))
TEST_FLAGS = -I. -Itests/c $(HOST_FLAGS)

ifndef V
show = @printf '  %-5s %s\n' $1 $@;
endif

LINK = $(call show,LINK) mkdir -p $(@D) && $(CC) $(ALL_LDFLAGS) -o $@
