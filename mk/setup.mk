# Installs the system packages that a target needs and that are missing.

.PHONY: setup-host setup-test setup-lint setup-bench

setup-host:
	@tools/need-packages.sh $(MODULE_APT) $(HOST_APT)

setup-test:
	@tools/need-packages.sh $(MODULE_APT) $(HOST_APT) $(TEST_APT)

setup-bench:
	@tools/need-packages.sh $(MODULE_APT) $(HOST_APT) $(TEST_APT) $(BENCH_APT)
