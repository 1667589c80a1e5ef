/* Every query against a loop over all bodies, between random changes. */
#include "support/shape_trials.h"
#include "support/twin.h"
#include "world/pairs.h"

typedef struct {
    const Shape *shape;
    Vec from, to;
} Question;

typedef bool (*Answer)(const Question *question, const Shape *shape);

static const Twin *twin_of(const Body *body)
{
    return &((const Member *)(const void *)body)->twin;
}

static size_t count_twins(const Twins *twins, const Mask *mask, const Question *question,
                          Answer answer)
{
    size_t count = 0;
    for (int i = 0; i < twins->count; i++) {
        const Twin *twin = &twins->members[i].twin;
        count += twin_in_mask(mask, twin) && answer(question, &twin->shape);
    }
    return count;
}

static void assert_found(const Twins *twins, const Mask *mask, const Question *question,
                         Answer answer)
{
    const BodyList *found = &twins->scratch.bodies;
    assert_int_equal(found->count, count_twins(twins, mask, question, answer));
    for (size_t i = 0; i < found->count; i++) {
        const Twin *twin = twin_of(found->items[i]);
        assert_true(twin_in_mask(mask, twin) && answer(question, &twin->shape));
        assert_true(i == 0 || twin_of(found->items[i - 1])->id < twin->id);
    }
}

static bool overlaps(const Question *question, const Shape *shape)
{
    return shape_overlaps(question->shape, shape);
}

static bool contains(const Question *question, const Shape *shape)
{
    return shape_contains(shape, question->from);
}

static bool is_on_ray(const Question *question, const Shape *shape)
{
    Impact impact;
    return shape_raycast(shape, question->from, question->to, &impact);
}

static bool is_swept(const Question *question, const Shape *shape)
{
    Impact impact;
    return shape_sweep(question->shape, vec_sub(question->to, question->from), shape, &impact);
}

static size_t check_overlapping(Twins *twins, const Mask *mask, const Question *question)
{
    UNTIL_DONE(twins, world_overlapping(&twins->world, question->shape,
                                        &(QueryOptions){.mask = mask}, &twins->scratch));
    assert_found(twins, mask, question, overlaps);
    return twins->scratch.bodies.count;
}

static size_t check_containing(Twins *twins, const Mask *mask, const Question *question)
{
    UNTIL_DONE(twins, world_containing(&twins->world, question->from, &(QueryOptions){.mask = mask},
                                       &twins->scratch));
    assert_found(twins, mask, question, contains);
    return twins->scratch.bodies.count;
}

static size_t check_swept(Twins *twins, const Mask *mask, const Question *question)
{
    UNTIL_DONE(twins, world_query_swept(&twins->world, shape_bounds(question->shape),
                                        vec_sub(question->to, question->from), among(mask),
                                        &twins->scratch.bodies));
    size_t swept = 0;
    for (size_t i = 0; i < twins->scratch.bodies.count; i++) {
        const Twin *twin = twin_of(twins->scratch.bodies.items[i]);
        assert_true(twin_in_mask(mask, twin));
        swept += is_swept(question, &twin->shape);
    }
    assert_int_equal(swept, count_twins(twins, mask, question, is_swept));
    return swept;
}

static size_t check_raycast(Twins *twins, const Mask *mask, const Question *question)
{
    const Twin *best = NULL;
    Impact first = {.t = 1}, impact;
    for (int i = 0; i < twins->count; i++) {
        const Twin *twin = &twins->members[i].twin;
        if (twin_in_mask(mask, twin) &&
            shape_raycast(&twin->shape, question->from, question->to, &impact) &&
            (!best || impact.t < first.t || (impact.t == first.t && twin->id < best->id))) {
            best = twin;
            first = impact;
        }
    }
    RayHit hit;
    UNTIL_DONE(twins, world_raycast(&twins->world, question->from, question->to,
                                    &(QueryOptions){.mask = mask}, &twins->scratch, &hit));
    assert_ptr_equal(hit.id == NO_ID ? NULL : twin_of(twins->world.bodies.items[hit.id]), best);
    assert_memory_equal(&hit.impact, &first, sizeof first);
    return best != NULL;
}

static size_t check_raycast_all(Twins *twins, const Mask *mask, const Question *question)
{
    UNTIL_DONE(twins, world_raycast_all(&twins->world, question->from, question->to,
                                        &(QueryOptions){.mask = mask}, &twins->scratch));
    const CastHits *hits = &twins->scratch.hits;
    assert_int_equal(hits->count, count_twins(twins, mask, question, is_on_ray));
    for (size_t i = 1; i < hits->count; i++) {
        const CastHit *a = &hits->items[i - 1], *b = &hits->items[i];
        assert_true(a->impact.t < b->impact.t ||
                    (a->impact.t == b->impact.t && a->body->id < b->body->id));
    }
    return hits->count;
}

static size_t check_nearest(Twins *twins, const Mask *mask, const Question *question)
{
    Shape probe = shape_circle(question->from.x, question->from.y, 0);
    const Twin *best = NULL;
    double least = INFINITY;
    for (int i = 0; i < twins->count; i++) {
        const Twin *twin = &twins->members[i].twin;
        if (!twin_in_mask(mask, twin))
            continue;
        double distance = shape_distance(&probe, &twin->shape).distance;
        if (!best || distance < least || (distance == least && twin->id < best->id)) {
            best = twin;
            least = distance;
        }
    }
    Nearest nearest;
    UNTIL_DONE(twins, world_nearest(&twins->world, question->from, &(QueryOptions){.mask = mask},
                                    &twins->scratch, &nearest));
    assert_ptr_equal(nearest.body ? twin_of(nearest.body) : NULL, best);
    assert_true(nearest.gap.distance == least);
    return best != NULL;
}

typedef size_t (*Check)(Twins *twins, const Mask *mask, const Question *question);

static size_t ask(Twins *twins, Check check)
{
    MadeShape made;
    twins_make_shape(twins, &made);
    Question question = {.shape = &made.shape, .from = twins_point(twins)};
    question.to = twins_point(twins);
    int choice = maker_below(&twins->maker, 8);
    if (choice == 0)
        question.to.x = question.from.x;
    else if (choice == 1)
        question.to.y = question.from.y;
    else if (choice == 2)
        question.to = vec_add(question.from, maker_move(&twins->maker));
    return check(twins, twins_mask(twins), &question);
}

static void run_worlds(Check check)
{
    size_t answers = 0;
    long refusals = 0;
    for (int seed = 0; seed < trial_count(150); seed++) {
        Twins *twins =
            twins_new((uint64_t)seed, (Layout)(seed % LAYOUT_COUNT), 3 + seed * 37 % 300);
        twins->refusal_odds = seed % 3 == 0 ? 4 : 0;
        for (int round = 0; round < 100; round++) {
            answers += ask(twins, check) > 0;
            for (int i = round % 10 == 9 ? twins->count : round % 3; i > 0; i--)
                twins_change(twins);
            if (round % 25 == 24)
                UNTIL_DONE(twins, world_count_pairs(&twins->world));
            if (round % 5 == 4)
                twins_step(twins, 0.7);
        }
        refusals += twins->refusals;
        twins_free(twins);
    }
    assert_true(answers > (size_t)trial_count(2500) && refusals > trial_count(250));
}

/* A few searches between steps of a large crowd do without the index. */
static void run_crowds(Check check)
{
    for (int seed = 0; seed < trial_count(50); seed++) {
        Twins *twins = twins_new((uint64_t)seed, (Layout)(seed % LAYOUT_COUNT), 900);
        for (int round = 0; round < 14; round++) {
            twins_step(twins, 0.7);
            if (round % 8 == 3)
                assert_true(world_count_pairs(&twins->world));
            for (int i = round % 10 == 9 ? 12 : 3; i > 0; i--) {
                twins_change(twins);
                ask(twins, check);
            }
        }
        twins_free(twins);
    }
}

static void equals_brute_force(void **state)
{
    run_worlds(*(const Check *)*state);
    run_crowds(*(const Check *)*state);
}

int main(void)
{
    Check checks[] = {check_overlapping, check_containing,  check_swept,
                      check_raycast,     check_raycast_all, check_nearest};
    const struct CMUnitTest tests[] = {
        {"query equals brute force", equals_brute_force, NULL, NULL, &checks[0]},
        {"at equals brute force", equals_brute_force, NULL, NULL, &checks[1]},
        {"a swept box finds all that it meets", equals_brute_force, NULL, NULL, &checks[2]},
        {"raycast equals brute force", equals_brute_force, NULL, NULL, &checks[3]},
        {"raycast_all equals brute force", equals_brute_force, NULL, NULL, &checks[4]},
        {"nearest equals brute force", equals_brute_force, NULL, NULL, &checks[5]},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
