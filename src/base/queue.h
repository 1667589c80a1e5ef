/* A queue that gives the earliest first. */
#ifndef GRAZE_BASE_QUEUE_H
#define GRAZE_BASE_QUEUE_H

#include "base/memory.h"
#include "geom/vec.h"

#include <stdint.h>

typedef struct {
    double time;
    uint32_t number; /* of a journey, or of a load */
    /* A journey's alarm holds only if neither it nor its partner has changed course since. */
    uint32_t version;
    uint32_t partner, partner_version; /* NO_JOURNEY for the end of its leg */
    Vec normal;                        /* out of the partner */
} Alarm;

typedef ARRAY(Alarm) Alarms;

bool alarms_add(Alarms *alarms, Memory *memory, Alarm alarm);

/* The one of least time, and then of least number. There must be one. */
Alarm alarms_take(Alarms *alarms);

#endif
