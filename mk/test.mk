# Tests. Each file runs in a process of its own, so that they can run side by side.

.PHONY: test test-long test-install test-programs

# T=word keeps the files whose path holds one of the words.
holds_word = $(strip $(foreach word,$(T),$(findstring $(word),$1)))
chosen = $(if $(T),$(foreach file,$1,$(if $(call holds_word,$(file)),$(file))),$1)

C_TESTS := $(call files_under,tests/c,-name '*_test.c')
SPECS := $(call files_under,tests/lua tests/host,-name '*_spec.lua')
SCENE_TESTS := $(call files_under,scripts tests/scenes,-name '*_test.lua' ! -path 'scripts/runtime/*' \
	! -path 'scripts/templates/*')
INSTALL_SPECS := $(wildcard tests/install/*_spec.lua)
SUPPORT_OBJECTS := $(call objects_of,$(wildcard tests/c/support/*.c))

# A sanitized module loads only into a sanitized program.
TEST_LUA = $(if $(SANITIZE),$(BUILD)/tests/support/lua,$(LUA))
TEST_TOOLS := $(BUILD)/tests/support/png.so $(if $(SANITIZE),$(BUILD)/tests/support/lua)
BUILT := $(abspath $(BUILD))
TEST_ENV = GRAZE_BUILD='$(BUILT)' LUA_PATH_5_4='$(CURDIR)/?.lua;$(CURDIR)/?/init.lua;$(CURDIR)/scripts/module/?.lua;;' \
	LUA_CPATH_5_4='$(BUILT)/?.so;;' UBSAN_OPTIONS=print_stacktrace=1:exitcode=99 \
	ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 \
	LSAN_OPTIONS='suppressions=$(CURDIR)/tests/support/leaks.supp:print_suppressions=0'

RESULTS = $(BUILD)/results
RUN_TEST = $(TEST_ENV) VERBOSE=$(if $(T)$(V),1) tools/run-test.sh $(RESULTS) $(@:run/%=%)
BUSTED = $(TEST_LUA) tests/support/busted.lua -o plainTerminal $(if $(NAME),--filter="$$NAME") $(ARGS)

# The files that take longest start first. Most of them wait for a game that runs by the clock, so
# more files run at once than there are cores.
SLOWEST := devices/sound live/reload_styles live/mistakes live/live_window replay/replay devices/window
slowest_first = $(foreach name,$(SLOWEST),$(filter %/$(name)_spec.lua,$1)) \
	$(filter-out $(foreach name,$(SLOWEST),%/$(name)_spec.lua),$1)
TEST_JOBS ?= $(if $(filter 1,$(JOBS)),1,$(shell expr $(JOBS) + 3))

# A spec with the tag #long, or a scene's *_long_test.lua, is left to test-long and the sanitizers.
IS_LONG = $(GRAZE_LONG)$(SANITIZE)
SKIP_LONG = $(if $(IS_LONG),,--exclude-tags=long)

define run_tests
$(if $(strip $1),,$(error no test file has "$(T)" in its path))
@rm -rf $(RESULTS) && mkdir -p $(RESULTS)
+@$(MAKE) -k $(PARALLEL) RESULTS=$(RESULTS) $(addprefix run/,$1); status=$$?; \
	tools/count-tests.sh $(RESULTS) && exit $$status
endef

test: PARALLEL := $(subst -j$(JOBS),-j$(TEST_JOBS),$(PARALLEL))
test: setup-test ## set up and run the tests (T=part-of-path NAME=pattern SANITIZE=1)
	$(call run_tests,$(call chosen,$(call slowest_first,$(SPECS)) $(C_TESTS) \
		$(filter-out $(if $(IS_LONG),,%_long_test.lua),$(SCENE_TESTS))))

# The same tests, with the long ones, and many more trials in each random one.
test-long: export GRAZE_LONG = 1
test-long: test ## run the long tests too, and the random trials at full length

test-install: RESULTS = $(BUILD)/results-install
test-install: setup-install-test ## try each way to install, from copies of the checkout
	$(call run_tests,$(call chosen,$(INSTALL_SPECS)))

test-programs: all $(TEST_TOOLS) $(C_TESTS:%.c=$(BUILD)/%)

run/tests/c/%.c: $(BUILD)/tests/c/% FORCE
	@$(RUN_TEST) $<

run/tests/lua/%_spec.lua: module $(TEST_TOOLS) FORCE
	@$(RUN_TEST) $(BUSTED) $(SKIP_LONG) $(@:run/%=%)

run/%_spec.lua: all $(TEST_TOOLS) FORCE
	@$(RUN_TEST) $(BUSTED) $(SKIP_LONG) $(@:run/%=%)

run/%_test.lua: all FORCE
	@$(RUN_TEST) $(BUILD)/graze test $(@:run/%=%)

$(BUILD)/tests/c/%_test: $(BUILD)/obj/tests/c/%_test.o $(SUPPORT_OBJECTS) $(CORE_OBJECTS)
	$(LINK) $^ -lcmocka -lgmp -lm $(LDLIBS)

$(BUILD)/tests/support/png.so: $(BUILD)/obj/tests/support/png.o
	$(LINK) -shared $^ -lpng

$(BUILD)/tests/support/lua: $(BUILD)/obj/tests/support/lua.o
	$(LINK) $^ $(LUA_LIBS) -lm
