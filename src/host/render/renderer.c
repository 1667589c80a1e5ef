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

static void fill_between(Renderer *renderer, Vec min, Vec max, Pixel color)
{
    Area area = area_between(min, max, renderer->clip);
    if (!area_is_empty(area))
        renderer->fill(renderer, area, color);
}

static void render_gradient(Renderer *renderer, Vec min, Vec max, const BoxCommand *box)
{
    Area area = area_between(min, max, renderer->clip);
    if (area_is_empty(area))
        return;
    for (int y = area.top; y < area.bottom; y++) {
        int amount = floor_within((y + 0.5 - min.y) / (max.y - min.y) * 256 + 0.5, 0, 256);
        Pixel4 color = pixel4_mix(pixel4_of(box->color), pixel4_of(box->bottom_color),
                                  pixel4_of((uint32_t)amount));
        renderer->fill(renderer, (Area){area.left, y, area.right, y + 1}, color[0]);
    }
}

static void render_frame(Renderer *renderer, Vec min, Vec max, double width, Pixel color)
{
    Vec inner_min = {min.x + width, min.y + width};
    Vec inner_max = {max.x - width, max.y - width};
    if (inner_min.x >= inner_max.x || inner_min.y >= inner_max.y) {
        fill_between(renderer, min, max, color);
        return;
    }
    fill_between(renderer, min, (Vec){max.x, inner_min.y}, color);
    fill_between(renderer, (Vec){min.x, inner_min.y}, (Vec){inner_min.x, inner_max.y}, color);
    fill_between(renderer, (Vec){inner_max.x, inner_min.y}, (Vec){max.x, inner_max.y}, color);
    fill_between(renderer, (Vec){min.x, inner_max.y}, max, color);
}

static void render_box(Renderer *renderer, const BoxCommand *box, Fit fit)
{
    Vec min = fit_point(fit, box->min);
    Vec max = fit_point(fit, box->max);
    /* A thin wall must not vanish between two rows of pixels. */
    max = (Vec){max_of(max.x, min.x + 1), max_of(max.y, min.y + 1)};
    if (box->outline > 0)
        render_frame(renderer, min, max, max_of(1, round(box->outline * fit.scale)), box->color);
    else if (box->bottom_color != box->color)
        render_gradient(renderer, min, max, box);
    else
        fill_between(renderer, min, max, box->color);
}

static void render_disc(Renderer *renderer, const DiscCommand *command, Fit fit)
{
    const double least = 0.75;
    DiscCommand disc = {fit_point(fit, command->center), command->radius * fit.scale,
                        command->color};
    /* A speck keeps its weight by growing fainter, not smaller. */
    if (disc.radius < least) {
        double share = disc.radius * disc.radius / (least * least);
        disc.color = pixel_fade(disc.color, (unsigned)(share * 255 + 0.5));
        disc.radius = least;
    }
    renderer->disc(renderer, &disc);
}

/* Moves a level or plumb line by under a pixel, so that it is sharp and not two grey rows. */
static void sharpen_line(RoundCommand *line)
{
    if (line->half.y > 0 || line->half.x == 0 || line->radius > 2)
        return;
    double *across = line->axis.y == 0 ? &line->center.y : &line->center.x;
    if (line->axis.x == 0 || line->axis.y == 0)
        *across = floor(*across - line->radius + 0.50001) + line->radius;
}

static void render_round(Renderer *renderer, const RoundCommand *command, Fit fit)
{
    RoundCommand round = *command;
    round.center = fit_point(fit, command->center);
    round.half = (Vec){command->half.x * fit.scale, command->half.y * fit.scale};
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
    renderer->round(renderer, &round);
}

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
    return is_halved(sprite->corner, sprite->across, source.right - source.left) &&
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
    renderer->sprite(renderer, &sprite, bitmap, area);
}

static void render_image(Renderer *renderer, const SpriteCommand *command, Fit fit)
{
    Bitmap *bitmap = asset_if_present(command->slot, &image_asset);
    /* The file may have been loaded again, smaller, since the command was made. */
    if (!bitmap || command->source.right > bitmap->width || command->source.bottom > bitmap->height)
        return;
    SpriteCommand sprite = *command;
    sprite.corner = fit_point(fit, command->corner);
    sprite.across = fit_point(fit, command->across);
    sprite.down = fit_point(fit, command->down);
    render_sprite(renderer, sprite,
                  command->color_key ? bitmap_keyed(bitmap, command->color_key) : bitmap);
}

static void set_clip(Renderer *renderer, Vec min, Vec max, Fit fit, Area whole)
{
    renderer->flush(renderer);
    renderer->clip = area_between(fit_point(fit, min), fit_point(fit, max), whole);
}

static void render_command(Renderer *renderer, const CommandHeader *header, Fit fit, Area scene)
{
    const void *command = header + 1;
    switch ((CommandKind)header->kind) {
    case COMMAND_BOX:
        render_box(renderer, command, fit);
        break;
    case COMMAND_CLIP:
        set_clip(renderer, ((const BoxCommand *)command)->min, ((const BoxCommand *)command)->max,
                 fit, scene);
        break;
    case COMMAND_DISC:
        render_disc(renderer, command, fit);
        break;
    case COMMAND_ROUND:
        render_round(renderer, command, fit);
        break;
    case COMMAND_POLYGON:
        render_polygon(renderer, command, fit);
        break;
    case COMMAND_SPRITE:
        render_image(renderer, command, fit);
        break;
    case COMMAND_TEXT:
        render_text(renderer, command, fit);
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

int render_list(Renderer *renderer, const CommandList *list, double seconds)
{
    if (list->size == 0)
        return RENDERED_WHOLE;
    Fit fit = fit_scene(list->width, list->height, renderer->width, renderer->height);
    set_clip(renderer, (Vec){0, 0}, (Vec){list->width, list->height}, fit,
             (Area){0, 0, renderer->width, renderer->height});
    Area scene = renderer->clip;

    double taken[HEAP_OWNERS] = {0};
    double now = watchdog_clock();
    renderer->deadline = seconds > 0 ? now + seconds : INFINITY;
    unsigned caller = owners_current();
    for (size_t at = 0; at < list->size && now <= renderer->deadline;) {
        const CommandHeader *header = (const CommandHeader *)(list->bytes + at);
        owners_switch(header->owner);
        render_command(renderer, header, fit, scene);
        double before = now;
        now = watchdog_clock();
        taken[header->owner] += now - before;
        at += header->size;
    }
    owners_switch(caller);
    renderer->flush(renderer);
    return now > renderer->deadline ? slowest_owner(taken) : RENDERED_WHOLE;
}
