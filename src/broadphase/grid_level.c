#include "broadphase/grid_level.h"

enum {
    SLENDER = 16,        /* a body this many times longer than it is thick is wide or tall */
    LEAST_EXPONENT = -8, /* keeps the number of any cell within 64 bits */
    RESIZE_COST = 32,    /* patience used up by an insertion or removal; a move uses 1 */
    CHAINS_PER_BODY = 2,
    CROWDED = 3, /* a body shares its chain with more than this many: try smaller cells */
    FEW_BODIES = 6,
    SPARSEST_TILES = 64, /* cells to a tile */
    CHAINS_PER_TILE = 8,
};

/* Grades grow fourfold. They part at 10, 40, 160 and so on, away from the usual sizes of tiles. */
static double grade_limit(int grade)
{
    return ldexp(10, 2 * grade + LEAST_EXPONENT - 4);
}

SizeClass size_class_of(Box bounds)
{
    Vec size = box_size(bounds);
    int exponent;
    (void)frexp(max_of(max_of(size.x, size.y) / grade_limit(0), 0.5), &exponent);
    Form form = FORM_SQUAT;
    if (size.x > SLENDER * size.y)
        form = FORM_WIDE;
    else if (size.y > SLENDER * size.x)
        form = FORM_TALL;
    else if (looks_like_tile(bounds))
        form = FORM_TILE;
    return (SizeClass){(exponent + 1) / 2, form};
}

static void set_cell(Shelf *shelf, Vec size)
{
    double least = ldexp(1, LEAST_EXPONENT);
    shelf->per_cell = (Vec){1 / max_of(size.x, least), 1 / max_of(size.y, least)};
}

bool shelf_init(Shelf *shelf, Memory *memory)
{
    int grade = shelf->size_class.grade;
    Form form = shelf->size_class.form;
    double side = 1.25 * grade_limit(grade);
    shelf->largest =
        (Vec){form == FORM_TALL ? side / 8 : side, form == FORM_WIDE ? side / 8 : side};
    shelf->smallest = grade > 0 ? side / 8 : 0;
    shelf->bounds = box_empty();
    shelf->stride = 1;
    shelf->window = 1;
    set_cell(shelf, shelf->largest);
    return ARRAY_PUSH(memory, &shelf->chains, NO_SLOT);
}

static double overhang_of(double end, int64_t cell)
{
    return end - (double)(cell + 1) + (fabs(end) + fabs((double)cell) + 1) * 0x1p-48;
}

/* The chain for a body with these bounds, which the shelf grows to hold. */
static uint32_t make_room(Shelf *shelf, Box bounds)
{
    Vec start = shelf_place(shelf, bounds.min);
    Vec end = shelf_place(shelf, bounds.max);
    int64_t column = cell_at(start.x);
    int64_t row = cell_at(start.y);
    shelf->overhang.x = max_of(shelf->overhang.x, overhang_of(end.x, column));
    shelf->overhang.y = max_of(shelf->overhang.y, overhang_of(end.y, row));
    shelf->bounds = box_union(shelf->bounds, bounds);
    return shelf_chain(shelf, column, row);
}

static void link_card(Shelf *shelf, Card *cards, uint32_t slot, uint32_t chain)
{
    uint32_t next = shelf->chains.items[chain];
    cards[slot].next = next;
    cards[slot].previous = NO_SLOT;
    cards[slot].chain = chain;
    if (next != NO_SLOT)
        cards[next].previous = slot;
    shelf->chains.items[chain] = slot;
}

static void unlink_card(Shelf *shelf, Card *cards, uint32_t slot)
{
    const Card *card = &cards[slot];
    if (card->previous == NO_SLOT)
        shelf->chains.items[card->chain] = card->next;
    else
        cards[card->previous].next = card->next;
    if (card->next != NO_SLOT)
        cards[card->next].previous = card->previous;
}

void shelf_insert(Shelf *shelf, Card *cards, uint32_t slot)
{
    link_card(shelf, cards, slot, make_room(shelf, cards[slot].bounds));
    shelf->count++;
    shelf->patience -= RESIZE_COST;
}

void shelf_remove(Shelf *shelf, Card *cards, uint32_t slot)
{
    unlink_card(shelf, cards, slot);
    shelf->patience -= RESIZE_COST;
    if (--shelf->count == 0)
        shelf->bounds = box_empty();
}

void shelf_move(Shelf *shelf, Card *cards, uint32_t slot, Box bounds)
{
    cards[slot].bounds = bounds;
    shelf->patience--;
    uint32_t chain = make_room(shelf, bounds);
    if (chain == cards[slot].chain)
        return;
    unlink_card(shelf, cards, slot);
    link_card(shelf, cards, slot, chain);
}

typedef struct {
    uint32_t first; /* of a list, through Card.next */
    Vec reach;      /* the greatest width and height */
} Heap;

/* Takes every body out of the chains, and measures them afresh. */
static Heap take_all(Shelf *shelf, Card *cards)
{
    Heap heap = {NO_SLOT, {0, 0}};
    shelf->bounds = box_empty();
    for (size_t chain = 0; chain < shelf->chains.count; chain++) {
        for (uint32_t slot = shelf->chains.items[chain]; slot != NO_SLOT;) {
            Card *card = &cards[slot];
            uint32_t next = card->next;
            Vec size = box_size(card->bounds);
            heap.reach = (Vec){max_of(heap.reach.x, size.x), max_of(heap.reach.y, size.y)};
            shelf->bounds = box_union(shelf->bounds, card->bounds);
            card->next = heap.first;
            heap.first = slot;
            slot = next;
        }
    }
    return heap;
}

/* The side of the largest square of cells in which none share a chain. */
static int64_t widest_window(const Shelf *shelf)
{
    uint64_t size = shelf->chains.count;
    uint64_t apart = size;
    int64_t side = 1;
    for (; side < WINDOW_LIMIT; side++) {
        uint64_t offset = (uint64_t)side * shelf->stride & (size - 1);
        offset = offset < size - offset ? offset : size - offset;
        apart = offset < apart ? offset : apart;
        if (apart <= (uint64_t)side)
            break;
    }
    return side;
}

/* Rows lie end to end if they fit. If not, the golden ratio spreads them most evenly. */
static void choose_stride(Shelf *shelf)
{
    Vec extent = box_size(shelf->bounds);
    double columns = max_of(extent.x * shelf->per_cell.x + 2, WINDOW_LIMIT);
    double rows = extent.y * shelf->per_cell.y + 1;
    double chains = (double)shelf->chains.count;
    shelf->stride = (uint64_t)(columns * rows <= chains ? columns : chains * 0.381966) | 1;
    shelf->window = widest_window(shelf);
}

/* Returns how many others a body shares its chain with, on average. */
static double file_all(Shelf *shelf, Card *cards, uint32_t list)
{
    choose_stride(shelf);
    shelf->overhang = (Vec){0, 0};
    memset(shelf->chains.items, 0xff, shelf->chains.count * sizeof *shelf->chains.items);
    size_t used = 0;
    while (list != NO_SLOT) {
        uint32_t slot = list;
        uint32_t chain = make_room(shelf, cards[slot].bounds);
        list = cards[slot].next;
        used += shelf->chains.items[chain] == NO_SLOT;
        link_card(shelf, cards, slot, chain);
    }
    return used > 0 ? (double)shelf->count / (double)used - 1 : 0;
}

static void choose_chain_count(Shelf *shelf, Memory *memory, double least)
{
    size_t count = 1;
    while (shelf->count > FEW_BODIES && (double)count < least)
        count *= 2;
    if (ARRAY_RESERVE(memory, &shelf->chains, count))
        shelf->chains.count = count;
}

/* Whether cells of the size of the largest body would hold each body whole. */
static bool fit_tiles(Shelf *shelf, const Card *cards, Heap heap)
{
    set_cell(shelf, heap.reach);
    /* A little early, so that no rounding puts a tile in the cell before its own. */
    shelf->origin = vec_sub(shelf->bounds.min, vec_scale(heap.reach, TILE_OVERHANG / 4));
    shelf->overhang = (Vec){0, 0};
    for (uint32_t slot = heap.first; slot != NO_SLOT; slot = cards[slot].next) {
        make_room(shelf, cards[slot].bounds);
        if (!shelf_holds_tiles(shelf))
            return false;
    }
    return true;
}

/* Cells start at the spacing that the bodies would have if they were spread evenly, and shrink
 * towards the bodies' own size for as long as they prove crowded. */
static void fit_scattered(Shelf *shelf, Card *cards, Heap heap)
{
    Vec extent = box_size(shelf->bounds);
    double spacing =
        max_of(sqrt(extent.x * extent.y / shelf->count), max_of(extent.x, extent.y) / shelf->count);
    double least = max_of(min_of(heap.reach.x, heap.reach.y), ldexp(1, LEAST_EXPONENT));
    shelf->origin = (Vec){0, 0};
    for (;;) {
        set_cell(shelf, (Vec){max_of(heap.reach.x, spacing), max_of(heap.reach.y, spacing)});
        double crowding = file_all(shelf, cards, heap.first);
        if (crowding <= CROWDED || shelf->count <= FEW_BODIES || spacing <= least)
            return;
        spacing /= sqrt(crowding + 1);
        heap = take_all(shelf, cards);
    }
}

void shelf_tidy(Shelf *shelf, Card *cards, Memory *memory)
{
    if (shelf->patience >= 0)
        return;
    shelf->patience = (int64_t)shelf->count * RESIZE_COST / 2 + (int64_t)FEW_BODIES * RESIZE_COST;
    if (shelf->count == 0)
        return;
    Heap heap = take_all(shelf, cards);
    bool tiles = fit_tiles(shelf, cards, heap);
    Vec end = shelf_place(shelf, shelf->bounds.max);
    double cells = (end.x + 3) * (end.y + 1);
    if (tiles && cells <= (double)shelf->count * SPARSEST_TILES) {
        choose_chain_count(shelf, memory, min_of(cells, (double)shelf->count * CHAINS_PER_TILE));
        file_all(shelf, cards, heap.first);
    } else {
        choose_chain_count(shelf, memory, (double)shelf->count * CHAINS_PER_BODY);
        fit_scattered(shelf, cards, heap);
    }
}
