# Tests, fuzzers and benchmarks.

.PHONY: test test-c test-lua test-host fuzz run-fuzzers bench run-benchmarks

# T=word keeps the files whose path holds one of the words.
chosen = $(if $(T),$(foreach file,$1,$(if $(strip $(foreach w,$(T),$(findstring $w,$(file)))),$(file))),$1)
programs_of = $(patsubst %.c,$(BUILD)/%,$1)

C_TESTS := $(call programs_of,$(call chosen,$(call files_under,tests/c,-name '*_test.c')))
LUA_SPECS := $(call chosen,$(call files_under,tests/lua,-name '*_spec.lua'))
HOST_SPECS := $(call chosen,$(call files_under,tests/host,-name '*_spec.lua'))
FUZZERS := $(call programs_of,$(call chosen,$(wildcard tests/fuzz/*_fuzz.c)))
BENCHMARKS := $(call chosen,$(wildcard tests/bench/*_bench.lua))
SUPPORT_OBJECTS := $(call objects_of,$(wildcard tests/c/support/*.c))
SUITES := $(if $(C_TESTS),test-c) $(if $(LUA_SPECS),test-lua) $(if $(HOST_SPECS),test-host)

# A sanitized module loads only into a sanitized program.
TEST_LUA = $(if $(SANITIZE),$(BUILD)/tests/support/lua,$(LUA))
TEST_TOOLS = $(BUILD)/tests/support/png.so $(if $(SANITIZE),$(TEST_LUA))
BUILT := $(abspath $(BUILD))
TEST_ENV = GRAZE_BUILD='$(BUILT)' LUA_PATH_5_4='$(CURDIR)/?.lua;$(CURDIR)/?/init.lua;;' \
	LUA_CPATH_5_4='$(BUILT)/?.so;;' UBSAN_OPTIONS=print_stacktrace=1:exitcode=99 \
	ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 \
	LSAN_OPTIONS='suppressions=$(CURDIR)/tests/support/leaks.supp:print_suppressions=0'
BUSTED = $(TEST_ENV) $(TEST_LUA) tests/support/busted.lua $(if $(NAME),--filter='$(NAME)') $(ARGS)

test: setup-test ## set up and run the tests (T=part-of-path NAME=pattern SANITIZE=1)
	$(if $(strip $(SUITES)),,$(error no test file has "$(T)" in its path))
	@$(MAKE) -k $(SUITES)

test-c: $(C_TESTS)
	@status=0; for test in $^; do $(TEST_ENV) $$test || status=1; done; exit $$status

test-lua: module $(TEST_TOOLS)
	@$(BUSTED) $(LUA_SPECS)

test-host: all $(TEST_TOOLS)
	@$(BUSTED) $(HOST_SPECS)

$(BUILD)/tests/c/%_test: $(BUILD)/obj/tests/c/%_test.o $(SUPPORT_OBJECTS) $(CORE_OBJECTS)
	@mkdir -p $(@D)
	$(call show,LINK) $(CC) $(ALL_LDFLAGS) -o $@ $^ -lcmocka -lgmp -lm $(LDLIBS)

$(BUILD)/tests/support/png.so: $(BUILD)/obj/tests/support/png.o
	@mkdir -p $(@D)
	$(call show,LINK) $(CC) $(ALL_LDFLAGS) -shared -o $@ $^ -lpng

$(BUILD)/tests/support/lua: $(BUILD)/obj/tests/support/lua.o
	@mkdir -p $(@D)
	$(call show,LINK) $(CC) $(ALL_LDFLAGS) -o $@ $^ $(LUA_LIBS) -lm

SECONDS_EACH ?= 30

fuzz: ## run each fuzzer under the sanitizers (T=name SECONDS_EACH=30)
	@tools/need-packages.sh $(MODULE_APT) $(HOST_APT) $(TEST_APT) clang libclang-rt-dev
	@$(MAKE) run-fuzzers CC=clang SANITIZE=1 FUZZING=1 BUILD=$(BUILD)/fuzz

# A fuzzer starts from the inputs in tests/fuzz/NAME_seeds, if there are any.
run-fuzzers: $(FUZZERS)
	@set -e; for fuzzer in $^; do \
		mkdir -p $$fuzzer.corpus; \
		$(TEST_ENV) $$fuzzer -max_total_time=$(SECONDS_EACH) -artifact_prefix=$$fuzzer- $(ARGS) \
			$$fuzzer.corpus $$(find tests/fuzz -name "$$(basename $$fuzzer _fuzz)_seeds"); \
	done

# From an archive, each fuzzer takes only the parts that it calls.
$(BUILD)/libgraze.a: $(filter-out %/main.o,$(HOST_OBJECTS)) $(BIND_OBJECTS) $(CORE_OBJECTS) \
		$(SUPPORT_OBJECTS)
	$(call show,AR) rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/tests/fuzz/%_fuzz: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(BUILD)/libgraze.a
	@mkdir -p $(@D)
	$(call show,LINK) $(CC) $(ALL_LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(LUA_LIBS) $(HOST_LIBS) \
		-lcmocka -lgmp -lm $(LDLIBS)

bench: setup-bench ## set up and run the benchmarks beside their peers (T=area ARGS=...)
	$(if $(BENCHMARKS),,$(error no benchmark has "$(T)" in its path))
	@$(MAKE) run-benchmarks

run-benchmarks: $(if $(wildcard src/host/main.c),all,module) $(BENCH_PROGRAMS) $(TEST_TOOLS)
	@status=0; for bench in $(BENCHMARKS); do \
		$(TEST_ENV) $(TEST_LUA) $$bench $(ARGS) || status=1; \
	done; exit $$status
