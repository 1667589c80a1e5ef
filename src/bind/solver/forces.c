#include "bind/solver/forces.h"

#include "bind/world/world.h"
#include "step/crowd/crowd.h"
#include "step/solver/solver.h"

static Body *check_pushed(lua_State *L, bool may_be_crowd)
{
    Body *body = body_owner(check_body(L, 1));
    if (body->type != TYPE_DYNAMIC && !(may_be_crowd && body->type == TYPE_CROWD))
        luaL_error(L, "%s moves only a body whose type is \"dynamic\"%s",
                   may_be_crowd ? "an impulse" : "a force", may_be_crowd ? " or \"crowd\"" : "");
    if (!body->world)
        luaL_error(L, "the body is in no world; add it first");
    return body;
}

/* NULL if none is given. */
static const Vec *check_point(lua_State *L, Vec *point)
{
    if (lua_isnoneornil(L, 4) && lua_isnoneornil(L, 5))
        return NULL;
    *point = check_vec(L, 4, "px", "py");
    return point;
}

/* body:impulse(ix, iy[, px, py]) */
static int l_impulse(lua_State *L)
{
    Body *body = check_pushed(L, true);
    Vec impulse = check_vec(L, 2, "ix", "iy"), storage;
    const Vec *point = check_point(L, &storage);
    double lightness = 1 / max_of(body_mass(body), 1 / SHAPE_LIMIT);
    bool done = body->type == TYPE_CROWD ? crowd_add_drift(body, vec_scale(impulse, lightness))
                                         : solver_apply_impulse(body, impulse, point);
    return done ? 0 : raise_no_memory(L);
}

/* body:force(fx, fy[, px, py]) */
static int l_force(lua_State *L)
{
    Body *body = check_pushed(L, false);
    Vec force = check_vec(L, 2, "fx", "fy"), storage;
    return solver_apply_force(body, force, check_point(L, &storage)) ? 0 : raise_no_memory(L);
}

const luaL_Reg force_methods[] = {{"impulse", l_impulse}, {"force", l_force}, {NULL, NULL}};
