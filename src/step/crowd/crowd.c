/* Members make room for each other as discs. Those that are near anything else then make their
 * move through the mover, which is exact. */
#include "step/crowd/crowd.h"

#include "base/f64x2.h"
#include "base/sort.h"
#include "geom/elementary.h"
#include "mover/movement.h"
#include "step/carry.h"
#include "step/crowd/spacing.h"
#include "step/crowd/wedging.h"
#include "world/search.h"

#define DRIFT_DAMPING 6  /* a second, for a member with no `damping` */
#define LEAST_DRIFT 0.05 /* radii a second */
#define STRIDE 0.6       /* radii: members that go further in a step take it in parts */

enum { MOST_PARTS = 4, RADIUS_SAMPLES = 31 };

typedef struct {
    uint32_t slot : 30;
    bool plain : 1; /* a lone circle */
    bool loose : 1; /* it is not solid, or has a mask */
    float radius, lightness;
} Member;

typedef struct {
    Vec velocity;
    Vec lead; /* how far it has been shoved in this step */
} Drift;

typedef struct {
    ARRAY(Member) members; /* in the order of slot */
    ARRAY(Drift) drifts;   /* by slot; may be short */
    bool listed, any_loose;
    bool known_free;   /* no member overlaps the level */
    bool found_wedged; /* in the part in hand */
    float usual_radius, greatest_radius;
    Discs discs;
    Spacing spacing;
    ARRAY(Vec) large_centers;
    BodyList found;
} Crowd;

static void clear(World *world, void *state)
{
    Crowd *crowd = state;
    ARRAY_FREE(&world->memory, &crowd->members);
    ARRAY_FREE(&world->memory, &crowd->drifts);
    ARRAY_FREE(&world->memory, &crowd->large_centers);
    discs_clear(&crowd->discs, &world->memory);
    ARRAY_FREE(&world->memory, &crowd->found);
    spacing_clear(&crowd->spacing, &world->memory);
}

static void changed(World *world, void *state, Body *body, Change change)
{
    (void)world;
    Crowd *crowd = state;
    bool member = body_type(body) == TYPE_CROWD;
    if (member ? change != CHANGE_VELOCITY : body_is_level(body))
        crowd->known_free = false;
    if (change == CHANGE_POSITION || change == CHANGE_VELOCITY)
        return;
    crowd->listed &= !member && change != CHANGE_FIELDS;
    if (body->slot < crowd->drifts.count && (!member || change == CHANGE_REMOVING))
        crowd->drifts.items[body->slot] = (Drift){.lead = {0, 0}};
}

static void renumbered(World *world, void *state, const uint32_t *new_slots)
{
    (void)world;
    Crowd *crowd = state;
    size_t kept = 0;
    for (size_t slot = 0; slot < crowd->drifts.count; slot++) {
        if (new_slots[slot] != NO_SLOT)
            crowd->drifts.items[kept++] = crowd->drifts.items[slot];
    }
    crowd->drifts.count = kept;
    crowd->listed = false;
}

static const PartType crowd_part = {PART_CROWD, sizeof(Crowd), clear, changed, renumbered};

Vec crowd_drift(const Body *member)
{
    const Crowd *crowd = member->world->parts[PART_CROWD].state;
    return crowd && member->slot < crowd->drifts.count ? crowd->drifts.items[member->slot].velocity
                                                       : (Vec){0, 0};
}

static float within_limits(double value)
{
    return (float)clamp(value, -SHAPE_LIMIT / 2, SHAPE_LIMIT / 2);
}

/* NULL if memory ran out. */
static Drift *make_drift(const Body *member)
{
    Crowd *crowd = world_part(member->world, &crowd_part);
    if (!crowd || !ARRAY_RESERVE(&member->world->memory, &crowd->drifts, member->slot + 1))
        return NULL;
    while (crowd->drifts.count <= member->slot)
        crowd->drifts.items[crowd->drifts.count++] = (Drift){.lead = {0, 0}};
    return &crowd->drifts.items[member->slot];
}

bool crowd_add_drift(const Body *member, Vec velocity)
{
    Drift *drift = make_drift(member);
    if (drift)
        drift->velocity = box_nearest(box_grow((Box){{0, 0}, {0, 0}}, SHAPE_LIMIT),
                                      vec_add(drift->velocity, velocity));
    return drift != NULL;
}

bool crowd_shove(Body *member, Vec way)
{
    Vec start = body_position(member);
    Drift *drift = make_drift(member);
    if (!drift || !carry_character(member->world, member, way))
        return false;
    drift->lead = vec_add(drift->lead, vec_sub(body_position(member), start));
    return true;
}

Vec crowd_velocity(const Body *member)
{
    return vec_add(body_velocity(member), crowd_drift(member));
}

static bool is_less(const void *a, const void *b, void *context)
{
    (void)context;
    return *(const float *)a < *(const float *)b;
}

/* The greatest that is no more than twice the median. */
static float usual_radius(const Member *members, size_t count)
{
    float sample[RADIUS_SAMPLES], most = 0;
    for (size_t i = 0; i < RADIUS_SAMPLES; i++)
        sample[i] = members[i * count / RADIUS_SAMPLES].radius;
    sort_items(sample, RADIUS_SAMPLES, sizeof *sample, is_less, NULL);
    for (size_t i = 0; i < count; i++) {
        if (members[i].radius > most && members[i].radius <= 2 * sample[RADIUS_SAMPLES / 2])
            most = members[i].radius;
    }
    return most;
}

static Member member_of(const World *world, const Body *body)
{
    bool round = body->kind == SHAPE_CIRCLE;
    Shape shape = body_shape_at(body, (Vec){0, 0});
    double radius = round ? body->radius : vec_magnitude(box_size(shape_bounds(&shape))) / 2;
    return (Member){body->slot, round && !body->compound,
                    body->mask || world->states.items[body->slot] & SLOT_NON_SOLID, (float)radius,
                    (float)(1 / clamp(body_mass(body), 1e-15, 1e15))};
}

static bool list_members(World *world, Crowd *crowd)
{
    if (!ARRAY_RESERVE(&world->memory, &crowd->members, world->crowd_count))
        return false;
    crowd->members.count = 0;
    crowd->any_loose = false;
    crowd->greatest_radius = 0;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->traits, TRAIT_CROWD); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            world_prefetch_beyond(world, scan.slots[i]);
            Member member = member_of(world, world->bodies.items[scan.slots[i]]);
            crowd->members.items[crowd->members.count++] = member;
            crowd->any_loose |= member.loose;
            crowd->greatest_radius = (float)max_of(crowd->greatest_radius, member.radius);
        }
    }
    crowd->usual_radius = usual_radius(crowd->members.items, crowd->members.count);
    crowd->listed = true;
    return true;
}

static inline Vec center_of(const World *world, const Member *member)
{
    return member->plain ? world->positions[member->slot]
                         : shape_center(SHAPE_OF(world->bodies.items[member->slot]));
}

typedef struct {
    Box bounds; /* of the centres */
    double top_speed;
} Survey;

static Survey survey(const World *world, const Crowd *crowd)
{
    f64x2 least = {INFINITY, INFINITY}, most = -least, speed = {0, 0};
    for (size_t i = 0; i < crowd->members.count; i++) {
        const Member *member = &crowd->members.items[i];
        Vec center = center_of(world, member), wish = world->velocities[member->slot];
        least = f64x2_min(least, (f64x2){center.x, center.y});
        most = f64x2_max(most, (f64x2){center.x, center.y});
        speed = f64x2_max(speed, f64x2_abs((f64x2){wish.x, wish.y}));
    }
    return (Survey){{{least[0], least[1]}, {most[0], most[1]}}, max_of(speed[0], speed[1])};
}

static const Member *member_at(const Crowd *crowd, uint32_t disc)
{
    return &crowd->members.items[crowd->discs.numbers.items[disc]];
}

/* The order of cells is not that of slots, so a large crowd would wait on memory for each member.
 */
PREFETCHER uint32_t slot_beyond(const Discs *discs, const Member *members, uint32_t rank)
{
    enum { AHEAD = 16 };
    if (rank + 2 * AHEAD >= discs->count)
        return 0;
    __builtin_prefetch(&members[discs->numbers.items[rank + 2 * AHEAD]]);
    return members[discs->numbers.items[rank + AHEAD]].slot;
}

static bool sort_discs(World *world, Crowd *crowd, Box bounds, double dt)
{
    const Member *members = crowd->members.items;
    uint32_t count = (uint32_t)crowd->members.count;
    if (!discs_begin(&crowd->discs, &world->memory, count, bounds, crowd->usual_radius,
                     crowd->greatest_radius))
        return false;
    const Discs discs = crowd->discs; /* which no store can alias */
    for (uint32_t i = 0; i < count; i++)
        discs_bin(&discs, i, center_of(world, &members[i]), members[i].radius);
    discs_sort(&crowd->discs);
    const f64x2 limit = {SHAPE_LIMIT / 2, SHAPE_LIMIT / 2};
    for (uint32_t rank = 0; rank < count; rank++) {
        uint32_t later = slot_beyond(&discs, members, rank);
        __builtin_prefetch(&world->positions[later]);
        __builtin_prefetch(&world->velocities[later]);
        const Member *member = &members[discs.numbers.items[rank]];
        Vec velocity = world->velocities[member->slot];
        f64x2 wish = f64x2_max(f64x2_min((f64x2){velocity.x, velocity.y} * dt, limit), -limit);
        discs_set(&discs, rank, center_of(world, member),
                  (f32x4){(float)wish[0], (float)wish[1], member->radius, member->lightness});
    }
    crowd->large_centers.count = 0;
    for (uint32_t rank = crowd->discs.usual_count; rank < count; rank++) {
        if (!ARRAY_PUSH(&world->memory, &crowd->large_centers,
                        center_of(world, member_at(crowd, rank))))
            return false;
    }
    return true;
}

typedef struct {
    World *world;
    Crowd *crowd;
    double dt, usual_fade;
    int parts_left; /* with this one */
    bool drifting;
    Box obstacle; /* its bounds, with room for rounding */
} Stepping;

static bool members_meet(void *context, uint32_t disc_a, uint32_t disc_b)
{
    const Stepping *step = context;
    const World *world = step->world;
    const Member *a = member_at(step->crowd, disc_a), *b = member_at(step->crowd, disc_b);
    Vec between = vec_sub(center_of(world, a), center_of(world, b));
    if (step->crowd->discs.wraps && vec_magnitude(between) * step->crowd->discs.scale > 0x1p31)
        return false;
    return !(a->loose || b->loose) ||
           (!((world->states.items[a->slot] | world->states.items[b->slot]) & SLOT_NON_SOLID) &&
            bodies_meet(world->bodies.items[a->slot], world->bodies.items[b->slot]));
}

/* What is left of a move, to one that has had this lead. */
static Vec move_after(Vec move, Vec lead)
{
    Vec way = vec_unit(lead);
    return vec_sub(move, vec_scale(way, clamp(vec_dot(move, way), 0, vec_length(lead))));
}

static void add_drifts(void *context, uint32_t first, uint32_t end)
{
    Stepping *step = context;
    Crowd *crowd = step->crowd;
    for (uint32_t i = first; i < end; i++) {
        f32x4 *disc = &crowd->discs.values.items[i];
        uint32_t slot = member_at(crowd, i)->slot;
        Drift *drift = slot < crowd->drifts.count ? &crowd->drifts.items[slot] : NULL;
        if (!drift || (vec_is_zero(drift->velocity) && vec_is_zero(drift->lead)))
            continue;
        step->drifting = true;
        double damping = step->world->bodies.items[slot]->material->damping;
        double fade = damping > 0 ? repeatable_exp(-damping * step->dt) : step->usual_fade;
        Vec move =
            vec_add((Vec){(*disc)[MOVE_X], (*disc)[MOVE_Y]}, vec_scale(drift->velocity, step->dt));
        Vec share = vec_scale(drift->lead, 1.0 / step->parts_left);
        move = move_after(move, share);
        (*disc)[MOVE_X] = within_limits(move.x);
        (*disc)[MOVE_Y] = within_limits(move.y);
        bool spent = vec_magnitude(drift->velocity) <= LEAST_DRIFT * (*disc)[RADIUS] + 1e-9;
        *drift = (Drift){spent ? (Vec){0, 0} : vec_scale(drift->velocity, fade),
                         vec_sub(drift->lead, share)};
    }
}

static Vec move_of(const Crowd *crowd, uint32_t disc)
{
    return (Vec){crowd->discs.values.items[disc][MOVE_X], crowd->discs.values.items[disc][MOVE_Y]};
}

/* A disc's bin has served, and now says whether it needs the mover. */
#define NEEDS_MOVER UINT32_MAX

static bool flag_run(void *context, uint32_t first, uint32_t end)
{
    const Stepping *step = context;
    for (uint32_t i = first; i < end; i++) {
        const Member *member = member_at(step->crowd, i);
        Vec center = step->world->positions[member->slot];
        Box bounds = box_grow((Box){center, center}, 1.01 * member->radius);
        if (box_touches(step->obstacle, box_on_way(bounds, move_of(step->crowd, i))))
            step->crowd->discs.bins.items[i] = NEEDS_MOVER;
    }
    return true;
}

/* How far the usual member may move and still be passed over, in usual radii. */
#define SHORT_MOVE 0.75

static bool flag_near_obstacles(Stepping *step, Box bounds)
{
    World *world = step->world;
    Crowd *crowd = step->crowd;
    double rounding = box_magnitude(bounds) * 0x1p-40;
    double reach = (1.01 + SHORT_MOVE) * crowd->usual_radius + rounding;
    Among others = {NULL, (ALL_SETS & ~(1 << SET_CROWD)) | SCOPE_BY_BOUNDS};
    step->obstacle = bounds;
    if (world->count == world->crowd_count && world->sensor_count == 0)
        return true;
    /* A few members in a large level had better look round them. */
    if (world->count > 8 * world->crowd_count + 64)
        return flag_run(step, 0, crowd->discs.usual_count);
    if (!world_query_box(world, box_grow(bounds, reach), others, &crowd->found))
        return false;
    for (size_t i = 0; i < crowd->found.count; i++) {
        step->obstacle = box_grow(body_bounds(crowd->found.items[i]), rounding);
        discs_search(&crowd->discs, box_grow(step->obstacle, reach), flag_run, step);
    }
    return true;
}

static bool move_exactly(World *world, Body *member, Vec move)
{
    Vec end;
    if (!world_plan_move(world, member, move, NULL, &end))
        return false;
    const HitList *hits = world_hits(world);
    for (size_t i = 0; i < hits->count; i++) {
        Body *other = body_owner(hits->items[i].other);
        if (other->asleep && other->type == TYPE_DYNAMIC &&
            hits->items[i].response != RESPONSE_CROSS)
            body_set_spin(other, 0); /* which wakes it */
    }
    return world_commit_move(world, member, end);
}

/* The places have served too, and their room takes the two lists. */
static bool make_moves(World *world, Crowd *crowd, Box bounds, bool known_free)
{
    const Discs *discs = &crowd->discs;
    double far = box_magnitude(bounds) < SHAPE_LIMIT / 2 ? SHORT_MOVE * crowd->usual_radius : -1;
    uint32_t *moved = (uint32_t *)discs->places.items, *exact = moved + discs->count;
    size_t moved_count = 0, exact_count = 0;
    for (uint32_t i = 0, count = discs->count, usual = discs->usual_count; i < count; i++) {
        __builtin_prefetch(&world->positions[slot_beyond(discs, crowd->members.items, i)]);
        const Member *member = member_at(crowd, i);
        Vec move = move_of(crowd, i);
        if (fabs(move.x) <= far && fabs(move.y) <= far && discs->bins.items[i] != NEEDS_MOVER &&
            member->plain && i < usual) {
            world->positions[member->slot] = vec_add(world->positions[member->slot], move);
            moved[moved_count++] = member->slot;
        } else if (fabs(move.x) + fabs(move.y) <= SHAPE_LIMIT) {
            exact[exact_count++] = i;
        }
    }
    world_slots_moved(world, moved, moved_count);
    for (size_t i = 0; i < exact_count; i++) {
        Body *member = world->bodies.items[member_at(crowd, exact[i])->slot];
        if (!move_exactly(world, member, move_of(crowd, exact[i])) ||
            (!known_free &&
             !member_leave_level(world, member, &crowd->found, &crowd->found_wedged)))
            return false;
    }
    return true;
}

static bool take_part(World *world, Crowd *crowd, Box bounds, double dt, int parts_left)
{
    if (!sort_discs(world, crowd, bounds, dt))
        return false;
    bool drifts = crowd->drifts.count > 0;
    Stepping step = {.world = world, .crowd = crowd, .dt = dt, .parts_left = parts_left};
    step.usual_fade = drifts ? repeatable_exp(-DRIFT_DAMPING * dt) : 0;
    SpacingHooks hooks = {&step, crowd->large_centers.items,
                          crowd->any_loose || crowd->discs.wraps ? members_meet : NULL,
                          drifts ? add_drifts : NULL};
    if (!spacing_solve(&crowd->spacing, &crowd->discs, &world->memory, &hooks))
        return false;
    if (!step.drifting)
        crowd->drifts.count = 0;
    crowd->found_wedged = false;
    if (!flag_near_obstacles(&step, bounds) || !make_moves(world, crowd, bounds, crowd->known_free))
        return false;
    crowd->known_free = !crowd->found_wedged;
    return true;
}

bool crowd_step(World *world, double dt)
{
    if (world->crowd_count == 0 || dt == 0)
        return true;
    Crowd *crowd = world_part(world, &crowd_part);
    if (!crowd || (!crowd->listed && !list_members(world, crowd)))
        return false;
    Survey all = survey(world, crowd);
    double strides = all.top_speed * dt / (STRIDE * crowd->usual_radius);
    int parts = crowd->usual_radius > 0 ? (int)clamp(ceil(strides), 1, MOST_PARTS) : 1;
    for (int part = 0; part < parts; part++) {
        if (!take_part(world, crowd, part == 0 ? all.bounds : survey(world, crowd).bounds,
                       dt / parts, parts - part))
            return false;
    }
    return true;
}
