#include "step/solver/constraint_graph.h"

/* A blow bounces only if gravity needs longer than this to give its speed. */
#define BOUNCE_TIME (1.0 / 30)
#define CONTACT_HERTZ 40

enum { ALIGNMENT = 32, BUCKETS = LEVELS * RUNS_PER_LEVEL };

typedef struct {
    World *world;
    Solver *solver;
    Graph *graph;
    uint32_t rows[LEVELS], joints[LEVELS], bouncers[LEVELS]; /* how many, at most */
    uint32_t lanes[BUCKETS];                                 /* and then, how many so far */
    const BatchRun *runs[BUCKETS];
    size_t used; /* bytes of the scratch */
} Builder;

static Rigid *rigid_of_joint(const Solver *solver, const Joint *joint)
{
    Rigid *first = find_rigid(solver, joint->ends[0].shape->slot);
    return first ? first : rigid_at(solver, joint->ends[1].shape->slot);
}

static inline double restitution_of(const World *world, const Solver *solver,
                                    const SolverContact *contact)
{
    if (!solver->bouncy && !contact->outer)
        return 0;
    return max_of(world->bodies.items[contact->a]->material->restitution,
                  world->bodies.items[contact->b]->material->restitution);
}

/* What stands firm has the last word, so an outer contact comes after all its body's others. */
static unsigned take_colour(const Solver *solver, uint32_t *taken, const SolverContact *contact)
{
    uint32_t *of_a = &taken[solver->rigid_of.items[contact->a]];
    uint32_t *of_b = contact->outer ? of_a : &taken[solver->rigid_of.items[contact->b]];
    uint32_t free = ~(*of_a | *of_b);
    if (contact->outer && *of_a)
        free &= ~(UINT32_MAX >> __builtin_clz(*of_a));
    if (!free)
        return COLOURS;
    unsigned colour = (unsigned)__builtin_ctz(free);
    *of_a |= 1U << colour;
    *of_b |= 1U << colour;
    return colour;
}

static bool is_overflow(size_t bucket)
{
    return bucket % RUNS_PER_LEVEL >= 2 * (size_t)COLOURS;
}

/* Leaves each contact's bucket at the start of the scratch. */
static bool count_all(Builder *builder)
{
    World *world = builder->world;
    Solver *solver = builder->solver;
    size_t count = solver->contacts.count;
    builder->used = (count + count % 2) * sizeof(uint16_t);
    if (!solver_reserve_scratch(world, solver,
                                builder->used + solver->rigids.count * sizeof(uint32_t)))
        return false;
    uint16_t *buckets = (void *)solver->scratch.items;
    uint32_t *taken = (void *)(solver->scratch.items + builder->used);
    for (size_t i = 0; i < solver->awake.count; i++) {
        const Rigid *rigid = awake_rigid(solver, i);
        taken[solver->awake.items[i]] = 0;
        builder->rows[rigid->level] += rigid->island != NO_ISLAND;
    }
    builder->graph->first_outer = count;
    for (size_t i = 0; i < count; i++) {
        const SolverContact *contact = &solver->contacts.items[i];
        unsigned level = rigid_at(solver, contact->a)->level;
        unsigned colour = take_colour(solver, taken, contact);
        buckets[i] = (uint16_t)(level * RUNS_PER_LEVEL + 2 * colour + contact->two_points);
        builder->lanes[buckets[i]] += colour == COLOURS ? BATCH : 1;
        builder->rows[level] += contact->outer;
        builder->graph->first_outer -= contact->outer;
        builder->bouncers[level] += restitution_of(world, solver, contact) > 0;
    }
    for (const Joint *joint = solver->first_joint; joint; joint = joint->next) {
        if (!joint_is_awake(solver, joint))
            continue;
        builder->joints[rigid_of_joint(solver, joint)->level]++;
        builder->rows[rigid_of_joint(solver, joint)->level]++;
    }
    return true;
}

/* With no base, this only counts the bytes. */
static void *carve(Builder *builder, char *base, size_t count, size_t size)
{
    size_t start = builder->used;
    builder->used += (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return base ? base + start : NULL;
}

static void carve_level(Builder *builder, char *base, int number, uint32_t first_row)
{
    Level *level = &builder->graph->levels[number];
    double h = builder->solver->dt / (builder->solver->substeps << number);
    level->substep = (Substep){builder->graph->rows, h,
                               min_of(CONTACT_HERTZ << number, CONTACT_HERTZ / (240 * h))};
    level->first_row = level->end_row = first_row;
    level->joints = carve(builder, base, builder->joints[number], sizeof(JointRow));
    level->bouncers = carve(builder, base, builder->bouncers[number], sizeof(Bouncer));
    level->search.items =
        carve(builder, base, number > 0 ? builder->rows[number] : 0, sizeof(SearchRow));
    level->search.count = 0;
    level->run_count = level->joint_count = level->bouncer_count = 0;
    for (int i = 0; i < RUNS_PER_LEVEL && builder->rows[number] > 0; i++) {
        int bucket = number * RUNS_PER_LEVEL + i, points = 1 + i % 2;
        uint32_t count = (builder->lanes[bucket] + BATCH - 1) / BATCH;
        if (count == 0)
            continue;
        builder->runs[bucket] = &level->runs[level->run_count];
        level->runs[level->run_count++] =
            (BatchRun){carve(builder, base, count, batch_size(points)), count, points};
    }
}

static void carve_all(Builder *builder, char *base)
{
    Graph *graph = builder->graph;
    uint32_t rows = STILL_ROW + 1, first_row = rows;
    for (int level = 0; level < LEVELS; level++)
        rows += builder->rows[level];
    builder->used = 0;
    graph->rows.velocities = carve(builder, base, rows, sizeof(Quad));
    graph->rows.poses = carve(builder, base, rows, sizeof(Quad));
    graph->rows.accelerations = carve(builder, base, rows, sizeof(Quad));
    graph->rows.masses = carve(builder, base, rows, sizeof(Quad));
    graph->outer_rows = carve(builder, base, builder->solver->contacts.count - graph->first_outer,
                              sizeof(uint32_t));
    for (int level = 0; level < LEVELS; level++) {
        carve_level(builder, base, level, first_row);
        first_row += builder->rows[level];
    }
}

static bool lay_out(Builder *builder)
{
    Solver *solver = builder->solver;
    size_t front = builder->used;
    carve_all(builder, NULL);
    if (!solver_reserve_scratch(builder->world, solver, front + ALIGNMENT + builder->used))
        return false;
    char *base = solver->scratch.items + front;
    carve_all(builder, base + (ALIGNMENT - (uintptr_t)base % ALIGNMENT));
    return true;
}

static uint32_t set_row(const Rows *rows, uint32_t row, const RowValues *values)
{
    rows->velocities[row] = values->velocity;
    rows->poses[row] = (Quad){0};
    rows->accelerations[row] = values->acceleration;
    rows->masses[row] = values->mass;
    return row;
}

static void load_rigids(const Builder *builder)
{
    const World *world = builder->world;
    const Solver *solver = builder->solver;
    Graph *graph = builder->graph;
    set_row(&graph->rows, STILL_ROW, &(RowValues){.velocity = {0}});
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        if (rigid->island == NO_ISLAND)
            continue;
        Vec velocity = world->velocities[rigid->slot];
        Vec acceleration = rigid_acceleration(world, solver, rigid);
        RowValues values = {{(float)velocity.x, (float)velocity.y, (float)rigid->body->spin, 0},
                            {(float)acceleration.x, (float)acceleration.y,
                             (float)rigid_spin_rate(solver, rigid), 0},
                            {(float)(1 / rigid->mass), rigid->inverse_inertia, 0, 0}};
        rigid->row = set_row(&graph->rows, graph->levels[rigid->level].end_row++, &values);
    }
}

static void clear_lanes(Batch *batch, size_t spare_contact)
{
    for (int lane = 0; lane < BATCH; lane++) {
        batch->contact[lane] = (uint32_t)spare_contact;
        batch->a[lane] = batch->b[lane] = STILL_ROW;
    }
}

static uint32_t row_of_outsider(const Builder *builder, Level *level, size_t index)
{
    Graph *graph = builder->graph;
    RowValues outer;
    bool moves = outer_row_of_contact(builder->world, builder->solver,
                                      &builder->solver->contacts.items[index], &outer);
    return graph->outer_rows[index - graph->first_outer] =
               moves ? set_row(&graph->rows, level->end_row++, &outer) : STILL_ROW;
}

static void load_contacts(Builder *builder)
{
    Solver *solver = builder->solver;
    const uint16_t *buckets = (const void *)solver->scratch.items;
    size_t count = solver->contacts.count;
    double least_speed = vec_length(builder->world->gravity) * BOUNCE_TIME;
    memset(builder->lanes, 0, sizeof builder->lanes);
    for (size_t i = 0; i < count; i++) {
        const SolverContact *contact = &solver->contacts.items[i];
        const Rigid *a = rigid_at(solver, contact->a);
        Level *level = &builder->graph->levels[a->level];
        uint32_t place = builder->lanes[buckets[i]], lane = place % BATCH;
        builder->lanes[buckets[i]] += is_overflow(buckets[i]) ? BATCH : 1;
        Batch *batch = run_batch(builder->runs[buckets[i]], place / BATCH);
        if (lane == 0)
            clear_lanes(batch, count);
        batch->contact[lane] = (uint32_t)i;
        batch->a[lane] = a->row;
        batch->b[lane] =
            contact->outer ? row_of_outsider(builder, level, i) : rigid_at(solver, contact->b)->row;
        double restitution = restitution_of(builder->world, solver, contact);
        if (restitution > 0 || (contact->outer && batch->b[lane] != STILL_ROW))
            solver->islands.items[a->island].driven = true;
        if (restitution > 0)
            level->bouncers[level->bouncer_count++] =
                (Bouncer){.batch = batch,
                          .a = batch->a[lane],
                          .b = batch->b[lane],
                          .lane = (uint8_t)lane,
                          .points = 1 + contact->two_points,
                          .restitution = (float)restitution,
                          .least_speed = (float)max_of(least_speed, REST_SPEED * a->thickness)};
    }
}

/* Islands of level 0 are lightly loaded, or too large for one factor to suit all their contacts.
 * A limp chain does not spring back, and would stretch more if its tension were cut. */
static void load_searches(const Builder *builder)
{
    const Solver *solver = builder->solver;
    for (size_t i = 0; i < solver->awake.count; i++) {
        const Rigid *rigid = awake_rigid(solver, i);
        if (rigid->level == 0)
            continue;
        Island *island = &solver->islands.items[rigid->island];
        if (island->driven || (island->jointed && !island->stiff))
            continue;
        Quad inverse = builder->graph->rows.masses[rigid->row] * (float)island->mass;
        float mass = 1 / inverse[INVERSE_MASS];
        float inertia = inverse[INVERSE_INERTIA] > 0 ? 1 / inverse[INVERSE_INERTIA] : 0;
        LineSearch *search = &builder->graph->levels[rigid->level].search;
        search->items[search->count++] =
            (SearchRow){.weights = {mass, mass, inertia, 0}, .row = rigid->row, .island = island};
    }
}

static void load_joint(const Builder *builder, Joint *joint)
{
    const Solver *solver = builder->solver;
    Island *island = &solver->islands.items[rigid_of_joint(solver, joint)->island];
    Level *level = &builder->graph->levels[island->level];
    island->stiff |= joint->kind == JOINT_WELD || joint->kind == JOINT_SLIDER;
    island->driven |= island->restless || joint->kind == JOINT_SPRING || joint->kind == JOINT_DRAG;
    uint32_t rows[2] = {STILL_ROW, STILL_ROW};
    Vec centers[2];
    for (int end = 0; end < 2; end++) {
        const Body *shape = joint->ends[end].shape;
        const Rigid *rigid = shape ? find_rigid(solver, shape->slot) : NULL;
        RowValues outer;
        island->driven |= shape && !rigid && body_type(shape) != TYPE_STATIC;
        if (rigid)
            rows[end] = rigid->row;
        else if (shape && outer_row_of_shape(shape, &outer))
            rows[end] = set_row(&builder->graph->rows, level->end_row++, &outer);
        centers[end] = rigid   ? rigid->sweep.center
                       : shape ? outer_sweep(shape, 0).center
                               : joint->ends[end].anchor;
    }
    JointRow *row = &level->joints[level->joint_count++];
    joint_row_load(row, joint, rows, centers, level->substep.h);
    row->island = island;
    island->stiff |= steady_joined_bodies(&builder->graph->rows, row);
}

bool graph_build(World *world, Solver *solver, Graph *graph)
{
    Builder builder = {.world = world, .solver = solver, .graph = graph};
    ContactList *contacts = &solver->contacts;
    if (!ARRAY_RESERVE(&world->memory, contacts, contacts->count + 1) || !count_all(&builder) ||
        !lay_out(&builder))
        return false;
    memset(&contacts->items[contacts->count], 0, sizeof(SolverContact));
    load_rigids(&builder);
    load_contacts(&builder);
    brace_light_bodies(world, solver, graph);
    for (Joint *joint = solver->first_joint; joint; joint = joint->next) {
        if (joint_is_awake(solver, joint))
            load_joint(&builder, joint);
    }
    load_searches(&builder);
    return true;
}
