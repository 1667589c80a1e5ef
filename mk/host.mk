$(BUILD)/tests/c/host/heap_test: $(BUILD)/obj/src/host/vm/heap.o
TEST_APT += zip

.PHONY: pictures

pictures: setup-test ## take the pictures of the gallery, the manual and the README again
	@$(MAKE) all $(TEST_TOOLS)
	@$(TEST_ENV) $(LUA) tools/art/screenshots.lua
	@$(TEST_ENV) $(LUA) tools/art/live_edit.lua
