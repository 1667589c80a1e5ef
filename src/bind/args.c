#include "bind/args.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *push_number_text(lua_State *L, double value)
{
    if (isnan(value))
        return lua_pushliteral(L, "NaN");
    if (isinf(value))
        return lua_pushstring(L, value > 0 ? "infinity" : "-infinity");
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    return lua_pushstring(L, text);
}

const char *push_number_complaint(lua_State *L, int index, const char *name)
{
    int is_number;
    double value = lua_tonumberx(L, index, &is_number);
    if (!is_number)
        return lua_pushfstring(L, "%s must be a number, got %s", name, luaL_typename(L, index));
    const char *rule = "0 or more";
    if (!isfinite(value))
        rule = "a finite number";
    else if (!within_limit(value))
        rule = "within the limit of 1e15";
    lua_pushfstring(L, "%s must be %s, got %s", name, rule, push_number_text(L, value));
    lua_remove(L, -2);
    return lua_tostring(L, -1);
}

int raise_bad_number(lua_State *L, int index, const char *name)
{
    return luaL_argerror(L, index, push_number_complaint(L, index, name));
}

int raise_bad_field(lua_State *L, int index, const char *name)
{
    return luaL_error(L, "%s", push_number_complaint(L, index, name));
}

enum { LONGEST_NAME = 24 };

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return (a | 0x20) == (b | 0x20);
}

/* Letters added, dropped, changed or swapped, in either case. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0)
                best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

const char *closest_name(const char *typed, const char *const *names)
{
    size_t length = strlen(typed);
    if (length == 0 || length > LONGEST_NAME)
        return NULL;
    const char *best = NULL;
    int best_cost = LONGEST_NAME;
    for (; *names; names++) {
        int other = smaller((int)strlen(*names), LONGEST_NAME);
        int cost = edit_distance(typed, (int)length, *names, other);
        if (cost < best_cost && cost <= (int)length / 3) {
            best = *names;
            best_cost = cost;
        }
    }
    return best;
}
