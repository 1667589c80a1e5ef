/* Stops a script that runs too long: first by a Lua hook, then by leaving it with siglongjmp. */
#ifndef GRAZE_HOST_WATCHDOG_H
#define GRAZE_HOST_WATCHDOG_H

/*
 * Put the jump off between these two. Bracket whatever must not be left half done: malloc, stdio,
 * SDL or any other library. They nest, and cost an increment. Raise no Lua error between them.
 */
void watchdog_hold(void);
void watchdog_release(void);

#endif
