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
    uint64_t *crossed; /* a bit for each cell; the share changes in those and the ones after them */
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

/* A piece of side that lies in one cell shades the rest of that cell and all to the right. */
static inline void add_piece(const Row *row, int cell, double middle, double height)
{
    row->facings[cell] = row->facings[cell] ? FACING_ANY : row->facing;
    row->crossed[(unsigned)cell / WORD_BITS] |= (uint64_t)1 << (unsigned)cell % WORD_BITS;
    row->changes[cell] += height * (cell + 1 - middle);
    row->changes[cell + 1] += height * (middle - cell);
}

static inline void add_crossing(const Row *row, double from, double to, double height)
{
    if (to - from < 1e-9 || to <= 0) {
        double x = max_of(from, 0);
        if (x < row->width)
            add_piece(row, (int)x, x, height);
        return;
    }
    double rise = height / (to - from);
    if (from < 0) {
        row->changes[0] -= from * rise;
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

static inline void add_side(Row row, const Side *side, int y)
{
    double top = max_of(side->top.y, y);
    double bottom = min_of(side->bottom_y, y + 1);
    if (top >= bottom)
        return;
    double a = side->top.x + (top - side->top.y) * side->slope - row.left;
    double b = side->top.x + (bottom - side->top.y) * side->slope - row.left;
    row.facing = side->facing;
    add_crossing(&row, min_of(a, b), max_of(a, b), (bottom - top) * side->sign);
}

/* Where one row goes. */
typedef struct {
    Renderer *renderer;
    Pixel color;
    int y;
    Pixel *pixels; /* if an edge can be blended straight into them, which saves a call for each */
    SeamRow seams;
} Output;

/* Kept out of the loop over cells, whose registers it would take. */
static __attribute__((noinline)) void fill_edge(const Output *out, int left, int right,
                                                EdgePixel edge)
{
    Renderer *renderer = out->renderer;
    for (int x = left; x < right; x++)
        renderer->fill(renderer, (Area){x, out->y, x + 1, out->y + 1},
                       out->seams.known
                           ? seams_join(out->seams, x, edge, out->color, renderer->blend)
                           : edge.color);
}

static inline void fill_run(const Output *out, int left, int right, double share, uint8_t facing)
{
    unsigned amount = (unsigned)(min_of(fabs(share), 1) * 255 + 0.5);
    if (amount == 0)
        return;
    if (amount == 255) {
        if (out->seams.known)
            seams_forget_run(out->seams, left, right);
        out->renderer->fill(out->renderer, (Area){left, out->y, right, out->y + 1}, out->color);
        return;
    }
    /* A polygon that runs the other way round has the same edge on a side that is reversed. */
    EdgePixel edge = {pixel_fade(out->color, amount), (uint8_t)amount, facing ^ (share < 0)};
    if (out->pixels && right == left + 1)
        out->pixels[left] = pixel_over(seams_join(out->seams, left, edge, out->color, BLEND_ALPHA),
                                       out->pixels[left]);
    else
        fill_edge(out, left, right, edge);
}

/* Renders the row and leaves it empty. */
static __attribute__((noinline)) void render_row(Renderer *renderer, Row *row, int y, Pixel color)
{
    Output out = {renderer, color, y, NULL, {NULL, NULL}};
    if (renderer->blend != BLEND_ADD)
        out.seams = seams_row(y);
    if (renderer->row && renderer->blend == BLEND_ALPHA && out.seams.known)
        out.pixels = renderer->row(renderer, y);
    const Row cells = *row;
    double share = 0;
    uint8_t facing = 0;
    uint64_t carry = 0;
    int start = 0;
    for (int word = 0; word <= cells.width / WORD_BITS; word++) {
        uint64_t changed = cells.crossed[word] | cells.crossed[word] << 1 | carry;
        carry = cells.crossed[word] >> (WORD_BITS - 1);
        cells.crossed[word] = 0;
        /* The cell past the end closes the last run. */
        if (word == cells.width / WORD_BITS)
            changed |= (uint64_t)1 << cells.width % WORD_BITS;
        for (; changed; changed &= changed - 1) {
            int cell = word * WORD_BITS + __builtin_ctzll(changed);
            fill_run(&out, cells.left + start, cells.left + cell, share, facing);
            share += cells.changes[cell];
            facing = cells.facings[cell];
            cells.changes[cell] = 0;
            cells.facings[cell] = 0;
            start = cell;
        }
    }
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
static inline bool is_snapped(double before, double step, double after)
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

static inline Outline outline_at(const Vec *points, int count, int index, Fit fit)
{
    Vec at[4];
    for (int i = 0, point = index ? index - 1 : count - 1; i < 4; i++, point++) {
        point = point < count ? point : 0;
        at[i] = fit_point(fit, points[point]);
    }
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
        if (last.y != side.from.y)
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
            add_side(*row, side, y);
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

    size_t cells = (size_t)(area.right - area.left) + 1;
    size_t words = cells / WORD_BITS + 1;
    size_t rows = (size_t)(area.bottom - area.top);
    size_t sides = 2 * (size_t)count;
    Row row = {.left = area.left, .width = area.right - area.left};
    /* One block, with the widest types first. */
    row.changes = calloc(1, cells * (sizeof(double) + 1) + words * sizeof(uint64_t) +
                                sides * sizeof(Side) + rows * sizeof(int));
    if (!row.changes)
        return;
    row.crossed = (void *)(row.changes + cells);
    EdgeTable table = {.sides = (void *)(row.crossed + words), .area = area};
    table.firsts = memset(table.sides + sides, -1, rows * sizeof(int));
    row.facings = (void *)(table.firsts + rows);
    enter_sides(&table, points, count, fit);
    fill_rows(renderer, &table, &row, polygon->color);
    free(row.changes);
}
