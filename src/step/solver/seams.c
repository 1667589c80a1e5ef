/* Dynamic bodies that lie side by side are never quite flush, and what rests on one sinks in a
 * little. So that a body slides or rolls on to the next, it meets that by the face which carries on
 * from the one that bears it, and not by its corner. narrow_phase.c hides the level's own seams. */
#include "step/solver/state.h"

#define LEDGE 0.02  /* of the body's thickness: a lower step is a seam */
#define ALIKE 0.995 /* the cosine between two faces of one surface */
#define FLAT 0.9995 /* and between a face and the normal of a contact on it */

#define NO_CONTACT UINT32_MAX

/* The contact in which a body lies deepest, on each side: its floor may bear less than what pushes
 * it. */
enum { SIDES = 4 };

typedef struct {
    uint32_t contacts[SIDES];
    float gaps[SIDES];
} Supports;

/* A contact, as one of its two shapes has it. */
typedef struct {
    uint32_t slot, other;
    int piece, other_piece;
    Vec normal;   /* out of the other */
    double below; /* from its centre of mass to the points, against that */
    double arms[2];
} View;

static View view_of(const SolverContact *contact, bool second)
{
    Vec normal = {contact->normal_x, contact->normal_y};
    double first = contact->points[0].arm, last = contact->points[contact->two_points].arm;
    if (!second)
        return (View){contact->a,       contact->b, contact->piece_a,
                      contact->piece_b, normal,     -contact->tangent_arm_a,
                      {first, last}};
    return (View){contact->b,
                  contact->a,
                  contact->piece_b,
                  contact->piece_a,
                  vec_neg(normal),
                  contact->tangent_arm_b,
                  {-first - contact->arm_offset, -last - contact->arm_offset}};
}

static void offer_support(Supports *supports, int side, uint32_t contact, float gap)
{
    if (gap < supports->gaps[side]) {
        supports->contacts[side] = contact;
        supports->gaps[side] = gap;
    }
}

static void find_supports(const Solver *solver, Supports *supports)
{
    for (size_t i = 0; i < solver->awake.count; i++) {
        float far = (float)LEDGE * awake_rigid(solver, i)->thickness;
        supports[solver->awake.items[i]] =
            (Supports){{NO_CONTACT, NO_CONTACT, NO_CONTACT, NO_CONTACT}, {far, far, far, far}};
    }
    for (uint32_t i = 0; i < solver->contacts.count; i++) {
        const SolverContact *contact = &solver->contacts.items[i];
        float gap = (float)min_of(contact->points[0].gap, contact->points[contact->two_points].gap);
        int side =
            2 * (contact->normal_x > contact->normal_y) + (contact->normal_x > -contact->normal_y);
        offer_support(&supports[solver->rigid_of.items[contact->a]], side, i, gap);
        if (!contact->outer)
            offer_support(&supports[solver->rigid_of.items[contact->b]], SIDES - 1 - side, i, gap);
    }
}

/* A quick test: whether all the points may lie at the height of the support. */
static bool is_low(const View *view, double gap, const View *support, double ledge)
{
    double along = vec_dot(view->normal, support->normal);
    double across = vec_dot(vec_clockwise(view->normal), support->normal);
    double middle = support->below - view->below * along - max_of(gap * along, 0);
    return middle - min_of(view->arms[0] * across, view->arms[1] * across) <= ledge;
}

static void piece_at(const World *world, const Solver *solver, uint32_t slot, int piece, Hull *out)
{
    const Rigid *rigid = find_rigid(solver, slot);
    Shape shape = body_shape(world->bodies.items[slot]);
    /* The contact may have come from a damaged snapshot. */
    int count = shape_piece_count(&shape, rigid ? CUT_INTO_TRIANGLES : CUT_INTO_EDGES);
    rigid_piece(rigid, &shape, piece < count ? piece : 0, out);
}

static bool find_face(const World *world, const Solver *solver, const View *view, Vec normal,
                      double least_cosine, Face *out)
{
    Hull hull;
    piece_at(world, solver, view->other, view->other_piece, &hull);
    bool found = false;
    for (int i = 0; i < hull_face_count(&hull); i++) {
        if (vec_dot(hull.normals[i], normal) <= least_cosine)
            continue;
        least_cosine = vec_dot(hull.normals[i], normal);
        *out = hull_face(&hull, i);
        found = true;
    }
    return found;
}

/* The face of the other shape that carries on from the support, if there is one. */
static bool find_sequel(const World *world, const Solver *solver, const View *view,
                        const View *support, Face *out)
{
    const Rigid *rigid = rigid_at(solver, view->slot);
    Face floor;
    if (!find_face(world, solver, support, support->normal, FLAT, &floor) ||
        !find_face(world, solver, view, floor.normal, ALIKE, out))
        return false;
    Vec center = rigid->sweep.center;
    Vec corner =
        vec_distance(out->from, center) < vec_distance(out->to, center) ? out->from : out->to;
    double rise = vec_dot(vec_sub(corner, floor.from), floor.normal) + out->radius - floor.radius;
    return fabs(rise) <= LEDGE * rigid->thickness &&
           vec_magnitude(vec_sub(view->normal, out->normal)) > 1e-6;
}

static bool is_floor(const World *world, const Solver *solver, uint32_t slot)
{
    const Rigid *rigid = find_rigid(solver, slot);
    if (rigid)
        return !rigid->round;
    BodyType type = body_type(world->bodies.items[slot]);
    return type != TYPE_CROWD && type != TYPE_CHARACTER;
}

static bool is_seam(const World *world, const Solver *solver, const Supports *supports,
                    const SolverContact *contact, const View *view, Face *sequel)
{
    uint32_t index = solver->rigid_of.items[view->slot];
    double ledge = LEDGE * solver->rigids.items[index].thickness;
    Vec velocity = vec_sub(body_velocity(body_owner(world->bodies.items[view->slot])),
                           body_velocity(body_owner(world->bodies.items[view->other])));
    for (int side = 0; side < SIDES; side++) {
        if (supports[index].contacts[side] == NO_CONTACT)
            continue;
        const SolverContact *bearer = &solver->contacts.items[supports[index].contacts[side]];
        if (bearer == contact || bearer->a == NO_SLOT || (bearer->outer && contact->outer))
            continue;
        View support = view_of(bearer, solver->rigid_of.items[bearer->a] != index);
        /* Where three corners meet, only the motion tells which way the surface runs. */
        if (fabs(vec_dot(velocity, support.normal)) < fabs(vec_cross(velocity, support.normal)) &&
            !(contact->two_points && vec_dot(view->normal, support.normal) > ALIKE) &&
            is_low(view, contact->points[0].gap, &support, 2 * ledge) &&
            is_floor(world, solver, support.other) &&
            find_sequel(world, solver, view, &support, sequel))
            return true;
    }
    return false;
}

/* False drops the contact. */
static bool smooth(const World *world, const Solver *solver, const Supports *supports,
                   SolverContact *contact, bool second)
{
    View view = view_of(contact, second);
    Face face;
    if (!is_floor(world, solver, view.other) ||
        !is_seam(world, solver, supports, contact, &view, &face))
        return true;
    Hull hull;
    Manifold manifold;
    piece_at(world, solver, view.slot, view.piece, &hull);
    face_manifold(&hull, &face, &manifold);
    if (second)
        manifold_flip(&manifold);
    if (manifold.count > 0)
        contact_remake(world, solver, contact, &manifold);
    return manifold.count > 0;
}

static bool may_be_seam(const Solver *solver, const SolverContact *contact)
{
    const Rigid *a = rigid_at(solver, contact->a),
                *b = contact->outer ? a : rigid_at(solver, contact->b);
    float width = contact->two_points ? fabsf(contact->points[0].arm - contact->points[1].arm) : 0;
    return (a->stirring || b->stirring) && width <= 2 * LEDGE * max_of(a->thickness, b->thickness);
}

bool seams_smooth(World *world, Solver *solver)
{
    ContactList *contacts = &solver->contacts;
    if (!solver->any_stirring || !solver->any_flat)
        return true;
    if (!solver_reserve_scratch(world, solver, solver->rigids.count * sizeof(Supports)))
        return false;
    Supports *supports = (void *)solver->scratch.items;
    bool supported = false, dropped = false;
    for (size_t i = 0; i < contacts->count; i++) {
        SolverContact *contact = &contacts->items[i];
        if (!may_be_seam(solver, contact))
            continue;
        if (!supported)
            find_supports(solver, supports);
        supported = true;
        if (smooth(world, solver, supports, contact, false) &&
            (contact->outer || smooth(world, solver, supports, contact, true)))
            continue;
        contact->a = NO_SLOT;
        dropped = true;
    }
    if (dropped)
        contacts_drop_marked(contacts, 0);
    return true;
}
