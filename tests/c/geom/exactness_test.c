/* Every yes or no, against rational arithmetic. */
#include "geom/collide.h"
#include "geom/relation.h"
#include "support/shape_oracle.h"
#include "support/shape_trials.h"

static int seen[OVERLAPPING + 1];

static void agrees_on_meeting(const Trial *trial)
{
    const Shape *a = trial->a, *b = trial->b;
    OracleVerdict truth = oracle_compare(a, b);
    seen[truth.overlaps + truth.touches]++;
    REQUIRE(trial, shape_overlaps(a, b) == truth.overlaps);
    REQUIRE(trial, shape_overlaps(b, a) == truth.overlaps);
    REQUIRE(trial, shape_touches(a, b) == truth.touches);
    REQUIRE(trial, shape_touches(b, a) == truth.touches);
    REQUIRE(trial, !truth.touches || box_touches(shape_bounds(a), shape_bounds(b)));

    Contact contact = {.depth = 0};
    REQUIRE(trial, shape_contact(a, b, &contact) == truth.touches);
    REQUIRE(trial, (contact.depth > 0) == truth.overlaps);
    double distance = shape_distance(a, b).distance;
    REQUIRE(trial, (distance == 0) == truth.touches);
    REQUIRE(trial, fabs(distance - truth.distance) <= trial->slack);
}

static void overlaps_touches_contact_and_distance_are_exact(void **state)
{
    (void)state;
    run_trials(20000, maker_choose_any_grid, agrees_on_meeting);
    for (int relation = APART; relation <= OVERLAPPING; relation++)
        assert_true(seen[relation] > trial_count(1000));
}

static void agrees_on_point(const Trial *trial)
{
    Vec point = shape_point(trial->a, 0);
    Shape dot = shape_circle(point.x, point.y, 0);
    bool expected = oracle_compare(&dot, trial->b).touches;
    if (trial->b->kind == SHAPE_RECT) {
        Vec far_corner = shape_point(trial->b, 2);
        expected = expected && point.x != far_corner.x && point.y != far_corner.y;
    }
    REQUIRE(trial, shape_contains(trial->b, point) == expected);
}

static void contains_is_exact(void **state)
{
    (void)state;
    run_trials(10000, maker_choose_any_grid, agrees_on_point);
}

static void agrees_on_ray(const Trial *trial)
{
    Vec from = shape_point(trial->a, 0);
    Vec to =
        trial->a->kind == SHAPE_SEGMENT ? shape_point(trial->a, 1) : vec_add(from, trial->move);
    SegmentStorage storage;
    Shape ray = shape_segment(&storage, from, to);
    Impact impact;
    REQUIRE(trial,
            shape_raycast(trial->b, from, to, &impact) == oracle_compare(&ray, trial->b).touches);
}

static void a_ray_hits_just_what_its_segment_touches(void **state)
{
    (void)state;
    run_trials(10001, maker_choose_any_grid, agrees_on_ray);
}

static void agrees_on_sweep(const Trial *trial)
{
    Impact impact;
    bool hits = shape_sweep(trial->a, trial->move, trial->b, &impact);
    Shape end = shape_moved(trial->a, trial->move);
    OracleVerdict at_end = oracle_compare(&end, trial->b);
    bool truth = at_end.overlaps || oracle_sweep_hits(trial->a, trial->move, trial->b);
    /* A move may stop within rounding of b, where the true sum would just have reached in. */
    bool stops_on_it = !at_end.overlaps && at_end.distance <= trial->slack;
    REQUIRE(trial, hits == truth || (truth && stops_on_it));
}

static void a_sweep_hits_just_what_it_would_overlap(void **state)
{
    (void)state;
    run_trials(6000, maker_choose_any_grid, agrees_on_sweep);
}

static void agrees_with_general_path(const Trial *trial)
{
    Core a, b;
    core_of(trial->a, &a);
    core_of(trial->b, &b);
    REQUIRE(trial,
            shapes_relation(trial->a, trial->b) == cores_relation(&a, &b, cores_reach(&a, &b)));
}

static void fast_paths_agree_with_the_general_one(void **state)
{
    (void)state;
    run_trials(30000, maker_choose_any_grid, agrees_with_general_path);
}

static void the_tiniest_number_counts_beside_the_largest(void **state)
{
    (void)state;
    SegmentStorage storage;
    Shape diagonal = shape_capsule(&storage, (Vec){-1e15, -1e15}, (Vec){1e15, 1e15}, 0x1p-1074);
    /* (n, 0) is n / sqrt(2) from the diagonal. */
    Shape near = shape_circle(0x1p-1074, 0, 0), far = shape_circle(0x1p-1073, 0, 0);
    assert_true(shape_overlaps(&near, &diagonal));
    assert_false(shape_touches(&far, &diagonal));

    Shape huge = shape_circle(1e15, 0x1p-1074, 1e15), origin = shape_circle(0, 0, 0);
    assert_false(shape_touches(&huge, &origin));
    origin.radius = 0x1p-1074;
    assert_true(shape_overlaps(&huge, &origin));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_touches_contact_and_distance_are_exact),
        cmocka_unit_test(contains_is_exact),
        cmocka_unit_test(a_ray_hits_just_what_its_segment_touches),
        cmocka_unit_test(a_sweep_hits_just_what_it_would_overlap),
        cmocka_unit_test(fast_paths_agree_with_the_general_one),
        cmocka_unit_test(the_tiniest_number_counts_beside_the_largest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
