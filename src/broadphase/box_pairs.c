#include "broadphase/box_pairs.h"

#include "broadphase/bvh.h"
#include "broadphase/sap.h"

/* So few cost less to compare than to plan for. */
enum { FEW_BOXES = 96 };

typedef struct {
    const Box *boxes;
    size_t count;
    PairVisitor visit;
    void *context;
    ARRAY(Vec) corners;
    ARRAY(bool) left_out;
    Sap sap;
    Bvh outsized;
} Search;

static bool compare_all(const Search *search)
{
    const Box *boxes = search->boxes;
    for (uint32_t i = 1; i < search->count; i++) {
        Pair pairs[FEW_BOXES];
        size_t found = 0;
        for (uint32_t j = 0; j < i; j++) {
            if (box_touches(boxes[i], boxes[j]))
                pairs[found++] = pair_of(j, i);
        }
        if (!search->visit(search->context, pairs, found))
            return false;
    }
    return true;
}

static void leave_out(void *context, uint32_t id)
{
    ((Search *)context)->left_out.items[id] = true;
}

static bool take(void *context, const Pair *sure, size_t sure_count, Pair *doubtful,
                 size_t doubtful_count)
{
    const Search *search = context;
    size_t kept = 0;
    for (size_t i = 0; i < doubtful_count; i++) {
        Pair pair = doubtful[i];
        if (box_touches(search->boxes[pair_first(pair)], search->boxes[pair_second(pair)]))
            doubtful[kept++] = pair;
    }
    return search->visit(search->context, sure, sure_count) &&
           search->visit(search->context, doubtful, kept);
}

static bool sweep(Search *search, Memory *memory)
{
    size_t count = search->count;
    SapSample sample = {.count = 0};
    size_t samples = count < SAP_SAMPLE_SIZE ? count : SAP_SAMPLE_SIZE;
    for (size_t i = 0; i < samples; i++)
        sap_sample_add(&sample, search->boxes[(uint64_t)i * count / samples]);
    sap_replan(&search->sap, &sample, count);
    if (!sap_extend(&search->sap, memory, count) ||
        !ARRAY_RESERVE(memory, &search->corners, count) ||
        !ARRAY_RESERVE(memory, &search->left_out, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        search->corners.items[i] = search->boxes[i].min;
        search->left_out.items[i] = false;
        sap_set_proxy(&search->sap, i, box_size(search->boxes[i]), TAG_BOX | TAG_CORNER);
    }
    PairSink sink = {.context = search, .left_out = leave_out, .take = take};
    return sap_find_pairs(&search->sap, memory, search->corners.items, &sink);
}

static bool search_outsized(Search *search, Memory *memory)
{
    Bvh *tree = &search->outsized;
    const bool *left_out = search->left_out.items;
    for (uint32_t i = 0; i < search->count; i++) {
        if (left_out[i] && !ARRAY_PUSH(memory, &tree->leaves, ((BvhLeaf){search->boxes[i], i})))
            return false;
    }
    if (tree->leaves.count == 0)
        return true;
    if (!bvh_build(tree, memory))
        return false;
    for (uint32_t i = 0; i < search->count; i++) {
        uint32_t other;
        for (size_t cursor = 0; bvh_next(tree, search->boxes[i], &cursor, &other);) {
            Pair pair = pair_of(i, other);
            if ((!left_out[i] || i < other) && !search->visit(search->context, &pair, 1))
                return false;
        }
    }
    return true;
}

bool box_pairs(Memory *memory, const Box *boxes, size_t count, PairVisitor visit, void *context)
{
    Search search = {.boxes = boxes, .count = count, .visit = visit, .context = context};
    if (count <= FEW_BOXES)
        return compare_all(&search);
    bool done = sweep(&search, memory) && search_outsized(&search, memory);
    ARRAY_FREE(memory, &search.corners);
    ARRAY_FREE(memory, &search.left_out);
    sap_clear(&search.sap, memory);
    bvh_clear(&search.outsized, memory);
    return done;
}
