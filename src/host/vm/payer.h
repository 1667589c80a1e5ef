/* Whom an allocation is booked to. A mod pays for its own code, even when the scene or the
 * collector is what called it. */
#ifndef GRAZE_HOST_VM_PAYER_H
#define GRAZE_HOST_VM_PAYER_H

#include <stdbool.h>

/* Call before each entry into the game. */
void payer_reset(void);

/* The owner who pays for the next block. `is_stack_sound` is false while a stack may be moving. */
unsigned payer_find(bool is_large, bool is_stack_sound);

#endif
