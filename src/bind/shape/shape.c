#include "bind/shape/shape.h"

#include "geom/polygon.h"

#include <stdlib.h>

const char shape_tag = 0;

const char *shape_type_name(ShapeKind kind)
{
    static const char names[SHAPE_KIND_COUNT][8] = {"Circle", "Rect", "Segment", "Capsule",
                                                    "Polygon"};
    return names[kind];
}

void raise_not_shape(lua_State *L, int index)
{
    luaL_typeerror(L, index, "shape");
    abort();
}

/* The caller must give it a body before anything else can see it. */
static ShapeObject *push_object(lua_State *L, size_t storage_size)
{
    ShapeObject *object = lua_newuserdatauv(L, sizeof *object + storage_size, 1);
    object->tag = &shape_tag;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &shape_tag);
    lua_setmetatable(L, -2);
    return object;
}

Body *push_shape(lua_State *L, const Shape *shape)
{
    ShapeObject *object = push_object(L, shape_storage_size(shape));
    Shape copy = shape_copy(shape, object + 1);
    body_init(&object->body, &copy);
    return &object->body;
}

static void push_polygon_fault(lua_State *L, const PolygonVerdict *verdict)
{
    if (verdict->status == POLYGON_TOO_FEW_POINTS) {
        lua_pushliteral(L, "a polygon needs at least three distinct points");
        return;
    }
    const char *verb = verdict->status == POLYGON_CROSSES ? "crosses" : "touches";
    const int *first = verdict->edges[0], *second = verdict->edges[1];
    lua_pushfstring(L,
                    "the outline %s itself: edge %d (vertex %d to %d) %s edge %d (vertex %d to %d)",
                    verb, first[0] + 1, first[0] + 1, first[1] + 1, verb, second[0] + 1,
                    second[0] + 1, second[1] + 1);
}

Body *push_polygon(lua_State *L, const Vec *points, int count)
{
    PolygonVerdict verdict = {.status = POLYGON_TOO_FEW_POINTS};
    if (count >= 3) {
        void *scratch = lua_newuserdatauv(L, polygon_scratch_size(count), 0);
        ShapeObject *object = push_object(L, outline_size(count));
        Shape shape = shape_circle(0, 0, 0);
        verdict = polygon_build(points, count, object + 1, scratch, &shape);
        if (verdict.status == POLYGON_OK) {
            body_init(&object->body, &shape);
            lua_remove(L, -2);
            return &object->body;
        }
        lua_pop(L, 2);
    }
    push_polygon_fault(L, &verdict);
    return NULL;
}

void push_simple_polygon(lua_State *L, const Vec *points, int count)
{
    void *scratch = lua_newuserdatauv(L, polygon_scratch_size(count), 0);
    ShapeObject *object = push_object(L, outline_size(count));
    Shape shape = polygon_of_simple(points, count, object + 1, scratch);
    body_init(&object->body, &shape);
    lua_remove(L, -2);
}
