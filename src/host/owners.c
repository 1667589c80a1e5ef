#include "host/owners.h"

#include "host/clock.h"
#include "host/heap.h"

static unsigned current;
static double since;
static double seconds[HEAP_OWNERS];

unsigned owners_current(void)
{
    return current;
}

unsigned owners_switch(unsigned owner)
{
    unsigned before = current;
    if (owner != before) {
        double now = clock_seconds();
        seconds[before] += now - since;
        since = now;
        current = owner;
    }
    return before;
}

double owners_take_seconds(unsigned owner)
{
    double taken = seconds[owner];
    seconds[owner] = 0;
    return taken;
}
