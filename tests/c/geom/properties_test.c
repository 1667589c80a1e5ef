/* What must hold of the lengths, times and normals, whatever the shapes. */
#include "geom/collide.h"
#include "geom/shape_core.h"
#include "geom/trig.h"
#include "support/shape_trials.h"

static bool is_unit(Vec v)
{
    return fabs(vec_dot(v, v) - 1) < 1e-14;
}

static bool is_finite(Vec v)
{
    return isfinite(v.x) && isfinite(v.y);
}

static bool is_sound(Impact impact)
{
    return impact.t >= 0 && impact.t <= 1 && is_unit(impact.normal);
}

static bool lies_on(const Trial *trial, const Shape *shape, Vec point)
{
    Shape dot = shape_circle(point.x, point.y, trial->slack);
    return shape_touches(&dot, shape);
}

static bool overlaps_after(const Trial *trial, Vec move)
{
    Shape moved = shape_moved(trial->a, move);
    return shape_overlaps(&moved, trial->b);
}

static void has_sound_numbers(const Trial *trial)
{
    Contact contact;
    Impact impact;
    DistanceResult gap = shape_distance(trial->a, trial->b);
    REQUIRE(trial, isfinite(gap.distance) && is_finite(gap.on_a) && is_finite(gap.on_b));
    if (shape_contact(trial->a, trial->b, &contact))
        REQUIRE(trial,
                isfinite(contact.depth) && is_unit(contact.normal) && is_finite(contact.point));
    if (shape_sweep(trial->a, trial->move, trial->b, &impact))
        REQUIRE(trial, is_sound(impact));
    Vec from = shape_point(trial->a, 0);
    if (shape_raycast(trial->b, from, vec_add(from, trial->move), &impact))
        REQUIRE(trial, is_sound(impact));
}

static void nothing_is_nan_and_normals_have_unit_length(void **state)
{
    (void)state;
    run_trials(30000, maker_choose_any_grid, has_sound_numbers);
}

static void contact_separates(const Trial *trial)
{
    Contact contact;
    if (!shape_contact(trial->a, trial->b, &contact))
        return;
    REQUIRE(trial, !overlaps_after(trial, vec_scale(contact.normal, contact.depth)));
    REQUIRE(trial, lies_on(trial, trial->a, contact.point));
    REQUIRE(trial, lies_on(trial, trial->b, contact.point));
}

static void moving_by_the_contact_separates(void **state)
{
    (void)state;
    run_trials(30001, maker_choose_any_grid, contact_separates);
}

static void has_no_shorter_way_out(const Trial *trial)
{
    Contact contact;
    if (!shape_contact(trial->a, trial->b, &contact) || contact.depth < 1000 * trial->slack)
        return;
    REQUIRE(trial, overlaps_after(trial, vec_scale(contact.normal, contact.depth * 0.999)));
    for (int i = 0; i < 96; i++) {
        double length = contact.depth * (i % 2 ? 0.999 : 0.999 * maker_fraction(trial->maker));
        REQUIRE(trial, overlaps_after(trial, vec_scale(unit_at_angle(i * PI / 48), length)));
    }
}

static void the_contact_is_the_shortest_way_out(void **state)
{
    (void)state;
    run_trials(10000, maker_choose_plain_grid, has_no_shorter_way_out);
}

static bool is_convex(const Shape *shape)
{
    Core core;
    core_of(shape, &core);
    return core.convex;
}

static void touching_normal_leads_away(const Trial *trial)
{
    Contact contact;
    if (is_convex(trial->a) && is_convex(trial->b) && shape_contact(trial->a, trial->b, &contact)) {
        double step = 1000 * trial->slack;
        Shape moved = shape_moved(trial->a, vec_scale(contact.normal, contact.depth + step));
        REQUIRE(trial, !shape_touches(&moved, trial->b));
    }
}

static void the_normal_leads_away_even_at_no_depth(void **state)
{
    (void)state;
    run_trials(20000, maker_choose_plain_grid, touching_normal_leads_away);
}

static void nearest_points_fit(const Trial *trial)
{
    DistanceResult gap = shape_distance(trial->a, trial->b);
    REQUIRE(trial, lies_on(trial, trial->a, gap.on_a));
    REQUIRE(trial, lies_on(trial, trial->b, gap.on_b));
    REQUIRE(trial, fabs(vec_length(vec_sub(gap.on_a, gap.on_b)) - gap.distance) <= trial->slack);
}

static void the_nearest_points_lie_on_the_shapes(void **state)
{
    (void)state;
    run_trials(20001, maker_choose_any_grid, nearest_points_fit);
}

static bool same_bounds(const Shape *a, const Shape *b)
{
    Box one = shape_bounds(a), other = shape_bounds(b);
    return vec_equal(one.min, other.min) && vec_equal(one.max, other.max);
}

/* A way out that runs along a second surface is free or not by luck of rounding, and so may depend
 * on which of the two shapes is moved. */
static bool is_tight_fit(const Trial *trial, const Shape *a, const Shape *b, Contact contact)
{
    Shape beyond = shape_moved(a, vec_scale(contact.normal, contact.depth + 1000 * trial->slack));
    return shape_distance(&beyond, b).distance < trial->slack;
}

static void mirrors(const Trial *trial)
{
    const Shape *a = trial->a, *b = trial->b;
    DistanceResult gap = shape_distance(a, b), swapped_gap = shape_distance(b, a);
    REQUIRE(trial, gap.distance == swapped_gap.distance);
    REQUIRE(trial, vec_equal(gap.on_a, swapped_gap.on_b) && vec_equal(gap.on_b, swapped_gap.on_a));

    Contact contact, swapped;
    if (!shape_contact(a, b, &contact) || !shape_contact(b, a, &swapped))
        return;
    if (same_bounds(a, b))
        return;
    if (!is_convex(a) || !is_convex(b)) {
        bool mirrored = fabs(contact.depth - swapped.depth) < 1e-8 &&
                        vec_length(vec_add(contact.normal, swapped.normal)) < 1e-8;
        REQUIRE(trial, mirrored || is_tight_fit(trial, a, b, contact) ||
                           is_tight_fit(trial, b, a, swapped));
        return;
    }
    REQUIRE(trial, fabs(contact.depth - swapped.depth) <= trial->slack);
    REQUIRE(trial, vec_equal(contact.normal, vec_neg(swapped.normal)));
    REQUIRE(trial, vec_length(vec_sub(contact.point, swapped.point)) <= trial->slack);
}

static void swapping_the_arguments_mirrors_the_result(void **state)
{
    (void)state;
    run_trials(20002, maker_choose_plain_grid, mirrors);
}

static double depth_after(const Trial *trial, double t)
{
    Shape moved = shape_moved(trial->a, vec_scale(trial->move, t));
    Contact contact;
    return shape_contact(&moved, trial->b, &contact) ? contact.depth : 0;
}

static void sweep_matches_steps(const Trial *trial)
{
    Impact impact = {.t = 1};
    bool hits = shape_sweep(trial->a, trial->move, trial->b, &impact);
    if (shape_overlaps(trial->a, trial->b)) {
        REQUIRE(trial, hits && impact.t == 0);
        return;
    }
    /* Between two surfaces that it touches, a step of a mere ulp can jam a shape for good. */
    for (int step = 1; step <= 32 && impact.t > 1e-9; step++)
        REQUIRE(trial, depth_after(trial, impact.t * step / 32) <= 16 * trial->slack);
    if (!hits || impact.t == 1)
        return;
    Shape stopped = shape_moved(trial->a, vec_scale(trial->move, impact.t));
    REQUIRE(trial, shape_distance(&stopped, trial->b).distance <= trial->slack);
    REQUIRE(trial, vec_dot(impact.normal, trial->move) <= trial->slack);
    if (is_convex(trial->a) && is_convex(trial->b)) {
        stopped = shape_moved(&stopped, vec_scale(impact.normal, trial->maker->unit));
        REQUIRE(trial,
                fabs(shape_distance(&stopped, trial->b).distance - trial->maker->unit) < 1e-6);
    }
}

static void a_sweep_agrees_with_small_steps(void **state)
{
    (void)state;
    run_trials(20003, maker_choose_plain_grid, sweep_matches_steps);
}

static void ray_stops_at_first_point(const Trial *trial)
{
    Vec from = shape_point(trial->a, 0), to = vec_add(from, trial->move);
    Impact impact;
    if (!shape_raycast(trial->b, from, to, &impact))
        return;
    Vec hit = vec_add(from, vec_scale(trial->move, impact.t));
    REQUIRE(trial, lies_on(trial, trial->b, hit));
    if (impact.t < 1e-6)
        return;
    REQUIRE(trial, vec_dot(impact.normal, trial->move) <= trial->slack);
    SegmentStorage storage;
    Shape before = shape_segment(&storage, from, hit);
    Contact contact;
    REQUIRE(trial,
            !shape_contact(&before, trial->b, &contact) || contact.depth <= 16 * trial->slack);
}

static void a_ray_stops_at_the_first_point_of_the_shape(void **state)
{
    (void)state;
    run_trials(20004, maker_choose_plain_grid, ray_stops_at_first_point);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_nan_and_normals_have_unit_length),
        cmocka_unit_test(moving_by_the_contact_separates),
        cmocka_unit_test(the_contact_is_the_shortest_way_out),
        cmocka_unit_test(the_normal_leads_away_even_at_no_depth),
        cmocka_unit_test(the_nearest_points_lie_on_the_shapes),
        cmocka_unit_test(swapping_the_arguments_mirrors_the_result),
        cmocka_unit_test(a_sweep_agrees_with_small_steps),
        cmocka_unit_test(a_ray_stops_at_the_first_point_of_the_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
