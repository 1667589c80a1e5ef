#include "host/render/passes.h"

#include "host/assets/image_file.h"
#include "host/render/polygon.h"
#include "host/render/seams.h"
#include "host/render/shapes.h"
#include "host/render/sprite.h"
#include "host/render/text.h"
#include "host/vm/heap.h"
#include "host/vm/owners.h"

enum { SURFACE_COUNT = MAX_CANVASES + 2 * (MAX_PASS_DEPTH + 1), IDLE_LISTS = 240 };

/* Off-screen targets, kept from frame to frame: the canvases, then two for each depth of pass. */
static struct {
    Bitmap *bitmap;
    double scale; /* its pixels to one of the canvas */
    uint64_t last_list;
} surfaces[SURFACE_COUNT];
static uint64_t lists_rendered;

typedef struct {
    Renderer *renderer;
    const CommandList *list;
    size_t at;
    double now, seconds[HEAP_OWNERS];
} Reader;

/* While there is a mask, commands go to the layer, which is then laid on the target through it. */
typedef struct {
    Bitmap *target; /* NULL for the screen */
    int width, height, depth;
    Fit fit;
    Area scene, clip;
    Blend blend;
    Bitmap *mask, *layer;
    Area masked; /* all that the mask can let through */
    bool outside, is_layer_used;
} Pass;

static Bitmap *surface_of_size(int index, int width, int height)
{
    Bitmap **bitmap = &surfaces[index].bitmap;
    if (!*bitmap || (*bitmap)->width != width || (*bitmap)->height != height) {
        bitmap_free(*bitmap);
        *bitmap = bitmap_new(width, height);
    }
    if (*bitmap)
        (*bitmap)->is_surface = true;
    surfaces[index].last_list = lists_rendered;
    return *bitmap;
}

static void free_idle_surfaces(void)
{
    for (int i = 0; i < SURFACE_COUNT; i++) {
        if (surfaces[i].bitmap && lists_rendered - surfaces[i].last_list > IDLE_LISTS) {
            bitmap_free(surfaces[i].bitmap);
            surfaces[i].bitmap = NULL;
        }
    }
}

static void aim(Renderer *renderer, Bitmap *target, Area clip, Blend blend)
{
    renderer->flush(renderer);
    renderer->set_target(renderer, target);
    renderer->clip = clip;
    renderer->blend = blend;
    seams_reset(renderer->width, renderer->height);
}

static void wipe(Renderer *renderer, Bitmap *surface, Area area, Pixel color)
{
    aim(renderer, surface, area, BLEND_REPLACE);
    if (!area_is_empty(area))
        renderer->fill(renderer, area, color);
}

static Area clip_of(const Pass *pass)
{
    return area_within(pass->clip, pass->masked);
}

static void resume(Renderer *renderer, const Pass *pass)
{
    aim(renderer, pass->is_layer_used ? pass->layer : pass->target, clip_of(pass), pass->blend);
}

/* Starts with the colour that the blend leaves a target unchanged by. */
static void open_layer(Renderer *renderer, Pass *pass)
{
    wipe(renderer, pass->layer, pass->masked, pass->blend == BLEND_MULTIPLY ? PIXEL_WHITE : 0);
    pass->is_layer_used = true;
    resume(renderer, pass);
}

static void close_layer(Renderer *renderer, Pass *pass)
{
    if (pass->is_layer_used && !area_is_empty(pass->masked)) {
        aim(renderer, pass->layer, pass->masked,
            pass->outside ? BLEND_KEEP_OUTSIDE : BLEND_KEEP_INSIDE);
        renderer->composite(renderer, pass->mask, pass->masked);
        aim(renderer, pass->target, pass->masked, pass->blend);
        renderer->composite(renderer, pass->layer, pass->masked);
    }
    pass->is_layer_used = false;
}

static void lift_mask(Renderer *renderer, Pass *pass)
{
    close_layer(renderer, pass);
    pass->mask = NULL;
    pass->masked = pass->scene;
}

static void render_pass(Reader *reader, Pass pass);

/* With no target, for want of memory, the commands are passed over. */
static void render_inner_pass(Reader *reader, const Pass *outer, Bitmap *target, Fit fit, Area area)
{
    area = target ? area : (Area){0, 0, 0, 0};
    wipe(reader->renderer, target, area, 0);
    render_pass(reader, (Pass){.target = target,
                               .width = reader->renderer->width,
                               .height = reader->renderer->height,
                               .depth = outer->depth + 1,
                               .fit = fit,
                               .scene = area});
}

static void render_mask(Reader *reader, Pass *pass, const MaskCommand *command)
{
    lift_mask(reader->renderer, pass);
    int index = MAX_CANVASES + 2 * pass->depth;
    pass->layer = surface_of_size(index, pass->width, pass->height);
    pass->mask = pass->layer ? surface_of_size(index + 1, pass->width, pass->height) : NULL;
    pass->outside = command->outside;
    Box bounds = {fit_point(pass->fit, command->min), fit_point(pass->fit, command->max)};
    bounds = box_grow(bounds, 1 + pass->fit.scale);
    if (!pass->mask)
        pass->masked = (Area){0, 0, 0, 0};
    else if (!command->outside)
        pass->masked = area_between(bounds.min, bounds.max, pass->scene);
    render_inner_pass(reader, pass, pass->mask, pass->fit, pass->masked);
}

static void render_canvas(Reader *reader, const Pass *pass, const CanvasCommand *canvas)
{
    double scale = canvas->is_scaled ? pass->fit.scale : 1;
    int width = floor_within(canvas->width * scale + 0.999, 1, BITMAP_MAX_SIDE);
    int height = floor_within(canvas->height * scale + 0.999, 1, BITMAP_MAX_SIDE);
    surfaces[canvas->index].scale = scale;
    render_inner_pass(reader, pass, surface_of_size(canvas->index, width, height),
                      (Fit){{0, 0}, scale}, (Area){0, 0, width, height});
}

/* The source is rounded out to the surface's pixels, and the sprite grows by as much. */
static void render_canvas_sprite(Renderer *renderer, SpriteCommand sprite)
{
    Bitmap *bitmap = surfaces[canvas_in_slot(sprite.slot)].bitmap;
    double scale = surfaces[canvas_in_slot(sprite.slot)].scale;
    if (!bitmap)
        return;
    Area from = sprite.source;
    Area to = {floor_within(from.left * scale, 0, bitmap->width - 1),
               floor_within(from.top * scale, 0, bitmap->height - 1), 0, 0};
    to.right = floor_within(from.right * scale + 0.999, to.left + 1, bitmap->width);
    to.bottom = floor_within(from.bottom * scale + 0.999, to.top + 1, bitmap->height);
    double across = (to.right - to.left) / ((from.right - from.left) * scale);
    double down = (to.bottom - to.top) / ((from.bottom - from.top) * scale);
    sprite.across =
        vec_add(sprite.corner, vec_scale(vec_sub(sprite.across, sprite.corner), across));
    sprite.down = vec_add(sprite.corner, vec_scale(vec_sub(sprite.down, sprite.corner), down));
    sprite.source = to;
    render_sprite(renderer, sprite, bitmap);
}

static void render_image(Renderer *renderer, const SpriteCommand *command, Fit fit)
{
    if (command->slot < 0) {
        render_canvas_sprite(renderer, fit_sprite(fit, *command));
        return;
    }
    Bitmap *bitmap = asset_if_present(command->slot, &image_asset);
    /* The file may have been loaded again, smaller, since the command was made. */
    if (bitmap && command->source.right <= bitmap->width &&
        command->source.bottom <= bitmap->height)
        render_sprite(renderer, fit_sprite(fit, *command),
                      command->color_key ? bitmap_keyed(bitmap, command->color_key) : bitmap);
}

static void render_figure(Renderer *renderer, CommandKind kind, const void *command, Fit fit)
{
    switch (kind) {
    case COMMAND_BOX:
        render_box(renderer, command, fit);
        break;
    case COMMAND_DISC:
        render_disc(renderer, command, fit);
        break;
    case COMMAND_ROUND:
        render_round(renderer, command, fit);
        break;
    case COMMAND_RADIAL:
        render_radial(renderer, command, fit);
        break;
    case COMMAND_GRADIENT:
        render_turned_gradient(renderer, command, fit);
        break;
    case COMMAND_POLYGON:
        render_polygon(renderer, command, fit);
        break;
    case COMMAND_SPRITE:
        render_image(renderer, command, fit);
        break;
    default:
        render_text(renderer, command, fit);
    }
}

static void render_command(Reader *reader, Pass *pass, CommandKind kind, const void *command)
{
    Renderer *renderer = reader->renderer;
    switch (kind) {
    case COMMAND_CLIP: {
        const BoxCommand *box = command;
        pass->clip = area_between(fit_point(pass->fit, box->min), fit_point(pass->fit, box->max),
                                  pass->scene);
        renderer->flush(renderer);
        renderer->clip = clip_of(pass);
        return;
    }
    case COMMAND_BLEND:
        close_layer(renderer, pass);
        pass->blend = *(const Blend *)command;
        break;
    case COMMAND_MASK:
        render_mask(reader, pass, command);
        break;
    case COMMAND_UNMASK:
        lift_mask(renderer, pass);
        break;
    case COMMAND_CANVAS:
        render_canvas(reader, pass, command);
        break;
    default:
        if (pass->mask && !pass->is_layer_used)
            open_layer(renderer, pass);
        render_figure(renderer, kind, command, pass->fit);
        return;
    }
    resume(renderer, pass);
}

static void render_pass(Reader *reader, Pass pass)
{
    pass.clip = pass.masked = pass.scene;
    resume(reader->renderer, &pass);
    while (reader->at < reader->list->size && reader->now <= reader->renderer->deadline) {
        const CommandHeader *header = (const CommandHeader *)(reader->list->bytes + reader->at);
        reader->at += header->size;
        if (header->kind == COMMAND_END)
            break;
        owners_switch(header->owner);
        render_command(reader, &pass, (CommandKind)header->kind, header + 1);
        double now = watchdog_clock();
        reader->seconds[header->owner] += now - reader->now;
        reader->now = now;
    }
    close_layer(reader->renderer, &pass);
    reader->renderer->flush(reader->renderer);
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
    Pass pass = {.width = renderer->width, .height = renderer->height};
    pass.fit = fit_scene(list->width, list->height, pass.width, pass.height);
    pass.scene =
        area_between(pass.fit.offset, fit_point(pass.fit, (Vec){list->width, list->height}),
                     (Area){0, 0, pass.width, pass.height});
    Reader reader = {.renderer = renderer, .list = list, .now = watchdog_clock()};
    renderer->deadline = seconds > 0 ? reader.now + seconds : INFINITY;
    unsigned caller = owners_current();
    lists_rendered++;
    render_pass(&reader, pass);
    owners_switch(caller);
    free_idle_surfaces();
    return reader.now > renderer->deadline ? slowest_owner(reader.seconds) : RENDERED_WHOLE;
}
