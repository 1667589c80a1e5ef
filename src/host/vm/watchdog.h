/* Stops a script that runs too long: first by a Lua hook, then by jumping out of it. */
#ifndef GRAZE_HOST_VM_WATCHDOG_H
#define GRAZE_HOST_VM_WATCHDOG_H

#include <stdbool.h>

typedef enum { STOP_NONE, STOP_HANG, STOP_MEMORY, STOP_CRASH, STOP_QUIT } Stop;

/*
 * Call once, on the thread that runs scripts. `nudge` is called at any instruction, a few times a
 * second during a long run, and should arrange for watchdog_verdict to be asked soon.
 */
bool watchdog_start(void (*nudge)(void));

/* Calls body, for at most this many seconds (0: no limit). STOP_NONE if it returned. */
Stop watchdog_run(void (*body)(void), double seconds);

/* Within a run: a new limit, counted from now. */
void watchdog_allow(double seconds);
double watchdog_allowed(void);

/* Counts towards the limit what another process did for the script. */
void watchdog_spend(double seconds);

/* The processor time of the script's thread, in or out of a run: coarse, but as cheap as a load. */
double watchdog_clock(void);

/* Why the current run should end, if it should. */
Stop watchdog_verdict(void);

/* Ends the current run at once. */
_Noreturn void watchdog_leave(Stop reason);

/* Whether Ctrl-C or the like has come. */
bool watchdog_asked_to_quit(void);

/*
 * Put the jump off between these two. Bracket whatever must not be left half done: malloc, stdio,
 * SDL or any other library. They nest, and cost an increment. Raise no Lua error between them.
 */
void watchdog_hold(void);
void watchdog_release(void);

/* Undoes the holds that a Lua error skipped. */
void watchdog_release_all(void);

#endif
