/* A character's move. It goes across and then down, or up and then across: so gravity never drags
 * it along a slope that it can stand on, and running never lifts it up one that it cannot. */
#include "mover/character.h"

#include "geom/trig.h"

static void take(Character *character, const SweepSegment *segment)
{
    mover_follow(&character->mover, segment, 0);
    if (segment->other)
        mover_record(&character->mover, segment->other, 0, segment->normal, RESPONSE_SLIDE);
}

static void stand_on(Character *character, const SweepSegment *segment)
{
    character->state->ground = segment->other;
    character->state->ground_normal = segment->normal;
}

/* Follows gentle floors and ceilings at full speed across. */
static void go_across(Character *character, double across, bool grounded)
{
    Mover *mover = &character->mover;
    /* Past the end of a slope it goes on level, from where the slope has ended. */
    double most = max_of(character_width(character), fabs(across) / 16);
    bool climbs = character->options->step_height > 0;
    Vec surface = {0, 0}; /* the normal of what it follows */
    for (int hits = 0; hits < SLIDE_HIT_LIMIT && across != 0; hits++) {
        Vec last = surface;
        surface = (Vec){0, 0};
        double rise = last.y == 0 ? 0 : -last.x / last.y;
        double stride = rise == 0 ? across : clamp(across, -most, most);
        SweepSegment segment = mover_plan(mover, mover->position, (Vec){stride, stride * rise});
        if (grounded && climbs && climb_plank(character, &segment, &across))
            continue;
        take(character, &segment);
        across -= stride * segment.t;
        if (!segment.other) {
            if (segment.t < 1)
                return;
        } else if (is_gentle(character, fabs(segment.normal.y)) && last.y * segment.normal.y >= 0) {
            surface = segment.normal;
            grounded |= segment.normal.y < 0;
            if (segment.normal.y > 0)
                character->state->ceiling = segment.other;
        } else if (!(grounded && climbs && climb_step(character, &across))) {
            character->state->wall = segment.other;
            return;
        }
    }
}

/* Stops at a floor or a ceiling, and slides along what is steeper. */
static void go_upright(Character *character, double fall)
{
    Mover *mover = &character->mover;
    Vec delta = {0, fall};
    SlideState slide = {.wish = delta};
    for (int hits = 0; hits < SLIDE_HIT_LIMIT && !vec_is_zero(delta); hits++) {
        SweepSegment segment = mover_plan(mover, mover->position, delta);
        take(character, &segment);
        if (!segment.other)
            return;
        bool flat =
            fall > 0 ? is_ground(character, &segment) : is_gentle(character, segment.normal.y);
        Vec rest = vec_scale(delta, 1 - segment.t);
        delta = slide_deflect(&slide, rest, segment.normal, flat ? RESPONSE_STOP : RESPONSE_SLIDE);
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
    Mover *mover = &character->mover;
    double depth = mover->tolerance.depth, reach = distance + 0x1p16 * depth;
    *segment = mover_plan(mover, mover->position, (Vec){0, reach});
    return segment->t * reach <= distance + MOVER_FEEL * depth && is_ground(character, segment);
}

static double snap_distance(const Character *character, Vec start)
{
    if (character->options->snap >= 0)
        return character->options->snap;
    Vec gone = vec_sub(character->mover.position, start);
    double steepness = character->slope.y / character->slope.x;
    return max_of(fabs(gone.x) * steepness + character->options->step_height - gone.y, 0);
}

static void walk_by(Character *character, Vec delta)
{
    Mover *mover = &character->mover;
    Vec start = mover->position;
    SweepSegment segment;
    mover_follow(mover, &(SweepSegment){.end = start, .crosses = true}, 0);
    if (delta.y < 0) {
        go_upright(character, delta.y);
        go_across(character, delta.x, false);
        return;
    }
    bool grounded = feel_down(character, 0, &segment);
    go_across(character, delta.x, grounded);
    go_upright(character, delta.y);
    if (!character->state->ground &&
        feel_down(character, grounded ? snap_distance(character, start) : 0, &segment)) {
        mover_follow(mover, &segment, 0);
        stand_on(character, &segment);
    }
}

bool world_walk(World *world, Body *body, Vec delta, const WalkOptions *options, GroundState *out)
{
    Character character = {
        .options = options, .slope = unit_at_angle(options->max_slope), .state = out};
    character.slope.x = max_of(character.slope.x, 0x1p-10);
    *out = (GroundState){.ground = NULL};
    world->movement.hits.count = 0;
    mover_begin(&character.mover, world, body,
                1 + 2 * fabs(delta.x) + fabs(delta.y) + options->step_height);
    character.mover.response = RESPONSE_SLIDE;
    character.mover.ground_upward = character.slope.x;
    character.mover.drops = options->drop;
    walk_by(&character, mover_recover(&character.mover, delta));
    return mover_commit(&character.mover);
}
