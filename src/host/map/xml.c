/* host.xml: reads an XML document into Lua tables, with expat. */
#include <expat.h>
#include <lauxlib.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "host/vm/watchdog.h"

enum { MAX_DEPTH = 100 };

/* Where things lie on the Lua stack; the open elements follow, outermost first. */
enum { TEXT = 1, FOLDS, DOCUMENT };

typedef struct {
    lua_State *L;
    XML_Parser parser;
    const char *failure; /* why a handler stopped the parser */
    bool lua_failed;     /* a Lua error waits on the stack */
    int depth;

    const char *name; /* of the element being opened */
    const char **attributes;

    char *text; /* of the innermost open element, since its last child */
    size_t length, capacity;

    const char *fold_name, *fold_attribute; /* for the innermost open element, or NULL */
    int folded_depth;
} Reader;

static bool stopped(const Reader *reader)
{
    return reader->failure != NULL;
}

static void stop(Reader *reader, const char *why)
{
    reader->failure = why;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void append(Reader *reader, const char *text, size_t length)
{
    if (length == 0)
        return;
    if (length > reader->capacity - reader->length) {
        size_t capacity = 2 * (reader->length + length);
        char *grown = realloc(reader->text, capacity);
        if (!grown) {
            stop(reader, "out of memory");
            return;
        }
        reader->text = grown;
        reader->capacity = capacity;
    }
    memcpy(reader->text + reader->length, text, length);
    reader->length += length;
}

static void find_fold(lua_State *L, Reader *reader, int folds)
{
    reader->fold_name = NULL;
    if (lua_getfield(L, folds, reader->name) == LUA_TTABLE) {
        lua_rawgeti(L, -1, 1);
        lua_rawgeti(L, -2, 2);
        reader->fold_name = luaL_checkstring(L, -2);
        reader->fold_attribute = luaL_checkstring(L, -1);
        lua_pop(L, 2);
    }
    lua_pop(L, 1);
}

/* (reader, folds, parent) -> element */
static lua_Integer current_line(const Reader *reader)
{
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
    return (lua_Integer)XML_GetCurrentLineNumber64(reader->parser);
#else
    return (lua_Integer)XML_GetCurrentLineNumber(reader->parser);
#endif
}

static int open_element(lua_State *L)
{
    Reader *reader = lua_touserdata(L, 1);
    find_fold(L, reader, 2);
    lua_createtable(L, 0, 4);
    lua_pushstring(L, reader->name);
    lua_setfield(L, -2, "name");
    lua_pushinteger(L, current_line(reader));
    lua_setfield(L, -2, "line");
    lua_createtable(L, 0, XML_GetSpecifiedAttributeCount(reader->parser) / 2);
    for (const char **pair = reader->attributes; *pair; pair += 2) {
        lua_pushstring(L, pair[1]);
        lua_setfield(L, -2, pair[0]);
    }
    lua_setfield(L, -2, "attributes");
    lua_pushvalue(L, -1);
    lua_rawseti(L, 3, (lua_Integer)lua_rawlen(L, 3) + 1);
    return 1;
}

/* (reader, folds, element) */
static int close_element(lua_State *L)
{
    const Reader *reader = lua_touserdata(L, 1);
    lua_pushlstring(L, reader->text, reader->length);
    lua_setfield(L, 3, "text");
    return 0;
}

/* Protected, because a Lua error must not unwind through expat. */
static void call(Reader *reader, lua_CFunction step, int results)
{
    lua_State *L = reader->L;
    lua_pushcfunction(L, step);
    lua_pushlightuserdata(L, reader);
    lua_pushvalue(L, FOLDS);
    lua_pushvalue(L, DOCUMENT + reader->depth);
    if (lua_pcall(L, 3, results, 0) != LUA_OK) {
        reader->lua_failed = true;
        stop(reader, "out of memory");
    }
}

static void fold(Reader *reader, const char **attributes)
{
    const char *value = "0";
    for (const char **pair = attributes; *pair; pair += 2)
        if (strcmp(pair[0], reader->fold_attribute) == 0)
            value = pair[1];
    append(reader, value, strlen(value));
    append(reader, ",", 1);
}

static void on_start(void *user, const char *name, const char **attributes)
{
    Reader *reader = user;
    if (stopped(reader))
        return;
    if (reader->depth + reader->folded_depth == MAX_DEPTH) {
        stop(reader, "elements are nested more than 100 deep");
    } else if (reader->folded_depth > 0) {
        reader->folded_depth++;
    } else if (reader->fold_name && strcmp(name, reader->fold_name) == 0) {
        reader->folded_depth = 1;
        fold(reader, attributes);
    } else {
        reader->name = name;
        reader->attributes = attributes;
        reader->length = 0;
        call(reader, open_element, 1);
        reader->depth++;
    }
}

static void on_end(void *user, const char *name)
{
    Reader *reader = user;
    (void)name;
    if (stopped(reader))
        return;
    if (reader->folded_depth > 0) {
        reader->folded_depth--;
        return;
    }
    if (reader->length > 0)
        call(reader, close_element, 0);
    if (stopped(reader))
        return;
    lua_pop(reader->L, 1);
    reader->depth--;
    reader->length = 0;
    reader->fold_name = NULL;
}

static void on_text(void *user, const char *text, int length)
{
    Reader *reader = user;
    if (!stopped(reader) && reader->folded_depth == 0)
        append(reader, text, (size_t)length);
}

/* Declarations can make a small file expand without bound. */
static void on_doctype(void *user, const char *name, const char *system, const char *public_id,
                       int has_declarations)
{
    (void)name;
    (void)system;
    (void)public_id;
    if (has_declarations)
        stop(user, "a DOCTYPE with declarations of its own is not supported");
}

static const char *describe(enum XML_Error error)
{
    bool cut_off = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                   error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
    return cut_off ? "the file is cut off" : XML_ErrorString(error);
}

/* Returns the line at which it ended. */
static lua_Integer run(Reader *reader, const char *text, int length)
{
    reader->parser = XML_ParserCreate("UTF-8");
    if (!reader->parser) {
        reader->failure = "out of memory";
        return 1;
    }
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, on_doctype);
    if (XML_Parse(reader->parser, text, length, XML_TRUE) != XML_STATUS_OK && !stopped(reader))
        reader->failure = describe(XML_GetErrorCode(reader->parser));
    lua_Integer line = current_line(reader);
    XML_ParserFree(reader->parser);
    free(reader->text);
    return line;
}

/* xml.parse(text, folds) -> root | nil, message, line */
static int l_parse(lua_State *L)
{
    size_t length;
    const char *text = luaL_checklstring(L, TEXT, &length);
    luaL_argcheck(L, length <= INT_MAX, TEXT, "too long");
    luaL_checktype(L, FOLDS, LUA_TTABLE);
    lua_settop(L, FOLDS);
    lua_newtable(L);
    luaL_checkstack(L, MAX_DEPTH + LUA_MINSTACK, NULL);

    Reader reader = {.L = L};
    watchdog_hold();
    lua_Integer line = run(&reader, text, (int)length);
    watchdog_release();

    if (reader.lua_failed)
        return lua_error(L);
    if (reader.failure) {
        lua_pushnil(L);
        lua_pushstring(L, reader.failure);
        lua_pushinteger(L, line);
        return 3;
    }
    lua_rawgeti(L, DOCUMENT, 1);
    return 1;
}

int luaopen_host_xml(lua_State *L)
{
    static const luaL_Reg functions[] = {{"parse", l_parse}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
