#include "bind/spelling.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return (a | 0x20) == (b | 0x20);
}

static int length_of(const char *name)
{
    size_t length = strlen(name);
    return length < LONGEST_NAME ? (int)length : LONGEST_NAME;
}

int edit_distance(const char *a, const char *b)
{
    int a_length = length_of(a), b_length = length_of(b);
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

        int cost = edit_distance(typed, *names);
        if (cost < best_cost && cost <= (int)length / 3) {
            best = *names;
            best_cost = cost;
        }
    }
    return best;
}
