/* A character's move. It goes across and then down, or up and then across: so gravity never drags
 * it along a slope that it can stand on, and running never lifts it up one that it cannot. */
#include "base/sort.h"
#include "geom/trig.h"
#include "mover/character_corner.h"
#include "mover/character_ground.h"
#include "mover/character_step.h"
#include "mover/one_way.h"
#include "mover/shove.h"

static void note_hit(Character *character, const SweepSegment *segment)
{
    mover_record(&character->mover, segment->shape, segment->other, 0, segment->normal,
                 RESPONSE_SLIDE);
}

static void stand_on(Character *character, const SweepSegment *segment)
{
    character->state->ground = segment->other;
    character->state->ground_normal = segment->normal;
}

/* Dynamic bodies that lie in a row are never quite level, with each other or with the floor. */
static bool climb(Character *character, const Body *ground, const Body *wall, double *across)
{
    const WalkOptions *options = character->options;
    WalkOptions raised = *options;
    raised.step_height += sinking_depth(ground) + sinking_depth(wall);
    character->options = &raised;
    bool climbed = raised.step_height > 0 && climb_step(character, across);
    character->options = options;
    return climbed;
}

static bool is_same_body(const void *context, const Body *other)
{
    return other == context;
}

/* Follows gentle floors and roofs at full speed across. `ground` is NULL in the air. */
static void go_across(Character *character, double across, const Body *ground, bool rising)
{
    Mover *mover = &character->mover;
    GroundState *state = character->state;
    /* Past the end of a slope it goes on level, from where the slope has ended. */
    double most = max_of(character->width, fabs(across) / 16);
    bool climbs = character->options->step_height > 0;
    Vec surface = {0, 0}; /* the normal of what it follows, in its own frame */
    for (int hits = 0; hits < SLIDE_HIT_LIMIT && across != 0; hits++) {
        Vec last = surface;
        surface = (Vec){0, 0};
        double rise = last.y == 0 ? 0 : -last.x / last.y;
        double stride = rise == 0 ? across : clamp(across, -most, most);
        SweepSegment segment = plan_from(character, mover->position, stride, stride * rise);
        if (ground && climbs && climb_plank(character, &segment, &across))
            continue;
        mover_follow(mover, &segment, 0);
        across -= stride * segment.t;
        if (!segment.other) {
            if (segment.t < 1)
                return;
            continue;
        }
        Vec normal = {across_of(character, segment.normal), down_of(character, segment.normal)};
        bool gentle = is_gentle(character, fabs(normal.y));
        if (!gentle && slip_round_corner(character, &segment,
                                         in_world(character, across > 0 ? 1 : -1, 0), mover->up))
            continue;
        size_t noted = mover->scratch->hits.count;
        note_hit(character, &segment);
        if (gentle && last.y * normal.y >= 0) {
            surface = normal;
            ground = normal.y < 0 ? segment.other : ground;
            if (normal.y > 0)
                *(rising ? &state->ceiling : &state->wall) = segment.other;
        } else if (!(ground && climb(character, ground, segment.other, &across))) {
            if (!gentle && meets_hanging_end(character, &segment, across)) {
                mover->scratch->hits.count = noted;
                mover->ignores = is_same_body;
                mover->context = segment.other;
                continue;
            }
            /* Where a roof comes down to the floor, the roof is the wall. */
            if (!(gentle && last.y > 0 && state->wall))
                state->wall = segment.other;
            character->stopped_by = segment.other;
            character->stopped_at = mover->position;
            character->across_left = across;
            return;
        }
    }
}

/* Stops at a floor or a ceiling, and slides along what is steeper. `lean` is the way across. */
static void go_upright(Character *character, double fall, double lean)
{
    Mover *mover = &character->mover;
    Vec delta = in_world(character, 0, fall);
    SlideState slide = {.wish = delta};
    for (int hits = 0; hits < SLIDE_HIT_LIMIT && !vec_is_zero(delta); hits++) {
        SweepSegment segment = mover_plan(mover, mover->position, delta);
        mover_follow(mover, &segment, 0);
        if (!segment.other)
            return;
        delta = vec_scale(delta, 1 - segment.t);
        if (fall < 0 && vec_is_zero(slide.surface) &&
            slip_round_corner(character, &segment, mover->up,
                              in_world(character, lean < 0 ? -1 : 1, 0)))
            continue;
        note_hit(character, &segment);
        bool flat = fall > 0 ? is_ground(character, &segment)
                             : is_gentle(character, down_of(character, segment.normal));
        delta = slide_deflect(&slide, delta, segment.normal, flat ? RESPONSE_STOP : RESPONSE_SLIDE);
        /* Two steep walls that hold it between them serve as a floor, or as a ceiling. */
        if (!vec_is_zero(delta))
            character->state->wall = segment.other;
        else if (fall > 0)
            stand_on(character, &segment);
        else
            character->state->ceiling = segment.other;
    }
}

/* Reaches well beyond `distance`: a surface that is nearly upright is slow to use up the tolerance.
 */
static bool feel_down(Character *character, double distance, SweepSegment *segment)
{
    double depth = character->mover.tolerance.depth, reach = distance + 0x1p16 * depth;
    *segment = plan_from(character, character->mover.position, 0, reach);
    return segment->t * reach <= distance + MOVER_FEEL * character->mover.tolerance.depth &&
           is_ground(character, segment);
}

static double snap_distance(const Character *character, Vec start)
{
    const WalkOptions *options = character->options;
    if (options->snap >= 0)
        return options->snap;
    Vec gone = vec_sub(character->mover.position, start);
    double steepness = character->slope.y / character->slope.x;
    return max_of(fabs(across_of(character, gone)) * steepness + options->step_height -
                      down_of(character, gone),
                  0);
}

static void walk_by(Character *character, Vec delta)
{
    Mover *mover = &character->mover;
    double across = across_of(character, delta), fall = down_of(character, delta);
    if (!is_axis(mover->up)) {
        /* Rounding must not turn a run into a jump, nor a fall into a run. */
        double noise = vec_magnitude(delta) * 0x1p-40;
        across = fabs(across) > noise ? across : 0;
        fall = fabs(fall) > noise ? fall : 0;
    }
    Vec start = mover->position;
    SweepSegment segment;
    mover_follow(mover, &(SweepSegment){.end = start, .crosses = true}, 0);
    if (fall < 0) {
        go_upright(character, fall, across);
        go_across(character, across, NULL, true);
        return;
    }
    bool grounded = feel_down(character, 0, &segment);
    go_across(character, across, grounded ? segment.other : NULL, false);
    go_upright(character, fall, across);
    if (!character->state->ground &&
        feel_down(character, grounded ? snap_distance(character, start) : 0, &segment)) {
        mover_follow(mover, &segment, 0);
        stand_on(character, &segment);
    }
}

static double width_of(const Character *character)
{
    const Shape *shape = &character->mover.shape;
    Vec right = in_world(character, 1, 0);
    if (is_axis(right))
        return fabs(vec_dot(box_size(shape_bounds(shape)), right));
    return shape_support(shape, shape_position(shape), right) +
           shape_support(shape, shape_position(shape), vec_neg(right));
}

/* Works out the walk, and moves nothing. Its hits are listed after those that are there. */
static void plan_walk(Character *character, MoverScratch *scratch, Body *body, Vec delta)
{
    const WalkOptions *options = character->options;
    Mover *mover = &character->mover;
    *character->state = (GroundState){.ground = NULL};
    character->stopped_by = NULL;
    mover_begin(mover, scratch, body, INFINITY);
    mover->response = RESPONSE_SLIDE;
    mover->up = vec_is_zero(options->up) ? USUAL_UP : options->up;
    mover->ground_upward = character->slope.x;
    mover->drops = options->drop;
    mover->filter = options->filter;
    mover->lists_unknown = options->filter;
    character->width = width_of(character);
    mover_look_round(mover, body_bounds(body),
                     0x1p16 * mover->tolerance.depth + 2 * fabs(across_of(character, delta)) +
                         fabs(down_of(character, delta)) + options->step_height);
    walk_by(character, one_way_recover(mover, mover_recover(mover, delta)));
}

static bool awaits_filter(const Character *character)
{
    const HitList *hits = &character->mover.scratch->hits;
    for (size_t i = 0; character->options->filter && i < hits->count; i++) {
        if (hits->items[i].response == FILTER_UNKNOWN)
            return true;
    }
    return false;
}

static bool has_lesser_id(const void *a, const void *b, void *context)
{
    (void)context;
    return ((const Hit *)a)->other->id < ((const Hit *)b)->other->id;
}

/* Keeps just the bodies that the filter has yet to judge, in the order of id. */
static void keep_unknown(HitList *hits)
{
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++) {
        hits->items[kept] = hits->items[i];
        hits->items[kept].t = 0;
        kept += hits->items[kept].response == FILTER_UNKNOWN;
    }
    hits->count = kept;
    sort_items(hits->items, kept, sizeof(Hit), has_lesser_id, NULL);
}

/* Shoves what has stopped the character, and plans the walk again. If it then gets less far than it
 * has shoved, something holds it back, and the shove is made again for just that distance. */
static void plan_walk_with_shove(Character *character, Vec delta)
{
    Mover *mover = &character->mover;
    World *world = mover->world;
    Body *crate = body_owner(character->stopped_by);
    Shove shove = {.pusher = mover->body,
                   .from = character->stopped_at,
                   .up = mover->up,
                   .layers = character->options->push_layers,
                   .filter = mover->filter,
                   .strain = character->options->strain,
                   .stride = in_world(character, across_of(character, delta), 0)};
    Vec crate_start = body_position(crate);
    double distance = character->across_left;
    for (bool first = true;; first = false) {
        mover->scratch->hits.count = 0;
        bool shoved = world_shove(world, &shove, in_world(character, distance, 0));
        plan_walk(character, mover->scratch, shove.pusher, delta);
        mover->failed |= !shoved;
        if (mover->failed || awaits_filter(character)) {
            world_undo_shove(world);
            return;
        }
        double made = across_of(character, vec_sub(character->stopped_at, shove.from));
        if (!first || !character->stopped_by ||
            fabs(made) >= fabs(distance) - mover->tolerance.depth)
            break;
        world_undo_shove(world);
        distance = made * distance > 0 ? made : 0;
    }
    if (!vec_equal(crate_start, body_position(crate)))
        character->state->pushed = crate;
}

bool world_walk(World *world, Body *body, Vec delta, const WalkOptions *options, GroundState *out)
{
    Character character = {
        .options = options, .slope = unit_at_angle(options->max_slope), .state = out};
    character.slope.x = max_of(character.slope.x, 0x1p-10);
    MoverScratch *scratch = mover_scratch(world);
    if (!scratch)
        return false;
    scratch->hits.count = 0;
    plan_walk(&character, scratch, body, delta);
    if (options->push_layers && character.stopped_by && !character.mover.failed &&
        !awaits_filter(&character) && is_loose_on(character.stopped_by, options->push_layers))
        plan_walk_with_shove(&character, delta);
    if (!awaits_filter(&character))
        return mover_commit(&character.mover);
    keep_unknown(&scratch->hits);
    return !character.mover.failed;
}
