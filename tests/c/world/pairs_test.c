/* Pairs and events against a loop over all pairs of bodies, between random changes. */
#include "support/shape_trials.h"
#include "support/twin.h"
#include "world/events.h"
#include "world/pairs.h"

static bool twins_overlap(const Twins *twins, int i, int j)
{
    const Twin *a = &twins->members[i].twin, *b = &twins->members[j].twin;
    return box_touches(shape_bounds(&a->shape), shape_bounds(&b->shape)) && twins_meet(a, b) &&
           shape_overlaps(&a->shape, &b->shape);
}

static size_t check_pairs(Twins *twins, bool listed)
{
    size_t count = 0;
    for (int i = 0; i < twins->count; i++) {
        for (int j = 0; j < i; j++)
            count += twins_overlap(twins, i, j);
    }
    World *world = &twins->world;
    UNTIL_DONE(twins, listed ? world_list_pairs(world) : world_count_pairs(world));
    assert_int_equal(world->pairs.total, count);
    if (!listed)
        return count;
    assert_int_equal(world->pairs.list.count, count);
    const Pair *pairs = world->pairs.list.items;
    for (size_t i = 0; i < count; i++) {
        int a = twins->member_at[pair_first(pairs[i])], b = twins->member_at[pair_second(pairs[i])];
        assert_true(twins_overlap(twins, a, b));
        assert_true(twins->members[a].twin.id < twins->members[b].twin.id);
        assert_true(i == 0 || pairs[i - 1] < pairs[i]);
    }
    return count;
}

/* A few changes fix the old pairs, and many make new ones. */
static void stir(Twins *twins, int round)
{
    for (int i = round % 7 == 6 ? 2 * twins->count : round % 4; i > 0; i--)
        twins_change(twins);
    for (int i = round % 5 - 2; i > 0; i--)
        twins_step(twins, 0.7);
}

static void run_worlds(int worlds, int most_bodies, int rounds)
{
    size_t pairs = 0;
    for (int seed = 0; seed < trial_count(worlds); seed++) {
        int count = most_bodies - seed * 37 % (most_bodies - 1);
        Twins *twins = twins_new((uint64_t)seed, (Layout)(seed % LAYOUT_COUNT), count);
        twins->refusal_odds = seed % 3 == 0 ? 6 : 0;
        for (int round = 0; round < rounds; round++) {
            pairs += check_pairs(twins, round % 3 > 0);
            stir(twins, round);
        }
        twins_free(twins);
    }
    assert_true(pairs > (size_t)trial_count(10000));
}

static void pairs_equal_brute_force(void **state)
{
    (void)state;
    run_worlds(150, 150, 40);
}

static void pairs_equal_brute_force_in_many_rows(void **state)
{
    (void)state;
    run_worlds(20, 1200, 6);
}

/* How many times each pair of members has entered, less the times that it has left. A member that
 * was removed and added again may enter before its old self leaves. */
typedef struct {
    int *depths, *entries;
    int side;
} Tally;

static int place_of(const Tally *tally, int a, int b)
{
    return a > b ? a * tally->side + b : b * tally->side + a;
}

static void read_events(Twins *twins, Tally *tally)
{
    World *world = &twins->world;
    memset(tally->entries, 0, sizeof(int) * tally->side * tally->side);
    UNTIL_DONE(twins, world_report_events(world, ANY_LAYERS));
    for (size_t i = 0; i < world->events.report.count; i++) {
        const Event *event = &world->events.report.items[i];
        int place = place_of(tally, twins->member_at[event->a], twins->member_at[event->b]);
        tally->depths[place] += event->kind == EVENT_ENTER ? 1 : -1;
        tally->entries[place] += event->kind == EVENT_ENTER;
        assert_true(event->kind != EVENT_HIT && tally->depths[place] >= 0);
    }
    world_forget_events(world, ANY_LAYERS);
    for (int i = 0; i < twins->count; i++) {
        for (int j = 0; j < i; j++)
            assert_int_equal(tally->depths[place_of(tally, i, j)], twins_overlap(twins, i, j));
    }
}

static Vec way_of(const Twin *twin, double dt)
{
    Shape end = shape_moved(&twin->shape, vec_scale(twin->velocity, dt));
    return vec_sub(shape_position(&end), shape_position(&twin->shape));
}

static bool jumps(const Twin *twin, double dt, Vec way, Vec other_way)
{
    Shape at_origin = shape_at(&twin->shape, (Vec){0, 0});
    Vec size = box_size(shape_bounds(&at_origin));
    return vec_magnitude(way) > vec_magnitude(other_way) &&
           2 * vec_magnitude(twin->velocity) * dt > min_of(size.x, size.y);
}

/* Whether the manual promises an "enter" for the coming step. */
static bool will_cross(const Twin *a, const Twin *b, double dt)
{
    Vec a_way = way_of(a, dt), b_way = way_of(b, dt);
    Impact impact;
    return twins_meet(a, b) &&
           (a->sensor || b->sensor || jumps(a, dt, a_way, b_way) || jumps(b, dt, b_way, a_way)) &&
           shape_sweep(&a->shape, vec_sub(a_way, b_way), &b->shape, &impact) && impact.t > 0 &&
           shape_sweep(&b->shape, vec_sub(b_way, a_way), &a->shape, &impact);
}

static size_t check_crossings(Twins *twins, Tally *tally, double dt)
{
    bool *crosses = calloc((size_t)tally->side * tally->side, sizeof *crosses);
    assert_non_null(crosses);
    for (int i = 0; i < twins->count; i++) {
        for (int j = 0; j < i; j++)
            crosses[place_of(tally, i, j)] =
                will_cross(&twins->members[i].twin, &twins->members[j].twin, dt);
    }
    twins_step(twins, dt);
    read_events(twins, tally);
    size_t passed_through = 0;
    for (int place = 0; place < tally->side * tally->side; place++) {
        assert_true(!crosses[place] || tally->entries[place] == 1);
        passed_through += crosses[place] && tally->depths[place] == 0;
    }
    free(crosses);
    return passed_through;
}

static void events_tell_every_change_and_crossing(void **state)
{
    (void)state;
    size_t passed_through = 0;
    for (int seed = 0; seed < trial_count(200); seed++) {
        int count = 2 + seed * 37 % 100;
        Twins *twins = twins_new((uint64_t)seed, (Layout)(seed % LAYOUT_COUNT), count);
        twins->refusal_odds = seed % 3 == 0 ? 6 : 0;
        int *cells = calloc(2 * (size_t)count * count, sizeof(int));
        assert_non_null(cells);
        Tally tally = {cells, cells + count * count, count};
        for (int round = 0; round < 30; round++) {
            stir(twins, round);
            read_events(twins, &tally);
            if (round % 2)
                passed_through += check_crossings(twins, &tally, round % 4 == 1 ? 3 : 20);
        }
        free(cells);
        twins_free(twins);
    }
    assert_true(passed_through > (size_t)trial_count(500));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_equal_brute_force),
        cmocka_unit_test(pairs_equal_brute_force_in_many_rows),
        cmocka_unit_test(events_tell_every_change_and_crossing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
