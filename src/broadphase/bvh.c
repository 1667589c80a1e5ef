#include "broadphase/bvh.h"

#include "base/sort.h"

#include <string.h>

void bvh_clear(Bvh *tree, Memory *memory)
{
    ARRAY_FREE(memory, &tree->leaves);
    ARRAY_FREE(memory, &tree->nodes);
    ARRAY_FREE(memory, &tree->spare);
    ARRAY_FREE(memory, &tree->keys);
}

/* Sorts leaves along the axis on which they lie furthest apart. */
static void line_up(Bvh *tree, BvhLeaf *leaves, size_t count)
{
    Box spread = box_empty();
    for (size_t i = 0; i < count; i++)
        spread = box_union(spread, (Box){leaves[i].box.min, leaves[i].box.min});
    Vec size = box_size(spread);
    double length = max_of(size.x, size.y);
    if (length == 0)
        return;
    uint64_t *keys = tree->keys.items;
    for (size_t i = 0; i < count; i++) {
        Vec offset = vec_sub(leaves[i].box.min, spread.min);
        double part = (size.x > size.y ? offset.x : offset.y) / length;
        keys[i] = (uint64_t)(part * 0x1p24) << 32 | i;
    }
    sort_keys(keys, keys + count, count);
    memcpy(tree->spare.items, leaves, count * sizeof *leaves);
    for (size_t i = 0; i < count; i++)
        leaves[i] = tree->spare.items[(uint32_t)keys[i]];
}

bool bvh_build(Bvh *tree, Memory *memory)
{
    size_t count = tree->leaves.count, width = 1;
    while (width < count)
        width *= 2;
    if (!ARRAY_RESERVE(memory, &tree->nodes, 2 * width) ||
        !ARRAY_RESERVE(memory, &tree->spare, count) ||
        !ARRAY_RESERVE(memory, &tree->keys, 2 * count))
        return false;
    /* Each sort serves two levels. */
    for (size_t span = width; span > 2; span /= 4) {
        for (size_t first = 0; first < count; first += span)
            line_up(tree, tree->leaves.items + first, count - first < span ? count - first : span);
    }
    Box *nodes = tree->nodes.items;
    tree->nodes.count = 2 * width;
    for (size_t i = 0; i < width; i++)
        nodes[width + i] = i < count ? tree->leaves.items[i].box : box_empty();
    for (size_t node = width - 1; node > 0; node--)
        nodes[node] = box_union(nodes[2 * node], nodes[2 * node + 1]);
    return true;
}

void bvh_set(Bvh *tree, size_t place, Box box)
{
    Box *nodes = tree->nodes.items;
    size_t node = tree->nodes.count / 2 + place;
    nodes[node] = box;
    for (node /= 2; node > 0; node /= 2)
        nodes[node] = box_union(nodes[2 * node], nodes[2 * node + 1]);
}

/* The node that comes after all that lies under this one, or 1 after the last. */
static size_t node_after(size_t node)
{
    return (node + 1) >> __builtin_ctzll(node + 1);
}

bool bvh_next(const Bvh *tree, Box area, size_t *cursor, uint32_t *number)
{
    size_t width = tree->nodes.count / 2, node = *cursor ? node_after(*cursor) : 1;
    if (*cursor && node == 1)
        return false;
    do {
        if (!box_touches(tree->nodes.items[node], area)) {
            node = node_after(node);
        } else if (node < width) {
            node *= 2;
        } else {
            *cursor = node;
            *number = tree->leaves.items[node - width].number;
            return true;
        }
    } while (node > 1);
    return false;
}
