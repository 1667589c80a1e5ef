#include "geom/polygon.h"

#include "geom/sweep_line.h"
#include "geom/triangulate.h"

/* The user's points without repeats, and where each came from. */
typedef struct {
    Vec *points;
    int *source;
    int count;
} Ring;

size_t polygon_scratch_size(int count)
{
    return (size_t)count * (sizeof(Vec) + sizeof(int)) + triangulate_scratch_size(count);
}

static void drop_repeats(Ring *ring, const Vec *points, int count)
{
    for (int i = 0; i < count; i++) {
        if (i > 0 && vec_equal(points[i], points[i - 1]))
            continue;
        ring->points[ring->count] = points[i];
        ring->source[ring->count++] = i;
    }
    if (ring->count > 1 && vec_equal(ring->points[ring->count - 1], points[0]))
        ring->count--;
}

static bool has_three_distinct(const Ring *ring)
{
    for (int i = 2; i < ring->count; i++)
        if (!vec_equal(ring->points[i], ring->points[i % 2]))
            return true;
    return false;
}

static bool is_flat(const Ring *ring)
{
    for (int i = 2; i < ring->count; i++)
        if (side_of((Arrow){ring->points[0], ring->points[1]}, ring->points[i]) != 0)
            return false;
    return true;
}

static bool doubles_back(Arrow edge, Arrow next)
{
    return arrow_cross(edge, next) == 0 && arrow_dot(edge, next) < 0;
}

static PolygonStatus edges_status(const SweepLine *line, int i, int j)
{
    Arrow a = sweep_line_edge(line, i), b = sweep_line_edge(line, j);
    if (sweep_line_next(line, i) == j || sweep_line_next(line, j) == i)
        return doubles_back(a, b) ? POLYGON_TOUCHES : POLYGON_OK;
    if (segments_cross(a, b))
        return POLYGON_CROSSES;
    bool touch = segment_holds(a, b.from) || segment_holds(a, b.to) || segment_holds(b, a.from) ||
                 segment_holds(b, a.to);
    return touch ? POLYGON_TOUCHES : POLYGON_OK;
}

static bool find_fault(const Ring *ring, const SweepLine *line, int i, int j,
                       PolygonVerdict *verdict)
{
    PolygonStatus status = edges_status(line, i, j);
    if (status == POLYGON_OK)
        return false;
    int first = i < j ? i : j, second = i < j ? j : i;
    *verdict =
        (PolygonVerdict){status,
                         {{ring->source[first], ring->source[sweep_line_next(line, first)]},
                          {ring->source[second], ring->source[sweep_line_next(line, second)]}}};
    return true;
}

/* Shamos and Hoey: the leftmost fault is between edges that are neighbours on the sweep line. */
static PolygonVerdict check_simple(const Ring *ring, uint16_t *memory)
{
    PolygonVerdict verdict = {POLYGON_OK, {{0}}};
    SweepLine line = sweep_line_begin(ring->points, ring->count, memory);
    for (int i = 1; i < ring->count; i++)
        if (vec_equal(ring->points[line.events[i - 1]], ring->points[line.events[i]]) &&
            find_fault(ring, &line, line.events[i - 1], line.events[i], &verdict))
            return verdict;
    for (int i = 0; i < ring->count; i++) {
        SweepEvent step = sweep_line_pass(&line, line.events[i]);
        for (int at = step.place; at <= step.place + 2 - step.ended; at++)
            if (at > 0 && at < line.active_count &&
                find_fault(ring, &line, line.active[at - 1], line.active[at], &verdict))
                return verdict;
    }
    return verdict;
}

static double turn_at(const Vec *points, int count, int i)
{
    return side_of((Arrow){points[(i + count - 1) % count], points[i]}, points[(i + 1) % count]);
}

/* One order for every way of writing the same polygon, so that all give the same bits. */
static void store_in_order(Outline *outline, const Vec *points, int count)
{
    int leftmost = 0;
    for (int i = 1; i < count; i++)
        if (vec_before(points[i], points[leftmost]))
            leftmost = i;
    outline->reversed = turn_at(points, count, leftmost) < 0;
    outline->first = outline->reversed ? leftmost : (count - leftmost) % count;
    for (int i = 0; i < count; i++)
        outline->given[outline_vertex_number(outline, i)] = points[i];
}

static void measure_flat(Outline *outline)
{
    for (int i = 1; i < outline->count; i++)
        if (vec_before(outline->given[outline->far_end], outline->given[i]))
            outline->far_end = i;
    outline->convex = true;
    outline->pivot = vec_midpoint(outline->given[0], outline->given[outline->far_end]);
}

/* A centre such as 10/3 would fill all of a double's bits, and x + 1 would then round. On a fine
 * grid, a move by whole pixels keeps whole vertices whole. */
static double on_grid(double value, double area)
{
    double grid = area > 0x1p-8 ? 0x1p-34 : ldexp(1, ilogb(area) / 2 - 30);
    return fabs(value) < grid * 0x1p52 ? round(value / grid) * grid + 0 : value;
}

static void measure_solid(Outline *outline)
{
    const Vec *given = outline->given;
    outline->convex = true;
    for (int i = 0; i < outline->count && outline->convex; i++)
        outline->convex = turn_at(given, outline->count, i) >= 0;

    Vec mean = {0, 0};
    double total = 0;
    for (int i = 0; i < outline->count - 2; i++) {
        const uint16_t *corner = outline->triangles[i].corner;
        double weight = side_of((Arrow){given[corner[0]], given[corner[1]]}, given[corner[2]]);
        Vec sum = {0, 0};
        for (int j = 0; j < 3; j++)
            sum = vec_add(sum, vec_sub(given[corner[j]], given[0]));
        total += weight;
        mean = vec_add(mean, vec_scale(vec_sub(sum, mean), weight / total));
    }
    outline->area = total / 2;
    outline->pivot =
        (Vec){on_grid(given[0].x + mean.x / 3, total), on_grid(given[0].y + mean.y / 3, total)};
}

static Shape finish_polygon(const Vec *points, int count, bool flat, void *storage, void *scratch)
{
    Outline *outline = outline_place(storage, count);
    store_in_order(outline, points, count);
    if (flat) {
        measure_flat(outline);
    } else {
        triangulate(outline->given, outline->count, scratch, outline->triangles);
        measure_solid(outline);
    }
    outline_turn(outline, 0);
    return (Shape){
        .kind = SHAPE_POLYGON, .x = outline->pivot.x, .y = outline->pivot.y, .outline = outline};
}

Shape polygon_of_simple(const Vec *points, int count, void *storage, void *scratch)
{
    return finish_polygon(points, count, false, storage, scratch);
}

PolygonVerdict polygon_build(const Vec *points, int count, void *storage, void *scratch, Shape *out)
{
    Ring ring = {scratch, (int *)((Vec *)scratch + count), 0};
    void *spare = ring.source + count;
    drop_repeats(&ring, points, count);
    if (!has_three_distinct(&ring))
        return (PolygonVerdict){POLYGON_TOO_FEW_POINTS, {{0}}};
    bool flat = is_flat(&ring);
    PolygonVerdict verdict =
        flat ? (PolygonVerdict){POLYGON_OK, {{0}}} : check_simple(&ring, spare);
    if (verdict.status == POLYGON_OK)
        *out = finish_polygon(ring.points, ring.count, flat, storage, spare);
    return verdict;
}

Shape polygon_of_two(SegmentStorage *storage, Vec from, Vec to)
{
    Shape shape = shape_segment(storage, from, to);
    shape.kind = SHAPE_POLYGON;
    return shape;
}
