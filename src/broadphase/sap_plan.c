#include "broadphase/sap_plan.h"

#include "base/sort.h"

enum {
    TANGLED = 64,        /* boxes over one point */
    GAP_SPAN = 4,        /* gaps are measured over this many boxes, as tiles share coordinates */
    PLAN_USES = 32,      /* searches for pairs between samples */
    UNITS_PER_BOX = 512, /* at least, across a box of the usual size */
    NEIGHBOURS = 3,      /* the boxes that should start within the width of one, in a row */
    LARGEST_SHIFT = 23,  /* a cell must not straddle SAP_RANGE */
};

/* Of one axis, in the world's units. */
typedef struct {
    double middle;
    double size;   /* of a usual box */
    double large;  /* of one of the largest few */
    double extent; /* that the boxes would fill, if they were as dense everywhere */
} Spread;

/* The harmonic mean, as the time goes to the densest parts, even if most boxes are elsewhere. */
static double mean_extent(double *starts, size_t count, double size)
{
    size_t gaps = count - GAP_SPAN;
    for (size_t i = 0; i < gaps; i++)
        starts[i] = (starts[i + GAP_SPAN] - starts[i]) * (double)count / (GAP_SPAN - 1);
    double least = max_of(size, 0x1p-100);
    double density = 0;
    for (size_t i = 0; i < gaps; i++)
        density += 1 / max_of(starts[i], least);
    return (double)gaps / density;
}

static bool is_less(const void *a, const void *b, void *context)
{
    (void)context;
    return *(const double *)a < *(const double *)b;
}

static Spread spread_of(double *starts, double *sizes, size_t count)
{
    sort_items(starts, count, sizeof *starts, is_less, NULL);
    sort_items(sizes, count, sizeof *sizes, is_less, NULL);
    Spread spread = {starts[count / 2], sizes[count * 2 / 3], sizes[count * 31 / 32], 0};
    spread.extent = count > GAP_SPAN ? mean_extent(starts, count, spread.size) : spread.size;
    return spread;
}

/* Rounded down, and kept within the range. */
static int log2_within(double value, int low, int high)
{
    int exponent;
    (void)frexp(clamp(value, ldexp(1, low), ldexp(1, high)), &exponent);
    return exponent - 1;
}

/* A unit is never so fine that the rounding of a box's bounds could amount to one. */
static SapUnits choose_units(Spread x, Spread y, size_t count)
{
    double spacing = max_of(x.extent, y.extent) / (double)count;
    double size = max_of(max_of(x.size, y.size), spacing);
    /* Large boxes should fit too, unless that would blur the usual ones. */
    size = clamp(max_of(x.large, y.large) / 32, size, size * 32);
    double finest = max_of(fabs(x.middle), fabs(y.middle)) * 0x1p-44;
    double unit = ldexp(1, log2_within(max_of(size / UNITS_PER_BOX, finest), -60, 60));
    double half = unit * SAP_RANGE / 2;
    return (SapUnits){{x.middle - half, y.middle - half}, 1 / unit};
}

/* New units cost a look at every box, so old ones stay while they are nearly as good. */
static bool units_serve(SapUnits old, SapUnits best)
{
    if (old.scale < best.scale / 2 || old.scale > best.scale * 2)
        return false;
    double shift = SAP_RANGE / 2.0 * (1 / best.scale - 1 / old.scale);
    double drift = max_of(fabs(best.origin.x + shift - old.origin.x),
                          fabs(best.origin.y + shift - old.origin.y));
    return drift * old.scale < SAP_RANGE / 4.0;
}

static void choose_rows(SapPlan *plan, Spread x, Spread y, size_t count)
{
    double scale = plan->units.scale;
    double width = max_of(x.extent * scale, 1);
    double rows = (double)count * max_of(x.size * scale, 1) / (NEIGHBOURS * width);
    double most = max_of((double)count / 16, 1);
    rows = ldexp(1, log2_within(clamp(1.5 * rows, (double)count / 8192, most), 0, 20));
    plan->row_count = (uint32_t)rows;
    plan->row_shift = log2_within(max_of(1.2 * y.extent / rows, 3 * y.size) * scale, 0, 30);
    double filled = clamp(y.extent * scale / ldexp(1, plan->row_shift), 1, rows);
    plan->cell_shift = log2_within(1.5 * width * filled / (double)count, 0, LARGEST_SHIFT);
}

bool sap_plan_use(SapPlan *plan, size_t count)
{
    if (plan->uses_left == 0 || count > plan->made_for * 5 / 4 || count < plan->made_for / 2)
        return false;
    plan->uses_left--;
    return true;
}

bool sap_plan_revise(SapPlan *plan, SapSample *sample, size_t count)
{
    Spread x = spread_of(sample->starts[0], sample->sizes[0], sample->count);
    Spread y = spread_of(sample->starts[1], sample->sizes[1], sample->count);
    SapUnits units = choose_units(x, y, count);
    bool tangled = (double)count * x.size * y.size > TANGLED * x.extent * y.extent;
    bool changed = !units_serve(plan->units, units) || tangled != plan->tangled;
    if (changed)
        plan->units = units;
    plan->unit = 1 / plan->units.scale;
    plan->tangled = tangled;
    choose_rows(plan, x, y, count);
    /* A young plan is checked sooner: a swarm that starts on one spot soon spreads. */
    plan->uses_left = changed ? 1 : PLAN_USES;
    plan->made_for = count;
    return changed;
}
