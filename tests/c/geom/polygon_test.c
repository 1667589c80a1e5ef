#include "geom/collide.h"
#include "geom/polygon.h"
#include "geom/shape_core.h"
#include "geom/trig.h"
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
    assert_true(accepted > trial_count(2000));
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
    for (int trial = 0; trial < trial_count(5000); trial++) {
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

enum { STAR_POINTS = 300 };

/* What the star's triangles say, each tried as a shape of its own. */
typedef struct {
    bool touches;
    double distance, ray_time, sweep_time;
} Answers;

static void add_answers(Answers *answers, const Shape *probe, Vec move, const Shape *part)
{
    Impact ray = {.t = 2}, sweep = {.t = 2};
    shape_raycast(part, shape_center(probe), vec_add(shape_center(probe), move), &ray);
    shape_sweep(probe, move, part, &sweep);
    *answers = (Answers){answers->touches || shape_touches(probe, part),
                         min_of(answers->distance, shape_distance(probe, part).distance),
                         min_of(answers->ray_time, ray.t), min_of(answers->sweep_time, sweep.t)};
}

static void compare_with_triangles(const Shape *star, const Shape *probe, Vec move)
{
    Answers whole = {false, INFINITY, 2, 2}, parts = whole;
    add_answers(&whole, probe, move, star);
    Core core;
    core_of(star, &core);
    for (int i = 0; i < core_triangle_count(&core); i++) {
        Vec corners[3];
        MadeShape part;
        for (int j = 0; j < 3; j++)
            corners[j] = core_vertex(&core, core_triangle(&core, i).corner[j]);
        assert_true(make_polygon_of(corners, 3, &part));
        add_answers(&parts, probe, move, &part.shape);
    }
    assert_int_equal(whole.touches, parts.touches);
    assert_true(fabs(whole.distance - parts.distance) < 1e-9);
    assert_true(fabs(whole.ray_time - parts.ray_time) < 1e-9);
    assert_true(fabs(whole.sweep_time - parts.sweep_time) < 1e-9);
}

static void a_large_polygon_answers_as_its_triangles_do(void **state)
{
    (void)state;
    ShapeMaker maker = {.state = 4, .unit = 3};
    Vec points[STAR_POINTS];
    for (int i = 0; i < STAR_POINTS; i++)
        points[i] =
            vec_scale(unit_at_angle(2 * PI * i / STAR_POINTS), 40 + 30 * maker_fraction(&maker));
    void *storage = test_malloc(outline_size(STAR_POINTS));
    void *scratch = test_malloc(polygon_scratch_size(STAR_POINTS));
    Shape star;
    assert_int_equal(polygon_build(points, STAR_POINTS, storage, scratch, &star).status,
                     POLYGON_OK);
    for (int i = trial_count(300); i > 0; i--) {
        MadeShape probe;
        shape_set_angle(&star, i);
        maker.origin = vec_scale(unit_at_angle(i * 0.7), 110 * maker_fraction(&maker));
        make_shape(&maker, (ShapeKind)(i % SHAPE_KIND_COUNT), &probe);
        compare_with_triangles(&star, &probe.shape, maker_move(&maker));
    }
    test_free(scratch);
    test_free(storage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_just_the_outlines_that_are_simple),
        cmocka_unit_test(triangles_tile_it_and_give_its_area_and_centre),
        cmocka_unit_test(winding_and_first_vertex_change_no_bit),
        cmocka_unit_test(a_large_polygon_answers_as_its_triangles_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
