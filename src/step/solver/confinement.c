/* The promise that no contact can keep by itself: a body never passes through a wall, nor sinks
 * into it. Each is led along its sweep, in strides too short to cross anything, and is put back
 * outside after each. Kinematic walls do that first, so that the level has the last word. */
#include "base/sort.h"
#include "mover/movement.h"
#include "step/solver/state.h"
#include "step/solver/surface.h"
#include "world/search.h"

/* Parts of the body's thickness. */
#define STRIDE 0.15
#define DEEPEST 0.009
#define SETTLED 0.007

enum { MOST_STRIDES = 128, MOST_NUDGES = 16 };

typedef enum { KINEMATIC_WALLS, LEVEL_WALLS, LEVEL_AND_CROWD } Walls;

/* Where the body has got to, from where it stands, after a part of the step. */
typedef struct {
    Sweep sweep;
    double time;
} Pose;

typedef struct {
    World *world;
    Solver *solver;
    const Rigid *rigid;
    Walls walls;
    Pose done;
    double ahead; /* the part of the step that is looked at */
    Sweep left;   /* the body's motion in that */
    Separation deepest;
    const Body *nearest; /* the wall of that */
    double stride;       /* the part of `left` that is safe */
    bool failed;
} Walk;

/* Of what is left of a wall's sweep, the most that it comes towards the body. */
static double wall_closing(const Walk *walk, const Sweep *wall, Vec normal)
{
    const Sweep *own = &walk->done.sweep;
    Vec pivot = vec_add(wall->center, vec_scale(wall->shift, walk->done.time));
    Vec arm = vec_sub(vec_add(own->center, own->shift), pivot);
    double swing = wall->turn * vec_cross(arm, normal);
    double slack = fabs(wall->turn) * (walk->rigid->reach + walk->rigid->thickness);
    return (vec_dot(wall->shift, normal) + swing + slack) * walk->ahead;
}

/* `start` and `now` are the body's piece before the step and after `done`. */
static void look_at_piece(Walk *walk, const Hull *start, const Hull *now, const Body *wall,
                          const Sweep *sweep, const Hull *piece)
{
    double thickness = walk->rigid->thickness;
    bool moves = sweep_is_under_way(sweep);
    Hull moved;
    if (moves)
        hull_swept(piece, sweep, walk->done.time, &moved);
    Separation apart = hull_separation(now, moves ? &moved : piece);
    if (wall->one_way && !(surface_faces_up(apart.normal) &&
                           surface_is_under(piece, start, ONE_WAY_DEPTH * thickness)))
        return;
    /* A member allows no depth, beyond any that it starts with. */
    if (body_type(wall) == TYPE_CROWD)
        apart.gap -= DEEPEST * thickness + min_of(hull_separation(start, piece).gap, 0);
    if (apart.gap < walk->deepest.gap)
        walk->deepest = apart;
    double closing =
        fabs(walk->left.turn) * walk->rigid->reach - vec_dot(walk->left.shift, apart.normal);
    if (moves)
        closing += wall_closing(walk, sweep, apart.normal);
    double room = max_of(apart.gap, 0) + STRIDE * thickness;
    if (closing * walk->stride > room)
        walk->stride = room / closing;
}

/* The index has a kinematic wall where it starts, so those come from the candidates. */
static bool find_walls(const Walk *walk, const Body *shape, Box area)
{
    World *world = walk->world;
    BodyList *found = &walk->solver->found;
    unsigned sets = 1 << SET_SOLID | (walk->walls == LEVEL_AND_CROWD) << SET_CROWD;
    if (walk->walls != KINEMATIC_WALLS)
        return world_query_box(world, area, (Among){shape->mask, sets | SCOPE_BY_BOUNDS}, found);
    const KeyList *outer = &walk->solver->outer;
    uint64_t first = OUTER_KEY | (uint64_t)shape->slot << 32;
    found->count = 0;
    for (size_t i = lower_bound(outer->items, outer->count, first);
         i < outer->count && outer->items[i] >> 32 == first >> 32; i++) {
        if (!ARRAY_PUSH(&world->memory, found, world->bodies.items[pair_second(outer->items[i])]))
            return false;
    }
    return true;
}

static bool is_wall(const Walk *walk, const Body *shape, const Body *other)
{
    if (walk->walls == LEVEL_AND_CROWD &&
        shape_bars_member(walk->world, walk->solver, shape, other))
        return true;
    return (walk->walls == KINEMATIC_WALLS ? body_type(other) == TYPE_KINEMATIC
                                           : body_is_level(other)) &&
           shapes_collide(walk->world, walk->solver, shape, other);
}

static void look_at_wall(Walk *walk, const Hull *start, const Hull *now, const Body *wall, Box area)
{
    Shape outline = body_shape(wall);
    Sweep sweep = {.turn = 0};
    if (walk->walls == KINEMATIC_WALLS) {
        sweep = outer_sweep(wall, walk->solver->dt);
        area = area_before(area, shape_bounds(&outline), swept_area(wall, &sweep));
    }
    PieceWalk pieces;
    piece_walk_begin(&pieces, &outline, CUT_INTO_EDGES, area);
    for (int number; piece_walk_next(&pieces, &number);) {
        Hull piece;
        rigid_piece(NULL, &outline, number, &piece);
        look_at_piece(walk, start, now, wall, &sweep, &piece);
    }
}

static void look_from_piece(Walk *walk, const Body *shape, const Hull *start)
{
    const BodyList *found = &walk->solver->found;
    Hull now;
    hull_swept(start, &walk->done.sweep, 1, &now);
    Box box =
        sweep_bounds(&(Sweep){.turn = walk->left.turn}, hull_bounds(&now), walk->rigid->reach);
    Box area = box_on_way(box, walk->left.shift);
    walk->failed |= !find_walls(walk, shape, area);
    const Body *deepest = NULL;
    for (size_t i = 0; i < found->count && !walk->failed; i++) {
        const Body *wall = found->items[i];
        if (!is_wall(walk, shape, wall))
            continue;
        Separation before = walk->deepest;
        walk->deepest.gap = INFINITY;
        look_at_wall(walk, start, &now, wall, area);
        /* The walls come in no set order, so a tie goes by id. */
        if (walk->deepest.gap < before.gap ||
            (walk->deepest.gap == before.gap && deepest && wall->id < deepest->id))
            walk->nearest = deepest = wall;
        else
            walk->deepest = before;
    }
}

/* Finds the deepest overlap after `done`, and how much of the part `ahead` can follow. */
static void look(Walk *walk, Pose done, double ahead)
{
    const Sweep *whole = &walk->rigid->sweep;
    walk->done = done;
    walk->ahead = ahead;
    walk->left = (Sweep){.shift = vec_scale(whole->shift, ahead), .turn = whole->turn * ahead};
    walk->deepest = (Separation){INFINITY, {0, -1}};
    walk->nearest = NULL;
    walk->stride = 1;
    for (const Body *shape = walk->rigid->body; shape; shape = shape->next_shape) {
        Shape outline = body_shape(shape);
        int count = slot_is_solid(walk->world, shape->slot)
                        ? shape_piece_count(&outline, CUT_INTO_TRIANGLES)
                        : 0;
        for (int number = 0; number < count; number++) {
            Hull start;
            rigid_piece(walk->rigid, &outline, number, &start);
            look_from_piece(walk, shape, &start);
        }
    }
}

static double depth_at(Walk *walk, Pose pose)
{
    look(walk, pose, 0);
    return -walk->deepest.gap;
}

/* Moves it out of the deepest overlap, again and again, but by no more than a stride or so in all.
 * Returns the depth that is left. */
static double nudge_out(Walk *walk, Pose *pose)
{
    double thickness = walk->rigid->thickness, depth = depth_at(walk, *pose);
    Vec start = pose->sweep.shift, *shift = &pose->sweep.shift;
    for (int i = 0; i < MOST_NUDGES && depth > DEEPEST * thickness; i++) {
        double room = 1.2 * STRIDE * thickness - vec_distance(*shift, start);
        if (room <= SLOP * thickness)
            break;
        double distance = min_of(depth - SETTLED * thickness, room);
        *shift = vec_add(*shift, vec_scale(walk->deepest.normal, distance));
        depth = depth_at(walk, *pose);
    }
    return depth;
}

/* A body that can go no further by itself goes with the wall that holds it. */
static void ride_wall(Walk *walk, Pose *pose, double left)
{
    look(walk, *pose, left);
    if (!walk->nearest)
        return;
    Sweep wall = outer_sweep(walk->nearest, walk->solver->dt), *own = &pose->sweep;
    Vec pivot = vec_add(wall.center, vec_scale(wall.shift, pose->time));
    Vec arm = vec_sub(vec_add(own->center, own->shift), pivot);
    Vec swing = vec_sub(vec_rotate(arm, unit_at_turn(wall.turn * left)), arm);
    own->shift = vec_add(own->shift, vec_add(vec_scale(wall.shift, left), swing));
    own->turn += walk->rigid->inverse_inertia > 0 ? wall.turn * left : 0;
}

static bool confine(World *world, Solver *solver, Rigid *rigid, Walls walls)
{
    Walk walk = {.world = world, .solver = solver, .rigid = rigid, .walls = walls};
    const Sweep whole = rigid->sweep;
    Pose pose = {.sweep = {.center = whole.center}};
    double thickness = rigid->thickness, left = 1;
    double motion = fabs(whole.shift.x) + fabs(whole.shift.y) + fabs(whole.turn) * rigid->reach;
    for (int i = 0; i < MOST_STRIDES && left > 0; i++) {
        double part = left;
        if (walls == KINEMATIC_WALLS || motion * left > STRIDE * thickness) {
            look(&walk, pose, left);
            part *= walk.stride;
        }
        Pose next = {{whole.center, vec_add(pose.sweep.shift, vec_scale(whole.shift, part)),
                      pose.sweep.turn + whole.turn * part},
                     pose.time + part};
        double depth = nudge_out(&walk, &next);
        if (depth > DEEPEST * thickness && depth > depth_at(&walk, pose))
            break;
        pose = next;
        left -= part;
    }
    if (left > 0 && walls == KINEMATIC_WALLS)
        ride_wall(&walk, &pose, left);
    Sweep end = walk.failed ? (Sweep){.center = whole.center} : pose.sweep;
    if (!vec_equal(end.shift, whole.shift) || end.turn != whole.turn) {
        rigid->displaced = true;
        rigid->strayed |= vec_distance(end.shift, whole.shift) > SLACK * thickness / 4 || left > 0;
    }
    if (left > 0)
        rigid->corner_x = rigid->corner_y = 0;
    rigid->sweep = end;
    return !walk.failed;
}

bool rigid_confine(World *world, Solver *solver, Rigid *rigid)
{
    return (!rigid->near_kinematic || confine(world, solver, rigid, KINEMATIC_WALLS)) &&
           confine(world, solver, rigid, LEVEL_WALLS);
}

bool rigid_confine_by_crowd(World *world, Solver *solver, Rigid *rigid)
{
    return confine(world, solver, rigid, LEVEL_AND_CROWD);
}

static bool is_buried_in(const World *world, const Solver *solver, const Rigid *rigid,
                         const Body *wall)
{
    Shape shape = body_shape(rigid->body);
    Contact contact;
    return !wall->one_way && body_is_level(wall) &&
           shapes_collide(world, solver, rigid->body, wall) &&
           shape_contains(SHAPE_OF(wall), shape_center(&shape)) &&
           shape_contact(&shape, SHAPE_OF(wall), &contact) &&
           contact.depth > STRIDE * rigid->thickness;
}

bool rigid_unbury(World *world, Solver *solver, const Rigid *rigid)
{
    Vec center = shape_center(SHAPE_OF(rigid->body));
    Among which = {rigid->body->mask, 1 << SET_SOLID | SCOPE_BY_BOUNDS};
    if (!world_query_box(world, (Box){center, center}, which, &solver->found))
        return false;
    for (size_t i = 0; i < solver->found.count; i++) {
        bool freed;
        if (is_buried_in(world, solver, rigid, solver->found.items[i]))
            return world_separate(world, rigid->body, INFINITY, &freed);
    }
    return true;
}
