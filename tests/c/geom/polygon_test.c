#include "geom/core.h"
#include "geom/polygon.h"
#include "support/shape_oracle.h"
#include "support/shape_trials.h"

/* Small whole coordinates make every area below exact. */
static double twice_area(Vec a, Vec b, Vec c)
{
    return vec_cross(vec_sub(b, a), vec_sub(c, a));
}

static int scatter_points(ShapeMaker *maker, Vec *points)
{
    int count = 3 + maker_below(maker, 5);
    for (int i = 0; i < count; i++) {
        do
            points[i] = maker_point(maker);
        while (i > 0 && (vec_equal(points[i], points[i - 1]) || vec_equal(points[i], points[0])));
    }
    return count;
}

static void accepts_just_the_outlines_that_are_simple(void **state)
{
    (void)state;
    ShapeMaker maker = {.state = 1};
    int accepted = 0;
    for (int i = trial_count(20000); i > 0; i--) {
        Vec points[MADE_MAX_POINTS];
        MadeShape made;
        maker_choose_any_grid(&maker);
        int count = scatter_points(&maker, points);
        bool built = make_polygon_of(points, count, &made);
        if (!built || made.shape.outline->far_end == 0)
            assert_int_equal(built, oracle_is_simple(points, count));
        accepted += built;
    }
    assert_true(accepted > 2000);
}

/* If every triangle winds one way, and their edges cancel but for the outline, they tile it. */
static void assert_tiled(const Core *core)
{
    int uses[MADE_MAX_POINTS][MADE_MAX_POINTS] = {{0}};
    for (int i = 0; i < core_triangle_count(core); i++) {
        const Triangle triangle = core_triangle(core, i);
        const uint16_t *at = triangle.corner;
        assert_true(twice_area(core_vertex(core, at[0]), core_vertex(core, at[1]),
                               core_vertex(core, at[2])) > 0);
        for (int j = 0; j < 3; j++)
            uses[at[j]][at[(j + 1) % 3]]++;
    }
    for (int i = 0; i < core->count; i++)
        uses[i][core_next(core, i)]--;
    for (int i = 0; i < core->count; i++)
        for (int j = 0; j < i; j++)
            assert_int_equal(uses[i][j], uses[j][i]);
}

static void assert_measured(const Shape *polygon)
{
    double total = 0;
    Vec moment = {0, 0};
    int count = shape_point_count(polygon);
    for (int i = 0; i < count; i++) {
        Vec from = shape_point(polygon, i), to = shape_point(polygon, (i + 1) % count);
        total += vec_cross(from, to);
        moment = vec_add(moment, vec_scale(vec_add(from, to), vec_cross(from, to)));
    }
    assert_true(shape_area(polygon) == fabs(total) / 2);
    assert_true(vec_length(vec_sub(shape_center(polygon), vec_scale(moment, 1 / (3 * total)))) <
                1e-10);
}

static void triangles_tile_it_and_give_its_area_and_centre(void **state)
{
    (void)state;
    ShapeMaker maker = {.state = 2, .unit = 1};
    for (int i = trial_count(20000); i > 0; i--) {
        MadeShape made;
        Core core;
        make_shape(&maker, SHAPE_POLYGON, &made);
        core_of(&made.shape, &core);
        if (core_is_solid(&core)) {
            assert_tiled(&core);
            assert_measured(&made.shape);
        }
    }
}

static void winding_and_first_vertex_change_no_bit(void **state)
{
    (void)state;
    ShapeMaker maker = {.state = 3};
    for (int trial = 0; trial < 5000; trial++) {
        MadeShape made, other;
        Vec points[MADE_MAX_POINTS];
        maker_choose_any_grid(&maker);
        make_shape(&maker, SHAPE_POLYGON, &made);
        int count = shape_point_count(&made.shape), start = maker_below(&maker, count);
        for (int i = 0; i < count; i++)
            points[i] = shape_point(&made.shape, (start + count - i) % count);
        assert_true(make_polygon_of(points, count, &other));

        Core core, other_core;
        core_of(&made.shape, &core);
        core_of(&other.shape, &other_core);
        assert_true(vec_equal(shape_center(&made.shape), shape_center(&other.shape)));
        for (int i = 0; i < core.count; i++)
            assert_true(vec_equal(core_vertex(&core, i), core_vertex(&other_core, i)));
        for (int i = 0; i < count; i++)
            assert_true(vec_equal(shape_point(&other.shape, i), points[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_just_the_outlines_that_are_simple),
        cmocka_unit_test(triangles_tile_it_and_give_its_area_and_centre),
        cmocka_unit_test(winding_and_first_vertex_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
