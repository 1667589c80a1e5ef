/*
 * Fills a polygon a row at a time, by the exact area of it in each pixel. Each side adds to a row
 * of cells how much the covered share changes there; between such cells the share is constant.
 */
#include <math.h>
#include <stdlib.h>

#include "host/render/renderer.h"

enum { WORD_BITS = 64, SIDES_BETWEEN_LOOKS = 1024 };

typedef struct {
    double *changes;
    uint64_t *changed; /* a bit for each cell */
    int left, width;
} Row;

/* A side, from its upper end to its lower. */
typedef struct {
    Vec top;
    double bottom_y, slope, sign;
} Side;

static void add_change(Row *row, int cell, double change)
{
    row->changes[cell] += change;
    row->changed[cell / WORD_BITS] |= (uint64_t)1 << cell % WORD_BITS;
}

/* A piece of side that lies in one cell shades the rest of that cell and all to the right. */
static void add_piece(Row *row, int cell, double middle, double height)
{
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
    add_crossing(row, min_of(a, b), max_of(a, b), (bottom - top) * side->sign);
}

static void fill_run(Renderer *renderer, Area run, double share, Pixel color)
{
    unsigned amount = (unsigned)(min_of(fabs(share), 1) * 255 + 0.5);
    if (amount > 0 && run.left < run.right)
        renderer->fill(renderer, run, pixel_fade(color, amount));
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
            fill_run(renderer, (Area){start, y, x, y + 1}, share, color);
            share += row->changes[cell];
            row->changes[cell] = 0;
            start = x;
        }
    }
    fill_run(renderer, (Area){start, y, end, y + 1}, share, color);
}

static Side side_between(Vec from, Vec to)
{
    Vec top = from.y < to.y ? from : to;
    Vec bottom = from.y < to.y ? to : from;
    double height = bottom.y - top.y;
    return (Side){top, bottom.y, height > 1e-12 ? (bottom.x - top.x) / height : 0,
                  from.y < to.y ? 1 : -1};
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
    Row row = {calloc(cells, sizeof(double)), calloc(cells / WORD_BITS + 1, sizeof(uint64_t)),
               area.left, area.right - area.left};
    Side *sides = malloc((size_t)count * sizeof *sides);
    if (row.changes && row.changed && sides) {
        for (int i = 0; i < count; i++)
            sides[i] =
                side_between(fit_point(fit, points[i]), fit_point(fit, points[(i + 1) % count]));
        for (int y = area.top; y < area.bottom; y++) {
            for (int i = 0; i < count; i++) {
                if (i % SIDES_BETWEEN_LOOKS == 0 && renderer_is_late(renderer))
                    break;
                add_side(&row, &sides[i], y);
            }
            render_row(renderer, &row, y, polygon->color);
        }
    }
    free(sides);
    free(row.changed);
    free(row.changes);
}
