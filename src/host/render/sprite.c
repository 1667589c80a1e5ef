#include "host/render/sprite.h"

#include "host/render/seams.h"

static bool is_close(double a, double b)
{
    return fabs(a - b) < 1e-6;
}

/* At its own size a sprite goes on whole pixels: sharper, and a plain copy. */
static void snap_sprite(SpriteCommand *sprite, int width, int height)
{
    double across = sprite->across.x - sprite->corner.x;
    double down = sprite->down.y - sprite->corner.y;
    if (!sprite_is_upright(sprite) || !is_close(fabs(across), width) ||
        !is_close(fabs(down), height))
        return;
    Vec at = {floor(sprite->corner.x + 0.50001), floor(sprite->corner.y + 0.50001)};
    sprite->corner = at;
    sprite->across = (Vec){at.x + copysign(width, across), at.y};
    sprite->down = (Vec){at.x, at.y + copysign(height, down)};
    sprite->nearest = true;
}

static bool is_halved(Vec from, Vec to, int length)
{
    double x = to.x - from.x;
    double y = to.y - from.y;
    return 4 * (x * x + y * y) <= (double)length * length;
}

/* A frame of a sheet can use the half-size bitmap only if that mixes no neighbour into it. */
static bool can_halve(const SpriteCommand *sprite, const Bitmap *bitmap)
{
    Area source = sprite->source;
    return !bitmap->is_surface &&
           is_halved(sprite->corner, sprite->across, source.right - source.left) &&
           is_halved(sprite->corner, sprite->down, source.bottom - source.top) &&
           bitmap->width * bitmap->height > 1 && source.left % 2 == 0 && source.top % 2 == 0 &&
           (source.right % 2 == 0 || source.right == bitmap->width) &&
           (source.bottom % 2 == 0 || source.bottom == bitmap->height);
}

void render_sprite(Renderer *renderer, SpriteCommand sprite, Bitmap *bitmap)
{
    Area *source = &sprite.source;
    snap_sprite(&sprite, source->right - source->left, source->bottom - source->top);
    Box bounds = sprite_bounds(&sprite);
    Area area = area_between(bounds.min, bounds.max, renderer->clip);
    if (area_is_empty(area))
        return;
    while (!sprite.nearest && can_halve(&sprite, bitmap) && bitmap_mipmap(bitmap)) {
        bitmap = bitmap_mipmap(bitmap);
        *source = (Area){source->left / 2, source->top / 2, (source->right + 1) / 2,
                         (source->bottom + 1) / 2};
    }
    seams_forget(area);
    renderer->sprite(renderer, &sprite, bitmap, area);
}
