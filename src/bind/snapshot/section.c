#include "bind/snapshot/section.h"

void section_put(Section *section)
{
    lua_rawseti(section->L, section->index, ++section->done);
}

void section_put_integer(Section *section, lua_Integer value)
{
    lua_pushinteger(section->L, value);
    section_put(section);
}

void section_put_number(Section *section, double value)
{
    lua_pushnumber(section->L, value);
    section_put(section);
}

void section_put_vec(Section *section, Vec value)
{
    section_put_number(section, value.x);
    section_put_number(section, value.y);
}

void section_put_slot(Section *section, uint32_t slot)
{
    section_put_integer(section, (lua_Integer)section->places[slot]);
}

void section_expect(const Section *section, bool sound)
{
    if (!sound)
        luaL_error(section->L, "the snapshot is damaged: a world in it makes no sense");
}

int section_get(Section *section)
{
    return lua_rawgeti(section->L, section->index, ++section->done);
}

lua_Integer section_get_integer(Section *section, lua_Integer least, lua_Integer most)
{
    section_get(section);
    lua_Integer value = lua_tointeger(section->L, -1);
    section_expect(section, lua_isinteger(section->L, -1) && value >= least && value <= most);
    lua_pop(section->L, 1);
    return value;
}

double section_get_number(Section *section, double most)
{
    bool is_number = section_get(section) == LUA_TNUMBER;
    double value = lua_tonumber(section->L, -1);
    section_expect(section, is_number && fabs(value) <= most);
    lua_pop(section->L, 1);
    return value;
}

Vec section_get_vec(Section *section, double most)
{
    double x = section_get_number(section, most);
    return (Vec){x, section_get_number(section, most)};
}

uint32_t section_get_slot(Section *section)
{
    return (uint32_t)section_get_integer(section, 0, (lua_Integer)section->world->bodies.count - 1);
}

Body *section_get_body(Section *section)
{
    uint32_t slot = section_get_slot(section);
    section_expect(section, section->world->bodies.items[slot] != NULL);
    return section->world->bodies.items[slot];
}
