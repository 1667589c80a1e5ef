/* The heap against a model: every block keeps its bytes, through any churn and any restore. */
#include "host/vm/heap.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "platform/os.h"

enum { BLOCKS = 3000, CAPACITY = 256 << 20 };

typedef struct {
    unsigned char *bytes;
    size_t size;
    unsigned char fill;
    unsigned owner;
} Block;

typedef struct {
    Block blocks[BLOCKS];
    uint64_t seed;
} Model;

/* A system like the browser, where others take memory between the heap's extents. */
enum { GAP = 2 * OS_EXTENT_UNIT, FOREIGN = 0xA5 };
static unsigned char *gaps[100];
static int gap_count;

void *os_pages_allocate(size_t bytes)
{
    return calloc(1, bytes);
}

bool os_pages_discard(void *pages, size_t bytes)
{
    (void)pages;
    (void)bytes;
    return false;
}

bool os_arena_open(OsArena *arena, size_t capacity)
{
    *arena = (OsArena){.base = malloc(capacity), .size = capacity};
    return true;
}

void *os_arena_grow(OsArena *arena, size_t bytes)
{
    static int calls;
    size_t gap = calls++ % 3 == 2 ? 0 : GAP;
    if (gap + bytes > arena->size - arena->used)
        return NULL;
    if (gap)
        gaps[gap_count++] = memset(arena->base + arena->used, FOREIGN, gap);
    arena->used += gap + bytes;
    return arena->base + arena->used - bytes;
}

static size_t next_below(Model *model, size_t limit)
{
    model->seed = model->seed * 16807 % 2147483647;
    return model->seed % limit;
}

static void assert_filled(const Block *block, size_t size)
{
    size_t wrong = 0;
    for (size_t i = 0; block->bytes && i < size; i++)
        wrong += block->bytes[i] != block->fill;
    assert_int_equal(wrong, 0);
}

static void churn(Model *model, int steps)
{
    static const size_t size_limits[] = {1, 64, 300, 3000, 60000};
    for (int step = 0; step < steps; step++) {
        Block *block = &model->blocks[next_below(model, BLOCKS)];
        size_t size = next_below(model, size_limits[next_below(model, 5)]);
        block->bytes = heap_resize(block->bytes, block->size, size, block->owner);
        assert_true((block->bytes != NULL) == (size > 0));
        assert_int_equal((uintptr_t)block->bytes % 8, 0);
        assert_filled(block, size < block->size ? size : block->size);
        block->size = size;
        block->fill = (unsigned char)next_below(model, 256);
        if (block->bytes)
            memset(block->bytes, block->fill, size);
    }
}

static void assert_whole(const Model *model)
{
    for (const Block *block = model->blocks; block < model->blocks + BLOCKS; block++) {
        assert_filled(block, block->size);
        if (block->size > 40)
            assert_int_equal(heap_owner(block->bytes + 40), block->owner);
    }
}

static void start(Model *model)
{
    assert_true(heap_reset(CAPACITY));
    *model = (Model){.seed = 12345};
    for (unsigned i = 0; i < BLOCKS; i++)
        model->blocks[i].owner = i % 3;
}

static void blocks_never_overlap_and_all_room_comes_back(void **unused)
{
    (void)unused;
    static Model model;
    start(&model);
    churn(&model, 60000);
    assert_whole(&model);
    for (int i = 0; i < BLOCKS; i++)
        heap_resize(model.blocks[i].bytes, model.blocks[i].size, 0, 0);
    assert_int_equal(heap_used(), 0);
    assert_int_equal(heap_used_by(1), 0);
    assert_in_range(heap_image_size(), 0, 1 << 20);
}

static void a_restored_heap_goes_on_from_where_it_was_saved(void **unused)
{
    (void)unused;
    static Model model, saved;
    start(&model);
    for (int round = 0; round < 5; round++) {
        churn(&model, 5000);
        void *image = malloc(heap_image_size());
        heap_save(image);
        saved = model;
        churn(&model, 5000);
        heap_restore(image);
        free(image);
        model = saved;
        assert_whole(&model);
    }
}

static void serials_follow_the_order_of_allocation_when_room_is_reused(void **unused)
{
    (void)unused;
    assert_true(heap_reset(CAPACITY));
    void *first = heap_resize(NULL, 0, 56, 0);
    void *second = heap_resize(NULL, 0, 56, 0);
    heap_resize(first, 56, 0, 0);
    void *third = heap_resize(NULL, 0, 56, 0);
    assert_ptr_equal(third, first);
    assert_true(heap_serial(third) > heap_serial(second));
    assert_int_equal(heap_serial((const void *)&first), 0);
}

static void a_full_heap_refuses_and_keeps_the_block(void **unused)
{
    (void)unused;
    assert_true(heap_reset(CAPACITY));
    char *block = heap_resize(NULL, 0, 4, 0);
    memcpy(block, "abc", 4);
    assert_null(heap_resize(block, 4, CAPACITY - 1, 0));
    assert_null(heap_resize(block, 4, SIZE_MAX, 0));
    assert_string_equal(block, "abc");
}

static void memory_between_extents_is_neither_used_nor_restored(void **unused)
{
    (void)unused;
    static Model model;
    start(&model);
    churn(&model, 20000);
    void *image = malloc(heap_image_size());
    heap_save(image);
    assert_true(gap_count >= 3);
    for (int i = 0; i < gap_count; i++) {
        assert_filled(&(Block){.bytes = gaps[i], .fill = FOREIGN}, GAP);
        assert_int_equal(heap_serial(gaps[i] + 100), 0);
        memset(gaps[i], i, GAP);
    }
    heap_restore(image);
    free(image);
    assert_whole(&model);
    for (int i = 0; i < gap_count; i++)
        assert_filled(&(Block){.bytes = gaps[i], .fill = (unsigned char)i}, GAP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_never_overlap_and_all_room_comes_back),
        cmocka_unit_test(a_restored_heap_goes_on_from_where_it_was_saved),
        cmocka_unit_test(serials_follow_the_order_of_allocation_when_room_is_reused),
        cmocka_unit_test(a_full_heap_refuses_and_keeps_the_block),
        cmocka_unit_test(memory_between_extents_is_neither_used_nor_restored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
