#include "world/shelf.h"

enum { SQUARE, WIDE, TALL, FORM_COUNT };

enum {
    SLENDER = 16,         /* a body this many times longer than it is thick is wide or tall */
    LEAST_EXPONENT = -10, /* keeps the number of any cell within 64 bits */
    RESIZE_COST = 32,     /* patience used up by an insertion or removal; a move uses 1 */
    CHAINS_PER_BODY = 2,
    CROWDED = 3, /* a body shares its chain with more than this many: try smaller cells */
    FEW_BODIES = 6,
};

static const Box no_bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static double power_of_two_from(double least)
{
    int exponent;
    double fraction = frexp(max_of(least, ldexp(1, LEAST_EXPONENT)), &exponent);
    return ldexp(1, fraction == 0.5 ? exponent - 1 : exponent);
}

/* Grades grow fourfold. They part at 10, 40, 160 and so on, away from the usual sizes of tiles. */
static double grade_limit(int grade)
{
    return ldexp(10, 2 * grade + LEAST_EXPONENT - 4);
}

int shelf_size_class(Box bounds)
{
    Vec size = vec_sub(bounds.max, bounds.min);
    int exponent;
    (void)frexp(max_of(max_of(size.x, size.y) / grade_limit(0), 0.5), &exponent);
    int form = size.x > SLENDER * size.y ? WIDE : size.y > SLENDER * size.x ? TALL : SQUARE;
    return (exponent + 1) / 2 * FORM_COUNT + form;
}

static void set_cell(Shelf *shelf, Vec least)
{
    shelf->cell = (Vec){power_of_two_from(least.x), power_of_two_from(least.y)};
    shelf->per_cell = (Vec){1 / shelf->cell.x, 1 / shelf->cell.y};
}

bool shelf_init(Shelf *shelf, Memory *memory)
{
    int grade = shelf->size_class / FORM_COUNT;
    int form = shelf->size_class % FORM_COUNT;
    double side = 1.25 * grade_limit(grade);
    shelf->largest = (Vec){form == TALL ? side / 8 : side, form == WIDE ? side / 8 : side};
    shelf->smallest = grade > 0 ? side / 8 : 0;
    shelf->bounds = no_bounds;
    shelf->stride = 1;
    shelf->window = 1;
    set_cell(shelf, shelf->largest);
    return ARRAY_PUSH(memory, &shelf->chains, NO_SLOT);
}

static uint32_t chain_of(const Shelf *shelf, const Card *card)
{
    return shelf_chain(shelf, cell_at(card->bounds.min.x, shelf->per_cell.x),
                       cell_at(card->bounds.min.y, shelf->per_cell.y));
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

static void make_room(Shelf *shelf, Box bounds)
{
    /* The difference may have been rounded down. */
    Vec size = vec_scale(vec_sub(bounds.max, bounds.min), 1 + 0x1p-50);
    shelf->reach = (Vec){max_of(shelf->reach.x, size.x), max_of(shelf->reach.y, size.y)};
    shelf->bounds = box_union(shelf->bounds, bounds);
}

void shelf_insert(Shelf *shelf, Card *cards, uint32_t slot)
{
    make_room(shelf, cards[slot].bounds);
    link_card(shelf, cards, slot, chain_of(shelf, &cards[slot]));
    shelf->count++;
    shelf->patience -= RESIZE_COST;
}

void shelf_remove(Shelf *shelf, Card *cards, uint32_t slot)
{
    unlink_card(shelf, cards, slot);
    shelf->patience -= RESIZE_COST;
    if (--shelf->count == 0)
        shelf->bounds = no_bounds;
}

void shelf_move(Shelf *shelf, Card *cards, uint32_t slot, Box bounds)
{
    cards[slot].bounds = bounds;
    make_room(shelf, bounds);
    shelf->patience--;
    uint32_t chain = chain_of(shelf, &cards[slot]);
    if (chain == cards[slot].chain)
        return;
    unlink_card(shelf, cards, slot);
    link_card(shelf, cards, slot, chain);
}

/* Empties the chains into one list, and measures the bodies afresh. */
static uint32_t take_all(Shelf *shelf, Card *cards)
{
    uint32_t list = NO_SLOT;
    shelf->bounds = no_bounds;
    shelf->reach = (Vec){0, 0};
    for (size_t chain = 0; chain < shelf->chains.count; chain++) {
        for (uint32_t slot = shelf->chains.items[chain]; slot != NO_SLOT;) {
            uint32_t next = cards[slot].next;
            make_room(shelf, cards[slot].bounds);
            cards[slot].next = list;
            list = slot;
            slot = next;
        }
    }
    return list;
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
    Vec extent = vec_sub(shelf->bounds.max, shelf->bounds.min);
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
    memset(shelf->chains.items, 0xff, shelf->chains.count * sizeof *shelf->chains.items);
    size_t used = 0;
    while (list != NO_SLOT) {
        uint32_t slot = list;
        uint32_t chain = chain_of(shelf, &cards[slot]);
        list = cards[slot].next;
        used += shelf->chains.items[chain] == NO_SLOT;
        link_card(shelf, cards, slot, chain);
    }
    return used > 0 ? (double)shelf->count / (double)used - 1 : 0;
}

static void choose_chain_count(Shelf *shelf, Memory *memory)
{
    size_t count = 1;
    while (shelf->count > FEW_BODIES && count < (size_t)shelf->count * CHAINS_PER_BODY)
        count *= 2;
    if (ARRAY_RESERVE(memory, &shelf->chains, count))
        shelf->chains.count = count;
}

/* Cells start at the spacing that the bodies would have if they were spread evenly, and shrink
 * towards the bodies' own size for as long as they prove crowded. */
void shelf_tidy(Shelf *shelf, Card *cards, Memory *memory)
{
    if (shelf->patience >= 0)
        return;
    uint32_t list = take_all(shelf, cards);
    choose_chain_count(shelf, memory);
    shelf->patience = (int64_t)shelf->count * RESIZE_COST / 2 + (int64_t)FEW_BODIES * RESIZE_COST;
    if (shelf->count == 0) {
        shelf->chains.items[0] = NO_SLOT;
        return;
    }
    Vec least = vec_scale(shelf->reach, 0.75);
    Vec extent = vec_sub(shelf->bounds.max, shelf->bounds.min);
    double even =
        max_of(sqrt(extent.x * extent.y / shelf->count), max_of(extent.x, extent.y) / shelf->count);
    double spacing = 0.7 * even;
    for (;;) {
        set_cell(shelf, (Vec){max_of(least.x, spacing), max_of(least.y, spacing)});
        double crowding = file_all(shelf, cards, list);
        if (crowding <= CROWDED || shelf->count <= FEW_BODIES ||
            spacing <= max_of(min_of(least.x, least.y), ldexp(1, LEAST_EXPONENT)))
            return;
        spacing /= sqrt(crowding + 1);
        list = take_all(shelf, cards);
    }
}
