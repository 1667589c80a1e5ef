/*
 * Fills a polygon a row at a time, by the exact area of it in each pixel. Each side adds to a row
 * of cells how much the covered share changes there; between such cells the share is constant.
 */
#include "host/render/polygon.h"

#include <math.h>
#include <stdlib.h>

#include "host/render/seams.h"

enum { WORD_BITS = 64, SIDES_BETWEEN_LOOKS = 1024 };

typedef struct {
    double *changes;
    uint64_t *changed; /* a bit for each cell */
    uint8_t *facings;  /* of the side that crosses each cell; 0 for none */
    uint8_t facing;    /* of the side that is being added */
    int left, width;
} Row;

/* A side, from its upper end to its lower. */
typedef struct {
    Vec top;
    double bottom_y, slope, sign;
    uint8_t facing;
    int next; /* in the list of its first row, and then of the rows that it crosses; or -1 */
} Side;

static void add_change(Row *row, int cell, double change)
{
    row->changes[cell] += change;
    row->changed[cell / WORD_BITS] |= (uint64_t)1 << cell % WORD_BITS;
}

/* A piece of side that lies in one cell shades the rest of that cell and all to the right. */
static inline void add_piece(Row *row, int cell, double middle, double height)
{
    row->facings[cell] = row->facings[cell] ? FACING_ANY : row->facing;
    add_change(row, cell, height * (cell + 1 - middle));
    add_change(row, cell + 1, height * (middle - cell));
}

static void add_crossing(Row *row, double from, double to, double height)
{
    if (to - from < 1e-9 || to <= 0) {
        double x = clamp(from, 0, row->width);
        add_piece(row, (int)x, x, height);
        return;
    }
    double rise = height / (to - from);
    if (from < 0) {
        add_change(row, 0, -from * rise);
        from = 0;
    }
    to = min_of(to, row->width);
    while (from < to) {
        int cell = (int)from;
        double next = min_of(cell + 1, to);
        add_piece(row, cell, (from + next) / 2, (next - from) * rise);
        from = next;
    }
}

static void add_side(Row *row, const Side *side, int y)
{
    double top = max_of(side->top.y, y);
    double bottom = min_of(side->bottom_y, y + 1);
    if (top >= bottom)
        return;
    double a = side->top.x + (top - side->top.y) * side->slope - row->left;
    double b = side->top.x + (bottom - side->top.y) * side->slope - row->left;
    row->facing = side->facing;
    add_crossing(row, min_of(a, b), max_of(a, b), (bottom - top) * side->sign);
}

static inline void fill_run(Renderer *renderer, const Row *row, Area run, double share, Pixel color)
{
    unsigned amount = (unsigned)(min_of(fabs(share), 1) * 255 + 0.5);
    if (amount == 0 || run.left >= run.right)
        return;
    if (amount == 255) {
        seams_forget(run);
        renderer->fill(renderer, run, color);
        return;
    }
    /* A polygon that runs the other way round has the same edge on a side that is reversed. */
    uint8_t facing = row->facings[run.left - row->left] ^ (share < 0);
    EdgePixel edge = {pixel_fade(color, amount), (uint8_t)amount, facing};
    for (int x = run.left; x < run.right; x++)
        renderer->fill(renderer, (Area){x, run.top, x + 1, run.bottom},
                       seams_join(x, run.top, edge, color, renderer->blend));
}

/* Renders the row and leaves it empty. */
static void render_row(Renderer *renderer, Row *row, int y, Pixel color)
{
    double share = 0;
    int start = row->left;
    int end = row->left + row->width;
    for (int word = 0; word <= (row->width + 1) / WORD_BITS; word++) {
        for (; row->changed[word]; row->changed[word] &= row->changed[word] - 1) {
            int cell = word * WORD_BITS + __builtin_ctzll(row->changed[word]);
            int x = cell < row->width ? row->left + cell : end;
            fill_run(renderer, row, (Area){start, y, x, y + 1}, share, color);
            if (x > start)
                row->facings[start - row->left] = 0;
            share += row->changes[cell];
            row->changes[cell] = 0;
            start = x;
        }
    }
    fill_run(renderer, row, (Area){start, y, end, y + 1}, share, color);
    row->facings[start - row->left] = 0;
}

/* The sides, by the row of the area in which each starts. */
typedef struct {
    Side *sides;
    int count;
    int *firsts;
    Area area;
} EdgeTable;

static void enter_side(EdgeTable *table, Vec from, Vec to)
{
    Vec top = from.y < to.y ? from : to;
    Vec bottom = from.y < to.y ? to : from;
    double height = bottom.y - top.y;
    if (height == 0 || bottom.y <= table->area.top || top.y >= table->area.bottom)
        return;
    double width = bottom.x - top.x;
    int lean = (int)(64 + 63 * width / (fabs(width) + height));
    int *first =
        &table->firsts[floor_within(top.y, table->area.top, table->area.bottom) - table->area.top];
    table->sides[table->count] = (Side){top,
                                        bottom.y,
                                        height > 1e-12 ? width / height : 0,
                                        from.y < to.y ? 1 : -1,
                                        (uint8_t)(2 * lean + (from.y < to.y)),
                                        *first};
    *first = table->count++;
}

static bool is_zero(double step)
{
    return fabs(step) < 1e-6;
}

/* Steps along one axis, of a side and its neighbours. A part thinner than a pixel could vanish. */
static bool is_snapped(double before, double step, double after)
{
    return is_zero(step) && (is_zero(before) || fabs(before) >= 1) &&
           (is_zero(after) || fabs(after) >= 1);
}

static Vec snapped(Vec point)
{
    return (Vec){floor(point.x + 0.50001), floor(point.y + 0.50001)};
}

typedef struct {
    Vec from, to;
} Outline;

static Outline outline_at(const Vec *points, int count, int index, Fit fit)
{
    Vec at[4];
    for (int i = 0; i < 4; i++)
        at[i] = fit_point(fit, points[(index + count - 1 + i) % count]);
    if (is_snapped(at[1].x - at[0].x, at[2].x - at[1].x, at[3].x - at[2].x) ||
        is_snapped(at[1].y - at[0].y, at[2].y - at[1].y, at[3].y - at[2].y))
        return (Outline){snapped(at[1]), snapped(at[2])};
    return (Outline){at[1], at[2]};
}

/* Level and plumb sides go to whole pixels, to meet a box's. Slanted ones stay, to meet others. */
static void enter_sides(EdgeTable *table, const Vec *points, int count, Fit fit)
{
    Vec last = outline_at(points, count, count - 1, fit).to;
    for (int i = 0; i < count; i++) {
        Outline side = outline_at(points, count, i, fit);
        enter_side(table, last, side.from);
        enter_side(table, side.from, side.to);
        last = side.to;
    }
}

static void fill_rows(Renderer *renderer, EdgeTable *table, Row *row, Pixel color)
{
    int active = -1;
    for (int y = table->area.top; y < table->area.bottom && !renderer_is_late(renderer); y++) {
        for (int i = table->firsts[y - table->area.top]; i >= 0;) {
            int next = table->sides[i].next;
            table->sides[i].next = active;
            active = i;
            i = next;
        }
        int added = 0;
        for (int *link = &active; *link >= 0;) {
            Side *side = &table->sides[*link];
            if (++added % SIDES_BETWEEN_LOOKS == 0 && renderer_is_late(renderer))
                return;
            add_side(row, side, y);
            if (side->bottom_y <= y + 1)
                *link = side->next;
            else
                link = &side->next;
        }
        render_row(renderer, row, y, color);
    }
}

static Area polygon_area(const Vec *points, int count, Fit fit, Area clip)
{
    Box bounds = {points[0], points[0]};
    for (int i = 1; i < count; i++)
        bounds = box_union(bounds, (Box){points[i], points[i]});
    bounds = box_grow((Box){fit_point(fit, bounds.min), fit_point(fit, bounds.max)}, 0.5);
    return area_between(bounds.min, bounds.max, clip);
}

void render_polygon(Renderer *renderer, const PolygonCommand *polygon, Fit fit)
{
    const Vec *points = (const Vec *)(polygon + 1);
    int count = polygon->count;
    Area area = polygon_area(points, count, fit, renderer->clip);
    if (area_is_empty(area))
        return;

    size_t cells = (size_t)(area.right - area.left) + 2;
    size_t rows = (size_t)(area.bottom - area.top);
    Row row = {calloc(cells, sizeof(double)),
               calloc(cells / WORD_BITS + 1, sizeof(uint64_t)),
               calloc(cells, 1),
               0,
               area.left,
               area.right - area.left};
    EdgeTable table = {calloc(2 * (size_t)count, sizeof(Side)), 0, malloc(rows * sizeof(int)),
                       area};
    if (row.changes && row.changed && row.facings && table.sides && table.firsts) {
        memset(table.firsts, -1, rows * sizeof(int));
        enter_sides(&table, points, count, fit);
        fill_rows(renderer, &table, &row, polygon->color);
    }
    free(table.firsts);
    free(table.sides);
    free(row.facings);
    free(row.changed);
    free(row.changes);
}
