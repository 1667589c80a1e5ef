/* Surfaces made of separate tiles act as one surface. */
#include "geom/trig.h"
#include "support/scales.h"

static const Vec downs[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

enum { TILE_COUNT = 30 };

static size_t move(Arena *arena, Body *body, Vec delta)
{
    Vec end;
    assert_true(world_plan_move(&arena->world, body, vec_scale(delta, arena->scale), NULL, &end));
    assert_true(world_commit_move(&arena->world, body, end));
    assert_null(arena_overlapped(arena, body));
    return world_hits(&arena->world)->count;
}

static double jitter(ShapeMaker *maker, double value)
{
    int choice = maker_below(maker, 3);
    return choice == 0 ? value : nextafter(value, choice == 1 ? INFINITY : -INFINITY);
}

/* A row of tiles, 30.3 from the origin in the direction `down`, whose tops differ by an ulp. */
static void add_row(Arena *arena, ShapeMaker *maker, Vec down, double size)
{
    double near = down.x + down.y > 0 ? 30.3 : -30.3 - size;
    for (int i = -2; i < TILE_COUNT; i++) {
        Body *tile = down.x == 0 ? arena_rect(arena, i * size, near, size, size)
                                 : arena_rect(arena, near, i * size, size, size);
        Vec at = body_position(tile);
        double *top = down.x == 0 ? &at.y : &at.x;
        *top = jitter(maker, *top);
        body_set_position(tile, at);
    }
}

static void run_along(Arena *arena, ShapeMaker *maker, Body *body, Vec along, Vec down, double size)
{
    move(arena, body, vec_scale(down, 100));
    Vec start = body_position(body);
    /* Whole speeds put corners just on seams, time after time. */
    double speed =
        maker_below(maker, 2) ? 1 + maker_below(maker, 4) : 0.5 + 8 * maker_fraction(maker);
    double weight = 4 * maker_below(maker, 3) * maker_fraction(maker);
    int frames = (int)((TILE_COUNT - 3) * size / speed);
    for (int i = 0; i < frames; i++)
        move(arena, body, vec_add(vec_scale(along, speed), vec_scale(down, weight)));
    Vec gone = vec_scale(vec_sub(body_position(body), start), 1 / scale);
    if (fabs(vec_dot(gone, along) - frames * speed) < 1e-3 && fabs(vec_dot(gone, down)) < 1e-3)
        return;
    show_shape(SHAPE_OF(body));
    fail_msg(
        "went %.9g of %.9g and sank %g, at speed %.17g with weight %.17g, down %g, %g, scale %g",
        vec_dot(gone, along), frames * speed, vec_dot(gone, down), speed, weight, down.x, down.y,
        scale);
}

static void floors_walls_and_ceilings_cost_no_distance(void)
{
    static const double sizes[] = {16, 10.1, 7.3};
    ShapeMaker maker = {.state = 1 + 100 * (uint64_t)scale_number};
    for (int round = scale_number + trials_here(1500); round > scale_number; round--) {
        double offset =
                   offset_for(maker_below(&maker, 3), round % WALKER_KIND_COUNT == WALKER_POINT),
               size = sizes[maker_below(&maker, 3)];
        Vec down = downs[maker_below(&maker, 4)], along = {fabs(down.y), fabs(down.x)};
        Arena *arena = scaled_arena((Vec){offset, offset});
        add_row(arena, &maker, down, size);
        Body *body = arena_walker(arena, (WalkerKind)(round % WALKER_KIND_COUNT), (Vec){0, 0});
        run_along(arena, &maker, body, along, down, size);
        arena_free(arena);
    }
}

static void slopes_of_separate_pieces_cost_no_distance(void)
{
    ShapeMaker maker = {.state = 2 + 100 * (uint64_t)scale_number};
    for (int round = scale_number + trials_here(700); round > scale_number; round--) {
        Arena *arena = scaled_arena((Vec){
            offset_for(maker_below(&maker, 3), round % WALKER_KIND_COUNT == WALKER_POINT), 0});
        Vec pitch = {16, maker_below(&maker, 2) ? -16 : -5.3};
        bool thin = maker_below(&maker, 2);
        for (int i = -6; i < TILE_COUNT + 6; i++) {
            Vec at = vec_add(vec_scale(pitch, i), (Vec){0, 32});
            if (thin)
                arena_capsule(arena, at, vec_add(at, pitch), 0);
            else
                arena_polygon(arena, at, (Vec[]){{0, 0}, pitch, {16, 0}}, 3);
        }
        Vec along = vec_unit(pitch);
        Body *body = arena_walker(arena, (WalkerKind)(round % WALKER_KIND_COUNT), (Vec){0, 0});
        run_along(arena, &maker, body, along, (Vec){-along.y, along.x}, 16);
        arena_free(arena);
    }
}

static void a_bounce_on_a_seam_is_a_bounce_on_the_floor(void)
{
    static const double misses[] = {0, 1e-13, -1e-13, 1e-7, -1e-7, 1e-5, -1e-5, 1e-3, -1e-3};
    ShapeMaker maker = {.state = 3 + 100 * (uint64_t)scale_number};
    for (int round = scale_number + trials_here(7000); round > scale_number; round--) {
        Arena *arena = scaled_arena((Vec){
            0, offset_for(maker_below(&maker, 3), round % WALKER_KIND_COUNT == WALKER_POINT)});
        add_row(arena, &maker, downs[0], 16);
        Body *body = arena_walker(arena, (WalkerKind)(round % WALKER_KIND_COUNT), (Vec){0, 0});
        move(arena, body, (Vec){0, 100});
        Vec way = vec_scale(unit_at_angle(0.01 + 3.12 * maker_fraction(&maker)), 20);
        double aim =
            64 + misses[maker_below(&maker, 9)] + (round % WALKER_KIND_COUNT == WALKER_BOX ? 6 : 0);
        move(arena, body, vec_sub((Vec){aim, 0}, way));
        body->response = RESPONSE_BOUNCE;
        size_t count = move(arena, body, vec_scale(way, 2));
        Vec normal = world_hits(&arena->world)->items[0].normal;
        if (count != 1 || !vec_equal(normal, (Vec){0, -1})) {
            show_shape(SHAPE_OF(body));
            fail_msg("turned by %g, %g at %.17g, heading %g, %g, scale %g", normal.x, normal.y, aim,
                     way.x, way.y, scale);
        }
        arena_free(arena);
    }
}

/* Neither can be bettered: the box does not overlap, and one ulp further it would. */
static void a_box_lands_just_on_the_floor(void **state)
{
    (void)state;
    ShapeMaker maker = {.state = 4};
    for (int round = trial_count(3000); round > 0; round--) {
        Arena *arena = arena_new((Vec){0, offset_for(round, false)});
        double top =
            body_position(arena_rect(arena, -1e3, 100 + 99 * maker_fraction(&maker), 2e3, 16)).y;
        double h = 0.1 * (1 + maker_below(&maker, 200));
        Body *box = arena_rect(arena, 0, maker_fraction(&maker), 12, h);
        double fall =
            round % 2 ? 300 * (1 + maker_fraction(&maker)) : top - h - body_position(box).y + 1e-6;
        move(arena, box, (Vec){maker_fraction(&maker), fall});
        assert_true(body_position(box).y ==
                    ((top - h) + h > top ? nextafter(top - h, -INFINITY) : top - h));
        arena_free(arena);
    }
}

static void a_box_fits_a_gap_of_just_its_width(void **state)
{
    (void)state;
    ShapeMaker maker = {.state = 5};
    for (int round = trial_count(2000); round > 0; round--) {
        Arena *arena = arena_new((Vec){offset_for(round, false), 0});
        double w = 0.1 * (1 + maker_below(&maker, 200)), lean = 2 * maker_fraction(&maker) - 1;
        Body *box = arena_rect(arena, 0, -10, w, 10);
        Box wall = body_bounds(arena_rect(arena, 30 * maker_fraction(&maker), 0, 16, 16));
        arena->origin = (Vec){0, 0};
        for (int row = 0; row < 10; row++) {
            arena_rect(arena, wall.min.x, 16 * row, 16, 16);
            arena_rect(arena, wall.max.x + w, 16 * row - 16, 16, 16);
        }
        body_set_position(box, (Vec){wall.min.x - w, body_position(box).y});
        move(arena, box, (Vec){100, 0});
        for (int i = 0; i < 50; i++)
            move(arena, box, (Vec){i > 0 ? lean : 0, 3});
        assert_true(fabs(body_position(box).y - 140) < 1e-9);
        arena_free(arena);
    }
}

static void a_gap_that_is_an_ulp_too_narrow_is_a_floor(void **state)
{
    (void)state;
    Arena *arena = arena_new((Vec){0, 0});
    arena_rect(arena, 0, 0, 16, 100);
    arena_rect(arena, nextafter(26, 0), 0, 16, 100);
    Body *box = arena_rect(arena, 16, -30, 10, 10);
    assert_int_equal(1, move(arena, box, (Vec){0, 50}));
    assert_true(body_position(box).y == -10);
    arena_free(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_SCALE(floors_walls_and_ceilings_cost_no_distance),
        AT_EVERY_SCALE(slopes_of_separate_pieces_cost_no_distance),
        AT_EVERY_SCALE(a_bounce_on_a_seam_is_a_bounce_on_the_floor),
        cmocka_unit_test(a_box_lands_just_on_the_floor),
        cmocka_unit_test(a_box_fits_a_gap_of_just_its_width),
        cmocka_unit_test(a_gap_that_is_an_ulp_too_narrow_is_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
