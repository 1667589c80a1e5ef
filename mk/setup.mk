# Installs the system packages that a target needs and that are missing.

.PHONY: setup setup-test setup-clang setup-lint setup-bench setup-install-test

NEED := PKG_CONFIG='$(PKG_CONFIG)' tools/need-packages.sh
LINTERS := $(abspath build/linters)
export PATH := $(LINTERS)/node_modules/.bin:$(PATH):$(LINTERS)/conda/bin

setup: ## install the packages that the build needs
	@$(NEED) $(MODULE_APT) $(HOST_APT)

setup-test:
	@$(NEED) $(MODULE_APT) $(HOST_APT) $(TEST_APT)

setup-clang: setup-test
	@$(NEED) clang libclang-rt-dev llvm

setup-lint: setup-test setup-node
	@$(NEED) clang-format clang-tidy lua-check shellcheck libchipmunk-dev
	@tools/need-linters.sh '$(LINTERS)'

setup-bench: setup-test
	@$(NEED) $(TEST_APT) $(BENCH_APT)

setup-install-test: setup-lint setup-luajit
	@$(NEED) git luarocks groff-base
