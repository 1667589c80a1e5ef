/* What the solver keeps for a world, and the stages of its step. A step's result depends only on
 * the world and on what saved_state.h saves: all else here is a cache, or scratch. */
#ifndef GRAZE_STEP_SOLVER_STATE_H
#define GRAZE_STEP_SOLVER_STATE_H

#include "base/f32x4.h"
#include "geom/manifold.h"
#include "step/crossings.h"
#include "step/solver/joint_data.h"

/* There is no unit of length, so each tolerance is a part of a body's thickness. */
#define SLOP 0.002          /* lengths that differ by less are alike */
#define SPECULATION 0.03    /* a contact is made this far ahead of touching */
#define RECYCLE_TRAVEL 0.01 /* a body keeps its manifolds until it has gone this far */
#define SLACK 0.15          /* and its candidates, this far */
#define ONE_WAY_DEPTH 0.05  /* so far into a one-way shape, it is still on top */
#define REST_SPEED 0.02     /* a second */

#define NO_RIGID UINT32_MAX
#define NO_ISLAND UINT32_MAX

/* An island of level n takes 2^n times the substeps, and is 4^n times as stiff. */
enum { LEVELS = 6 };

/* A dynamic body. */
typedef struct {
    Body *body;
    Sweep sweep; /* of its centre of mass in this step: as foreseen, and then as solved */
    double mass;
    float inverse_inertia;
    float thickness;
    float reach;              /* how far a turn of one radian can move its outline */
    float friction;           /* of its own shape */
    float motion;             /* no point of it is foreseen to go further */
    float travel;             /* since its manifolds were made */
    float leeway;             /* left until its candidates are stale */
    float corner_x, corner_y; /* how far it had gone when it bounced in this step; or 0 */
    float rest_time;
    uint32_t slot, row, island;
    unsigned level : 3;
    bool sleeping : 1;
    bool roused : 1;     /* it is to wake, with its island */
    bool unmeasured : 1; /* its mass and sizes are out of date */
    bool displaced : 1;  /* its manifolds are */
    bool stirring : 1;   /* it is not at rest as this step starts */
    bool woken : 1;      /* in this step, and its sweep has yet to be foreseen */
    bool round : 1;      /* a lone circle with a radius */
    bool skinned : 1;    /* one of its shapes has no area */
    bool one_way : 1;
    bool centred : 1;        /* its centre of mass is its position */
    bool choosy : 1;         /* it has a mask, attachments or joints */
    bool walled : 1;         /* it has an outer candidate */
    bool near_kinematic : 1; /* and one of those is kinematic */
    bool fast : 1;           /* it goes far enough to pass through something */
    bool strayed : 1;        /* it has gone where its candidates do not reach */
} Rigid;

typedef struct {
    Vec force;
    double torque;
} Wrench;

/* An arm is the cross product of a direction with the way from a centre of mass to the point. */
typedef struct {
    float arm, gap, force;
} ContactPoint;

/* Between a piece of a dynamic shape `a` and one of any shape `b`. Both points lie on one tangent,
 * so one friction serves for both. */
typedef struct {
    uint32_t a; /* slots */
    uint32_t b : 29;
    bool two_points : 1;
    bool touching : 1;
    bool outer : 1; /* b is not dynamic */
    uint16_t piece_a, piece_b;
    float friction;
    float normal_x, normal_y; /* out of b */
    float tangent_arm_a, tangent_arm_b;
    float arm_offset; /* b's arm of a point, less a's */
    float tangent_force;
    ContactPoint points[2];
} SolverContact;

/* Sorted by contact_key and then by piece, so the outer ones come last. */
typedef ARRAY(SolverContact) ContactList;
typedef ARRAY(uint64_t) KeyList;

#define OUTER_KEY ((uint64_t)1 << 63)

static inline uint64_t contact_key(const SolverContact *contact)
{
    return (contact->outer ? OUTER_KEY : 0) | (uint64_t)contact->a << 32 | contact->b;
}

static inline uint32_t contact_pieces(const SolverContact *contact)
{
    return (uint32_t)contact->piece_a << 16 | contact->piece_b;
}

static inline bool contact_before(const SolverContact *a, const SolverContact *b)
{
    uint64_t key_a = contact_key(a), key_b = contact_key(b);
    return key_a < key_b || (key_a == key_b && contact_pieces(a) < contact_pieces(b));
}

typedef struct {
    double mass, least_mass, most_mass;
    Vec momentum;       /* what rounding has cost it */
    f32x4 work, effort; /* the line search's sums */
    float least_thickness, rest_time;
    uint32_t constraints;
    uint8_t level;
    bool jointed;
    bool anchored; /* something that is not dynamic can act on it */
    bool restless; /* and that moves */
    bool driven;   /* work may be done on it: by a bounce, a spring, or something that moves */
    bool stiff;    /* a joint in it keeps two bodies from turning, or has a very long arm */
} Island;

/* In solver->slot_flags. */
enum {
    FLAG_CALM = 1,      /* a shape of an awake body that keeps its manifolds in this step */
    FLAG_DISTURBED = 2, /* changed since the last step, while some body slept */
};

/* A character that a dynamic body carries. */
typedef struct {
    Body *character;
    Vec shift;
} CharacterRide;

typedef struct {
    /* By slot, as far as the solver has heard of them. */
    IdList rigid_of; /* for each shape of a dynamic body; else NO_RIGID */
    ARRAY(uint8_t) slot_flags;
    ARRAY(Joint *) joints_of; /* empty until there is a joint */

    ARRAY(Rigid) rigids;    /* in no order */
    ARRAY(Wrench) wrenches; /* by rigid; empty in a step without forces */
    IdList awake;           /* rigids, in the order of slot */
    size_t sleeper_count;
    ContactList contacts, dormant;
    Joint *first_joint, *last_joint;
    size_t joint_count;
    Vec gravity; /* in the last step */

    bool roster_stale;             /* a dynamic body has come, gone or changed */
    bool disturbed, roused;        /* some slot is; some rigid is */
    bool inner_stale, outer_stale; /* the candidates */
    bool bouncy;                   /* some shape has had a restitution */
    bool any_displaced;
    KeyList inner, outer; /* contact keys, in order */
    unsigned steps_since_trim;

    /* Of the step in hand. */
    double dt;
    int substeps;                /* at level 0 */
    bool any_stirring, any_flat; /* some awake body is; some is not round */
    ARRAY(Island) islands;
    ARRAY(CharacterRide) riders;
    Crossings crossings;
    ARRAY(char) scratch; /* each stage's own; its count is the most used since the last trim */
    IdList slots;
    BodyList found;
} Solver;

extern const PartType solver_part;

/* NULL if the world has had no need of one. */
static inline Solver *solver_of(const World *world)
{
    return world->parts[PART_SOLVER].state;
}

static inline bool solver_reserve_scratch(World *world, Solver *solver, size_t bytes)
{
    if (!ARRAY_RESERVE(&world->memory, &solver->scratch, bytes))
        return false;
    if (bytes > solver->scratch.count)
        solver->scratch.count = bytes;
    return true;
}

static inline Rigid *rigid_at(const Solver *solver, uint32_t slot)
{
    return &solver->rigids.items[solver->rigid_of.items[slot]];
}

/* NULL for a shape that is no part of a dynamic body, or of one that the solver has yet to see. */
static inline Rigid *find_rigid(const Solver *solver, uint32_t slot)
{
    bool known = slot < solver->rigid_of.count && solver->rigid_of.items[slot] != NO_RIGID;
    return known ? rigid_at(solver, slot) : NULL;
}

static inline Rigid *awake_rigid(const Solver *solver, size_t index)
{
    return &solver->rigids.items[solver->awake.items[index]];
}

/* A sensor with solid attachments is not SLOT_NON_SOLID. */
static inline bool slot_is_solid(const World *world, uint32_t slot)
{
    return !(world->states.items[slot] & SLOT_NON_SOLID) &&
           !(world->traits.items[slot] & TRAIT_SENSOR);
}

static inline double sweep_motion(Vec shift, double turn, double reach)
{
    return fabs(shift.x) + fabs(shift.y) + min_of(fabs(turn), 2) * reach;
}

static inline bool sweep_is_under_way(const Sweep *sweep)
{
    return sweep->turn != 0 || !vec_is_zero(sweep->shift);
}

/* Where a piece of a shape must lie now, if it is to come into `area`. */
static inline Box area_before(Box area, Box bounds_now, Box bounds_swept)
{
    return (Box){vec_sub(area.min, vec_sub(bounds_swept.max, bounds_now.max)),
                 vec_add(area.max, vec_sub(bounds_now.min, bounds_swept.min))};
}

/* world_sync.c */

/* The solver, with room for every slot. NULL if memory ran out. */
Solver *solver_prepare(World *world);

void solver_rouse(Solver *solver, Rigid *rigid);

/* Rouses the sleepers that rest on a disturbed slot. */
void solver_rouse_neighbours(Solver *solver);

/* rigid.c */

/* The rigid of a dynamic body, made and measured if need be. NULL if memory ran out. */
Rigid *rigid_enrol(World *world, Solver *solver, Body *body);
void rigid_drop(Solver *solver, Rigid *rigid);
bool rigids_update_roster(World *world, Solver *solver);
bool rigids_list_awake(World *world, Solver *solver);
bool rigid_add_wrench(World *world, Solver *solver, const Rigid *rigid, Wrench added);
Vec rigid_center(const Rigid *rigid);
Vec rigid_acceleration(const World *world, const Solver *solver, const Rigid *rigid);
double rigid_spin_rate(const Solver *solver, const Rigid *rigid);
void rigid_foresee(World *world, Solver *solver, Rigid *rigid);

/* Puts the body at the end of its sweep. */
void rigid_finalize(World *world, Rigid *rigid);

/* How the body of a shape that is not dynamic moves in this step. */
Sweep outer_sweep(const Body *shape, double dt);

/* A piece of a shape, given a skin if it has no area. */
void rigid_piece(const Rigid *rigid, const Shape *shape, int piece, Hull *out);

/* throngs.c: call before the sweeps are foreseen. */

enum { THRONG = 100 }; /* displaced bodies, in a cell that is one or two thicknesses wide */

bool throngs_scatter(World *world, Solver *solver);

/* candidates.c */

/* Holds all that a shape of this body can make a contact with in this step. */
Box rigid_shape_area(const Rigid *rigid, const Body *shape);
bool shapes_collide(const World *world, const Solver *solver, const Body *a, const Body *b);

/* Whether the other is a crowd member that must stay out of a dynamic shape. */
bool shape_bars_member(const World *world, const Solver *solver, const Body *shape,
                       const Body *other);

/* Sleepers are among the outer candidates. */
bool candidates_update(World *world, Solver *solver);

/* narrow_phase.c */

bool contacts_update(World *world, Solver *solver);

/* Whether a shape of an awake body would make a contact with one of a sleeper. */
bool contact_is_due(World *world, Solver *solver, uint32_t a, uint32_t b);

/* Gives a contact this manifold, as its shapes lie now, and no force. */
void contact_remake(const World *world, const Solver *solver, SolverContact *contact,
                    const Manifold *manifold);

/* Removes those from `first` on whose `a` is NO_SLOT. */
void contacts_drop_marked(ContactList *contacts, size_t first);

/* seams.c */

bool seams_smooth(World *world, Solver *solver);

/* island.c */

bool islands_find(World *world, Solver *solver);

/* sleep.c */

/* Wakes what is roused or disturbed, and what the awake are about to touch. */
bool sleepers_wake(World *world, Solver *solver);
bool sleepers_wake_touched(World *world, Solver *solver, bool *any);
bool islands_sleep(World *world, Solver *solver);

/* joint.c */

bool joint_is_awake(const Solver *solver, const Joint *joint);
bool joints_keep_apart(const Solver *solver, const Body *a, const Body *b);
bool body_has_joints(const Solver *solver, const Body *body);
void joint_forget(Joint *joint);
void joints_remove_of(Solver *solver, const Body *shape);

/* constraints.c: sets the velocity and the sweep of each awake body, and notes the hits. */
bool constraints_solve(World *world, Solver *solver);

/* confinement.c */
bool rigid_confine(World *world, Solver *solver, Rigid *rigid);

/* The same, with the crowd's members for walls as well. */
bool rigid_confine_by_crowd(World *world, Solver *solver, Rigid *rigid);

/* Brings out a body that was put inside the level, where edges and seams would keep it. */
bool rigid_unbury(World *world, Solver *solver, const Rigid *rigid);

/* continuous.c: cuts short or turns aside the sweeps that would pass through something. */
bool sweeps_confine(World *world, Solver *solver);

/* shoving.c */

/* Leaves no member in the way of a sweep. */
bool members_make_way(World *world, Solver *solver);

/* sensors.c: collects the crossings of the confined sweeps. */
bool sensors_sweep(World *world, Solver *solver);

#endif
