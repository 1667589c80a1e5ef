/* Trimming an array, with an allocator that may refuse. */
#include "base/memory.h"
#include "support/shape_trials.h"

#include <stdlib.h>

typedef ARRAY(size_t) Numbers;

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)old_size;
    const bool *refuses = context;
    if (new_size > 0)
        return *refuses ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

/* The capacity that is left. The items and the count of bytes must stay right. */
static size_t trimmed(size_t capacity, size_t count, bool refused)
{
    bool refuses = false;
    Memory memory = {reallocate, &refuses, 0};
    Numbers numbers = {0};
    assert_true(ARRAY_RESERVE(&memory, &numbers, capacity));
    for (size_t i = 0; i < count; i++)
        assert_true(ARRAY_PUSH(&memory, &numbers, i));
    refuses = refused;
    ARRAY_TRIM(&memory, &numbers);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(numbers.items[i], i);
    size_t left = numbers.capacity;
    assert_int_equal(memory.bytes, left * sizeof(size_t));
    ARRAY_FREE(&memory, &numbers);
    return left;
}

static void a_large_array_gives_back_its_room(void **state)
{
    (void)state;
    assert_in_range(trimmed(100000, 50000, false), 50001, 52000);
    assert_in_range(trimmed(100000, 0, false), 0, 100);
}

static void a_little_room_is_not_worth_a_copy(void **state)
{
    (void)state;
    assert_int_equal(trimmed(100000, 99000, false), 100000);
    assert_int_equal(trimmed(1000, 1, false), 1000);
    assert_int_equal(trimmed(0, 0, false), 0);
}

static void a_refusal_leaves_the_array_as_it_was(void **state)
{
    (void)state;
    assert_int_equal(trimmed(100000, 50000, true), 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_array_gives_back_its_room),
        cmocka_unit_test(a_little_room_is_not_worth_a_copy),
        cmocka_unit_test(a_refusal_leaves_the_array_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
