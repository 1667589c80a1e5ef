/* Chooses the units, rows and cells of a crowd from a sample, by measures that a few far or huge
 * bodies, or the space between clumps, do not sway. */
#include "base/sort.h"
#include "world/world.h"

enum {
    SAMPLE_SIZE = 128,
    GAP_SPAN = 4,         /* gaps are measured over this many bodies, as tiles share coordinates */
    PLAN_USES = 32,       /* searches for pairs between samples */
    UNITS_PER_BODY = 512, /* at least, across a body of the usual size */
    NEIGHBOURS = 3,       /* the marks that should start within the width of one, in a row */
    LARGEST_SHIFT = 23,   /* a cell must not straddle MARK_RANGE */
};

/* Of one axis, in the world's units. */
typedef struct {
    double middle;
    double size;   /* of a usual body */
    double large;  /* of one of the largest few */
    double extent; /* that the bodies would fill, if they were as dense everywhere */
} Spread;

typedef struct {
    double starts[2][SAMPLE_SIZE];
    double sizes[2][SAMPLE_SIZE];
    size_t count;
} Sample;

static void add_to_sample(Sample *sample, Body *body)
{
    body_catch_up(body);
    Box bounds = shape_bounds(&body->shape);
    sample->starts[0][sample->count] = bounds.min.x;
    sample->starts[1][sample->count] = bounds.min.y;
    sample->sizes[0][sample->count] = bounds.max.x - bounds.min.x;
    sample->sizes[1][sample->count] = bounds.max.y - bounds.min.y;
    sample->count++;
}

/* One body from each of equal runs, at no regular place in it, as scenes are built by loops. */
static void take_sample(const World *world, size_t social, Sample *sample)
{
    size_t run = (social + SAMPLE_SIZE - 1) / SAMPLE_SIZE;
    size_t wanted = 0;
    size_t passed = 0;
    uint32_t random = 1;
    sample->count = 0;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_SOCIAL); slot_scan_next(&scan);) {
        while (wanted < passed + scan.count) {
            add_to_sample(sample, world->bodies.items[scan.slots[wanted - passed]]);
            random = random * 1664525 + 1013904223;
            wanted = sample->count * run + (random >> 8) % run;
        }
        passed += scan.count;
    }
}

/* The harmonic mean, as the time goes to the densest parts, even if most bodies are elsewhere. */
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

static Spread spread_of(double *starts, double *sizes, size_t count)
{
    sort_numbers(starts, count);
    sort_numbers(sizes, count);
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

/* A unit is never so fine that the rounding of a body's bounds could amount to one. */
static MarkUnits choose_units(Spread x, Spread y, size_t count)
{
    double spacing = max_of(x.extent, y.extent) / (double)count;
    double size = max_of(max_of(x.size, y.size), spacing);
    /* Large bodies should fit too, unless that would blur the usual ones. */
    size = clamp(max_of(x.large, y.large) / 32, size, size * 32);
    double finest = max_of(fabs(x.middle), fabs(y.middle)) * 0x1p-44;
    double unit = ldexp(1, log2_within(max_of(size / UNITS_PER_BODY, finest), -60, 60));
    double half = unit * MARK_RANGE / 2;
    return (MarkUnits){{x.middle - half, y.middle - half}, 1 / unit};
}

/* New units cost a look at every body, so old ones stay while they are nearly as good. */
static bool units_serve(MarkUnits old, MarkUnits best)
{
    if (old.scale < best.scale / 2 || old.scale > best.scale * 2)
        return false;
    double shift = MARK_RANGE / 2.0 * (1 / best.scale - 1 / old.scale);
    double drift = max_of(fabs(best.origin.x + shift - old.origin.x),
                          fabs(best.origin.y + shift - old.origin.y));
    return drift * old.scale < MARK_RANGE / 4.0;
}

static void choose_rows(CrowdPlan *plan, Spread x, Spread y, size_t count)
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

bool crowd_revise_plan(World *world, size_t social)
{
    CrowdPlan *plan = &world->crowd.plan;
    if (plan->uses_left > 0 && social <= plan->made_for * 5 / 4 && social >= plan->made_for / 2) {
        plan->uses_left--;
        return false;
    }
    Sample sample;
    take_sample(world, social, &sample);
    if (sample.count == 0)
        return false;
    Spread x = spread_of(sample.starts[0], sample.sizes[0], sample.count);
    Spread y = spread_of(sample.starts[1], sample.sizes[1], sample.count);
    MarkUnits units = choose_units(x, y, social);
    bool changed = !units_serve(plan->units, units);
    if (changed)
        plan->units = units;
    CrowdPlan old = *plan;
    choose_rows(plan, x, y, social);
    /* A young plan is checked sooner: a crowd that starts on one spot soon spreads. */
    plan->uses_left = changed ? 1 : PLAN_USES;
    plan->made_for = social;
    if (plan->row_count != old.row_count || plan->row_shift != old.row_shift)
        world->crowd.rows.count = 0;
    return changed;
}
