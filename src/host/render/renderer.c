#include "host/render/renderer.h"

#include <math.h>

#include "host/assets/image_file.h"
#include "host/vm/heap.h"
#include "host/vm/owners.h"

Fit fit_scene(int scene_width, int scene_height, int width, int height)
{
    double scale = min_of((double)width / scene_width, (double)height / scene_height);
    return (Fit){{floor((width - scene_width * scale) / 2 + 0.01),
                  floor((height - scene_height * scale) / 2 + 0.01)},
                 scale};
}

static void fill_between(Painter *painter, Vec min, Vec max, Pixel color)
{
    Area area = area_between(min, max, painter->clip);
    if (!area_is_empty(area))
        painter->fill(painter, area, color);
}

static void paint_gradient(Painter *painter, Vec min, Vec max, const BoxMark *box)
{
    Area area = area_between(min, max, painter->clip);
    if (area_is_empty(area))
        return;
    for (int y = area.top; y < area.bottom; y++) {
        int amount = floor_within((y + 0.5 - min.y) / (max.y - min.y) * 256 + 0.5, 0, 256);
        Group color = group_mix(group_of(box->color), group_of(box->bottom_color),
                                group_of((uint32_t)amount));
        painter->fill(painter, (Area){area.left, y, area.right, y + 1}, color[0]);
    }
}

static void paint_frame(Painter *painter, Vec min, Vec max, double width, Pixel color)
{
    Vec inner_min = {min.x + width, min.y + width};
    Vec inner_max = {max.x - width, max.y - width};
    if (inner_min.x >= inner_max.x || inner_min.y >= inner_max.y) {
        fill_between(painter, min, max, color);
        return;
    }
    fill_between(painter, min, (Vec){max.x, inner_min.y}, color);
    fill_between(painter, (Vec){min.x, inner_min.y}, (Vec){inner_min.x, inner_max.y}, color);
    fill_between(painter, (Vec){inner_max.x, inner_min.y}, (Vec){max.x, inner_max.y}, color);
    fill_between(painter, (Vec){min.x, inner_max.y}, max, color);
}

static void paint_box(Painter *painter, const BoxMark *box, Fit fit)
{
    Vec min = fit_point(fit, box->min);
    Vec max = fit_point(fit, box->max);
    /* A thin wall must not vanish between two rows of pixels. */
    max = (Vec){max_of(max.x, min.x + 1), max_of(max.y, min.y + 1)};
    if (box->outline > 0)
        paint_frame(painter, min, max, max_of(1, round(box->outline * fit.scale)), box->color);
    else if (box->bottom_color != box->color)
        paint_gradient(painter, min, max, box);
    else
        fill_between(painter, min, max, box->color);
}

static void paint_disc(Painter *painter, const DiscMark *mark, Fit fit)
{
    const double least = 0.75;
    DiscMark disc = {fit_point(fit, mark->center), mark->radius * fit.scale, mark->color};
    /* A speck keeps its weight by growing fainter, not smaller. */
    if (disc.radius < least) {
        double share = disc.radius * disc.radius / (least * least);
        disc.color = pixel_fade(disc.color, (unsigned)(share * 255 + 0.5));
        disc.radius = least;
    }
    painter->disc(painter, &disc);
}

/* Moves a level or plumb line by under a pixel, so that it is sharp and not two grey rows. */
static void sharpen_line(RoundMark *line)
{
    if (line->half.y > 0 || line->half.x == 0 || line->radius > 2)
        return;
    double *across = line->axis.y == 0 ? &line->center.y : &line->center.x;
    if (line->axis.x == 0 || line->axis.y == 0)
        *across = floor(*across - line->radius + 0.50001) + line->radius;
}

static void paint_round(Painter *painter, const RoundMark *mark, Fit fit)
{
    RoundMark round = *mark;
    round.center = fit_point(fit, mark->center);
    round.half = (Vec){mark->half.x * fit.scale, mark->half.y * fit.scale};
    round.radius *= fit.scale;
    round.outline *= fit.scale;
    double thickness = round.radius + min_of(round.half.x, round.half.y);
    if (round.outline >= thickness)
        round.outline = 0;
    /* Lines stay a pixel wide however far the camera draws back. */
    if (thickness < 0.5)
        round.radius += 0.5 - thickness;
    if (round.outline > 0)
        round.outline = max_of(round.outline, 1);
    sharpen_line(&round);
    painter->round(painter, &round);
}

static bool is_close(double a, double b)
{
    return fabs(a - b) < 1e-6;
}

/* At its own size a sprite goes on whole pixels: sharper, and a plain copy. */
static void snap_sprite(SpriteMark *sprite, int width, int height)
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

/* A frame of a sheet can use the half-size picture only if that mixes no neighbour into it. */
static bool can_halve(const SpriteMark *sprite, const Picture *picture)
{
    Area source = sprite->source;
    return is_halved(sprite->corner, sprite->across, source.right - source.left) &&
           is_halved(sprite->corner, sprite->down, source.bottom - source.top) &&
           picture->width * picture->height > 1 && source.left % 2 == 0 && source.top % 2 == 0 &&
           (source.right % 2 == 0 || source.right == picture->width) &&
           (source.bottom % 2 == 0 || source.bottom == picture->height);
}

void paint_sprite(Painter *painter, SpriteMark sprite, Picture *picture)
{
    Area *source = &sprite.source;
    snap_sprite(&sprite, source->right - source->left, source->bottom - source->top);
    Box bounds = sprite_bounds(&sprite);
    Area area = area_between(bounds.min, bounds.max, painter->clip);
    if (area_is_empty(area))
        return;
    while (!sprite.nearest && can_halve(&sprite, picture) && picture_half(picture)) {
        picture = picture_half(picture);
        *source = (Area){source->left / 2, source->top / 2, (source->right + 1) / 2,
                         (source->bottom + 1) / 2};
    }
    painter->sprite(painter, &sprite, picture, area);
}

static void paint_image(Painter *painter, const SpriteMark *mark, Fit fit)
{
    Picture *picture = asset_if_present(mark->slot, &image_asset);
    /* The file may have been loaded again, smaller, since the mark was made. */
    if (!picture || mark->source.right > picture->width || mark->source.bottom > picture->height)
        return;
    SpriteMark sprite = *mark;
    sprite.corner = fit_point(fit, mark->corner);
    sprite.across = fit_point(fit, mark->across);
    sprite.down = fit_point(fit, mark->down);
    paint_sprite(painter, sprite,
                 mark->color_key ? picture_without(picture, mark->color_key) : picture);
}

static void set_clip(Painter *painter, Vec min, Vec max, Fit fit, Area whole)
{
    painter->flush(painter);
    painter->clip = area_between(fit_point(fit, min), fit_point(fit, max), whole);
}

static void paint_mark(Painter *painter, const MarkHeader *header, Fit fit, Area scene)
{
    const void *mark = header + 1;
    switch ((MarkKind)header->kind) {
    case MARK_BOX:
        paint_box(painter, mark, fit);
        break;
    case MARK_CLIP:
        set_clip(painter, ((const BoxMark *)mark)->min, ((const BoxMark *)mark)->max, fit, scene);
        break;
    case MARK_DISC:
        paint_disc(painter, mark, fit);
        break;
    case MARK_ROUND:
        paint_round(painter, mark, fit);
        break;
    case MARK_POLYGON:
        paint_polygon(painter, mark, fit);
        break;
    case MARK_SPRITE:
        paint_image(painter, mark, fit);
        break;
    case MARK_TEXT:
        paint_text(painter, mark, fit);
        break;
    }
}

static int slowest_owner(const double *seconds)
{
    int slowest = 0;
    for (int owner = 1; owner < HEAP_OWNERS; owner++)
        slowest = seconds[owner] > seconds[slowest] ? owner : slowest;
    return slowest;
}

int paint_list(Painter *painter, const MarkList *list, double seconds)
{
    if (list->size == 0)
        return PAINTED_WHOLE;
    Fit fit = fit_scene(list->width, list->height, painter->width, painter->height);
    set_clip(painter, (Vec){0, 0}, (Vec){list->width, list->height}, fit,
             (Area){0, 0, painter->width, painter->height});
    Area scene = painter->clip;

    double taken[HEAP_OWNERS] = {0};
    double now = watchdog_clock();
    painter->deadline = seconds > 0 ? now + seconds : INFINITY;
    unsigned caller = owners_current();
    for (size_t at = 0; at < list->size && now <= painter->deadline;) {
        const MarkHeader *header = (const MarkHeader *)(list->bytes + at);
        owners_switch(header->owner);
        paint_mark(painter, header, fit, scene);
        double before = now;
        now = watchdog_clock();
        taken[header->owner] += now - before;
        at += header->size;
    }
    owners_switch(caller);
    painter->flush(painter);
    return now > painter->deadline ? slowest_owner(taken) : PAINTED_WHOLE;
}
