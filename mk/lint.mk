# Formatters and linters. FILES="a b" limits them to some files or folders.

.PHONY: format lint lint-format lint-tidy lint-lua lint-types lint-includes

export PATH := $(PATH):$(abspath build/tools/bin)

FILES ?= src scripts tests tools .ci
C_FILES = $(call files_under,$(FILES),-name '*.[ch]')
CXX_FILES = $(call files_under,$(FILES),-name '*.cpp')
LUA_FILES = $(call files_under,$(FILES),-name '*.lua' ! -path 'tests/fixtures/*')
TIDY_TARGETS = $(addprefix tidy/,$(filter %.c,$(C_FILES)))

format: ## format the C and Lua sources (FILES=...)
	@$(if $(C_FILES)$(CXX_FILES),clang-format -i $(C_FILES) $(CXX_FILES))
	@$(if $(LUA_FILES),stylua $(LUA_FILES))

lint: ## run the format check, the linters and the type check (FILES=...)
	@$(MAKE) -k lint-format lint-lua lint-tidy

lint-format:
	@$(if $(C_FILES)$(CXX_FILES),clang-format --dry-run -Werror $(C_FILES) $(CXX_FILES))
	@$(if $(LUA_FILES),stylua --check $(LUA_FILES))

lint-lua:
	@$(if $(LUA_FILES),luacheck --quiet $(LUA_FILES))

lint-tidy: $(TIDY_TARGETS)

tidy/%: FORCE
	@clang-tidy --quiet $* -- $(LANGUAGE) $(HOST_FLAGS) $(TEST_FLAGS) -fno-caret-diagnostics
