# The long runs, which are not part of `make test`: fuzzers, the soak and benchmarks.

.PHONY: fuzz run-fuzzers soak bench run-benchmarks

FUZZERS := $(patsubst %.c,$(BUILD)/%,$(call chosen,$(wildcard tests/fuzz/*_fuzz.c)))
BENCHMARKS := $(call chosen,$(wildcard tests/bench/*_bench.lua))
SECONDS_EACH ?= 30
FRAMES ?= 100000

fuzz: setup-clang ## run each fuzzer under the sanitizers (T=name SECONDS_EACH=30)
	$(if $(FUZZERS),,$(error no fuzzer has "$(T)" in its path))
	@$(MAKE) $(PARALLEL) --output-sync=none run-fuzzers CC=clang SANITIZE=1 FUZZING=1 BUILD=$(BUILD)/fuzz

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
	$(LINK) -fsanitize=fuzzer $^ $(LUA_LIBS) $(HOST_LIBS) -lcmocka -lgmp -lm $(LDLIBS)

bench: setup-bench ## set up and run the benchmarks beside their peers (T=area ARGS=row)
	$(if $(BENCHMARKS),,$(error no benchmark has "$(T)" in its path))
	$(if $(findstring browser,$(BENCHMARKS)),@$(NEED) chromium && $(MAKE) site)
	@$(MAKE) run-benchmarks

run-benchmarks: $(if $(wildcard src/host/main.c),all,module) $(BENCH_PROGRAMS) $(TEST_TOOLS)
	@status=0; for bench in $(BENCHMARKS); do \
		$(TEST_ENV) $(TEST_LUA) $$bench $(ARGS) || status=1; \
	done; exit $$status

SCENES := $(call chosen,$(basename $(notdir $(wildcard scripts/scenes/*))))

soak: ## play each bundled scene at random under the sanitizers (T=scene FRAMES=100000)
	$(if $(SCENES),,$(error no scene has "$(T)" in its name))
	@$(MAKE) -k $(PARALLEL) $(addprefix soak/,$(SCENES)) SANITIZE=1

# ASan holds freed memory back, by default so much of it that the process would seem to grow.
soak/%: all FORCE
	@$(TEST_ENV) ASAN_OPTIONS=quarantine_size_mb=1 SCENE=$* FRAMES=$(FRAMES) \
		$(BUILD)/graze test tests/soak/soak.lua --time-limit 30
