#include "host/render/seams.h"

#include <stdlib.h>

enum { TILE = 8, ROUNDING = 2 };

typedef struct {
    EdgePixel pixels[TILE][TILE]; /* with no cover where nothing is remembered */
} Tile;

static struct {
    int columns, rows;
    bool any;
    uint32_t *grid; /* each tile's place in tiles, plus one; 0 for none */
    size_t grid_capacity;
    Tile *tiles;
    size_t count, capacity;
} seams;

void seams_reset(int width, int height)
{
    seams.columns = (width + TILE - 1) / TILE;
    seams.rows = (height + TILE - 1) / TILE;
    seams.any = false;
    seams.count = 0;
}

static void forget_in(Tile *tile, int left, int top, Area area)
{
    Area part = area_within(area, (Area){left, top, left + TILE, top + TILE});
    for (int y = part.top; y < part.bottom; y++)
        for (int x = part.left; x < part.right; x++)
            tile->pixels[y - top][x - left].cover = 0;
}

void seams_forget(Area area)
{
    if (!seams.any || area_is_empty(area))
        return;
    for (int row = area.top / TILE; row * TILE < area.bottom; row++) {
        for (int column = area.left / TILE; column * TILE < area.right; column++) {
            uint32_t place = seams.grid[row * seams.columns + column];
            if (place)
                forget_in(&seams.tiles[place - 1], column * TILE, row * TILE, area);
        }
    }
}

static bool start_grid(void)
{
    size_t cells = (size_t)seams.columns * (size_t)seams.rows;
    if (cells > seams.grid_capacity) {
        free(seams.grid);
        seams.grid = malloc(cells * sizeof *seams.grid);
        seams.grid_capacity = seams.grid ? cells : 0;
    }
    seams.any = seams.grid != NULL;
    if (seams.any)
        memset(seams.grid, 0, cells * sizeof *seams.grid);
    return seams.any;
}

/* NULL when memory is short. */
static Tile *tile_at(int x, int y)
{
    if (!seams.any && !start_grid())
        return NULL;
    uint32_t *place = &seams.grid[y / TILE * seams.columns + x / TILE];
    if (*place)
        return &seams.tiles[*place - 1];
    if (seams.count == seams.capacity) {
        Tile *tiles = realloc(seams.tiles, (2 * seams.capacity + 64) * sizeof *tiles);
        if (!tiles)
            return NULL;
        seams.tiles = tiles;
        seams.capacity = 2 * seams.capacity + 64;
    }
    Tile *tile = &seams.tiles[seams.count++];
    memset(tile, 0, sizeof *tile);
    *place = (uint32_t)seams.count;
    return tile;
}

static unsigned ratio(unsigned part, unsigned whole)
{
    return part >= whole ? 255 : (part * 255 + whole / 2) / whole;
}

/* Blended over `before`, this gives what `before` plus `added` would have given at once. */
static Pixel completing_alpha(Pixel before, Pixel added)
{
    unsigned alpha = ratio(added >> 24, 255 - (before >> 24));
    Pixel kept = pixel_fade(before, alpha);
    Pixel result = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        unsigned channel = (added >> shift & 255) + (kept >> shift & 255);
        result |= (channel < alpha ? channel : alpha) << shift;
    }
    return result;
}

static Pixel completing_multiply(Pixel before, Pixel both)
{
    Pixel result = PIXEL_BLACK;
    for (int shift = 0; shift < 24; shift += 8)
        result |= ratio((both >> shift & 255) + 255 - (both >> 24),
                        (before >> shift & 255) + 255 - (before >> 24))
                  << shift;
    return result;
}

Pixel seams_join(int x, int y, EdgePixel edge, Pixel full_color, Blend blend)
{
    Tile *tile = blend == BLEND_ADD ? NULL : tile_at(x, y);
    if (!tile)
        return edge.color;
    EdgePixel *kept = &tile->pixels[(unsigned)y % TILE][(unsigned)x % TILE];
    unsigned cover = kept->cover;
    Pixel result = edge.color;
    bool meets = edge.facing <= FACING_ANY || kept->facing != edge.facing;
    if (cover > 0 && meets && cover + edge.cover <= 255 + ROUNDING) {
        bool closes = cover + edge.cover >= 255 - ROUNDING;
        Pixel before = kept->color;
        Pixel added = closes ? pixel_fade(full_color, 255 - cover) : edge.color;
        edge.color = pixel4_add(pixel4_of(before), pixel4_of(added))[0];
        edge.cover = (uint8_t)(closes ? 0 : cover + edge.cover);
        result = blend == BLEND_MULTIPLY ? completing_multiply(before, edge.color)
                                         : completing_alpha(before, added);
    }
    *kept = edge;
    return result;
}
