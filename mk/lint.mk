# Formatters and linters. FILES="a b" limits them to some files or folders.

CHECKS := lint-includes lint-cycles lint-c-format lint-lua-format lint-lua lint-shell lint-types \
	lint-tidy lint-web lint-web-types
.PHONY: format lint $(CHECKS)

FILES ?= $(wildcard src scripts tests tools web examples .ci *.rockspec)
C_FILES = $(call files_under,$(FILES),\( -name '*.[ch]' -o -name '*.cpp' \) ! -path 'web/*')
LUA_FILES = $(call files_under,$(FILES),-name '*.lua' ! -path 'tests/fixtures/*')
WEB_FILES = $(filter web web/%,$(FILES))
SHELL_FILES = $(call files_under,$(FILES),\( -name '*.sh' -o -path '.ci/*' \) ! -path 'web/*')

format: setup-lint ## format the sources (FILES=...)
	@$(if $(C_FILES),clang-format -i $(C_FILES))
	@$(if $(LUA_FILES),stylua $(LUA_FILES))
	@$(if $(WEB_FILES),cd web && npx biome check --write --linter-enabled=false)

lint: setup-lint ## run the format checks, the linters and the type check (FILES=...)
	@$(MAKE) -k $(PARALLEL) $(CHECKS)

lint-includes:
	@tools/check-includes.sh $(C_FILES)

lint-cycles:
	@tools/check-cycles.sh $(C_FILES) $(LUA_FILES)

lint-c-format:
	@$(if $(C_FILES),clang-format --dry-run -Werror $(C_FILES))

lint-lua-format:
	@$(if $(LUA_FILES),stylua --check $(LUA_FILES))

lint-lua:
	@$(if $(LUA_FILES),luacheck --quiet --no-color $(LUA_FILES) $(filter %.rockspec,$(FILES)))

lint-shell:
	@$(if $(SHELL_FILES),shellcheck $(SHELL_FILES))

lint-web:
	@$(if $(WEB_FILES),cd web && npx biome ci --error-on-warnings --colors=off)

lint-web-types:
	@$(if $(WEB_FILES),cd web && npx tsc)

# Types are checked for all of scripts/ at once, as each file draws on the others.
lint-types:
	@$(if $(filter scripts/%,$(LUA_FILES)),tools/check-types.sh . $(BUILD)/types)

# A file is checked again only when its object is rebuilt, which follows the headers too.
# Other systems' files do not compile here.
FOREIGN = $(filter-out $(PLATFORM_OBJECTS:$(BUILD)/obj/%.o=%.c),$(wildcard src/platform/*.c))
lint-tidy: $(patsubst %.c,$(BUILD)/obj/%.tidy,$(filter-out $(FOREIGN),$(filter %.c,$(C_FILES))))

$(BUILD)/obj/%.tidy: $(BUILD)/obj/%.o .clang-tidy
	@clang-tidy --quiet $*.c -- $(LANGUAGE) $(TEST_FLAGS) -fno-caret-diagnostics
	@touch $@
