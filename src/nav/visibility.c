/* Adds the edges that face the eye to an envelope for each quarter turn. Edges that share a vertex
 * give it the same slope, so no ray gets between them. Curves become polygons round them, so that
 * shapes which touch still do. */
#include "nav/visibility.h"

#include "base/sort.h"
#include "nav/tangent.h"

enum { CURVE_SPLITS = 12, DISTANCE_STEPS = 255 };

typedef struct {
    const Sight *sight;
    SightScratch *scratch;
    Memory *memory;
    bool tops_only, failed;
} Caster;

void sight_scratch_clear(SightScratch *scratch, Memory *memory)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        ARRAY_FREE(memory, &scratch->quarters[quarter].pieces);
        ARRAY_FREE(memory, &scratch->quarters[quarter].spare);
    }
    ARRAY_FREE(memory, &scratch->order);
    ARRAY_FREE(memory, &scratch->outline);
}

bool sight_find_shapes(const Sight *sight, World *world, const QueryOptions *options,
                       QueryScratch *found)
{
    BodyList *shapes = &found->bodies;
    double reach = sight->radius + sight->margin;
    Box area = box_grow((Box){sight->eye, sight->eye}, reach);
    if (!world_query_box(world, area, query_among(options), shapes) ||
        !ARRAY_RESERVE(&world->memory, &found->keys, 2 * shapes->count + 1))
        return false;
    uint64_t *slots = found->keys.items;
    size_t count = 0;
    for (size_t i = 0; i < shapes->count; i++) {
        const Body *shape = shapes->items[i];
        Vec nearest = box_nearest(body_bounds(shape), sight->eye);
        if (distance_squared(nearest, sight->eye) < reach * reach && !query_ignores(options, shape))
            slots[count++] = shape->slot;
    }
    sort_keys(slots, slots + count, count);
    for (size_t i = 0; i < count; i++)
        shapes->items[i] = world->bodies.items[slots[i]];
    shapes->count = count;
    return true;
}

static bool is_one_way(const Sight *sight, const Body *shape)
{
    return sight->solid && shape->one_way;
}

static bool is_covered(const Sight *sight, const BodyList *shapes, Vec eye, double hair)
{
    Shape dot = shape_circle(eye.x, eye.y, sight->margin + hair);
    Box bounds = shape_bounds(&dot);
    for (size_t i = 0; i < shapes->count; i++) {
        Shape shape = body_shape(shapes->items[i]);
        if (box_touches(bounds, shape_bounds(&shape)) && !is_one_way(sight, shapes->items[i]) &&
            shape_touches(&dot, &shape))
            return true;
    }
    return false;
}

bool sight_clear_eye(Sight *sight, const BodyList *shapes)
{
    static const Vec ways[] = {{0, 0},   {0, -1}, {0, 1},  {-1, 0}, {1, 0},
                               {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    double hair = sight->radius * 0x1p-24 + vec_magnitude(sight->eye) * 0x1p-40;
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        Vec eye = vec_along(sight->eye, ways[i], 4 * hair);
        if (!is_covered(sight, shapes, eye, hair)) {
            sight->eye = eye;
            return true;
        }
    }
    return false;
}

/* An edge of a clockwise outline, about the eye. If it faces the eye, it runs anticlockwise there.
 */
static void add_edge(Caster *caster, Vec to, Vec from)
{
    double area = vec_cross(from, to);
    if (area <= 0)
        return;
    Vec line = vec_scale(left_of(vec_sub(to, from)), 1 / area);
    if (caster->tops_only && line.y <= 0x1p-20 * vec_magnitude(line))
        return;
    for (int quarter = 0; quarter < 4; quarter++) {
        bool from_in = from.y < from.x && from.y >= -from.x, to_in = to.y <= to.x && to.y > -to.x;
        if (from_in || to_in || (from.y < -from.x && to.y > to.x && line.x > fabs(line.y))) {
            double low = from_in ? from.y / from.x : -1, high = to_in ? to.y / to.x : 1;
            if (low < high &&
                !envelope_add(&caster->scratch->quarters[quarter], caster->memory, line, low, high))
                caster->failed = true;
        }
        from = left_of(from);
        to = left_of(to);
        line = left_of(line);
    }
}

/* Adds the two tangents at the ends of a clockwise arc, or those of its halves. */
static void add_curve(Caster *caster, Disc disc, Vec from, Vec to, int splits)
{
    Vec start = vec_along(disc.centre, from, disc.radius);
    Vec end = vec_along(disc.centre, to, disc.radius);
    Vec middle = vec_unit(left_of(vec_sub(to, from)));
    double cosine = vec_dot(middle, from), allowed = caster->sight->radius * SIGHT_TOLERANCE;
    bool fine = cosine > 0.9 && disc.radius * (1 - cosine) <= allowed * cosine;
    if (splits == 0 || (fine && splits < CURVE_SPLITS)) {
        Vec corner = vec_along(disc.centre, middle, disc.radius / cosine);
        add_edge(caster, start, corner);
        add_edge(caster, corner, end);
        return;
    }
    add_curve(caster, disc, from, middle, splits - 1);
    add_curve(caster, disc, middle, to, splits - 1);
}

static void add_disc(Caster *caster, Vec centre, double radius)
{
    Disc eye = {{0, 0}, 0}, disc = {centre, radius};
    Tangent leaving = tangent_between(disc, eye), coming = tangent_between(eye, disc);
    if (leaving.length > 0 && vec_length(centre) - radius < caster->sight->radius)
        add_curve(caster, disc, left_of(leaving.direction), left_of(coming.direction),
                  CURVE_SPLITS);
}

/* `points` run clockwise. */
static void add_ring(Caster *caster, const Vec *points, int count, Vec shift, double radius)
{
    Vec eye = caster->sight->eye, from = vec_sub(vec_add(points[count - 1], shift), eye);
    for (int i = 0; i < count; i++) {
        Vec to = vec_sub(vec_add(points[i], shift), eye);
        if (radius > 0) {
            Vec out = vec_scale(edge_normal(from, to), radius);
            add_disc(caster, to, radius);
            add_edge(caster, vec_add(from, out), vec_add(to, out));
        } else {
            add_edge(caster, from, to);
        }
        from = to;
    }
}

static void add_shape(Caster *caster, const Body *body)
{
    Shape shape = body_shape(body);
    Vec at = shape_position(&shape), none = {0, 0}, eye = caster->sight->eye;
    double radius = shape_radius(&shape) + caster->sight->margin;
    caster->tops_only = is_one_way(caster->sight, body);
    if (caster->tops_only &&
        shape_overlaps((Shape[]){shape_circle(eye.x, eye.y, caster->sight->margin)}, &shape))
        return;
    if (shape.kind == SHAPE_CIRCLE) {
        add_ring(caster, &at, 1, none, radius);
    } else if (shape.kind == SHAPE_RECT) {
        Vec end = rect_bounds(&shape).max;
        add_ring(caster, (Vec[]){at, {end.x, at.y}, end, {at.x, end.y}}, 4, none, radius);
    } else {
        add_ring(caster, shape.outline->points, shape.outline->count, shape_outline_shift(&shape),
                 radius);
    }
}

bool sight_cast(const Sight *sight, const BodyList *shapes, SightScratch *scratch, Memory *memory)
{
    Caster caster = {sight, scratch, memory, false, false};
    scratch->casts++;
    if (!ARRAY_RESERVE(memory, &scratch->order, 2 * shapes->count + 1))
        return false;
    for (int quarter = 0; quarter < 4; quarter++) {
        if (!envelope_begin(&scratch->quarters[quarter], memory, sight->radius))
            return false;
    }
    /* Nearest first, as a hidden edge costs little. Ties keep the order of the list. */
    uint64_t *order = scratch->order.items;
    size_t count = 0;
    for (size_t i = 0; i < shapes->count; i++) {
        Box bounds = box_grow(body_bounds(shapes->items[i]), sight->margin);
        double part = box_distance(bounds, sight->eye) / sight->radius;
        if (part < 1)
            order[count++] = (uint64_t)(part * DISTANCE_STEPS) << 32 | i;
    }
    sort_keys(order, order + count, count);
    for (size_t i = 0; i < count; i++)
        add_shape(&caster, shapes->items[(uint32_t)order[i]]);
    return !caster.failed;
}

static Vec turned(Vec v, int quarters)
{
    for (int i = 0; i < quarters; i++)
        v = vec_clockwise(v);
    return v;
}

/* A piece of an envelope, about the eye. */
typedef struct {
    Vec line, from, to;
} Face;

/* Adds the end of one face and the start of the next, as far as they are corners. */
static void add_corner(const Sight *sight, SightScratch *scratch, const Face *before,
                       const Face *after, double sliver)
{
    Vec *outline = scratch->outline.items;
    if (vec_equal(before->line, after->line))
        return;
    outline[scratch->outline.count++] = vec_add(sight->eye, before->to);
    if (vec_magnitude(vec_sub(before->to, after->from)) > sight->radius * sliver)
        outline[scratch->outline.count++] = vec_add(sight->eye, after->from);
}

bool sight_outline(const Sight *sight, double sliver, SightScratch *scratch, Memory *memory)
{
    size_t total = 0, count = 0;
    for (int quarter = 0; quarter < 4; quarter++)
        total += scratch->quarters[quarter].pieces.count;
    if (!ARRAY_RESERVE(memory, &scratch->outline, 2 * total))
        return false;
    scratch->outline.count = 0;
    Face first = {0}, last = {0};
    for (int quarter = 0; quarter < 4; quarter++) {
        const Envelope *envelope = &scratch->quarters[quarter];
        for (size_t i = 0; i + 1 < envelope->pieces.count; i++) {
            const EnvelopePiece *piece = &envelope->pieces.items[i];
            Vec from = {1, piece->start}, to = {1, piece[1].start}, line = piece->line;
            if (to.y - from.y <= sliver)
                continue;
            Face face = {turned(line, quarter),
                         turned(vec_scale(from, 1 / line_nearness(line, from.y)), quarter),
                         turned(vec_scale(to, 1 / line_nearness(line, to.y)), quarter)};
            if (count++ == 0)
                first = face;
            else
                add_corner(sight, scratch, &last, &face, sliver);
            last = face;
        }
    }
    add_corner(sight, scratch, &last, &first, sliver);
    return true;
}
