/* The list that is being recorded: its camera, its limits, and the canvases and masks open in it.
 */
#ifndef GRAZE_HOST_DRAW_RECORDING_H
#define GRAZE_HOST_DRAW_RECORDING_H

#include <lauxlib.h>

#include "host/render/command_list.h"
#include "host/vm/heap.h"
#include "host/vm/owners.h"

/* A trial's commands are recorded, to meet the same limits, but are never rendered. */
typedef enum { LAYER_SCENE, LAYER_OVERLAY, LAYER_TRIAL, LAYER_COUNT } Layer;

/* A scene's width or height. */
int check_scene_side(lua_State *L, int index);

/* The list last committed. */
const CommandList *draw_list_shown(Layer layer);

/* Changes whenever what draw_list_shown gives would look different. */
uint64_t draw_list_version(void);

/* Raises unless a frame is being drawn. False if its commands are not wanted: then record none. */
bool draw_list_wanted(lua_State *L);

/* The canvas that an argument is, or NULL. Raises if it is from another frame. */
const CanvasCommand *test_canvas(lua_State *L, int index);

typedef struct {
    Vec target, anchor; /* it puts this world point on that scene point */
    double zoom;
    Vec axis; /* where the world's x axis points in the scene */
} Camera;

typedef struct {
    CommandList *list; /* NULL while commands are not wanted */
    Box scene;         /* or the canvas that is being drawn */
    Camera camera;
    double mask_work; /* what the last mask costs, and so each change of blend under it */
    /* What each owner has drawn in this frame. Apart, so that none fails for another's excess. */
    struct {
        double work;
        size_t bytes;
    } drawn[HEAP_OWNERS];
} Recording;

extern Recording recording;

static inline bool camera_is_turned(const Camera *camera)
{
    return camera->axis.x != 1 || camera->axis.y != 0;
}

static inline Vec turned_by(Vec v, Vec axis)
{
    return (Vec){v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
}

static inline Vec to_scene(Vec point)
{
    const Camera *camera = &recording.camera;
    point = vec_scale(vec_sub(point, camera->target), camera->zoom);
    return vec_add(camera_is_turned(camera) ? turned_by(point, camera->axis) : point,
                   camera->anchor);
}

/* The bounds of where a box's corners go. */
static inline Box box_through(Box box, Vec (*map)(Vec))
{
    return box_union(
        box_around(map(box.min), map(box.max)),
        box_around(map((Vec){box.min.x, box.max.y}), map((Vec){box.max.x, box.min.y})));
}

/* The scene pixels that a command with these bounds may touch; 0 if it is out of sight. */
static inline double pixels_in(Box bounds)
{
    double width = min_of(bounds.max.x, recording.scene.max.x) - max_of(bounds.min.x, 0) + 2;
    double height = min_of(bounds.max.y, recording.scene.max.y) - max_of(bounds.min.y, 0) + 2;
    return width > 0 && height > 0 ? width * height : 0;
}

/* The watchdog cannot stop rendering, so a frame may ask for only so many pixels of it. */
#define MAX_WORK 1e9

enum { MOD_COMMANDS_MIB = COMMAND_LIST_MAX_MIB / 4 };

static inline void add_work(lua_State *L, unsigned owner, double work)
{
    recording.drawn[owner].work += work;
    if (recording.drawn[owner].work > MAX_WORK)
        luaL_error(L, "too much drawing in one frame: the limit is %d million pixels",
                   (int)(MAX_WORK / 1e6));
}

static inline void *reserve(lua_State *L, CommandKind kind, size_t size, double work)
{
    unsigned owner = owners_current();
    add_work(L, owner, work);
    bool is_over = owner && (recording.drawn[owner].bytes += size) > (size_t)MOD_COMMANDS_MIB << 20;
    void *command = is_over ? NULL : command_list_reserve(recording.list, kind, owner, size);
    if (!command)
        luaL_error(L, "too much drawing in one frame: the limit is %d MiB of shapes and text",
                   is_over ? MOD_COMMANDS_MIB : COMMAND_LIST_MAX_MIB);
    return command;
}

static inline void record(lua_State *L, CommandKind kind, const void *command, size_t size,
                          double work)
{
    if (work == 0)
        return;
    memcpy(reserve(L, kind, size, work), command, size);
    command_list_keep(recording.list);
}

#endif
