#include "host/render/shapes.h"

#include "host/render/seams.h"
#include "host/render/sprite.h"

static void fill_between(Renderer *renderer, Vec min, Vec max, Pixel color)
{
    Area area = area_between(min, max, renderer->clip);
    seams_forget(area);
    if (!area_is_empty(area))
        renderer->fill(renderer, area, color);
}

static void render_gradient(Renderer *renderer, Vec min, Vec max, const BoxCommand *box)
{
    Area area = area_between(min, max, renderer->clip);
    if (area_is_empty(area))
        return;
    seams_forget(area);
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

void render_box(Renderer *renderer, const BoxCommand *box, Fit fit)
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

void render_disc(Renderer *renderer, const DiscCommand *command, Fit fit)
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
    seams_forget(area_around(disc.center, (Vec){disc.radius, disc.radius}, renderer->clip));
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

void render_round(Renderer *renderer, const RoundCommand *command, Fit fit)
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
    /* A line or an outline leaves most of its bounds as they were. */
    if (round.outline == 0 && thickness > 2)
        seams_forget(area_around(round.center, round_reach(&round), renderer->clip));
    renderer->round(renderer, &round);
}

void render_radial(Renderer *renderer, const RadialCommand *command, Fit fit)
{
    RadialCommand radial = {fit_point(fit, command->center), command->radius * fit.scale,
                            command->inner, command->outer};
    Area area = area_around(radial.center, (Vec){radial.radius, radial.radius}, renderer->clip);
    if (radial.radius < 0.5 || area_is_empty(area))
        return;
    seams_forget(area);
    renderer->radial(renderer, &radial);
}

void render_turned_gradient(Renderer *renderer, const GradientCommand *gradient, Fit fit)
{
    enum { STEPS = 257 };
    static Bitmap *ramp;
    ramp = ramp ? ramp : bitmap_new(1, STEPS);
    if (!ramp)
        return;
    renderer->flush(renderer);
    for (uint32_t i = 0; i < STEPS; i++)
        ramp->pixels[i] =
            pixel4_mix(pixel4_of(gradient->top), pixel4_of(gradient->bottom), pixel4_of(i))[0];
    ramp->stale = (Area){0, 0, 1, STEPS};
    SpriteCommand sprite = {.corner = gradient->corner,
                            .across = gradient->across,
                            .down = gradient->down,
                            .source = ramp->stale,
                            .tint = PIXEL_WHITE,
                            .nearest = true};
    render_sprite(renderer, fit_sprite(fit, sprite), ramp);
}
