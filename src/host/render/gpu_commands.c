#include "host/render/gpu_commands.h"

#include "geom/trig.h"
#include "host/render/gpu_batch.h"
#include "host/render/software.h"

enum { STAMP_COUNT = 21, STAMP_CELL = 72, MAX_ARC_STEPS = 128 };

static Bitmap *stamps;
static double stamp_radii[STAMP_COUNT];

static Vec stamp_center(int stamp)
{
    return (Vec){(stamp + 0.5) * STAMP_CELL, STAMP_CELL / 2.0};
}

bool gpu_prepare_shapes(void)
{
    if (stamps)
        return true;
    stamps = bitmap_new(STAMP_COUNT * STAMP_CELL, STAMP_CELL);
    if (!stamps)
        return false;
    SoftwareRenderer software = software_renderer(stamps);
    for (int i = 0; i < STAMP_COUNT; i++) {
        stamp_radii[i] = exp2(i / 4.0);
        software.renderer.disc(&software.renderer,
                               &(DiscCommand){stamp_center(i), stamp_radii[i], PIXEL_WHITE});
    }
    return true;
}

/* A corner of plain colour: the middle of the largest disc is white. */
static Vertex plain(Vec at, Pixel color)
{
    return (Vertex){at, stamp_center(STAMP_COUNT - 1), color};
}

void gpu_fill(Renderer *renderer, Area area, Pixel color)
{
    (void)renderer;
    gpu_quad(stamps, false,
             (Vertex[]){plain((Vec){area.left, area.top}, color),
                        plain((Vec){area.right, area.top}, color),
                        plain((Vec){area.right, area.bottom}, color),
                        plain((Vec){area.left, area.bottom}, color)});
}

static const Vec square[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

void gpu_disc(Renderer *renderer, const DiscCommand *disc)
{
    int stamp = 0;
    while (stamp < STAMP_COUNT && stamp_radii[stamp] < disc->radius)
        stamp++;
    if (stamp == STAMP_COUNT) {
        gpu_round(renderer,
                  &(RoundCommand){disc->center, {1, 0}, {0, 0}, disc->radius, 0, disc->color});
        return;
    }
    double reach = stamp_radii[stamp] + 1;
    double seen = reach * disc->radius / stamp_radii[stamp];
    Vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            (Vertex){vec_add(disc->center, vec_scale(square[i], seen)),
                     vec_add(stamp_center(stamp), vec_scale(square[i], reach)), disc->color};
    gpu_quad(stamps, false, corners);
}

/* The edge of a round command, moved out by `offset`: its point on one corner's arc. */
static Vec edge_point(const RoundCommand *round, int corner, Vec normal, double offset)
{
    double radius = round->radius + offset;
    double inset = min_of(radius, 0);
    Vec local = {square[corner].x * max_of(round->half.x + inset, 0) + normal.x * (radius - inset),
                 square[corner].y * max_of(round->half.y + inset, 0) + normal.y * (radius - inset)};
    Vec axis = round->axis;
    return vec_add(round->center,
                   (Vec){local.x * axis.x - local.y * axis.y, local.x * axis.y + local.y * axis.x});
}

/* From clear, to solid, to the middle or to an outline's inner edge, to clear again. */
typedef struct {
    Vertex corners[4];
} Spoke;

static Spoke spoke_at(const RoundCommand *round, int corner, Vec normal)
{
    double depth = round->outline > 0 ? round->outline : INFINITY;
    return (Spoke){
        {plain(edge_point(round, corner, normal, 0.5), 0),
         plain(edge_point(round, corner, normal, -0.5), round->color),
         plain(round->outline > 0 ? edge_point(round, corner, normal, 0.5 - depth) : round->center,
               round->color),
         plain(round->outline > 0 ? edge_point(round, corner, normal, -0.5 - depth) : round->center,
               0)}};
}

static void join_spokes(const Spoke *from, const Spoke *to, int bands)
{
    for (int i = 0; i < bands; i++)
        gpu_quad(
            stamps, false,
            (Vertex[]){from->corners[i], to->corners[i], to->corners[i + 1], from->corners[i + 1]});
}

void gpu_round(Renderer *renderer, const RoundCommand *round)
{
    if (area_is_empty(area_around(round->center, round_reach(round), renderer->clip)))
        return;
    /* Enough for each chord to stay within a tenth of a pixel of its arc. */
    int steps = floor_within(1.8 * sqrt(round->radius) + 1, 1, MAX_ARC_STEPS);
    Vec turn = unit_at_angle(PI / 2 / steps);
    int bands = round->outline > 0 ? 3 : 2;
    Vec normal = {-1, 0};
    Spoke last = spoke_at(round, 3, normal);
    for (int corner = 0; corner < 4; corner++) {
        for (int step = 0; step <= steps; step++) {
            if (step > 0)
                normal = (Vec){normal.x * turn.x - normal.y * turn.y,
                               normal.x * turn.y + normal.y * turn.x};
            Spoke next = spoke_at(round, corner, normal);
            join_spokes(&last, &next, bands);
            last = next;
        }
    }
}

static Spoke radial_spoke(const RadialCommand *radial, Vec normal)
{
    Vec center = radial->center;
    return (Spoke){{plain(vec_add(center, vec_scale(normal, radial->radius + 0.5)), 0),
                    plain(vec_add(center, vec_scale(normal, radial->radius - 0.5)), radial->outer),
                    plain(center, radial->inner)}};
}

void gpu_radial(Renderer *renderer, const RadialCommand *radial)
{
    (void)renderer;
    int steps = 4 * floor_within(1.8 * sqrt(radial->radius) + 4, 1, MAX_ARC_STEPS);
    Spoke last = radial_spoke(radial, (Vec){1, 0});
    for (int step = 1; step <= steps; step++) {
        Spoke next = radial_spoke(radial, unit_at_angle(2 * PI * (step % steps) / steps));
        join_spokes(&last, &next, 2);
        last = next;
    }
}

void gpu_composite(Renderer *renderer, Bitmap *surface, Area area)
{
    (void)renderer;
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        Vec at = {square[i].x > 0 ? area.right : area.left,
                  square[i].y > 0 ? area.bottom : area.top};
        corners[i] = (Vertex){at, at, PIXEL_WHITE};
    }
    gpu_quad(surface, true, corners);
}

/* Where a point of the target falls along one edge of a sprite that is square on, from 0 to 1. */
static double share_along(Vec point, Vec from, Vec to)
{
    return to.y == from.y ? (point.x - from.x) / (to.x - from.x)
                          : (point.y - from.y) / (to.y - from.y);
}

/* The source along one side of a sprite that is `length` pixels long, in a bitmap of `size`. */
typedef struct {
    int low, high, size;
    double length;
} Stretch;

/* Keeps the outermost pixel's sample from reaching into the next frame of a sheet. */
static double texel_at(Stretch side, double share, bool nearest)
{
    double reach = nearest ? 0.01 : 0.5;
    double inset = (side.high - side.low) / side.length / 2 < reach ? reach : 0;
    return clamp(side.low + share * (side.high - side.low), side.low > 0 ? side.low + inset : 0,
                 side.high < side.size ? side.high - inset : side.size);
}

void gpu_sprite(Renderer *renderer, const SpriteCommand *sprite, Bitmap *bitmap, Area area)
{
    (void)renderer;
    Area source = sprite->source;
    bool square_on = sprite_is_square_on(sprite);
    Vec turned[4] = {sprite->corner, sprite->across, sprite_far_corner(sprite), sprite->down};
    Stretch across = {source.left, source.right, bitmap->width,
                      square_on ? vec_distance(sprite->across, sprite->corner) : INFINITY};
    Stretch down = {source.top, source.bottom, bitmap->height,
                    square_on ? vec_distance(sprite->down, sprite->corner) : INFINITY};
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        Vec at = turned[i];
        Vec share = {square[i].x > 0, square[i].y > 0};
        if (square_on) {
            at = (Vec){share.x > 0 ? area.right : area.left, share.y > 0 ? area.bottom : area.top};
            share = (Vec){share_along(at, sprite->corner, sprite->across),
                          share_along(at, sprite->corner, sprite->down)};
        }
        corners[i] = (Vertex){
            at,
            {texel_at(across, share.x, sprite->nearest), texel_at(down, share.y, sprite->nearest)},
            sprite->tint};
    }
    gpu_quad(bitmap, sprite->nearest, corners);
}
