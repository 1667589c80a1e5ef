/* Members make room for each other as discs. Those that are near anything else then make their
 * move through the mover, which is exact. */
#include "step/crowd/crowd.h"

#include "base/sort.h"
#include "geom/elementary.h"
#include "mover/movement.h"
#include "step/crowd/spacing.h"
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
    ARRAY(Member) members; /* in the order of slot */
    ARRAY(Vec) drifts;     /* by slot; may be short */
    bool listed, any_loose;
    double usual_radius;
    uint64_t layers; /* that some member meets */
    Spacing spacing;
    IdList bins; /* by member; and then the slots that have moved */
    BodyList found;
} Crowd;

static void clear(World *world, void *state)
{
    Crowd *crowd = state;
    ARRAY_FREE(&world->memory, &crowd->members);
    ARRAY_FREE(&world->memory, &crowd->drifts);
    ARRAY_FREE(&world->memory, &crowd->bins);
    ARRAY_FREE(&world->memory, &crowd->found);
    spacing_clear(&crowd->spacing, &world->memory);
}

static void changed(World *world, void *state, Body *body, Change change)
{
    (void)world;
    Crowd *crowd = state;
    if (change == CHANGE_POSITION || change == CHANGE_VELOCITY)
        return;
    bool member = body_type(body) == TYPE_CROWD;
    crowd->listed &= !member && change != CHANGE_FIELDS;
    if (body->slot < crowd->drifts.count && (!member || change == CHANGE_REMOVING))
        crowd->drifts.items[body->slot] = (Vec){0, 0};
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
    return crowd && member->slot < crowd->drifts.count ? crowd->drifts.items[member->slot]
                                                       : (Vec){0, 0};
}

static float within_limits(double value)
{
    return (float)clamp(value, -SHAPE_LIMIT / 2, SHAPE_LIMIT / 2);
}

bool crowd_add_drift(const Body *member, Vec velocity)
{
    Crowd *crowd = world_part(member->world, &crowd_part);
    if (!crowd || !ARRAY_RESERVE(&member->world->memory, &crowd->drifts, member->slot + 1))
        return false;
    while (crowd->drifts.count <= member->slot)
        crowd->drifts.items[crowd->drifts.count++] = (Vec){0, 0};
    Vec *drift = &crowd->drifts.items[member->slot];
    *drift = box_nearest(box_grow((Box){{0, 0}, {0, 0}}, SHAPE_LIMIT), vec_add(*drift, velocity));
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
static double usual_radius(const Member *members, size_t count)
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
    if (!ARRAY_RESERVE(&world->memory, &crowd->members, world->crowd_count) ||
        !ARRAY_RESERVE(&world->memory, &crowd->bins, world->crowd_count))
        return false;
    crowd->members.count = 0;
    crowd->any_loose = false;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->traits, TRAIT_CROWD); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            world_prefetch_beyond(world, scan.slots[i]);
            Member member = member_of(world, world->bodies.items[scan.slots[i]]);
            crowd->members.items[crowd->members.count++] = member;
            crowd->any_loose |= member.loose;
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
    Survey all = {box_empty(), 0};
    for (size_t i = 0; i < crowd->members.count; i++) {
        const Member *member = &crowd->members.items[i];
        Vec center = center_of(world, member);
        all.bounds = box_union(all.bounds, (Box){center, center});
        all.top_speed = max_of(all.top_speed, vec_magnitude(world->velocities[member->slot]));
    }
    return all;
}

static bool sort_discs(World *world, Crowd *crowd, Box bounds, double dt)
{
    Spacing *spacing = &crowd->spacing;
    const Member *members = crowd->members.items;
    size_t count = crowd->members.count;
    if (!spacing_begin(spacing, &world->memory, count, bounds, crowd->usual_radius))
        return false;
    for (size_t i = 0; i < count; i++)
        crowd->bins.items[i] =
            spacing_count(spacing, center_of(world, &members[i]), members[i].radius);
    spacing_allot(spacing);
    for (uint32_t i = 0; i < count; i++) {
        Vec wish = vec_scale(world->velocities[members[i].slot], dt);
        *spacing_place(spacing, crowd->bins.items[i]) = (Disc){center_of(world, &members[i]),
                                                               within_limits(wish.x),
                                                               within_limits(wish.y),
                                                               members[i].radius,
                                                               members[i].lightness,
                                                               0,
                                                               0,
                                                               i};
    }
    return true;
}

static const Member *member_at(const Crowd *crowd, uint32_t disc)
{
    return &crowd->members.items[crowd->spacing.discs.items[disc].number];
}

static void drop_strangers(const World *world, Crowd *crowd)
{
    Spacing *spacing = &crowd->spacing;
    size_t kept = 0;
    for (size_t i = 0; i < spacing->pairs.count; i++) {
        DiscPair pair = spacing->pairs.items[i];
        uint32_t a = member_at(crowd, pair.a)->slot, b = member_at(crowd, pair.b)->slot;
        if (!((world->states.items[a] | world->states.items[b]) & SLOT_NON_SOLID) &&
            bodies_meet(world->bodies.items[a], world->bodies.items[b]))
            spacing->pairs.items[kept++] = pair;
    }
    spacing->pairs.count = kept;
}

static void add_drifts(const World *world, Crowd *crowd, double dt)
{
    bool any = false;
    double usual_fade = repeatable_exp(-DRIFT_DAMPING * dt);
    for (uint32_t i = 0; i < crowd->spacing.discs.count; i++) {
        Disc *disc = &crowd->spacing.discs.items[i];
        uint32_t slot = member_at(crowd, i)->slot;
        Vec drift = slot < crowd->drifts.count ? crowd->drifts.items[slot] : (Vec){0, 0};
        if (vec_is_zero(drift))
            continue;
        any = true;
        double damping = world->bodies.items[slot]->material->damping;
        double fade = damping > 0 ? repeatable_exp(-damping * dt) : usual_fade;
        disc->move_x = within_limits(disc->move_x + drift.x * dt);
        disc->move_y = within_limits(disc->move_y + drift.y * dt);
        fade = vec_magnitude(drift) > LEAST_DRIFT * disc->radius + 1e-9 ? fade : 0;
        crowd->drifts.items[slot] = vec_scale(drift, fade);
    }
    if (!any)
        crowd->drifts.count = 0;
}

/* A disc's pressure has served, and now says whether it needs the mover. */
#define NEEDS_MOVER (-1)

typedef struct {
    Disc *discs;
    Box area;
} Marking;

static bool mark_run(void *context, uint32_t first, uint32_t end)
{
    const Marking *marking = context;
    for (Disc *disc = marking->discs + first; disc < marking->discs + end; disc++) {
        if (box_touches(marking->area, (Box){disc->center, disc->center}))
            disc->pressure = NEEDS_MOVER;
    }
    return true;
}

/* How far the usual member may move and still be passed over, in usual radii. */
#define SHORT_MOVE 0.75

static bool mark_near_obstacles(World *world, Crowd *crowd, Box bounds)
{
    Spacing *spacing = &crowd->spacing;
    double reach = (1.01 + SHORT_MOVE) * spacing->usual_radius + box_magnitude(bounds) * 0x1p-40;
    Among others = {NULL, (ALL_SETS & ~(1 << SET_CROWD)) | SCOPE_BY_BOUNDS};
    Marking marking = {spacing->discs.items, bounds};
    if (world->count == world->crowd_count && world->sensor_count == 0)
        return true;
    /* A few members in a large level had better look round them. */
    if (world->count > 8 * world->crowd_count + 64)
        return mark_run(&marking, 0, spacing->usual_count);
    if (!world_query_box(world, box_grow(bounds, reach), others, &crowd->found))
        return false;
    for (size_t i = 0; i < crowd->found.count; i++) {
        marking.area = box_grow(body_bounds(crowd->found.items[i]), reach);
        spacing_search(spacing, marking.area, mark_run, &marking);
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

static bool make_moves(World *world, Crowd *crowd)
{
    Spacing *spacing = &crowd->spacing;
    float far = (float)(SHORT_MOVE * spacing->usual_radius);
    size_t moved = 0, exact = crowd->members.count;
    uint32_t *list = crowd->bins.items;
    for (uint32_t i = 0; i < spacing->discs.count; i++) {
        const Disc *disc = &spacing->discs.items[i];
        const Member *member = member_at(crowd, i);
        Vec end = vec_add(disc->center, (Vec){disc->move_x, disc->move_y});
        if (!(vec_magnitude(end) <= SHAPE_LIMIT))
            continue;
        if (disc->pressure == NEEDS_MOVER || !member->plain || i >= spacing->usual_count ||
            fabsf(disc->move_x) > far || fabsf(disc->move_y) > far) {
            list[--exact] = i;
        } else {
            world->positions[member->slot] = end;
            list[moved++] = member->slot;
        }
    }
    world_slots_moved(world, list, moved);
    for (size_t i = crowd->members.count; i-- > exact;) {
        const Disc *disc = &spacing->discs.items[list[i]];
        Body *member = world->bodies.items[member_at(crowd, list[i])->slot];
        if (!move_exactly(world, member, (Vec){disc->move_x, disc->move_y}))
            return false;
    }
    return true;
}

static bool take_part(World *world, Crowd *crowd, Box bounds, double dt)
{
    Spacing *spacing = &crowd->spacing;
    if (!sort_discs(world, crowd, bounds, dt) || !spacing_find_pairs(spacing, &world->memory))
        return false;
    if (crowd->any_loose)
        drop_strangers(world, crowd);
    if (!spacing_yield(spacing, &world->memory))
        return false;
    if (crowd->drifts.count > 0)
        add_drifts(world, crowd, dt);
    spacing_relax(spacing);
    return mark_near_obstacles(world, crowd, bounds) && make_moves(world, crowd);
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
                       dt / parts))
            return false;
    }
    return true;
}
