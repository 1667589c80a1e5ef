#include "broadphase/obb_tree.h"

/* Deeper than UNEVEN_DEPTH a node is simply halved, which bounds the recursion. */
enum { LEAVES_PER_NODE = 4, UNEVEN_DEPTH = 32 };

typedef enum { SPLIT_ACROSS, SPLIT_ALONG, SPLIT_BY_ANGLE, SPLIT_COUNT } Split;

void obb_tree_clear(ObbTree *tree, Memory *memory)
{
    ARRAY_FREE(memory, &tree->leaves);
    ARRAY_FREE(memory, &tree->nodes);
}

static Vec normal_of(const BoundingCapsule *capsule)
{
    return edge_normal(capsule->from, capsule->to);
}

static Obb obb_empty(Vec normal)
{
    return (Obb){box_empty(), normal, INFINITY, -INFINITY};
}

static void obb_include(Obb *obb, const BoundingCapsule *capsule)
{
    Box ends = box_around(capsule->from, capsule->to);
    double radius = capsule->radius + (capsule->radius + box_magnitude(ends)) * 0x1p-44;
    double from = vec_dot(capsule->from, obb->normal), to = vec_dot(capsule->to, obb->normal);
    obb->box = box_union(obb->box, box_grow(ends, radius));
    obb->low = min_of(obb->low, min_of(from, to) - radius);
    obb->high = max_of(obb->high, max_of(from, to) + radius);
}

static double split_key(const ObbLeaf *leaf, Vec normal, Split split)
{
    const BoundingCapsule *capsule = &leaf->capsule;
    if (split == SPLIT_BY_ANGLE) {
        Vec own = normal_of(capsule);
        return vec_dot(own, normal) < 0 ? -vec_cross(own, normal) : vec_cross(own, normal);
    }
    Vec middle = vec_midpoint(capsule->from, capsule->to);
    return split == SPLIT_ACROSS ? vec_dot(middle, normal) : vec_cross(middle, normal);
}

typedef struct {
    Split split;
    double threshold; /* the mean key */
    double cost;      /* about how many leaves a search for a point would go on to look at */
} Division;

static Division try_split(const ObbLeaf *leaves, uint32_t count, Vec normal, Split split)
{
    Division division = {split, 0, INFINITY};
    for (uint32_t i = 0; i < count; i++)
        division.threshold += split_key(&leaves[i], normal, split) / count;
    Obb sides[2];
    uint32_t counts[2] = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        int side = split_key(&leaves[i], normal, split) > division.threshold;
        if (counts[side]++ == 0)
            sides[side] = obb_empty(normal_of(&leaves[i].capsule));
        obb_include(&sides[side], &leaves[i].capsule);
    }
    if (counts[0] > 0 && counts[1] > 0)
        division.cost = counts[0] * (sides[0].high - sides[0].low) * box_span(sides[0].box) +
                        counts[1] * (sides[1].high - sides[1].low) * box_span(sides[1].box);
    return division;
}

/* Reorders the leaves, and returns how many go to the first child. */
static uint32_t divide(ObbLeaf *leaves, uint32_t count, Vec normal)
{
    Division best = {.cost = INFINITY};
    for (int split = 0; split < SPLIT_COUNT; split++) {
        Division division = try_split(leaves, count, normal, (Split)split);
        if (division.cost < best.cost)
            best = division;
    }
    if (best.cost == INFINITY)
        return count / 2;
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (split_key(&leaves[i], normal, best.split) > best.threshold)
            continue;
        ObbLeaf leaf = leaves[i];
        leaves[i] = leaves[lower];
        leaves[lower++] = leaf;
    }
    return lower;
}

static bool build_node(ObbTree *tree, Memory *memory, uint32_t first, uint32_t count, int depth)
{
    ObbLeaf *leaves = tree->leaves.items + first;
    ObbNode node = {obb_empty(normal_of(&leaves[0].capsule)), first, count, 0};
    for (uint32_t i = 0; i < count; i++)
        obb_include(&node.bounds, &leaves[i].capsule);
    size_t place = tree->nodes.count;
    if (!ARRAY_PUSH(memory, &tree->nodes, node))
        return false;
    if (count <= LEAVES_PER_NODE)
        return true;
    uint32_t lower = depth < UNEVEN_DEPTH ? divide(leaves, count, node.bounds.normal) : count / 2;
    if (!build_node(tree, memory, first, lower, depth + 1))
        return false;
    tree->nodes.items[place].second_child = (uint32_t)tree->nodes.count;
    return build_node(tree, memory, first + lower, count - lower, depth + 1);
}

bool obb_tree_build(ObbTree *tree, Memory *memory)
{
    tree->nodes.count = 0;
    return tree->leaves.count > 0 && build_node(tree, memory, 0, (uint32_t)tree->leaves.count, 0);
}

static Interval times_in_obb(const Traversal *traversal, const Obb *obb)
{
    const TraversalAxis *x = &traversal->axes[0], *y = &traversal->axes[1];
    Box box = {{x->min, y->min}, {x->max, y->max}};
    Vec delta = {x->delta, y->delta}, size = box_size(box);
    double middle = vec_dot(vec_midpoint(box.min, box.max), obb->normal);
    double reach = (size.x * fabs(obb->normal.x) + size.y * fabs(obb->normal.y)) / 2 +
                   (box_magnitude(box) + vec_magnitude(delta)) * 0x1p-44;
    TraversalAxis across =
        traversal_axis(middle - reach, middle + reach, vec_dot(delta, obb->normal));
    return interval_common(times_in_box(traversal, &obb->box),
                           times_in_range(&across, obb->low, obb->high));
}

static void traverse_leaves(const ObbLeaf *leaves, size_t count, Traversal *traversal)
{
    for (const ObbLeaf *leaf = leaves; leaf < leaves + count; leaf++) {
        if (leaf->id == NO_ID)
            continue;
        Obb obb = obb_empty(normal_of(&leaf->capsule));
        obb_include(&obb, &leaf->capsule);
        Interval times = times_in_obb(traversal, &obb);
        if (times.from <= times.to)
            traversal_visit(traversal, leaf->id);
    }
}

static void traverse_node(const ObbTree *tree, const ObbNode *node, Traversal *traversal)
{
    if (node->second_child == 0) {
        traverse_leaves(tree->leaves.items + node->first, node->count, traversal);
        return;
    }
    const ObbNode *children[2] = {node + 1, &tree->nodes.items[node->second_child]};
    Interval times[2] = {times_in_obb(traversal, &children[0]->bounds),
                         times_in_obb(traversal, &children[1]->bounds)};
    int nearer = times[1].from < times[0].from;
    for (int i = 0; i < 2; i++) {
        int child = i ^ nearer;
        if (times[child].from <= min_of(times[child].to, traversal->limit))
            traverse_node(tree, children[child], traversal);
    }
}

void obb_tree_traverse(const ObbTree *tree, Traversal *traversal)
{
    const ObbNode *root = tree->nodes.items;
    traverse_node(tree, root, traversal);
    traverse_leaves(tree->leaves.items + root->count, obb_tree_loose_count(tree), traversal);
}
