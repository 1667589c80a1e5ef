#ifndef GRAZE_WORLD_CROWD_H
#define GRAZE_WORLD_CROWD_H

typedef struct {
    int unused;
} Crowd;

#endif
