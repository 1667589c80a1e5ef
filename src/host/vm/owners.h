/* Whose code is running, the scene's (0) or a mod's, and what each has taken outside the heap. */
#ifndef GRAZE_HOST_VM_OWNERS_H
#define GRAZE_HOST_VM_OWNERS_H

#include <stddef.h>

unsigned owners_current(void);

/* Gives the owner before. */
unsigned owners_switch(unsigned owner);

/* The owner's seconds since this was last asked. */
double owners_take_seconds(unsigned owner);

/* The memory of the images, fonts and sounds that were decoded from the owner's files. */
size_t owners_asset_bytes(unsigned owner);
void owners_add_asset_bytes(unsigned owner, ptrdiff_t bytes);

#endif
