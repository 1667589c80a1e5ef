#include "nav/envelope.h"

#include <string.h>

enum { RIM_CHORDS = 18 };

/* Of a chord's turn of five degrees. */
#define CHORD_COSINE 0.9961946980917455
#define CHORD_SINE 0.08715574274765817

bool envelope_begin(Envelope *envelope, Memory *memory, double depth)
{
    if (!ARRAY_RESERVE(memory, &envelope->pieces, 2))
        return false;
    envelope->pieces.items[0] = (EnvelopePiece){-1, {1 / depth, 0}};
    envelope->pieces.items[1] = (EnvelopePiece){1, {0, 0}};
    envelope->pieces.count = 2;
    return true;
}

static size_t piece_at(const Envelope *envelope, double slope)
{
    const EnvelopePiece *pieces = envelope->pieces.items;
    size_t low = 0;
    for (size_t count = envelope->pieces.count - 1; count > 1; count -= count / 2)
        low += pieces[low + count / 2].start <= slope ? count / 2 : 0;
    return low;
}

static void append(Envelope *envelope, double start, Vec line)
{
    EnvelopePiece *made = envelope->spare.items;
    size_t *count = &envelope->spare.count;
    if (*count > 0 && made[*count - 1].start >= start)
        --*count;
    if (*count == 0 || !vec_equal(made[*count - 1].line, line))
        made[(*count)++] = (EnvelopePiece){start, line};
}

static void append_nearer(Envelope *envelope, Vec old, Vec line, double from, double to)
{
    Vec gain = vec_sub(line, old);
    double at_from = line_nearness(gain, from), at_to = line_nearness(gain, to);
    bool wins_from = at_from > 0 || (at_from == 0 && at_to > 0);
    append(envelope, from, wins_from ? line : old);
    if (wins_from ? at_to >= 0 : at_to <= 0)
        return;
    double crossing = from + (to - from) * (at_from / (at_from - at_to));
    if (crossing < to)
        append(envelope, crossing, wins_from ? old : line);
}

static bool is_hidden(const EnvelopePiece *piece, Vec line, double low, double high)
{
    Vec gain = vec_sub(line, piece->line);
    return line_nearness(gain, max_of(low, piece->start)) <= 0 &&
           line_nearness(gain, min_of(high, piece[1].start)) <= 0;
}

bool envelope_add(Envelope *envelope, Memory *memory, Vec line, double low, double high)
{
    const EnvelopePiece *pieces = envelope->pieces.items;
    size_t first = piece_at(envelope, low);
    while (pieces[first].start < high && is_hidden(&pieces[first], line, low, high))
        first++;
    size_t end = first;
    while (pieces[end].start < high)
        end++;
    if (end == first)
        return true;

    first -= first > 0; /* so that pieces of one line are joined */
    if (!ARRAY_RESERVE(memory, &envelope->spare, 2 * (end - first) + 3))
        return false;
    envelope->spare.count = 0;
    for (size_t i = first; i < end; i++) {
        double from = max_of(low, pieces[i].start), to = min_of(high, pieces[i + 1].start);
        append(envelope, pieces[i].start, pieces[i].line);
        if (from < to)
            append_nearer(envelope, pieces[i].line, line, from, to);
        if (to < pieces[i + 1].start)
            append(envelope, to, pieces[i].line);
    }
    size_t made = envelope->spare.count;
    end += vec_equal(pieces[end].line, envelope->spare.items[made - 1].line);
    size_t rest = envelope->pieces.count - end;
    if (!ARRAY_RESERVE(memory, &envelope->pieces, first + made + rest))
        return false;
    EnvelopePiece *items = envelope->pieces.items;
    memmove(items + first + made, items + end, rest * sizeof *items);
    memcpy(items + first, envelope->spare.items, made * sizeof *items);
    envelope->pieces.count = first + made + rest;
    return true;
}

/* The slopes outside which everything is nearer than `distance`. */
static void find_far_part(const Envelope *envelope, double distance, double *low, double *high)
{
    *low = 1;
    *high = -1;
    for (size_t i = 0; i + 1 < envelope->pieces.count; i++) {
        const EnvelopePiece *piece = &envelope->pieces.items[i];
        double from = piece->start, to = piece[1].start;
        double at_from = line_nearness(piece->line, from) * distance;
        double at_to = line_nearness(piece->line, to) * distance;
        if (at_from * at_from < 1 + from * from || at_to * at_to < 1 + to * to) {
            *low = min_of(*low, from);
            *high = to;
        }
    }
}

bool envelope_add_rim(Envelope *envelope, Memory *memory, double radius)
{
    double far_low, far_high, low = -1, scale = 1 / (radius * (1 + CHORD_COSINE));
    find_far_part(envelope, 0.998 * radius, &far_low, &far_high);
    Vec from = {sqrt(0.5), -sqrt(0.5)};
    for (int i = 1; i <= RIM_CHORDS && low < far_high; i++) {
        Vec to = vec_add(vec_scale(from, CHORD_COSINE), vec_scale(vec_clockwise(from), CHORD_SINE));
        double high = i < RIM_CHORDS ? to.y / to.x : 1;
        if (high > far_low &&
            !envelope_add(envelope, memory, vec_scale(vec_add(from, to), scale), low, high))
            return false;
        from = to;
        low = high;
    }
    return true;
}
