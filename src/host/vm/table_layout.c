#include "host/vm/table_layout.h"

_Static_assert(LUA_VERSION_NUM == 504, "table_layout.h describes Lua 5.4");

bool table_seal(lua_State *L, int index)
{
    static const char *const names[] = {"__index", "__newindex", "__len", "__eq"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        lua_pushstring(L, names[i]);
        bool is_there = lua_rawget(L, index) != LUA_TNIL;
        lua_pop(L, 1);
        if (is_there)
            return false;
    }
    ((RawTable *)raw_table(L, index))->flags |= RAW_SEAL;
    return raw_is_sealed(raw_table(L, index));
}

bool table_layout_holds(lua_State *L)
{
    lua_createtable(L, 8, 2);
    for (int i = 1; i <= 6; i++) {
        lua_pushinteger(L, -i);
        lua_rawseti(L, -2, i);
    }
    lua_pushvalue(L, -1);
    lua_rawseti(L, -2, 99);
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
    const RawTable *table = raw_table(L, -1);
    bool holds = lua_rawlen(L, -1) == 6 && table->metatable == table &&
                 raw_array_size(table) == 8 && raw_node_count(table) == 2;
    if (holds) {
        const RawNode *node = &table->nodes[raw_type(table->nodes[0].tag) == LUA_TNIL];
        holds = table->array[5].tag == RAW_INTEGER && table->array[5].value.integer == -6 &&
                node->key_tag == RAW_INTEGER && node->key.integer == 99 &&
                node->tag == (LUA_TTABLE | RAW_COLLECTABLE) && node->value.pointer == table;
    }
    holds = holds && table_seal(L, lua_gettop(L));
    table_note_metatable(L, -1);
    lua_pushboolean(L, true);
    lua_seti(L, -2, 7);
    holds = holds && (table->flags & (RAW_SEAL | RAW_IS_METATABLE)) == RAW_IS_METATABLE;
    lua_pop(L, 1);
    return holds;
}
