/* The promise that no contact can keep by itself: a body never passes through the level, nor sinks
 * into it. Each is led along its sweep, in strides too short to cross anything, and is put back
 * outside after each. */
#include "mover/movement.h"
#include "step/solver/state.h"
#include "step/solver/surface.h"
#include "world/search.h"

/* Parts of the body's thickness. */
#define STRIDE 0.15
#define DEEPEST 0.009
#define SETTLED 0.007

enum { MOST_STRIDES = 128, MOST_NUDGES = 16 };

typedef struct {
    World *world;
    Solver *solver;
    const Rigid *rigid;
    Sweep done; /* from where the body stands */
    Sweep left;
    Separation deepest;
    double stride; /* the part of `left` that is safe */
    bool failed;
} Walk;

static void look_at_piece(Walk *walk, const Hull *start, const Hull *now, const Body *wall,
                          const Hull *piece)
{
    double thickness = walk->rigid->thickness;
    Separation apart = hull_separation(now, piece);
    if (wall->one_way && !(surface_faces_up(apart.normal) &&
                           surface_is_under(piece, start, ONE_WAY_DEPTH * thickness)))
        return;
    if (apart.gap < walk->deepest.gap)
        walk->deepest = apart;
    double closing =
        fabs(walk->left.turn) * walk->rigid->reach - vec_dot(walk->left.shift, apart.normal);
    double room = max_of(apart.gap, 0) + STRIDE * thickness;
    if (closing * walk->stride > room)
        walk->stride = room / closing;
}

static void look_from_piece(Walk *walk, const Body *shape, const Hull *start)
{
    World *world = walk->world;
    BodyList *found = &walk->solver->found;
    Hull now, piece;
    hull_swept(start, &walk->done, 1, &now);
    Box box =
        sweep_bounds(&(Sweep){.turn = walk->left.turn}, hull_bounds(&now), walk->rigid->reach);
    Box area = box_on_way(box, walk->left.shift);
    Among which = {shape->mask, 1 << SET_SOLID | SCOPE_BY_BOUNDS};
    walk->failed |= !world_query_box(world, area, which, found);
    const Body *deepest = NULL;
    for (size_t i = 0; i < found->count && !walk->failed; i++) {
        const Body *wall = found->items[i];
        if (!body_is_level(wall) || !shapes_collide(world, walk->solver, shape, wall))
            continue;
        Shape outline = body_shape(wall);
        Separation before = walk->deepest;
        walk->deepest.gap = INFINITY;
        PieceWalk pieces;
        piece_walk_begin(&pieces, &outline, CUT_INTO_EDGES, area);
        for (int number; piece_walk_next(&pieces, &number);) {
            rigid_piece(NULL, &outline, number, &piece);
            look_at_piece(walk, start, &now, wall, &piece);
        }
        /* The walls come in no set order, so a tie goes by id. */
        if (walk->deepest.gap < before.gap ||
            (walk->deepest.gap == before.gap && deepest && wall->id < deepest->id))
            deepest = wall;
        else
            walk->deepest = before;
    }
}

/* Finds the deepest overlap after `done`, and how much of `left` can follow. */
static void look(Walk *walk, Sweep done, Vec shift, double turn)
{
    walk->done = done;
    walk->left = (Sweep){.shift = shift, .turn = turn};
    walk->deepest = (Separation){INFINITY, {0, -1}};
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

static double depth_at(Walk *walk, Sweep pose)
{
    look(walk, pose, (Vec){0, 0}, 0);
    return -walk->deepest.gap;
}

/* Moves it out of the deepest overlap, again and again, but by no more than a stride or so in all.
 * Returns the depth that is left. */
static double nudge_out(Walk *walk, Sweep *pose)
{
    double thickness = walk->rigid->thickness, depth = depth_at(walk, *pose);
    Vec start = pose->shift;
    for (int i = 0; i < MOST_NUDGES && depth > DEEPEST * thickness; i++) {
        double room = 1.2 * STRIDE * thickness - vec_distance(pose->shift, start);
        if (room <= SLOP * thickness)
            break;
        double distance = min_of(depth - SETTLED * thickness, room);
        pose->shift = vec_add(pose->shift, vec_scale(walk->deepest.normal, distance));
        depth = depth_at(walk, *pose);
    }
    return depth;
}

bool rigid_confine(World *world, Solver *solver, Rigid *rigid)
{
    Walk walk = {.world = world, .solver = solver, .rigid = rigid};
    const Sweep whole = rigid->sweep;
    Sweep pose = {.center = whole.center};
    double thickness = rigid->thickness, left = 1;
    double motion = fabs(whole.shift.x) + fabs(whole.shift.y) + fabs(whole.turn) * rigid->reach;
    for (int i = 0; i < MOST_STRIDES && left > 0; i++) {
        double part = left;
        if (motion * left > STRIDE * thickness) {
            look(&walk, pose, vec_scale(whole.shift, left), whole.turn * left);
            part *= walk.stride;
        }
        Sweep next = {pose.center, vec_add(pose.shift, vec_scale(whole.shift, part)),
                      pose.turn + whole.turn * part};
        double depth = nudge_out(&walk, &next);
        if (depth > DEEPEST * thickness && depth > depth_at(&walk, pose))
            break;
        pose = next;
        left -= part;
    }
    if (walk.failed)
        pose = (Sweep){.center = whole.center};
    if (!vec_equal(pose.shift, whole.shift) || pose.turn != whole.turn) {
        rigid->displaced = true;
        rigid->strayed |= vec_distance(pose.shift, whole.shift) > SLACK * thickness / 4 || left > 0;
    }
    rigid->sweep = pose;
    return !walk.failed;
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
