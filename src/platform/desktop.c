/* The main loop, where a program may wait. */
#include "platform/os.h"

void os_main_loop(double (*turn)(void))
{
    for (;;) {
        double wait = turn();
        if (wait > 0)
            os_sleep(wait);
    }
}
