#include "step/crowd/spacing.h"

#include "geom/trig.h"

/* A disc gives up as much of its wish as would press it further than this into those ahead, in its
 * own radii. Without that, the middle of a horde is crushed flat. */
#define PATIENCE 0.017F

/* The part of its wish by which it looks ahead. More makes a jam calmer, and a door slower. */
#define FORESIGHT 0.2F

enum { PASSES = 3 };

/* So many in one cell would take hundreds of steps to push each other apart. */
enum { THRONG = 24 };

/* The direction of a sunflower's nth seed. */
static Vec seed_direction(uint32_t n)
{
    return unit_at_angle(n * 2.399963229728653);
}

static DiscContact contact_of(const Disc *a, const Disc *b)
{
    float x = (float)(a->center.x - b->center.x), y = (float)(a->center.y - b->center.y);
    float distance = sqrtf(x * x + y * y), depth = a->radius + b->radius - distance;
    if (distance > 0)
        return (DiscContact){x * (1 / distance), y * (1 / distance), depth};
    Vec any = seed_direction(a->number * 7 + b->number);
    return (DiscContact){(float)any.x, (float)any.y, depth};
}

static float above_zero(float value)
{
    return (value + fabsf(value)) * 0.5F;
}

bool spacing_yield(Spacing *spacing, Memory *memory)
{
    if (!ARRAY_RESERVE(memory, &spacing->contacts, spacing->pairs.count))
        return false;
    Disc *discs = spacing->discs.items;
    for (size_t i = 0; i < spacing->pairs.count; i++) {
        Disc *a = &discs[spacing->pairs.items[i].a], *b = &discs[spacing->pairs.items[i].b];
        DiscContact contact = spacing->contacts.items[i] = contact_of(a, b);
        float depth = above_zero(contact.depth);
        float of_a = above_zero(-(a->move_x * contact.normal_x + a->move_y * contact.normal_y));
        float of_b = above_zero(b->move_x * contact.normal_x + b->move_y * contact.normal_y);
        float share = a->lightness / (a->lightness + b->lightness);
        a->pressure += share * of_a * depth;
        a->later_pressure += share * of_a * above_zero(contact.depth + FORESIGHT * of_a);
        b->pressure += (1 - share) * of_b * depth;
        b->later_pressure += (1 - share) * of_b * above_zero(contact.depth + FORESIGHT * of_b);
    }
    for (Disc *disc = discs; disc < discs + spacing->discs.count; disc++) {
        float wish = sqrtf(disc->move_x * disc->move_x + disc->move_y * disc->move_y);
        float room = PATIENCE * disc->radius * wish - disc->pressure;
        float rise = disc->later_pressure - disc->pressure;
        float kept = room >= rise ? 1 : room > 0 ? room / rise : 0;
        disc->move_x *= kept;
        disc->move_y *= kept;
    }
    return true;
}

/* Lays out each throng as the seeds of a sunflower. */
static void scatter_throngs(Spacing *spacing)
{
    const uint32_t *starts = spacing->starts.items;
    for (uint32_t cell = 0; cell <= spacing->mask; cell++) {
        if (starts[cell + 1] - starts[cell] < THRONG)
            continue;
        Disc *first = &spacing->discs.items[starts[cell]];
        double area = 0;
        for (Disc *disc = first; disc < spacing->discs.items + starts[cell + 1]; disc++) {
            if (vec_distance(disc->center, first->center) > disc->radius)
                continue;
            Vec way = vec_scale(seed_direction(disc->number), 1.2 * sqrt(area));
            disc->move_x = (float)way.x;
            disc->move_y = (float)way.y;
            area += (double)disc->radius * disc->radius;
        }
    }
}

void spacing_relax(Spacing *spacing)
{
    Disc *discs = spacing->discs.items;
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t i = 0; i < spacing->pairs.count; i++) {
            Disc *a = &discs[spacing->pairs.items[i].a], *b = &discs[spacing->pairs.items[i].b];
            DiscContact contact = spacing->contacts.items[i];
            float share = 1 / (a->lightness + b->lightness);
            float depth = above_zero(contact.depth - (a->move_x - b->move_x) * contact.normal_x -
                                     (a->move_y - b->move_y) * contact.normal_y);
            float of_a = depth * (share * a->lightness), of_b = depth * (share * b->lightness);
            a->move_x += of_a * contact.normal_x;
            a->move_y += of_a * contact.normal_y;
            b->move_x -= of_b * contact.normal_x;
            b->move_y -= of_b * contact.normal_y;
        }
    }
    if (spacing->pairs.count > 0)
        scatter_throngs(spacing);
}
