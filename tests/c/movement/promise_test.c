/* The mover's promise under random moves. The path is rebuilt here from the reported hits, and
 * judged by geom's exact tests against every body. */
#include "geom/trig.h"
#include "step/step.h"
#include "support/scales.h"
#include "support/shape_oracle.h"

/* Far above the tolerance and the nudges in a wedge, and far below the size of any body. */
#define SLACK (0.02 * scale)

static Vec random_move(ShapeMaker *maker)
{
    static const double lengths[] = {1e-5, 1, 4, 16, 16, 100, 1e3, 1e6};
    double length = min_of(lengths[maker_below(maker, 8)] * scale, 1e14);
    if (maker_below(maker, 4) == 0) {
        double x = maker_below(maker, 3) - 1;
        return vec_scale((Vec){x, maker_below(maker, 3) - 1}, length);
    }
    length *= maker_fraction(maker);
    return vec_scale(unit_at_angle(2 * PI * maker_fraction(maker)), length);
}

static void require_move(bool holds, const char *promise, const Body *body, Vec from, Vec delta)
{
    if (holds)
        return;
    show_shape(SHAPE_OF(body));
    const HitList *hits = world_hits(body->world);
    for (size_t i = 0; i < hits->count; i++) {
        const Hit *hit = &hits->items[i];
        if (hit->body != body)
            continue;
        (void)fprintf(stderr, "hit at %.17g, normal %g, %g: ", hit->t, hit->normal.x,
                      hit->normal.y);
        show_shape(SHAPE_OF(hit->other));
    }
    fail_msg("%s: from %.17g, %.17g by %.17g, %.17g, response %d, scale %g", promise, from.x,
             from.y, delta.x, delta.y, body->response, scale);
}

static void check_path(const Arena *arena, const Body *body, Vec from, Vec delta)
{
    const HitList *hits = world_hits(&arena->world);
    Vec place = from, velocity = delta, end = body_position(body);
    double time = 0;
    for (size_t i = 0; i < hits->count; i++) {
        const Hit *hit = &hits->items[i];
        Vec next = vec_add(place, vec_scale(velocity, hit->t - time));
        Shape there = shape_at(SHAPE_OF(body), next);
        require_move(arena_depth_on_way(arena, body, place, next) < SLACK, "passed through", body,
                     from, delta);
        /* A grazing hit is dated back by the tolerance, which for a small body is up to 2^-14 of
         * it. */
        double grazing = vec_length(velocity) / fabs(vec_dot(velocity, hit->normal));
        double early = scale < 1 ? 0x1p-14 * box_span(shape_bounds(&there)) * grazing : 0;
        require_move(shape_distance(&there, SHAPE_OF(hit->other)).distance < SLACK + early,
                     "hit thin air", body, from, delta);
        double across =
            vec_dot(velocity, hit->normal) * (body->response == RESPONSE_BOUNCE ? 2 : 1);
        velocity = vec_sub(velocity, vec_scale(hit->normal, across));
        place = next;
        time = hit->t;
    }
    require_move(arena_depth_on_way(arena, body, place, end) < SLACK, "passed through", body, from,
                 delta);
    Vec goal = vec_add(place, vec_scale(velocity, 1 - time));
    bool stopped = hits->count > 0 && vec_length(vec_sub(end, place)) < SLACK;
    require_move(stopped || vec_length(vec_sub(end, goal)) < SLACK, "went astray", body, from,
                 delta);
}

static void move_and_check(Arena *arena, Body *body, Vec delta, bool whole_path)
{
    Vec from = body_position(body), end;
    assert_true(world_plan_move(&arena->world, body, delta, NULL, &end));
    assert_true(world_commit_move(&arena->world, body, end));
    require_move(!arena_overlapped(arena, body), "ended inside", body, from, delta);
    if (whole_path)
        check_path(arena, body, from, delta);
}

/* A new maze for every 2,000 moves, and a new start for every 100. */
static void roam(WalkerKind kind, double offset, int moves)
{
    ShapeMaker maker = {.state = (uint64_t)kind * 1000 + (uint64_t)fabs(offset) +
                                 10 * (uint64_t)scale_number};
    for (int done = 0; done < moves;) {
        Arena *arena = scaled_arena((Vec){offset, offset});
        arena_maze(arena, &maker);
        Body *body = arena_walker(arena, kind, (Vec){0, 0});
        for (int i = 0; i < 2000 && done < moves; i++, done++) {
            if (i % 100 == 0)
                arena_drop(arena, &maker, body);
            int choice = maker_below(&maker, 16);
            body->response = choice == 0  ? RESPONSE_BOUNCE
                             : choice < 4 ? RESPONSE_STOP
                                          : RESPONSE_SLIDE;
            Vec from = body_position(body), delta = random_move(&maker);
            move_and_check(arena, body, delta, true);
            require_move(arena_in_maze(arena, body), "left the maze", body, from, delta);
        }
        arena_free(arena);
    }
}

static void random_moves_end_free_and_pass_through_nothing(void)
{
    for (int kind = 0; kind < WALKER_KIND_COUNT; kind++) {
        for (int i = 0; i < 3; i++)
            roam((WalkerKind)kind, offset_for(i, kind == WALKER_POINT),
                 trials_here(kind <= WALKER_POLYGON ? 34000 : 8000));
    }
}

/* Thin bodies cannot sink deep into anything, so for them the test is that they cross no line. */
static void a_point_never_crosses_an_obstacle(void)
{
    ShapeMaker maker = {.state = 5 + 100 * (uint64_t)scale_number};
    for (int round = scale_number + trials_here(12); round > scale_number; round--) {
        Arena *arena = scaled_arena((Vec){offset_for(round, true), 0});
        arena_maze(arena, &maker);
        Body *body = arena_walker(arena, WALKER_POINT, (Vec){0, 0});
        body->response = RESPONSE_STOP;
        arena_drop(arena, &maker, body);
        for (int i = trial_count(2000); i > 0; i--) {
            Vec from = body_position(body), delta = random_move(&maker);
            move_and_check(arena, body, delta, false);
            Impact impact;
            for (int k = 0; k < arena->count - 1; k++) {
                const Shape *obstacle = SHAPE_OF(&arena->bodies[k]);
                require_move(!shape_raycast(obstacle, from, body_position(body), &impact),
                             "crossed", body, from, delta);
            }
        }
        arena_free(arena);
    }
}

/* On a coarse grid corners meet corners, and edges run along edges, all the time. */
static void clutter(void (*choose_grid)(ShapeMaker *), int rounds, bool whole_path)
{
    ShapeMaker maker = {.state = (uint64_t)rounds};
    for (int round = trial_count(rounds); round > 0; round--) {
        Arena *arena = arena_new((Vec){0, 0});
        choose_grid(&maker);
        for (int i = 0; i < 4; i++) {
            make_shape(&maker, (ShapeKind)maker_below(&maker, SHAPE_KIND_COUNT), &arena->made[i]);
            Body *made = arena_add_made(arena);
            body_set_position(made, vec_add(body_position(made), maker_move(&maker)));
            made->response = (uint8_t)maker_below(&maker, RESPONSE_CROSS);
        }
        Body *body = &arena->bodies[0];
        for (int i = 0; i < 8 && !arena_overlapped(arena, body); i++) {
            move_and_check(arena, body, maker_move(&maker),
                           whole_path && shape_area(SHAPE_OF(body)) > 0);
            if (i == 7)
                assert_false(oracle_compare(SHAPE_OF(body), SHAPE_OF(&arena->bodies[1])).overlaps);
        }
        arena_free(arena);
    }
}

static void choose_whole_numbers(ShapeMaker *maker)
{
    maker->unit = 1;
    maker->origin = (Vec){0, 0};
}

static void shapes_of_all_kinds_on_a_grid_pass_through_nothing(void **state)
{
    (void)state;
    clutter(choose_whole_numbers, 10000, true);
}

static void shapes_of_any_size_and_place_end_free(void **state)
{
    (void)state;
    clutter(maker_choose_any_grid, 1200, false);
}

static void a_small_box_stays_in_a_room_of_segments(void)
{
    static const Vec corners[] = {{-130, -120}, {125, -131}, {140, 127}, {-122, 133}};
    Arena *arena = scaled_arena((Vec){0, 0});
    Shape room = body_shape(arena_polygon(arena, (Vec){0, 0}, corners, 4));
    world_remove(&arena->world, &arena->bodies[0]);
    for (int i = 0; i < 4; i++)
        arena_capsule(arena, corners[i], corners[(i + 1) % 4], 0);
    Body *box = arena_rect(arena, -112.6, -114.26, 8, 8);
    box->response = RESPONSE_BOUNCE;
    Vec end;
    assert_true(
        world_plan_move(&arena->world, box, vec_scale((Vec){1640, -105}, scale), NULL, &end));
    assert_true(shape_contains(&room, end));
    arena_free(arena);
}

static void random_walks_end_free_and_stay_in_the_maze(void)
{
    ShapeMaker maker = {.state = 7 + 100 * (uint64_t)scale_number};
    for (int round = scale_number + trials_here(3 * WALKER_KIND_COUNT); round > scale_number;
         round--) {
        Arena *arena = scaled_arena((Vec){offset_for(round, true), offset_for(round, true)});
        arena_maze(arena, &maker);
        Body *body = arena_walker(arena, (WalkerKind)(round % WALKER_KIND_COUNT), (Vec){0, 0});
        for (int i = 0; i < trial_count(2000); i++) {
            if (i % 50 == 0)
                arena_drop(arena, &maker, body);
            WalkOptions options = {.max_slope = PI / 2 * maker_fraction(&maker), .snap = -1};
            options.step_height = 4 * maker_below(&maker, 3) * scale;
            options.corner = 3 * maker_below(&maker, 3) * scale;
            if (maker_below(&maker, 2))
                options.up = unit_at_angle(PI / 8 * maker_below(&maker, 16));
            Vec from = body_position(body), delta = random_move(&maker);
            GroundState ground_state;
            assert_true(world_walk(&arena->world, body, delta, &options, &ground_state));
            require_move(!arena_overlapped(arena, body), "ended inside", body, from, delta);
            require_move(arena_in_maze(arena, body), "left the maze", body, from, delta);
            require_move(
                !ground_state.ground ||
                    shape_distance(SHAPE_OF(body), SHAPE_OF(ground_state.ground)).distance < SLACK,
                "stands on air", body, from, delta);
        }
        arena_free(arena);
    }
}

static void a_body_dropped_anywhere_is_separated(void)
{
    ShapeMaker maker = {.state = 9 + 100 * (uint64_t)scale_number};
    for (int round = scale_number + trials_here(3 * WALKER_KIND_COUNT); round > scale_number;
         round--) {
        Arena *arena = scaled_arena((Vec){offset_for(round, true), 0});
        arena_maze(arena, &maker);
        Body *body = arena_walker(arena, (WalkerKind)(round % WALKER_KIND_COUNT), (Vec){0, 0});
        for (int i = trial_count(200); i > 0; i--) {
            Vec from = {maker_below(&maker, MAZE_SIDE), 0};
            from.y = maker_below(&maker, MAZE_SIDE);
            from = arena_place(arena, from);
            body_set_position(body, from);
            bool freed;
            assert_true(world_separate(&arena->world, body, SHAPE_LIMIT, &freed));
            require_move(freed && !arena_overlapped(arena, body), "not freed", body, from,
                         (Vec){0, 0});
        }
        arena_free(arena);
    }
}

static void fill_with_crowd(Arena *arena, ShapeMaker *maker, int count)
{
    for (int i = 0; i < count; i++) {
        Body *body = arena_walker(arena, (WalkerKind)(i % WALKER_KIND_COUNT), (Vec){0, 0});
        body->response = (uint8_t)maker_below(maker, RESPONSE_CROSS);
        arena_drop(arena, maker, body);
    }
}

static void step_and_check(Arena *arena, int first)
{
    Vec from[ARENA_CAPACITY], delta[ARENA_CAPACITY];
    int count = arena->count;
    for (int i = first; i < count; i++) {
        from[i] = body_position(&arena->bodies[i]);
        delta[i] = body_velocity(&arena->bodies[i]);
    }
    assert_true(world_step(&arena->world, 1));
    for (int i = first; i < count; i++) {
        const Body *body = &arena->bodies[i];
        require_move(!arena_overlapped(arena, body), "ended inside", body, from[i], delta[i]);
        require_move(arena_in_maze(arena, body), "left the maze", body, from[i], delta[i]);
    }
}

static void a_crowd_in_step_stays_free_and_in_the_maze(void)
{
    ShapeMaker maker = {.state = 11 + 100 * (uint64_t)scale_number};
    for (int round = scale_number + trials_here(6); round > scale_number; round--) {
        Arena *arena = scaled_arena((Vec){0, offset_for(round, true)});
        arena_maze(arena, &maker);
        int first = arena->count;
        fill_with_crowd(arena, &maker, 49);
        for (int frame = trial_count(60); frame > 0; frame--) {
            for (int i = first; i < arena->count; i++) {
                Body *body = &arena->bodies[i];
                body_set_velocity(body, round % 2
                                            ? vec_add(body_velocity(body), (Vec){0, 0.5 * scale})
                                            : random_move(&maker));
            }
            step_and_check(arena, first);
        }
        arena_free(arena);
    }
}

/* In a pipe the order of the bodies can change only if two pass through each other. */
static void fast_bodies_in_a_pipe_keep_their_order(void)
{
    ShapeMaker maker = {.state = 13 + 100 * (uint64_t)scale_number};
    Arena *arena = scaled_arena((Vec){0, 0});
    arena_capsule(arena, (Vec){-100, -20}, (Vec){-100, 20}, 0);
    arena_capsule(arena, (Vec){2000, -20}, (Vec){2000, 20}, 0);
    for (int i = 0; i < 40; i++) {
        Body *body =
            i % 3 ? arena_circle(arena, 40 * i, 0, i % 4) : arena_rect(arena, 40 * i, -5, 3, 10);
        body->response = (uint8_t)maker_below(&maker, RESPONSE_CROSS);
    }
    for (int frame = trials_here(500); frame > 0; frame--) {
        for (int i = 2; i < arena->count; i++) {
            body_set_velocity(&arena->bodies[i], (Vec){random_move(&maker).x, 0});
        }
        assert_true(world_step(&arena->world, 1));
        for (int i = 3; i < arena->count; i++) {
            const Shape *left = SHAPE_OF(&arena->bodies[i - 1]),
                        *right = SHAPE_OF(&arena->bodies[i]);
            assert_true(shape_bounds(left).max.x <= shape_bounds(right).min.x);
        }
    }
    arena_free(arena);
}

static bool do_everything(Arena *arena, Body *body)
{
    World *world = &arena->world;
    GroundState ground_state;
    Vec end;
    bool freed;
    return world_plan_move(world, body, (Vec){300, 200}, NULL, &end) &&
           world_commit_move(world, body, end) &&
           world_walk(world, body, (Vec){-30, 40},
                      &(WalkOptions){.max_slope = 1, .step_height = 4, .snap = -1},
                      &ground_state) &&
           world_step(world, 1) && world_separate(world, body, 100, &freed) &&
           world_push(world, arena->bodies, (Vec){0, 30}, &(PushOptions){0});
}

static void a_failed_allocation_leaves_every_body_free(void **state)
{
    (void)state;
    bool done = false;
    for (long allowed = 0; !done; allowed++) {
        ShapeMaker maker = {.state = 15};
        Arena *arena = arena_new((Vec){0, 0});
        arena_rect(arena, -500, 0, 20, 5);
        arena_rect(arena, -500, -5, 5, 5);
        arena_maze(arena, &maker);
        int first = arena->count;
        fill_with_crowd(arena, &maker, 21);
        for (int i = first; i < arena->count; i++) {
            body_set_velocity(&arena->bodies[i], (Vec){90 - i % 7 * 30, 50});
        }
        arena->allocations_left = allowed;
        done = do_everything(arena, &arena->bodies[first]);
        for (int i = first; i < arena->count; i++)
            assert_null(arena_overlapped(arena, &arena->bodies[i]));
        arena->allocations_left = -1;
        assert_true(do_everything(arena, &arena->bodies[first]));
        arena_free(arena);
    }
}

/* Only the last stage of the push looks as far aside as the rubble, and so asks for more memory. */
static void a_failed_allocation_in_a_crush_puts_no_body_in_a_wall(void **state)
{
    (void)state;
    bool done = false;
    for (long allowed = 0; !done; allowed++) {
        Arena *arena = arena_new((Vec){0, 0});
        Body *lift = arena_rect(arena, 0, 0, 10, 4), *rider = arena_rect(arena, 0, -10, 10, 10);
        arena_rect(arena, 0, -35, 10, 5)->fixed = true;
        for (int i = 0; i < 200; i++)
            arena_rect(arena, 25, -30 + i * 0.1, 1, 0.1)->fixed = true;
        arena->allocations_left = allowed;
        done = world_push(&arena->world, lift, (Vec){0, -40}, &(PushOptions){0});
        assert_true(body_position(rider).y >= -30);
        arena_free(arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_SCALE(random_moves_end_free_and_pass_through_nothing),
        AT_EVERY_SCALE(a_point_never_crosses_an_obstacle),
        cmocka_unit_test(shapes_of_all_kinds_on_a_grid_pass_through_nothing),
        cmocka_unit_test(shapes_of_any_size_and_place_end_free),
        AT_EVERY_SCALE(a_small_box_stays_in_a_room_of_segments),
        AT_EVERY_SCALE(random_walks_end_free_and_stay_in_the_maze),
        AT_EVERY_SCALE(a_body_dropped_anywhere_is_separated),
        AT_EVERY_SCALE(a_crowd_in_step_stays_free_and_in_the_maze),
        AT_EVERY_SCALE(fast_bodies_in_a_pipe_keep_their_order),
        cmocka_unit_test(a_failed_allocation_leaves_every_body_free),
        cmocka_unit_test(a_failed_allocation_in_a_crush_puts_no_body_in_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
