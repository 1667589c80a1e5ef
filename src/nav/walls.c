#include "nav/walls.h"

enum { RECENT_RUNS_AT_LEAST = 16, SETTLED_PER_RECENT = 16 };

void walls_clear(Walls *walls)
{
    Memory *memory = walls->memory;
    for (int tree = 0; tree < TREE_COUNT; tree++)
        bvh_clear(&walls->trees[tree], memory);
    ARRAY_FREE(memory, &walls->all);
    ARRAY_FREE(memory, &walls->obstacles);
    ARRAY_FREE(memory, &walls->spare_obstacles);
    ARRAY_FREE(memory, &walls->added);
    ARRAY_FREE(memory, &walls->removed);
    ARRAY_FREE(memory, &walls->spare);
    *walls = (Walls){.memory = memory, .radius = walls->radius};
}

static Obstacle obstacle_of(const Body *body)
{
    Shape shape = body_shape(body);
    Obstacle obstacle = {body->id, {shape.kind, shape.x, shape.y, shape.w}, NO_INDEX};
    if (shape.kind == SHAPE_RECT)
        obstacle.form[4] = shape.h;
    if (shape_has_outline(&shape)) {
        obstacle.form[4] = shape.outline->angle;
        obstacle.form[5] = shape.outline->points[0].x;
        obstacle.form[6] = shape.outline->points[0].y;
    }
    return obstacle;
}

static bool same_form(const Obstacle *a, const Obstacle *b)
{
    bool same = true;
    for (size_t i = 0; i < sizeof a->form / sizeof *a->form; i++)
        same &= a->form[i] == b->form[i];
    return same;
}

static int size_exponent(const Wall *wall)
{
    return ilogb(max_of(vec_magnitude(vec_sub(wall->b, wall->a)), 2 * wall->radius));
}

static bool add_wall(Walls *walls, Obstacle *obstacle, Wall wall)
{
    /* A sixteenth of what the mover forgives, so that an exact fit is a way. */
    double slack = min_of(0x1p-20, walls->radius * 0x1p-16);
    slack += box_magnitude(wall_bounds(&wall)) * 0x1p-49;
    wall.reach = max_of(wall.radius - slack, wall.radius / 2);
    wall.next = obstacle->walls;
    wall.recent = true;
    if (walls->spare.count == 0 && !ARRAY_PUSH(walls->memory, &walls->all, wall))
        return false;
    uint32_t id = walls->spare.count > 0 ? walls->spare.items[--walls->spare.count]
                                         : (uint32_t)walls->all.count - 1;
    walls->all.items[id] = wall;
    obstacle->walls = id;
    walls->count++;
    walls->size_exponents += size_exponent(&wall);
    return ARRAY_PUSH(walls->memory, &walls->added, id);
}

/* `points` run clockwise, without repeats. */
static bool add_ring(Walls *walls, Obstacle *obstacle, const Vec *points, int count, Vec shift,
                     double radius)
{
    Vec before = edge_normal(points[count - 1], points[0]);
    for (int i = 0; i < count; i++) {
        Vec a = points[i], b = points[(i + 1) % count];
        Wall wall = {vec_add(a, shift), vec_add(b, shift), .radius = radius + walls->radius,
                     .normal = edge_normal(a, b), .normal_before = before};
        if (!add_wall(walls, obstacle, wall))
            return false;
        if ((i + 1) % LONGEST_RUN == 0 || i + 1 == count)
            walls->all.items[obstacle->walls].run = (uint8_t)(i % LONGEST_RUN + 1);
        before = wall.normal;
    }
    return true;
}

static bool add_flat(Walls *walls, Obstacle *obstacle, Vec a, Vec b, Vec shift, double radius)
{
    int count = vec_equal(vec_add(a, shift), vec_add(b, shift)) ? 1 : 2;
    return add_ring(walls, obstacle, (Vec[]){a, b}, count, shift, radius);
}

static bool add_shape(Walls *walls, Obstacle *obstacle, const Shape *shape)
{
    Vec none = {0, 0}, at = shape_position(shape);
    if (shape->kind == SHAPE_CIRCLE)
        return add_flat(walls, obstacle, at, at, none, shape->radius);
    if (shape->kind == SHAPE_RECT) {
        Vec end = rect_bounds(shape).max, corners[] = {at, {end.x, at.y}, end, {at.x, end.y}};
        return end.x > at.x && end.y > at.y ? add_ring(walls, obstacle, corners, 4, none, 0)
                                            : add_flat(walls, obstacle, at, end, none, 0);
    }
    const Outline *outline = shape->outline;
    Vec shift = shape_outline_shift(shape);
    int far_end = outline->count == 2 ? 1 : outline->far_end;
    if (far_end == 0)
        return add_ring(walls, obstacle, outline->points, outline->count, shift, 0);
    return add_flat(walls, obstacle, outline->points[0], outline->points[far_end], shift,
                    shape->radius);
}

static bool remove_obstacle(Walls *walls, const Obstacle *obstacle)
{
    for (uint32_t id = obstacle->walls; id != NO_INDEX; id = walls->all.items[id].next) {
        Wall *wall = &walls->all.items[id];
        wall->removed = true;
        if (wall->run > 0 && !wall->recent)
            bvh_set(&walls->trees[TREE_SETTLED], wall->place, box_empty());
        walls->count--;
        walls->size_exponents -= size_exponent(wall);
        if (!ARRAY_PUSH(walls->memory, &walls->removed, id))
            return false;
    }
    return true;
}

static const Body *obstacle_in_slot(const World *world, uint32_t slot, const Selection *selection)
{
    if (world->traits.items[slot] & (TRAIT_SENSOR | TRAIT_CROWD) ||
        !mask_has(selection->options.mask, world->layers[slot]))
        return NULL;
    const Body *body = world->bodies.items[slot];
    return body && is_obstacle(body, selection) ? body : NULL;
}

bool list_obstacles(World *world, const Selection *selection, BodyList *found)
{
    found->count = 0;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        if (obstacle_in_slot(world, slot, selection) &&
            !ARRAY_PUSH(&world->memory, found, world->bodies.items[slot]))
            return false;
    }
    return true;
}

/* Both lists are in the order of id, so one pass finds what differs. */
static bool compare_obstacles(Walls *walls, const World *world, const Selection *selection)
{
    Obstacles old = walls->obstacles;
    walls->obstacles = walls->spare_obstacles;
    walls->spare_obstacles = old;
    walls->obstacles.count = 0;
    size_t next = 0;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = obstacle_in_slot(world, slot, selection);
        if (!body)
            continue;
        Obstacle now = obstacle_of(body);
        for (; next < old.count && old.items[next].id <= now.id; next++) {
            if (old.items[next].id == now.id && same_form(&old.items[next], &now))
                now.walls = old.items[next].walls;
            else if (!remove_obstacle(walls, &old.items[next]))
                return false;
        }
        if ((now.walls == NO_INDEX && !add_shape(walls, &now, SHAPE_OF(body))) ||
            !ARRAY_PUSH(walls->memory, &walls->obstacles, now))
            return false;
    }
    for (; next < old.count; next++) {
        if (!remove_obstacle(walls, &old.items[next]))
            return false;
    }
    return true;
}

static bool add_leaf(Walls *walls, Bvh *tree, uint32_t id)
{
    const Wall *wall = &walls->all.items[id];
    if (wall->removed || wall->run == 0)
        return true;
    BvhLeaf leaf = {wall_bounds(wall), id};
    for (int left = wall->run; left > 1; left--) {
        wall = &walls->all.items[wall->next];
        leaf.box = box_union(leaf.box, wall_bounds(wall));
    }
    return ARRAY_PUSH(walls->memory, &tree->leaves, leaf);
}

static bool rebuild_recent(Walls *walls)
{
    Bvh *tree = &walls->trees[TREE_RECENT];
    size_t old_count = tree->leaves.count;
    bool done = true;
    tree->leaves.count = 0;
    for (size_t i = 0; i < old_count; i++)
        done = done && add_leaf(walls, tree, tree->leaves.items[i].number);
    for (size_t i = 0; i < walls->added.count; i++)
        done = done && add_leaf(walls, tree, walls->added.items[i]);
    return done && bvh_build(tree, walls->memory);
}

static bool rebuild_settled(Walls *walls)
{
    Bvh *tree = &walls->trees[TREE_SETTLED];
    bvh_clear(&walls->trees[TREE_RECENT], walls->memory);
    tree->leaves.count = 0;
    for (uint32_t id = 0; id < walls->all.count; id++) {
        if (!add_leaf(walls, tree, id))
            return false;
    }
    if (!bvh_build(tree, walls->memory))
        return false;
    ARRAY_FREE(walls->memory, &tree->spare);
    ARRAY_FREE(walls->memory, &tree->keys);
    for (uint32_t place = 0; place < tree->leaves.count; place++) {
        Wall *wall = &walls->all.items[tree->leaves.items[place].number];
        wall->recent = false;
        wall->place = place;
    }
    return true;
}

bool walls_update(Walls *walls, const World *world, const Selection *selection)
{
    while (walls->removed.count > 0) {
        uint32_t id = walls->removed.items[--walls->removed.count];
        if (!ARRAY_PUSH(walls->memory, &walls->spare, id))
            return false;
    }
    walls->added.count = 0;
    if (!compare_obstacles(walls, world, selection))
        return false;
    if (walls->added.count + walls->removed.count == 0)
        return true;
    size_t recent = walls->trees[TREE_RECENT].leaves.count;
    for (size_t i = 0; i < walls->added.count; i++)
        recent += walls->all.items[walls->added.items[i]].run > 0;
    size_t settled = walls->trees[TREE_SETTLED].leaves.count;
    bool few = recent <= RECENT_RUNS_AT_LEAST + settled / SETTLED_PER_RECENT;
    return few ? rebuild_recent(walls) : rebuild_settled(walls);
}

bool wall_blocks(const Wall *wall, Vec from, Vec to)
{
    Vec way = vec_sub(to, from), edge = vec_sub(wall->b, wall->a);
    double reach = wall->reach * wall->reach;
    double a_side = vec_cross(way, vec_sub(wall->a, from));
    double b_side = vec_cross(way, vec_sub(wall->b, from));
    if (a_side * b_side > 0 && min_of(a_side * a_side, b_side * b_side) > reach * vec_dot(way, way))
        return false;
    double from_side = vec_cross(edge, vec_sub(from, wall->a));
    double to_side = vec_cross(edge, vec_sub(to, wall->a));
    if (from_side * to_side > 0 &&
        min_of(from_side * from_side, to_side * to_side) > reach * vec_dot(edge, edge))
        return false;
    /* On one line, rounding alone decides the sides, so the bounds must agree. */
    bool crosses = a_side * b_side < 0 && from_side * to_side < 0 &&
                   box_touches(box_around(from, to), box_around(wall->a, wall->b));
    return crosses || wall_holds(wall, from) || wall_holds(wall, to) ||
           distance_squared(segment_nearest(from, to, wall->a), wall->a) < reach ||
           distance_squared(segment_nearest(from, to, wall->b), wall->b) < reach;
}

bool run_blocks(const Walls *walls, uint32_t id, Vec from, Vec to)
{
    const Wall *all = walls->all.items;
    for (int left = all[id].run; left > 0; left--, id = all[id].next) {
        if (wall_blocks(&all[id], from, to))
            return true;
    }
    return false;
}

bool walls_near(const Walls *walls, Box area, IdList *found)
{
    const Wall *all = walls->all.items;
    found->count = 0;
    for (const Bvh *tree = walls->trees; tree < walls->trees + TREE_COUNT; tree++) {
        uint32_t id;
        for (size_t cursor = 0; tree->leaves.count > 0 && bvh_next(tree, area, &cursor, &id);) {
            for (int left = all[id].run; left > 0; left--, id = all[id].next) {
                if (box_touches(wall_bounds(&all[id]), area) &&
                    !ARRAY_PUSH(walls->memory, found, id))
                    return false;
            }
        }
    }
    return true;
}

static bool line_meets_box(Vec from, Vec way, Box box)
{
    Vec size = box_size(box), middle = vec_sub(vec_midpoint(box.min, box.max), from);
    return 2 * fabs(vec_cross(way, middle)) <= fabs(way.x) * size.y + fabs(way.y) * size.x;
}

static bool tree_blocks(const Walls *walls, const Bvh *tree, Vec from, Vec to)
{
    Box area = box_around(from, to);
    Vec way = vec_sub(to, from);
    size_t width = tree->nodes.count / 2, node = 1;
    do {
        Box box = tree->nodes.items[node];
        bool meets = box_touches(box, area) && line_meets_box(from, way, box);
        if (meets && node < width) {
            node *= 2;
            continue;
        }
        if (meets && run_blocks(walls, tree->leaves.items[node - width].number, from, to))
            return true;
        node = (node + 1) >> __builtin_ctzll(node + 1);
    } while (node > 1);
    return false;
}

bool walls_block(const Walls *walls, Vec from, Vec to)
{
    for (const Bvh *tree = walls->trees; tree < walls->trees + TREE_COUNT; tree++) {
        if (tree->leaves.count > 0 && tree_blocks(walls, tree, from, to))
            return true;
    }
    return false;
}

bool walls_hold(const Walls *walls, const IdList *listed, Vec point)
{
    for (size_t i = 0; i < listed->count; i++) {
        if (wall_holds(&walls->all.items[listed->items[i]], point))
            return true;
    }
    return false;
}

double walls_typical_size(const Walls *walls)
{
    if (walls->count == 0)
        return 0x1p20;
    return ldexp(1, (int)floor((double)walls->size_exponents / (double)walls->count + 0.5));
}
