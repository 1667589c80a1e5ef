#ifndef GRAZE_HOST_VM_CLOCK_H
#define GRAZE_HOST_VM_CLOCK_H

/* Seconds from some fixed moment; never goes back. */
double clock_seconds(void);

#endif
