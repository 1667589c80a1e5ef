#include "host/draw/draw_list.h"

#include "host/render/renderer.h"

enum { TURNED_COST = 4, RADIAL_COST = 2 };

static Vec to_world(Vec point)
{
    const Camera *camera = &recording.camera;
    point = turned_by(vec_sub(point, camera->anchor), (Vec){camera->axis.x, -camera->axis.y});
    return vec_add(vec_scale(point, 1 / camera->zoom), camera->target);
}

Box draw_list_view(void)
{
    return box_through(box_grow(recording.scene, 2), to_world);
}

void draw_list_blend(lua_State *L, Blend blend)
{
    record(L, COMMAND_BLEND, &blend, sizeof blend, recording.mask_work + 1000);
}

void draw_list_radial(lua_State *L, RadialCommand radial)
{
    radial.center = to_scene(radial.center);
    radial.radius *= recording.camera.zoom;
    double work = pixels_in(box_grow((Box){radial.center, radial.center}, radial.radius));
    record(L, COMMAND_RADIAL, &radial, sizeof radial, RADIAL_COST * work);
}

void draw_list_clear(lua_State *L, Pixel color)
{
    BoxCommand box = {recording.scene.min, recording.scene.max, 0, color, color};
    record(L, COMMAND_BOX, &box, sizeof box, pixels_in(recording.scene));
}

void draw_list_clip(lua_State *L, Box box)
{
    BoxCommand clip = {box.min, box.max, 0, 0, 0};
    record(L, COMMAND_CLIP, &clip, sizeof clip, 1000);
}

static Vec box_corner(const void *command, int index)
{
    const BoxCommand *box = command;
    return (Vec){index == 1 || index == 2 ? box->max.x : box->min.x,
                 index >= 2 ? box->max.y : box->min.y};
}

static void record_turned_box(lua_State *L, BoxCommand box)
{
    Vec half = vec_scale(vec_sub(box.max, box.min), 0.5);
    if (box.bottom_color != box.color) {
        GradientCommand gradient = {to_scene(box.min), to_scene(box_corner(&box, 1)),
                                    to_scene(box_corner(&box, 3)), box.color, box.bottom_color};
        double work = pixels_in(box_through((Box){box.min, box.max}, to_scene));
        record(L, COMMAND_GRADIENT, &gradient, sizeof gradient,
               work > 0 ? TURNED_COST * work + 1000 : 0);
    } else if (box.outline > 0 || min_of(half.x, half.y) * recording.camera.zoom < 0.5) {
        draw_list_round(
            L, (RoundCommand){vec_add(box.min, half), {1, 0}, half, 0, box.outline, box.color});
    } else {
        draw_list_polygon(L, box_corner, &box, 4, box.color, 0);
    }
}

void draw_list_box(lua_State *L, BoxCommand box)
{
    if (box.min.x == box.max.x || box.min.y == box.max.y)
        return;
    if (camera_is_turned(&recording.camera)) {
        record_turned_box(L, box);
        return;
    }
    box.min = to_scene(box.min);
    box.max = to_scene(box.max);
    box.outline *= recording.camera.zoom;
    double work = pixels_in((Box){box.min, box.max});
    if (box.outline > 0)
        work =
            min_of(work, 2 * (box.outline + 1) * (recording.scene.max.x + recording.scene.max.y));
    record(L, COMMAND_BOX, &box, sizeof box, work);
}

void draw_list_round(lua_State *L, RoundCommand round)
{
    round.center = to_scene(round.center);
    round.axis = turned_by(round.axis, recording.camera.axis);
    round.half = vec_scale(round.half, recording.camera.zoom);
    round.radius *= recording.camera.zoom;
    round.outline *= recording.camera.zoom;
    Vec reach = round_reach(&round);
    double work = pixels_in((Box){vec_sub(round.center, reach), vec_add(round.center, reach)});
    double thickness = round.outline > 0 ? round.outline : round.half.y + round.radius;
    work = min_of(work, 2 * (thickness + 4) * (recording.scene.max.x + recording.scene.max.y));
    record(L, COMMAND_ROUND, &round, sizeof round, work);
}

void draw_list_circle(lua_State *L, Vec center, double radius, Pixel color, double outline)
{
    if (outline > 0) {
        draw_list_round(L, (RoundCommand){center, {1, 0}, {0, 0}, radius, outline, color});
        return;
    }
    center = to_scene(center);
    radius *= recording.camera.zoom;
    double work = pixels_in(box_grow((Box){center, center}, radius));
    if (work == 0)
        return;
    DiscCommand *disc = reserve(L, COMMAND_DISC, sizeof *disc, work);
    disc->center = center;
    disc->radius = radius;
    disc->color = color;
    command_list_keep(recording.list);
}

void draw_list_capsule(lua_State *L, Vec from, Vec to, double radius, Pixel color, double outline)
{
    Vec half = vec_scale(vec_sub(to, from), 0.5);
    draw_list_round(
        L, (RoundCommand){
               vec_add(from, half), vec_unit(half), {vec_length(half), 0}, radius, outline, color});
}

void draw_list_polygon(lua_State *L, Vec (*corner)(const void *, int), const void *polygon,
                       int count, Pixel color, double outline)
{
    if (outline > 0) {
        for (int i = 0; i < count; i++)
            draw_list_capsule(L, corner(polygon, i), corner(polygon, (i + 1) % count), outline / 2,
                              color, 0);
        return;
    }
    PolygonCommand *command =
        reserve(L, COMMAND_POLYGON, sizeof *command + (size_t)count * sizeof(Vec), 0);
    *command = (PolygonCommand){count, color};
    Vec *points = (Vec *)(command + 1);
    Box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        points[i] = to_scene(corner(polygon, i));
        bounds = box_union(bounds, (Box){points[i], points[i]});
    }
    if (pixels_in(bounds) == 0)
        return;
    Vec size = box_size(bounds);
    double side = min_of(size.x, recording.scene.max.x) + min_of(size.y, recording.scene.max.y);
    add_work(L, owners_current(), pixels_in(bounds) + count * side);
    command_list_keep(recording.list);
}

static Vec shape_corner(const void *shape, int index)
{
    return shape_point(shape, index);
}

void draw_list_shape(lua_State *L, const Shape *shape, Pixel color, double outline)
{
    switch (shape->kind) {
    case SHAPE_CIRCLE:
        draw_list_circle(L, shape_position(shape), shape->radius, color, outline);
        break;
    case SHAPE_RECT:
        draw_list_box(
            L, (BoxCommand){shape_position(shape), rect_bounds(shape).max, outline, color, color});
        break;
    case SHAPE_SEGMENT:
        draw_list_capsule(L, shape_point(shape, 0), shape_point(shape, 1),
                          outline > 0 ? outline / 2 : 0.5 / recording.camera.zoom, color, 0);
        break;
    case SHAPE_CAPSULE:
        draw_list_capsule(L, shape_point(shape, 0), shape_point(shape, 1), shape->radius, color,
                          outline);
        break;
    case SHAPE_POLYGON:
        if (box_touches(box_grow(shape_bounds(shape), outline), draw_list_view()))
            draw_list_polygon(L, shape_corner, shape, shape_point_count(shape), color, outline);
        break;
    }
}

void draw_list_sprite(lua_State *L, const SpriteCommand *sprite)
{
    SpriteCommand command = *sprite;
    command.corner = to_scene(sprite->corner);
    command.across = to_scene(sprite->across);
    command.down = to_scene(sprite->down);
    double work =
        pixels_in(sprite_bounds(&command)) * (sprite_is_upright(&command) ? 1 : TURNED_COST);
    record(L, COMMAND_SPRITE, &command, sizeof command, work);
}

void draw_list_text(lua_State *L, TextCommand text, const char *bytes, double width)
{
    text.start = to_scene(text.start);
    text.axis = turned_by(text.axis, recording.camera.axis);
    text.size *= recording.camera.zoom;
    Vec end = vec_add(text.start, vec_scale(text.axis, width * recording.camera.zoom));
    double work = pixels_in(box_grow(box_around(text.start, end), 2 * text.size));
    if (work == 0 || text.length == 0)
        return;
    work = text.length * (50 + min_of(work, text.size * text.size));
    TextCommand *command = reserve(L, COMMAND_TEXT, sizeof text + (size_t)text.length, work);
    *command = text;
    memcpy(command + 1, bytes, (size_t)text.length);
    command_list_keep(recording.list);
}
