#include "support/shape_oracle.h"

#include <assert.h>
#include <gmp.h>
#include <stdlib.h>

enum { MOST_POINTS = 16, MOST_TIMES = 4 * MOST_POINTS * MOST_POINTS + 2 };

/* Numbers come from an arena, so that formulas read as formulas. Rewinding `used` frees them. */
typedef mpq_srcptr Number;
static mpq_t arena[1 << 17];
static size_t used, ready;

static mpq_ptr fresh(void)
{
    assert(used < sizeof arena / sizeof *arena);
    if (used == ready)
        mpq_init(arena[ready++]);
    return arena[used++];
}

static Number number(double value)
{
    mpq_ptr out = fresh();
    mpq_set_d(out, value);
    return out;
}

static Number apply(void (*operation)(mpq_ptr, Number, Number), Number a, Number b)
{
    mpq_ptr out = fresh();
    operation(out, a, b);
    return out;
}

#define ADD(a, b) apply(mpq_add, a, b)
#define SUB(a, b) apply(mpq_sub, a, b)
#define MUL(a, b) apply(mpq_mul, a, b)
#define DIV(a, b) apply(mpq_div, a, b)

static int sign(Number value)
{
    return mpq_sgn(value);
}

typedef struct {
    Number x, y;
} Point;

static Point point_of(Vec v)
{
    return (Point){number(v.x), number(v.y)};
}

static Point between(Point from, Point to)
{
    return (Point){SUB(to.x, from.x), SUB(to.y, from.y)};
}

static Point along(Point start, Point direction, Number t)
{
    return (Point){ADD(start.x, MUL(direction.x, t)), ADD(start.y, MUL(direction.y, t))};
}

static Number dot(Point a, Point b)
{
    return ADD(MUL(a.x, b.x), MUL(a.y, b.y));
}

static Number cross(Point a, Point b)
{
    return SUB(MUL(a.x, b.y), MUL(a.y, b.x));
}

static bool strictly_within_unit(Number t)
{
    return sign(t) > 0 && mpq_cmp_ui(t, 1, 1) < 0;
}

/* A closed ring of points, with edge[i] leading from point[i] to the next. */
typedef struct {
    Point point[MOST_POINTS], edge[MOST_POINTS];
    int count;
    bool has_area;
} Figure;

static void join_points(Figure *figure)
{
    Number area = number(0);
    for (int i = 0; i < figure->count; i++) {
        figure->edge[i] = between(figure->point[i], figure->point[(i + 1) % figure->count]);
        area = ADD(area, cross(figure->point[i], figure->edge[i]));
    }
    figure->has_area = sign(area) != 0;
}

static Figure figure_of(const Shape *shape)
{
    Figure figure = {.count = shape_point_count(shape)};
    assert(figure.count <= MOST_POINTS);
    for (int i = 0; i < figure.count; i++)
        figure.point[i] = point_of(shape_point(shape, i));
    join_points(&figure);
    /* A flat polygon is the segment between its extremes, even where rounding has bent it. */
    if (shape->kind == SHAPE_POLYGON && shape_area(shape) == 0 && shape->outline->far_end > 0) {
        Vec shift = shape_outline_shift(shape);
        figure.count = 2;
        figure.point[0] = point_of(vec_add(shape->outline->points[0], shift));
        figure.point[1] = point_of(vec_add(shape->outline->points[shape->outline->far_end], shift));
        join_points(&figure);
    }
    return figure;
}

static Number squared_distance(Point start, Point edge, Point point)
{
    Point offset = between(start, point);
    Number reach = dot(offset, edge), length = dot(edge, edge);
    if (sign(reach) > 0)
        offset = between(
            along(start, edge, mpq_cmp(reach, length) < 0 ? DIV(reach, length) : number(1)), point);
    return dot(offset, offset);
}

/* Where on the first edge the two lines meet, or NULL if they are parallel. */
static Number meeting(Point start, Point edge, Point other_start, Point other_edge)
{
    Number turn = cross(edge, other_edge);
    return sign(turn) == 0 ? NULL : DIV(cross(between(start, other_start), other_edge), turn);
}

static bool edges_cross(Point a, Point a_edge, Point b, Point b_edge)
{
    size_t mark = used;
    Number t = meeting(a, a_edge, b, b_edge);
    bool crosses =
        t && strictly_within_unit(t) && strictly_within_unit(meeting(b, b_edge, a, a_edge));
    used = mark;
    return crosses;
}

/* 1 inside, 0 on the boundary, -1 outside. */
static int locate(const Figure *figure, Point point)
{
    size_t mark = used;
    int place = -1;
    for (int i = 0; i < figure->count && place != 0; i++) {
        Point from = figure->point[i], to = figure->point[(i + 1) % figure->count];
        Point edge = figure->edge[i], offset = between(from, point);
        if (sign(cross(edge, offset)) == 0 && sign(dot(offset, between(to, point))) <= 0)
            place = 0;
        else if ((mpq_cmp(from.x, point.x) > 0) != (mpq_cmp(to.x, point.x) > 0) &&
                 mpq_cmp(DIV(MUL(offset.x, edge.y), edge.x), offset.y) > 0)
            place = -place;
    }
    used = mark;
    return place;
}

static int compare_numbers(const void *a, const void *b)
{
    return mpq_cmp(*(const Number *)a, *(const Number *)b);
}

/* Adds every time in 0..1 at which a point on its way could reach or leave the figure's boundary.
 */
static int add_times(Point start, Point way, const Figure *figure, Number *times, int count)
{
    for (int i = 0; i < figure->count && sign(dot(way, way)) > 0; i++) {
        Number t = meeting(start, way, figure->point[i], figure->edge[i]);
        if (t && strictly_within_unit(t))
            times[count++] = t;
        Point offset = between(start, figure->point[i]);
        t = sign(cross(offset, way)) == 0 ? DIV(dot(offset, way), dot(way, way)) : NULL;
        if (t && strictly_within_unit(t))
            times[count++] = t;
    }
    return count;
}

/* Replaces the times with one from the middle of each span between them. */
static int middles_of(Number *times, int count)
{
    times[count++] = number(0);
    times[count++] = number(1);
    qsort((void *)times, (size_t)count, sizeof(Number), compare_numbers);
    int spans = 0;
    for (int i = 0; i + 1 < count; i++)
        if (!mpq_equal(times[i], times[i + 1]))
            times[spans++] = DIV(ADD(times[i], times[i + 1]), number(2));
    return spans;
}

/* Cuts a's boundary wherever b's meets it, and looks where the pieces lie. */
static bool boundary_enters(const Figure *a, const Figure *b)
{
    size_t mark = used;
    bool enters = false, same_boundary = a->has_area;
    for (int i = 0; i < a->count && !enters; i++) {
        Number times[2 * MOST_POINTS + 2];
        int count = middles_of(times, add_times(a->point[i], a->edge[i], b, times, 0));
        for (int j = 0; j < count; j++) {
            int place = locate(b, along(a->point[i], a->edge[i], times[j]));
            enters = enters || place > 0;
            same_boundary = same_boundary && place == 0;
        }
        used = mark;
    }
    return enters || same_boundary;
}

static bool boundaries_cross(const Figure *a, const Figure *b)
{
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            if (edges_cross(a->point[i], a->edge[i], b->point[j], b->edge[j]))
                return true;
    return false;
}

static bool figures_overlap(const Figure *a, const Figure *b)
{
    return boundaries_cross(a, b) || (b->has_area && boundary_enters(a, b)) ||
           (a->has_area && boundary_enters(b, a));
}

static Number least_from_vertices(const Figure *a, const Figure *b, Number least)
{
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++) {
            Number squared = squared_distance(b->point[j], b->edge[j], a->point[i]);
            least = !least || mpq_cmp(squared, least) < 0 ? squared : least;
        }
    }
    return least;
}

static OracleVerdict compare_figures(const Figure *a, const Figure *b, Number reach)
{
    if (figures_overlap(a, b))
        return (OracleVerdict){true, true, 0};
    size_t mark = used;
    Number squared = least_from_vertices(b, a, least_from_vertices(a, b, NULL));
    int order = mpq_cmp(squared, MUL(reach, reach));
    double distance = order > 0 ? sqrt(mpq_get_d(squared)) - mpq_get_d(reach) : 0;
    used = mark;
    return (OracleVerdict){order < 0, order <= 0, distance};
}

static Number reach_of(const Shape *a, const Shape *b)
{
    return ADD(number(shape_radius(a)), number(shape_radius(b)));
}

OracleVerdict oracle_compare(const Shape *a, const Shape *b)
{
    used = 0;
    Figure first = figure_of(a), second = figure_of(b);
    return compare_figures(&first, &second, reach_of(a, b));
}

static bool vertex_paths_overlap(const Figure *mover, Point way, const Figure *wall, Number reach)
{
    for (int i = 0; i < mover->count; i++) {
        Figure path = {.point = {mover->point[i], along(mover->point[i], way, number(1))},
                       .count = 2};
        join_points(&path);
        if (compare_figures(&path, wall, reach).overlaps)
            return true;
    }
    return false;
}

/* Without a radius, the answer can change only when a vertex meets an edge. */
static bool overlaps_between_meetings(const Figure *a, Point way, Point back, const Figure *b)
{
    Number times[MOST_TIMES];
    int count = 0;
    for (int i = 0; i < a->count; i++)
        count = add_times(a->point[i], way, b, times, count);
    for (int i = 0; i < b->count; i++)
        count = add_times(b->point[i], back, a, times, count);
    count = middles_of(times, count);
    size_t mark = used;
    for (int i = 0; i < count; i++, used = mark) {
        Figure moved = *a;
        for (int j = 0; j < a->count; j++)
            moved.point[j] = along(a->point[j], way, times[i]);
        if (figures_overlap(&moved, b))
            return true;
    }
    return false;
}

bool oracle_sweep_hits(const Shape *a, Vec delta, const Shape *b)
{
    used = 0;
    Figure mover = figure_of(a), wall = figure_of(b);
    Point way = point_of(delta), back = point_of(vec_neg(delta));
    Number reach = reach_of(a, b);
    if (sign(reach) == 0)
        return overlaps_between_meetings(&mover, way, back, &wall);
    return compare_figures(&mover, &wall, reach).overlaps ||
           vertex_paths_overlap(&mover, way, &wall, reach) ||
           vertex_paths_overlap(&wall, back, &mover, reach);
}

static bool lies_on_edge(const Figure *figure, int point, int edge)
{
    return sign(squared_distance(figure->point[edge], figure->edge[edge], figure->point[point])) ==
           0;
}

bool oracle_is_simple(const Vec *points, int count)
{
    used = 0;
    Figure figure = {.count = count};
    for (int i = 0; i < count; i++)
        figure.point[i] = point_of(points[i]);
    join_points(&figure);
    for (int point = 0; point < count; point++)
        for (int edge = 0; edge < count; edge++)
            if (point != edge && point != (edge + 1) % count && lies_on_edge(&figure, point, edge))
                return false;
    return !boundaries_cross(&figure, &figure);
}
