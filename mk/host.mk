$(BUILD)/tests/c/host/heap_test: $(BUILD)/obj/src/host/heap.o
TEST_APT += zip
