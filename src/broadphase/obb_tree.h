/* A tree of oriented bounds, for long slanted shapes whose boxes all overlap. Each node lies within
 * a box, and between two lines that run the way its shapes do. */
#ifndef GRAZE_BROADPHASE_OBB_TREE_H
#define GRAZE_BROADPHASE_OBB_TREE_H

#include "broadphase/traversal.h"

typedef struct {
    BoundingCapsule capsule;
    uint32_t id; /* NO_ID once it is removed */
} ObbLeaf;

typedef struct {
    Box box;
    Vec normal;
    double low, high; /* along the normal */
} Obb;

typedef struct {
    Obb bounds;
    uint32_t first, count; /* its leaves */
    uint32_t second_child; /* the first comes next in the array; 0 if it has none */
} ObbNode;

typedef struct {
    /* The caller fills these, and the build reorders them. Any that are added later are loose:
     * every search looks at them. */
    ARRAY(ObbLeaf) leaves;
    ARRAY(ObbNode) nodes;
} ObbTree;

void obb_tree_clear(ObbTree *tree, Memory *memory);

/* False if memory ran out, or there are no leaves. */
bool obb_tree_build(ObbTree *tree, Memory *memory);

/* These are for a tree that has been built. */

static inline void obb_tree_remove(ObbTree *tree, uint32_t place)
{
    tree->leaves.items[place].id = NO_ID;
}

static inline size_t obb_tree_loose_count(const ObbTree *tree)
{
    return tree->leaves.count - tree->nodes.items[0].count;
}

/* Visits the leaves that the moving box may touch, roughly nearest first. */
void obb_tree_traverse(const ObbTree *tree, Traversal *traversal);

#endif
