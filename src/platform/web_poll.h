/*
 * The browser has no signals and no threads, so its Lua is built to look at the clock now and then:
 * tools/poll-in-lua.sh puts this into every loop that a script can keep going.
 */
#ifndef GRAZE_PLATFORM_WEB_POLL_H
#define GRAZE_PLATFORM_WEB_POLL_H

extern int os_poll_countdown;

/* Does what a signal would: it may set a hook, or never return. */
void os_poll(void);

/* The weight is the work that was done, in jumps of the interpreter. */
#define OS_POLL(weight)                                                                            \
    (__builtin_expect((os_poll_countdown -= (weight)) < 0, 0) ? os_poll() : (void)0)
#define OS_POLL_BYTES(count) OS_POLL((int)((count) / 16))

#endif
