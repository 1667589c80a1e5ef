#include "host/vm/owners.h"

#include "host/vm/heap.h"
#include "platform/os.h"

static unsigned current;
static double since;
static double seconds[HEAP_OWNERS];
static size_t asset_bytes[HEAP_OWNERS];

unsigned owners_current(void)
{
    return current;
}

unsigned owners_switch(unsigned owner)
{
    unsigned before = current;
    if (owner != before) {
        double now = os_seconds();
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

size_t owners_asset_bytes(unsigned owner)
{
    return asset_bytes[owner];
}

void owners_add_asset_bytes(unsigned owner, ptrdiff_t bytes)
{
    asset_bytes[owner] += (size_t)bytes;
}
