/* The nearest free place is on the rim of one wall, or where two rims cross. A rim is made of a
 * line along the wall's outer side, and a circle round its first end. */
#include "nav/room.h"

typedef struct {
    const Walls *walls;
    const IdList *listed;
    Vec point, best;
    double squared; /* of the distance to `best`, or of the reach */
    bool found;
} Room;

static const Wall *listed_wall(const Room *room, size_t i)
{
    return &room->walls->all.items[room->listed->items[i]];
}

static bool crosses_edge(const Wall *wall, Vec from, Vec to)
{
    Vec way = vec_sub(to, from), edge = vec_sub(wall->b, wall->a);
    return vec_cross(edge, vec_sub(from, wall->a)) * vec_cross(edge, vec_sub(to, wall->a)) < 0 &&
           vec_cross(way, vec_sub(wall->a, from)) * vec_cross(way, vec_sub(wall->b, from)) <= 0;
}

static void offer(Room *room, Vec place)
{
    double squared = distance_squared(place, room->point);
    if (!(squared < room->squared || (squared == room->squared && vec_before(place, room->best))))
        return;
    for (size_t i = 0; i < room->listed->count; i++) {
        const Wall *wall = listed_wall(room, i);
        if (wall_holds(wall, place) || crosses_edge(wall, room->point, place))
            return;
    }
    room->best = place;
    room->squared = squared;
    room->found = true;
}

/* How far a point is outside the line of the rim. */
static double height_over(const Wall *wall, Vec point)
{
    return vec_dot(vec_sub(point, wall->a), wall->normal) - wall->radius;
}

static void offer_both(Room *room, Vec middle, Vec axis, double half_squared)
{
    if (half_squared < 0)
        return;
    offer(room, vec_along(middle, left_of(axis), sqrt(half_squared)));
    offer(room, vec_along(middle, left_of(axis), -sqrt(half_squared)));
}

static void offer_crossings(Room *room, const Wall *one, const Wall *other)
{
    double slant = vec_cross(one->normal, other->normal);
    if (slant > 0) {
        Vec foot = vec_along(room->point, one->normal, -height_over(one, room->point));
        offer(room, vec_along(foot, left_of(one->normal), height_over(other, foot) / slant));
    }
    double height = height_over(one, other->a), squared = other->radius * other->radius;
    offer_both(room, vec_along(other->a, one->normal, -height), one->normal,
               squared - height * height);
    if (vec_before(one->a, other->a)) {
        double apart = vec_distance(one->a, other->a);
        double along = (squared + apart * apart - one->radius * one->radius) / (2 * apart);
        Vec axis = vec_unit(vec_sub(one->a, other->a));
        offer_both(room, vec_along(other->a, axis, along), axis, squared - along * along);
    }
}

static bool rim_is_in_reach(const Room *room, const Wall *wall)
{
    double height = vec_distance(segment_nearest(wall->a, wall->b, room->point), room->point);
    return height <= wall->radius ||
           (height - wall->radius) * (height - wall->radius) <= room->squared;
}

bool find_room(const Walls *walls, const IdList *listed, double reach, Vec *point)
{
    Room room = {walls, listed, *point, *point, reach * reach, false};
    double deepest = 0;
    for (size_t i = 0; i < listed->count; i++) {
        const Wall *wall = listed_wall(&room, i);
        Vec foot = segment_nearest(wall->a, wall->b, *point), out = vec_sub(*point, foot);
        if (vec_dot(out, out) >= wall->reach * wall->reach)
            continue;
        deepest = max_of(deepest, wall->reach - vec_length(out));
        offer(&room,
              vec_along(foot, vec_is_zero(out) ? wall->normal : vec_unit(out), wall->radius));
    }
    if (deepest == 0)
        return true;
    /* Straight out of one wall is the least that it can take. */
    bool settled = room.found || deepest > reach;
    for (size_t i = 0; !settled && i < listed->count; i++) {
        if (!rim_is_in_reach(&room, listed_wall(&room, i)))
            continue;
        for (size_t j = 0; j < listed->count; j++)
            offer_crossings(&room, listed_wall(&room, i), listed_wall(&room, j));
    }
    *point = room.best;
    return room.found;
}
