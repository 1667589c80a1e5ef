/* What becomes of a motion that meets a surface. Pure arithmetic on normals. */
#ifndef GRAZE_MOVER_SLIDE_STATE_H
#define GRAZE_MOVER_SLIDE_STATE_H

#include "world/body.h"

/* The most surfaces that one move meets; at the last it stops. */
enum { SLIDE_HIT_LIMIT = 64 };

typedef struct {
    Vec wish;    /* the motion before it began to slide */
    Vec surface; /* the normal of what it slides along, or zero */
} SlideState;

static inline Vec slide_along(Vec motion, Vec normal)
{
    return vec_sub(motion, vec_scale(normal, vec_dot(motion, normal)));
}

static inline Vec bounce_off(Vec motion, Vec normal)
{
    return vec_sub(motion, vec_scale(normal, 2 * vec_dot(motion, normal)));
}

/* True if sliding along the new surface would lead back into the last one. */
static inline bool slide_in_crease(const SlideState *slide, Vec normal)
{
    return !vec_is_zero(slide->surface) && vec_dot(slide->surface, normal) <= 0;
}

/* The motion after a hit. A slide ends in a crease, and where it would turn against the wish. */
static inline Vec slide_deflect(SlideState *slide, Vec motion, Vec normal, Response response)
{
    if (response == RESPONSE_BOUNCE) {
        *slide = (SlideState){.wish = bounce_off(motion, normal)};
        return slide->wish;
    }
    Vec slid = slide_along(motion, normal);
    bool stops = response == RESPONSE_STOP || slide_in_crease(slide, normal) ||
                 vec_dot(slid, slide->wish) <= 0;
    slide->surface = normal;
    return stops ? (Vec){0, 0} : slid;
}

#endif
