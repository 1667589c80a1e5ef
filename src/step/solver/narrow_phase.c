/* Turns candidates into contacts. Shapes that are near get the manifold that they have now. Those
 * that close fast get the one that they will have when they meet, and none if they will miss. */
#include "geom/trig.h"
#include "step/solver/state.h"
#include "step/solver/surface.h"

#define GENTLE_MOTION 0.15 /* of the thickness: so little cannot carry a body past a corner */

enum { IMPACT_TRIES = 24, MOST_PLANES = 8 };

/* Bodies that start in one spot would have the square of their number of contacts. */
enum { MOST_DEEP_CONTACTS = 8 };

/* A shape of a pair. */
typedef struct {
    const Body *body;
    const Rigid *rigid; /* or NULL */
    Sweep sweep;
} Party;

typedef struct {
    double thickness, near;
} Margins;

/* The plane of a face that holds a piece of a dynamic shape. */
typedef struct {
    Face face;
    size_t contact;
    Sweep sweep; /* of the body that it belongs to */
} Plane;

typedef struct {
    World *world;
    Solver *solver;
    ContactList *out;
    const SolverContact *old, *old_end; /* the last step's, from the pair in hand on */
    Plane planes[MOST_PLANES];
    int plane_count;
    bool failed;
} Narrow;

static Margins margins_of(const Rigid *a, const Rigid *b)
{
    double thickness = b ? min_of(a->thickness, b->thickness) : a->thickness;
    double motion = b ? max_of(a->motion, b->motion) : a->motion;
    return (Margins){thickness, SPECULATION * thickness + min_of(motion, thickness / 2)};
}

static bool meets_as_it_lies(Margins margins, double gap, double closing, double motion)
{
    return gap < margins.near && (gap > closing || gap <= SPECULATION * margins.thickness ||
                                  motion <= GENTLE_MOTION * margins.thickness);
}

static float mix_friction(double a, double b)
{
    return (float)(a == b ? a : sqrt(a * b));
}

static inline SolverContact *append(Narrow *narrow)
{
    ContactList *out = narrow->out;
    if (ARRAY_RESERVE(&narrow->world->memory, out, out->count + 1))
        return &out->items[out->count++];
    narrow->failed = true;
    return NULL;
}

static Vec any_direction(const Rigid *a, const Rigid *b)
{
    return unit_at_angle((double)((a->body->id * 7 + b->body->id * 3) % 1000));
}

static void meet_circles(Narrow *narrow, const Rigid *a, const Rigid *b)
{
    Vec between = vec_sub(a->sweep.center, b->sweep.center);
    Vec shift = vec_sub(a->sweep.shift, b->sweep.shift);
    double radii = ((double)a->thickness + b->thickness) / 2;
    double squared = vec_dot(between, between), approach = -vec_dot(between, shift);
    Margins margins = margins_of(a, b);
    double outside = squared - radii * radii;
    if (squared >= (radii + margins.near) * (radii + margins.near) && 2 * approach < outside)
        return;
    double distance = sqrt(squared), gap = distance - radii;
    Vec normal = distance > 0 ? vec_scale(between, 1 / distance) : any_direction(a, b);
    if (!meets_as_it_lies(margins, gap, -vec_dot(shift, normal), sweep_motion(shift, 0, 0))) {
        double root = approach * approach - vec_dot(shift, shift) * outside;
        double t = approach > 0 && root > 0 ? outside / (approach + sqrt(root)) : 2;
        if (t > 1)
            return;
        normal = vec_unit(vec_add(between, vec_scale(shift, t)));
        gap = -t * vec_dot(shift, normal);
    }
    SolverContact *contact = append(narrow);
    if (!contact)
        return;
    *contact = (SolverContact){.a = a->slot, .b = b->slot};
    contact->friction = mix_friction(a->friction, b->friction);
    contact->normal_x = (float)normal.x;
    contact->normal_y = (float)normal.y;
    contact->tangent_arm_a = -a->thickness / 2;
    contact->tangent_arm_b = b->thickness / 2;
    contact->points[0].gap = (float)gap;
}

/* From a manifold that they have after the part `t` of the step. */
static void take_manifold(SolverContact *contact, const Manifold *manifold, const Party *a,
                          const Party *b, double t)
{
    Vec normal = manifold->normal;
    Vec center_a = vec_add(a->sweep.center, vec_scale(a->sweep.shift, t));
    Vec center_b = vec_add(b->sweep.center, vec_scale(b->sweep.shift, t));
    double offset = vec_cross(vec_sub(center_a, center_b), normal);
    double parting = vec_dot(vec_sub(a->sweep.shift, b->sweep.shift), normal);
    int deepest = manifold->count == 2 && manifold->gaps[1] < manifold->gaps[0];
    Vec point = manifold->points[deepest];
    contact->two_points = manifold->count == 2;
    contact->normal_x = (float)normal.x;
    contact->normal_y = (float)normal.y;
    contact->tangent_arm_a = (float)vec_dot(vec_sub(point, center_a), normal);
    contact->tangent_arm_b =
        (float)(vec_dot(vec_sub(point, center_b), normal) - manifold->gaps[deepest]);
    contact->arm_offset = (float)offset;
    contact->points[1] = (ContactPoint){0, 0, 0};
    for (int i = 0; i < manifold->count; i++) {
        double arm = vec_cross(vec_sub(manifold->points[i], center_a), normal);
        double opening = parting + arm * a->sweep.turn - (arm + offset) * b->sweep.turn;
        double gap = max_of(manifold->gaps[i] - t * opening, min_of(manifold->gaps[i], 0));
        contact->points[i] = (ContactPoint){(float)arm, (float)gap, 0};
    }
}

static double turning_of(const Party *side, const Hull *hull)
{
    if (side->sweep.turn == 0)
        return 0;
    return fabs(side->sweep.turn) *
           (side->rigid ? side->rigid->reach : hull_reach(hull, side->sweep.center));
}

/* Returns the part of the step at which they have the manifold. */
static double find_manifold(const Party *a, const Hull *hull_a, const Party *b, const Hull *hull_b,
                            Manifold *out)
{
    Margins margins = margins_of(a->rigid, b->rigid);
    double slop = SLOP * margins.thickness;
    double gap = hull_manifold(hull_a, hull_b, slop, out);
    Vec shift = vec_sub(a->sweep.shift, b->sweep.shift);
    double turning = turning_of(a, hull_a) + turning_of(b, hull_b);
    double motion = sweep_motion(shift, 0, 0) + turning;
    double closing = out->count > 0 ? turning - vec_dot(shift, out->normal) : motion;
    if ((out->count > 0 || motion <= GENTLE_MOTION * margins.thickness) &&
        meets_as_it_lies(margins, gap, closing, motion))
        return 0;
    out->count = 0;
    if (gap > motion)
        return 0;
    /* A little way in, so that sharp corners that meet have faces which overlap. */
    ImpactGoal goal = {-2 * slop, slop, IMPACT_TRIES};
    double t = hull_time_of_impact(hull_a, &a->sweep, hull_b, &b->sweep, goal);
    if (t > 1)
        return 0;
    Hull later_a, later_b;
    hull_swept(hull_a, &a->sweep, t, &later_a);
    hull_swept(hull_b, &b->sweep, t, &later_b);
    hull_manifold(&later_a, &later_b, slop, out);
    return t;
}

static bool one_way_lets_by(const Party *top, const Hull *hull_top, const Party *platform,
                            const Hull *hull_platform, Vec normal)
{
    double thickness = (top->rigid ? top->rigid : platform->rigid)->thickness;
    return platform->body->one_way &&
           !(surface_faces_up(normal) &&
             surface_is_under(hull_platform, hull_top, ONE_WAY_DEPTH * thickness));
}

static bool move_as_one(const Sweep *a, const Sweep *b)
{
    return vec_equal(a->shift, b->shift) && a->turn == b->turn &&
           (a->turn == 0 || vec_equal(a->center, b->center));
}

static void note_plane(Narrow *narrow, const Party *b, const Hull *hull, Vec normal, size_t contact)
{
    Plane plane = {.contact = contact, .sweep = b->sweep};
    if (narrow->plane_count == MOST_PLANES || !surface_face(hull, normal, &plane.face))
        return;
    for (int i = 0; i < narrow->plane_count; i++) {
        const Plane *known = &narrow->planes[i];
        if (vec_equal(known->face.normal, plane.face.normal) &&
            narrow->out->items[known->contact].piece_a == narrow->out->items[contact].piece_a)
            return;
    }
    narrow->planes[narrow->plane_count++] = plane;
}

/* The mover holds these to no overlap at all, so what lies on one rests a little way off. */
static bool needs_clearance(const World *world, const Party *b, Vec normal)
{
    BodyType type = body_type(b->body);
    return type == TYPE_CROWD || (type == TYPE_CHARACTER && vec_dot(normal, world->gravity) <
                                                                -0.5 * vec_length(world->gravity));
}

static void meet_pieces(Narrow *narrow, const Party *a, const Hull *hull_a, int piece_a,
                        const Party *b, int piece_b)
{
    Hull hull_b;
    rigid_piece(b->rigid, SHAPE_OF(b->body), piece_b, &hull_b);
    Manifold manifold;
    double t = find_manifold(a, hull_a, b, &hull_b, &manifold);
    if (manifold.count == 0 || one_way_lets_by(a, hull_a, b, &hull_b, manifold.normal) ||
        one_way_lets_by(b, &hull_b, a, hull_a, vec_neg(manifold.normal)))
        return;
    SolverContact *contact = append(narrow);
    if (!contact)
        return;
    *contact = (SolverContact){
        .a = a->body->slot,
        .b = b->body->slot,
        .outer = !b->rigid,
        .piece_a = (uint16_t)piece_a,
        .piece_b = (uint16_t)piece_b,
        .friction = mix_friction(a->body->material->friction, b->body->material->friction)};
    for (int i = 0; i < manifold.count && needs_clearance(narrow->world, b, manifold.normal); i++)
        manifold.gaps[i] -= SPECULATION / 4 * a->rigid->thickness;
    take_manifold(contact, &manifold, a, b, t);
    if (!b->rigid)
        note_plane(narrow, b, &hull_b, manifold.normal, narrow->out->count - 1);
}

static Party party_at(const World *world, const Solver *solver, uint32_t slot)
{
    const Body *body = world->bodies.items[slot];
    const Rigid *rigid = find_rigid(solver, slot);
    return (Party){body, rigid, rigid ? rigid->sweep : outer_sweep(body, solver->dt)};
}

void contact_remake(const World *world, const Solver *solver, SolverContact *contact,
                    const Manifold *manifold)
{
    Party a = party_at(world, solver, contact->a), b = party_at(world, solver, contact->b);
    take_manifold(contact, manifold, &a, &b, 0);
    contact->tangent_force = 0;
}

static void meet_shapes(Narrow *narrow, uint32_t slot_a, uint32_t slot_b)
{
    Party a = party_at(narrow->world, narrow->solver, slot_a),
          b = party_at(narrow->world, narrow->solver, slot_b);
    Box area_a = rigid_shape_area(a.rigid, a.body);
    Box area_b = b.rigid ? rigid_shape_area(b.rigid, b.body) : swept_area(b.body, &b.sweep);
    if (!box_touches(area_a, area_b))
        return;
    Shape shape_a = body_shape(a.body), shape_b = body_shape(b.body);
    Hull hull_a;
    if (shape_is_one_hull(&shape_a) && shape_is_one_hull(&shape_b)) {
        rigid_piece(a.rigid, &shape_a, 0, &hull_a);
        meet_pieces(narrow, &a, &hull_a, 0, &b, 0);
        return;
    }
    PieceWalk walk_a, walk_b;
    int piece_a, piece_b;
    piece_walk_begin(&walk_a, &shape_a, CUT_INTO_TRIANGLES,
                     area_before(area_b, shape_bounds(&shape_a), area_a));
    while (piece_walk_next(&walk_a, &piece_a)) {
        rigid_piece(a.rigid, &shape_a, piece_a, &hull_a);
        Box near = box_grow(hull_bounds(&hull_a), margins_of(a.rigid, b.rigid).near);
        Box area = area_before(sweep_bounds(&a.sweep, near, a.rigid->reach), shape_bounds(&shape_b),
                               area_b);
        piece_walk_begin(&walk_b, &shape_b, b.rigid ? CUT_INTO_TRIANGLES : CUT_INTO_EDGES, area);
        while (piece_walk_next(&walk_b, &piece_b))
            meet_pieces(narrow, &a, &hull_a, piece_a, &b, piece_b);
    }
}

static void meet(Narrow *narrow, uint32_t a, uint32_t b)
{
    const Rigid *rigid_a = rigid_at(narrow->solver, a), *rigid_b = rigid_at(narrow->solver, b);
    if (rigid_a->round && rigid_b->round && !rigid_a->one_way && !rigid_b->one_way)
        meet_circles(narrow, rigid_a, rigid_b);
    else
        meet_shapes(narrow, a, b);
}

/* A piece that lies behind a plane which holds the body cannot be in its way. False drops it. */
static bool smooth_seam(Narrow *narrow, size_t index)
{
    SolverContact *contact = &narrow->out->items[index];
    Vec normal = {contact->normal_x, contact->normal_y};
    for (int i = 0; i < narrow->plane_count; i++) {
        const Plane *plane = &narrow->planes[i];
        const SolverContact *holder = &narrow->out->items[plane->contact];
        if (holder == contact || holder->a == NO_SLOT || holder->piece_a != contact->piece_a ||
            vec_magnitude(vec_sub(normal, plane->face.normal)) < 1e-6)
            continue;
        Party a = party_at(narrow->world, narrow->solver, contact->a),
              b = party_at(narrow->world, narrow->solver, contact->b);
        double thickness = rigid_at(narrow->solver, contact->a)->thickness, slop = SLOP * thickness;
        Hull hull_a, hull_b;
        rigid_piece(NULL, SHAPE_OF(b.body), contact->piece_b, &hull_b);
        if (!move_as_one(&plane->sweep, &b.sweep) || !surface_hides(&plane->face, &hull_b, slop))
            continue;
        rigid_piece(a.rigid, SHAPE_OF(a.body), contact->piece_a, &hull_a);
        if (face_gap(&plane->face, &hull_a) < -ONE_WAY_DEPTH * thickness)
            continue;
        Manifold manifold;
        surface_continue(&plane->face, &hull_a, &hull_b, slop, &manifold);
        if (manifold.count > 0)
            take_manifold(contact, &manifold, &a, &b, 0);
        return manifold.count > 0;
    }
    return true;
}

void contacts_drop_marked(ContactList *contacts, size_t first)
{
    size_t kept = first;
    for (size_t i = first; i < contacts->count; i++) {
        if (contacts->items[i].a != NO_SLOT)
            contacts->items[kept++] = contacts->items[i];
    }
    contacts->count = kept;
}

static void smooth_seams(Narrow *narrow, size_t first)
{
    ContactList *out = narrow->out;
    if (out->count - first < 2 || narrow->plane_count == 0)
        return;
    for (size_t i = first; i < out->count; i++) {
        if (!smooth_seam(narrow, i))
            out->items[i].a = NO_SLOT;
    }
    contacts_drop_marked(out, first);
}

/* Each old point leaves its force to the nearer of the new. */
static void warm_start(SolverContact *contact, const SolverContact *old)
{
    contact->touching = old->touching;
    if (contact->normal_x * old->normal_x + contact->normal_y * old->normal_y < 0.7F)
        return;
    contact->tangent_force = old->tangent_force;
    ContactPoint *points = contact->points;
    for (int i = 0; i <= old->two_points; i++) {
        float arm = old->points[i].arm;
        int heir = contact->two_points &&
                   (old->two_points ? i : fabsf(points[1].arm - arm) < fabsf(points[0].arm - arm));
        points[heir].force += old->points[i].force;
    }
}

static void warm_start_from(Narrow *narrow, size_t first)
{
    for (size_t i = first; i < narrow->out->count; i++) {
        SolverContact *contact = &narrow->out->items[i];
        while (narrow->old < narrow->old_end && contact_before(narrow->old, contact))
            narrow->old++;
        if (narrow->old < narrow->old_end && !contact_before(contact, narrow->old))
            warm_start(contact, narrow->old++);
    }
}

static inline void recycle_before(Narrow *narrow, uint64_t key)
{
    const uint8_t *slot_flags = narrow->solver->slot_flags.items;
    for (; narrow->old < narrow->old_end && contact_key(narrow->old) < key; narrow->old++) {
        SolverContact *kept = slot_flags[narrow->old->a] & slot_flags[narrow->old->b] & FLAG_CALM
                                  ? append(narrow)
                                  : NULL;
        if (kept)
            *kept = *narrow->old;
    }
}

static void update_inner(Narrow *narrow)
{
    const Solver *solver = narrow->solver;
    const uint8_t *slot_flags = solver->slot_flags.items;
    uint32_t last_a = NO_SLOT, deep = 0;
    for (size_t i = 0; i < solver->inner.count; i++) {
        uint64_t key = solver->inner.items[i];
        uint32_t a = pair_first(key), b = pair_second(key);
        deep = a == last_a ? deep : 0;
        last_a = a;
        if (slot_flags[a] & slot_flags[b] & FLAG_CALM || deep == MOST_DEEP_CONTACTS)
            continue;
        recycle_before(narrow, key);
        size_t first = narrow->out->count;
        meet(narrow, a, b);
        deep += narrow->out->count > first &&
                narrow->out->items[first].points[0].gap < -0.5F * rigid_at(solver, a)->thickness;
        warm_start_from(narrow, first);
    }
    recycle_before(narrow, OUTER_KEY);
}

static void update_outer(Narrow *narrow)
{
    const KeyList *outer = &narrow->solver->outer;
    for (size_t i = 0; i < outer->count;) {
        uint32_t a = pair_first(outer->items[i] & ~OUTER_KEY);
        size_t first = narrow->out->count;
        narrow->plane_count = 0;
        for (; i < outer->count && pair_first(outer->items[i] & ~OUTER_KEY) == a; i++) {
            if (!find_rigid(narrow->solver, pair_second(outer->items[i])))
                meet_shapes(narrow, a, pair_second(outer->items[i]));
        }
        smooth_seams(narrow, first);
        warm_start_from(narrow, first);
    }
}

bool contacts_update(World *world, Solver *solver)
{
    ContactList *contacts = &solver->contacts;
    size_t kept = solver->any_displaced ? 0 : contacts->count;
    while (kept > 0 && contacts->items[kept - 1].outer)
        kept--;
    size_t bytes = (contacts->count - kept) * sizeof(SolverContact);
    if (!solver_reserve_scratch(world, solver, bytes + 1))
        return false;
    if (bytes > 0)
        memcpy(solver->scratch.items, contacts->items + kept, bytes);
    Narrow narrow = {.world = world, .solver = solver, .out = contacts};
    narrow.old = (const void *)solver->scratch.items;
    narrow.old_end = narrow.old + (contacts->count - kept);
    contacts->count = kept;
    if (solver->any_displaced)
        update_inner(&narrow);
    update_outer(&narrow);
    if (narrow.failed)
        contacts->count = 0;
    for (size_t i = 0; (solver->any_displaced || narrow.failed) && i < solver->awake.count; i++)
        awake_rigid(solver, i)->displaced = narrow.failed;
    solver->any_displaced = narrow.failed;
    return !narrow.failed;
}

bool contact_is_due(World *world, Solver *solver, uint32_t a, uint32_t b)
{
    Rigid *sleeper = rigid_at(solver, b);
    sleeper->sweep = (Sweep){.center = rigid_center(sleeper)};
    sleeper->motion = 0;
    if (!box_touches(rigid_shape_area(rigid_at(solver, a), world->bodies.items[a]),
                     body_bounds(world->bodies.items[b])))
        return false;
    Narrow narrow = {.world = world, .solver = solver, .out = &solver->contacts};
    size_t count = solver->contacts.count;
    meet(&narrow, a, b);
    bool due = narrow.failed || solver->contacts.count > count;
    solver->contacts.count = count;
    return due;
}
