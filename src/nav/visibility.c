/* Adds the edges that face the eye to an envelope for each quarter turn. Edges that share a vertex
 * give it the same slope, so no ray gets between them. Curves become polygons round them, so that
 * shapes which touch still do. */
#include "nav/visibility.h"

#include "geom/predicates.h"
#include "nav/bearing.h"
#include "nav/tangent.h"

enum { CURVE_SPLITS = 12 };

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
    occluders_clear(&scratch->occluders, memory);
    ARRAY_FREE(memory, &scratch->outline);
}

bool sight_find_shapes(const Sight *sight, World *world, BodyList *found)
{
    Box area = box_grow((Box){sight->eye, sight->eye}, sight->radius);
    return find_occluders(world, &sight->selection, area, found);
}

static bool is_one_way(const Sight *sight, const Body *shape)
{
    return sight->selection.options.solid && shape->one_way;
}

static bool is_covered(const Sight *sight, const Occluders *occluders, Vec eye, double hair)
{
    Shape dot = shape_circle(eye.x, eye.y, sight->selection.options.margin + hair);
    Box bounds = box_grow((Box){eye, eye}, hair);
    for (uint32_t i = occluders->rings[0]; i; i = occluders->all.items[i - 1].next) {
        const Occluder *shape = &occluders->all.items[i - 1];
        if (box_touches(bounds, shape->bounds) && !is_one_way(sight, shape->body) &&
            shape_touches(&dot, SHAPE_OF(shape->body)))
            return true;
    }
    return false;
}

/* Moves an eye that lies on the edge of a shape a hair away from it. False if it is inside one. */
static bool clear_eye(Sight *sight, const Occluders *occluders)
{
    static const Vec ways[] = {{0, 0},   {0, -1}, {0, 1},  {-1, 0}, {1, 0},
                               {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    double hair = min_of(sight->radius * 0x1p-24, 0x1p-14) + vec_magnitude(sight->eye) * 0x1p-40;
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        Vec eye = vec_along(sight->eye, ways[i], 4 * hair);
        if (!is_covered(sight, occluders, eye, hair)) {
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
    Bearing start = bearing_of(from), end = bearing_of(to);
    int quarters = (end.quarter - start.quarter) & 3;
    /* Less than half a turn: three quarters on is the rounding of an edge that points at the eye.
     */
    for (int i = 0; i <= quarters && quarters < 3; i++) {
        int quarter = (start.quarter + i) & 3;
        double low = i == 0 ? start.slope : -1, high = i == quarters ? end.slope : 1;
        if (low < high && !envelope_add(&caster->scratch->quarters[quarter], caster->memory,
                                        turned(line, 4 - quarter), low, high))
            caster->failed = true;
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

/* The same as add_ring for the corners of a box, without a guess at which edges face the eye. */
static void add_box(Caster *caster, Box box)
{
    box = box_shift(box, vec_neg(caster->sight->eye));
    bool right = box.min.x > 0, below = box.min.y > 0;
    double xs[2] = {box.max.x, box.min.x}, ys[2] = {box.max.y, box.min.y};
    add_edge(caster, (Vec){xs[right], ys[!right]}, (Vec){xs[right], ys[right]});
    add_edge(caster, (Vec){xs[below], ys[below]}, (Vec){xs[!below], ys[below]});
}

static void add_shape(Caster *caster, const Body *body)
{
    Shape shape = body_shape(body);
    Vec at = shape_position(&shape), none = {0, 0}, eye = caster->sight->eye;
    double margin = caster->sight->selection.options.margin, radius = shape_radius(&shape) + margin;
    caster->tops_only = is_one_way(caster->sight, body);
    if (caster->tops_only && shape_overlaps((Shape[]){shape_circle(eye.x, eye.y, margin)}, &shape))
        return;
    if (shape.kind == SHAPE_CIRCLE) {
        add_ring(caster, &at, 1, none, radius);
    } else if (shape.kind == SHAPE_RECT && radius == 0) {
        add_box(caster, rect_bounds(&shape));
    } else if (shape.kind == SHAPE_RECT) {
        Vec end = rect_bounds(&shape).max;
        add_ring(caster, (Vec[]){at, {end.x, at.y}, end, {at.x, end.y}}, 4, none, radius);
    } else {
        add_ring(caster, shape.outline->points, shape.outline->count, shape_outline_shift(&shape),
                 radius);
    }
}

static void add_rings(Caster *caster, const Survey *survey)
{
    Occluders *occluders = &caster->scratch->occluders;
    for (int ring = 0; ring < SIGHT_RINGS && !caster->failed; ring++) {
        caster->failed = !occluders_take_ring(occluders, survey, ring, caster->scratch->quarters);
        for (size_t i = 0; i < occluders->bodies.count && !caster->failed; i++)
            add_shape(caster, occluders->bodies.items[i]);
    }
}

/* A piece of an envelope. */
typedef struct {
    Vec line;
    double low, high;
    int quarter;
} Face;

/* Where the face has this slope. */
static Vec face_point(const Sight *sight, const Face *face, double slope)
{
    Vec point = vec_scale((Vec){1, slope}, 1 / line_nearness(face->line, slope));
    return vec_add(sight->eye, turned(point, face->quarter));
}

/* Adds the end of one face and the start of the next, as far as they are corners. The edge of a
 * shadow leans a hair, so that every edge is seen from the eye. */
static void add_corner(const Sight *sight, SightScratch *scratch, const Face *before,
                       const Face *after, double sliver)
{
    if (vec_equal(turned(before->line, before->quarter), turned(after->line, after->quarter)))
        return;
    double near_before = line_nearness(before->line, before->high);
    double near_after = line_nearness(after->line, after->low);
    double step = (near_after - near_before) / max_of(near_before, near_after);
    Vec *outline = scratch->outline.items;
    outline[scratch->outline.count++] =
        face_point(sight, before, before->high - (step > 4 * sliver ? sliver / 4 : 0));
    if (fabs(step) > 4 * sliver)
        outline[scratch->outline.count++] =
            face_point(sight, after, after->low + (step < 0 ? sliver / 4 : 0));
}

/* Rays and shadows that are narrower than `sliver` are left out. */
static bool trace_outline(const Sight *sight, double sliver, SightScratch *scratch, Memory *memory)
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
            Face face = {piece->line, piece->start, piece[1].start, quarter};
            if (face.high - face.low <= sliver)
                continue;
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

/* Whether the outline goes once round the eye, and never back: then it cannot cross itself. */
static bool is_star(const Vec *points, size_t count, Vec eye)
{
    int rounds = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        if (!is_inside_edge((Arrow){eye, points[before]}, points[i]))
            return false;
        rounds += (points[before].y < eye.y) & (points[i].y >= eye.y);
    }
    return rounds == 1;
}

bool sight_outline(Sight sight, World *world, SightScratch *scratch)
{
    Memory *memory = &world->memory;
    Survey survey = {world, &sight.selection, sight.eye, sight.radius};
    Caster caster = {&sight, scratch, memory, false, false};
    scratch->outline.count = 0;
    scratch->casts++;
    if (sight.radius <= max_of(LEAST_SIGHT, vec_magnitude(sight.eye) * 0x1p-30))
        return true;
    if (!occluders_begin(&scratch->occluders, &survey))
        return false;
    if (!clear_eye(&sight, &scratch->occluders))
        return true;
    for (int quarter = 0; quarter < 4; quarter++) {
        if (!envelope_begin(&scratch->quarters[quarter], memory, 1.001 * sight.radius))
            return false;
    }
    survey.eye = sight.eye;
    add_rings(&caster, &survey);
    for (int quarter = 0; quarter < 4 && !caster.failed; quarter++)
        caster.failed = !envelope_add_rim(&scratch->quarters[quarter], memory, sight.radius);
    /* Rounding may put corners that are very near each other out of order. */
    for (int exponent = -32; exponent <= -4 && !caster.failed; exponent += 4) {
        if (!trace_outline(&sight, ldexp(1, exponent), scratch, memory))
            return false;
        if (is_star(scratch->outline.items, scratch->outline.count, sight.eye))
            return true;
    }
    scratch->outline.count = 0;
    return !caster.failed;
}
