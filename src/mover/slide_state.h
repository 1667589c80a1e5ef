/* What becomes of a motion that meets a surface. Pure arithmetic on normals. */
#ifndef GRAZE_MOVER_SLIDE_STATE_H
#define GRAZE_MOVER_SLIDE_STATE_H

#include "world/body.h"

/* The most surfaces that one move meets; at the last it stops. */
enum { COURSE_HIT_LIMIT = 64 };

typedef struct {
    Vec wish;    /* the motion before it began to slide */
    Vec surface; /* the normal of what it slides along, or zero */
} Course;

static inline Vec slide_along(Vec motion, Vec normal)
{
    return vec_sub(motion, vec_scale(normal, vec_dot(motion, normal)));
}

static inline Vec bounce_off(Vec motion, Vec normal)
{
    return vec_sub(motion, vec_scale(normal, 2 * vec_dot(motion, normal)));
}

/* True if sliding along the new surface would lead back into the last one. */
static inline bool course_in_crease(const Course *course, Vec normal)
{
    return !vec_is_zero(course->surface) && vec_dot(course->surface, normal) <= 0;
}

/* The motion after a hit. A slide ends in a crease, and where it would turn against the wish. */
static inline Vec course_deflect(Course *course, Vec motion, Vec normal, Response response)
{
    if (response == RESPONSE_BOUNCE) {
        *course = (Course){.wish = bounce_off(motion, normal)};
        return course->wish;
    }
    Vec slid = slide_along(motion, normal);
    bool stops = response == RESPONSE_STOP || course_in_crease(course, normal) ||
                 vec_dot(slid, course->wish) <= 0;
    course->surface = normal;
    return stops ? (Vec){0, 0} : slid;
}

#endif
