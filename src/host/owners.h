/* Whose code is running, the scene's (0) or a mod's, and the time that each has taken. */
#ifndef GRAZE_HOST_OWNERS_H
#define GRAZE_HOST_OWNERS_H

unsigned owners_current(void);

/* Gives the owner before. */
unsigned owners_switch(unsigned owner);

/* The owner's seconds since this was last asked. */
double owners_take_seconds(unsigned owner);

#endif
