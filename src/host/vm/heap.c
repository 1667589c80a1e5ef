/*
 * Pages of one block size each, and runs of pages for large blocks. The page table leads from a
 * pointer inside a block to the block's tag, and lets an image leave out what is free.
 */
#include "host/vm/heap.h"

#include <string.h>

#include "platform/os.h"

enum {
    PAGE_BYTES = 8192,
    FINE_LIMIT = 256,   /* sizes step by 8 up to here, */
    SMALL_LIMIT = 2048, /* by 128 up to here, and by pages beyond */
    COARSE_STEP = 128,
    SIZE_CLASSES = FINE_LIMIT / 8 + SMALL_LIMIT / COARSE_STEP + 1,
    RUN_BINS = 32,
    OWNER_BITS = 10,
    SPARE_PAGES = 4096, /* kept from the system after a restore, as the game will want them again */
    LEAST_EXTENT = 4 << 20,
    MAX_GAPS = 64, /* each extent adds a quarter, so 4 GiB have far fewer */
};

/* Stands before every block: its serial, and its owner in the low bits. */
typedef uint64_t Tag;

/* Page 0 is never used, so 0 ends a list. */
typedef struct {
    uint32_t previous, next;
    uint32_t run_length;  /* on the first and last page of a run */
    uint16_t block_bytes; /* 0 for a large block */
    uint16_t first_free;  /* offset + 1 */
    uint16_t blocks_used;
    bool is_free; /* on the first and last page of a run */
    bool is_gap;  /* on every page between two extents, which is not the heap's to touch */
} Page;

typedef struct {
    uint32_t top;
    uint32_t pages_used;
    uint32_t with_room[SIZE_CLASSES];
    uint32_t free_runs[RUN_BINS];
    uint64_t serial;
    size_t used;
    size_t used_by[HEAP_OWNERS];
} Books;

static Books books;
static Page *pages;
static unsigned char *base;
static uint32_t page_capacity;
static uint32_t highest_top;

/* No restore takes an extent back, so these stand outside the books. */
static OsArena arena;
static struct {
    uint32_t first, end;
} gaps[MAX_GAPS];
static int gap_count;

static unsigned char *page_start(uint32_t page)
{
    return base + (size_t)page * PAGE_BYTES;
}

static uint32_t page_of(const void *pointer)
{
    return (uint32_t)((size_t)((const unsigned char *)pointer - base) / PAGE_BYTES);
}

static void list_push(uint32_t *head, uint32_t page)
{
    pages[page].previous = 0;
    pages[page].next = *head;
    pages[*head].previous = page;
    *head = page;
}

static void list_remove(uint32_t *head, uint32_t page)
{
    uint32_t previous = pages[page].previous;
    uint32_t next = pages[page].next;
    *(*head == page ? head : &pages[previous].next) = next;
    pages[next].previous = previous;
}

static int run_bin(uint32_t length)
{
    return 31 - __builtin_clz(length);
}

static void mark_run(uint32_t first, uint32_t length, bool is_free)
{
    pages[first] = pages[first + length - 1] = (Page){.run_length = length, .is_free = is_free};
    if (is_free)
        list_push(&books.free_runs[run_bin(length)], first);
}

static uint32_t claim_free_run(uint32_t first)
{
    list_remove(&books.free_runs[run_bin(pages[first].run_length)], first);
    return pages[first].run_length;
}

static uint32_t find_free_run(uint32_t length)
{
    for (int bin = run_bin(length); bin < RUN_BINS; bin++) {
        /* Only the first bin can hold runs that are too short; a long search there is not worth it.
         */
        int tries = 8;
        for (uint32_t run = books.free_runs[bin]; run && tries--; run = pages[run].next) {
            if (pages[run].run_length >= length)
                return run;
        }
    }
    return 0;
}

static uint32_t arena_end(void)
{
    return (uint32_t)(arena.used / PAGE_BYTES);
}

static bool add_extent(uint32_t length)
{
    size_t bytes = (size_t)length * PAGE_BYTES + arena.used / 4 + LEAST_EXTENT;
    if (bytes > arena.size - arena.used)
        bytes = arena.size - arena.used;
    bytes -= bytes % OS_EXTENT_UNIT;
    uint32_t old_end = arena_end();
    const void *extent = bytes && gap_count < MAX_GAPS ? os_arena_grow(&arena, bytes) : NULL;
    if (extent && page_of(extent) > old_end) {
        gaps[gap_count].first = old_end;
        gaps[gap_count++].end = page_of(extent);
        for (uint32_t page = old_end; page < page_of(extent); page++)
            pages[page] = (Page){.run_length = 1, .is_gap = true};
    }
    return extent != NULL;
}

/* Raises the top to where this many pages lie ahead in one piece. */
static bool make_room(uint32_t length)
{
    for (int gap = 0;; gap++) {
        while (gap == gap_count && books.top + length > arena_end()) {
            if (length > page_capacity - books.top || !add_extent(length))
                return false;
        }
        if (gap == gap_count || books.top + length <= gaps[gap].first)
            return true;
        if (books.top < gaps[gap].first)
            mark_run(books.top, gaps[gap].first - books.top, true);
        if (books.top < gaps[gap].end)
            books.top = gaps[gap].end;
    }
}

static uint32_t take_run(uint32_t length)
{
    uint32_t first = find_free_run(length);
    if (first) {
        uint32_t spare = claim_free_run(first) - length;
        if (spare)
            mark_run(first + length, spare, true);
    } else {
        if (!make_room(length))
            return 0;
        first = books.top;
        books.top += length;
        if (books.top > highest_top)
            highest_top = books.top;
    }
    mark_run(first, length, false);
    books.pages_used += length;
    return first;
}

static void give_run(uint32_t first)
{
    uint32_t end = first + pages[first].run_length;
    books.pages_used -= end - first;
    if (pages[first - 1].is_free) {
        first -= pages[first - 1].run_length;
        claim_free_run(first);
    }
    if (end == books.top) {
        books.top = first;
        return;
    }
    if (pages[end].is_free)
        end += claim_free_run(end);
    mark_run(first, end - first, true);
}

/* What a block of this size takes, with its tag. */
static size_t footprint(size_t size)
{
    size += sizeof(Tag);
    size_t step = size <= FINE_LIMIT ? 8 : size <= SMALL_LIMIT ? COARSE_STEP : PAGE_BYTES;
    return (size + step - 1) & ~(step - 1);
}

static uint32_t *pages_with_room(size_t bytes)
{
    return &books.with_room[bytes <= FINE_LIMIT ? bytes / 8 : FINE_LIMIT / 8 + bytes / COARSE_STEP];
}

static uint32_t take_small_page(size_t bytes)
{
    uint32_t page = take_run(1);
    if (!page)
        return 0;
    pages[page].block_bytes = (uint16_t)bytes;
    pages[page].first_free = 1;
    /* A free block's tag holds the link to the next. */
    for (size_t at = 0; at + bytes <= PAGE_BYTES; at += bytes)
        *(Tag *)(page_start(page) + at) = at + 2 * bytes <= PAGE_BYTES ? at + bytes + 1 : 0;
    list_push(pages_with_room(bytes), page);
    return page;
}

static Tag *take_block(size_t bytes)
{
    if (bytes > SMALL_LIMIT) {
        uint32_t run = take_run((uint32_t)(bytes / PAGE_BYTES));
        return run ? (Tag *)page_start(run) : NULL;
    }
    uint32_t *with_room = pages_with_room(bytes);
    uint32_t index = *with_room ? *with_room : take_small_page(bytes);
    if (!index)
        return NULL;
    Page *page = &pages[index];
    Tag *tag = (Tag *)(page_start(index) + page->first_free - 1);
    page->first_free = (uint16_t)*tag;
    page->blocks_used++;
    if (!page->first_free)
        list_remove(with_room, index);
    return tag;
}

static void give_block(Tag *tag, size_t bytes)
{
    books.used -= bytes;
    books.used_by[*tag % HEAP_OWNERS] -= bytes;
    uint32_t index = page_of(tag);
    if (bytes > SMALL_LIMIT) {
        give_run(index);
        return;
    }
    Page *page = &pages[index];
    uint32_t *with_room = pages_with_room(bytes);
    if (!page->first_free)
        list_push(with_room, index);
    *tag = page->first_free;
    page->first_free = (uint16_t)((unsigned char *)tag - page_start(index) + 1);
    /* The last page of a size stays, or one block made and freed in a loop would format it anew. */
    if (--page->blocks_used == 0 && (*with_room != index || page->next)) {
        list_remove(with_room, index);
        give_run(index);
    }
}

static void *allocate(size_t size, unsigned owner)
{
    if (size >= (size_t)page_capacity * PAGE_BYTES)
        return NULL;
    size_t bytes = footprint(size);
    Tag *tag = take_block(bytes);
    if (!tag)
        return NULL;
    *tag = ++books.serial << OWNER_BITS | owner;
    books.used += bytes;
    books.used_by[owner] += bytes;
    return tag + 1;
}

void *heap_resize(void *block, size_t old_size, size_t new_size, unsigned owner)
{
    if (!block)
        return new_size ? allocate(new_size, owner) : NULL;
    void *moved = NULL;
    if (new_size) {
        if (new_size < SIZE_MAX / 2 && footprint(new_size) == footprint(old_size))
            return block;
        moved = allocate(new_size, owner);
        if (!moved)
            return NULL;
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
    }
    give_block((Tag *)block - 1, footprint(old_size));
    return moved;
}

static void return_spare_pages(void)
{
    /* A multiple of SPARE_PAGES lies on a boundary of the system's pages, whatever their size. */
    uint32_t keep = (books.top / SPARE_PAGES + 2) * SPARE_PAGES;
    if (highest_top > keep) {
        os_pages_discard(page_start(keep), (size_t)(highest_top - keep) * PAGE_BYTES);
        highest_top = keep;
    }
}

bool heap_reset(size_t capacity)
{
    if (!base && os_arena_open(&arena, capacity)) {
        page_capacity = (uint32_t)(arena.size / PAGE_BYTES);
        pages = os_pages_allocate(page_capacity * sizeof(Page));
        base = pages ? arena.base : NULL;
    }
    books = (Books){.top = 1};
    return_spare_pages();
    return base != NULL;
}

size_t heap_offset(const void *pointer)
{
    return (uintptr_t)pointer - (uintptr_t)base;
}

size_t heap_extent(void)
{
    return (size_t)books.top * PAGE_BYTES;
}

size_t heap_used(void)
{
    return books.used;
}

size_t heap_used_by(unsigned owner)
{
    return books.used_by[owner];
}

static Tag *find_tag(const void *pointer)
{
    size_t at = heap_offset(pointer);
    if (at >= heap_extent() || pages[at / PAGE_BYTES].is_gap)
        return NULL;
    unsigned in_page = at % PAGE_BYTES;
    unsigned bytes = pages[at / PAGE_BYTES].block_bytes;
    return (Tag *)(base + at - (bytes ? in_page % bytes : in_page));
}

static Tag tag_of(const void *pointer)
{
    const Tag *tag = find_tag(pointer);
    return tag ? *tag : 0;
}

uint64_t heap_serial(const void *pointer)
{
    return tag_of(pointer) >> OWNER_BITS;
}

unsigned heap_owner(const void *pointer)
{
    return (unsigned)(tag_of(pointer) % HEAP_OWNERS);
}

uint64_t heap_last_serial(void)
{
    return books.serial;
}

void heap_swap_serials(const void *a, const void *b)
{
    Tag *first = find_tag(a);
    Tag *second = find_tag(b);
    if (first && second) {
        Tag difference = (*first ^ *second) >> OWNER_BITS << OWNER_BITS;
        *first ^= difference;
        *second ^= difference;
    }
}

static bool is_in_use(uint32_t page)
{
    return !pages[page].is_free && !pages[page].is_gap;
}

/* Moves *first to the next pages in use, and gives their size in bytes; 0 at the end. */
static size_t next_span(uint32_t *first)
{
    while (*first < books.top && !is_in_use(*first))
        *first += pages[*first].run_length;
    uint32_t end = *first;
    while (end < books.top && is_in_use(end))
        end += pages[end].run_length;
    return (size_t)(end - *first) * PAGE_BYTES;
}

size_t heap_image_size(void)
{
    return sizeof books + books.top * sizeof(Page) + (size_t)books.pages_used * PAGE_BYTES;
}

void heap_save(void *image)
{
    unsigned char *out = image;
    memcpy(out, &books, sizeof books);
    memcpy(out + sizeof books, pages, books.top * sizeof(Page));
    out += sizeof books + books.top * sizeof(Page);
    size_t bytes = 0;
    for (uint32_t first = 1; (bytes = next_span(&first)); first += bytes / PAGE_BYTES) {
        memcpy(out, page_start(first), bytes);
        out += bytes;
    }
}

void heap_restore(const void *image)
{
    const unsigned char *in = image;
    memcpy(&books, in, sizeof books);
    memcpy(pages, in + sizeof books, books.top * sizeof(Page));
    in += sizeof books + books.top * sizeof(Page);
    size_t bytes = 0;
    for (uint32_t first = 1; (bytes = next_span(&first)); first += bytes / PAGE_BYTES) {
        memcpy(page_start(first), in, bytes);
        in += bytes;
    }
    if (books.top > highest_top)
        highest_top = books.top;
    return_spare_pages();
}
