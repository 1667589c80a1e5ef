#include "bind/snapshot/solver_state.h"

#include "bind/solver/joint.h"
#include "step/crowd/crowd.h"
#include "step/solver/saved_state.h"

#include <float.h>

enum { JOINT_NUMBERS = 14 + LOAD_COUNT, FIRST_UNBOUNDED = 11, FIRST_LOAD = 14 };

static double *joint_number(Joint *joint, int index)
{
    double *numbers[FIRST_LOAD] = {&joint->ends[0].anchor.x,
                                   &joint->ends[0].anchor.y,
                                   &joint->ends[1].anchor.x,
                                   &joint->ends[1].anchor.y,
                                   &joint->axis.x,
                                   &joint->axis.y,
                                   &joint->rest_angle,
                                   &joint->length,
                                   &joint->motor_speed,
                                   &joint->frequency,
                                   &joint->damping,
                                   &joint->lower,
                                   &joint->upper,
                                   &joint->max_force};
    return index < FIRST_LOAD ? numbers[index] : &joint->loads[index - FIRST_LOAD];
}

void joint_export(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    lua_createtable(L, JOINT_NUMBERS + 4, 0);
    Joint *joint = test_joint(L, index);
    Section list = {.L = L, .index = lua_gettop(L)};
    section_put_integer(&list, joint->kind);
    section_put_integer(&list, joint->collide);
    section_put_integer(&list, joint->motorised);
    for (int i = 0; i < JOINT_NUMBERS; i++)
        section_put_number(&list, *joint_number(joint, i));
    if (joint->world) {
        lua_getiuservalue(L, index, JOINT_WORLD_SLOT);
        section_put(&list);
    }
}

void joint_import(lua_State *L, int joint_index, int list_index)
{
    Joint *joint = test_joint(L, joint_index);
    Section list = {.L = L, .index = list_index};
    section_expect(&list, lua_istable(L, list_index));
    joint->kind = (JointKind)section_get_integer(&list, 0, JOINT_KIND_COUNT - 1);
    joint->collide = section_get_integer(&list, 0, 1);
    joint->motorised = section_get_integer(&list, 0, 1);
    for (int i = 0; i < JOINT_NUMBERS; i++)
        *joint_number(joint, i) =
            section_get_number(&list, i < FIRST_UNBOUNDED ? 8 * SHAPE_LIMIT : INFINITY);
    section_expect(&list, joint->lower <= joint->upper && joint->max_force >= 0);
}

static void write_joints(Section *section)
{
    for (const Joint *joint = world_first_joint(section->world); joint; joint = joint->next) {
        const Body *second = joint->ends[1].shape;
        push_joint(section->L, section->world_index, joint);
        section_put(section);
        section_put_slot(section, joint->ends[0].shape->slot);
        section_put_slot(section, (second ? second : joint->ends[0].shape)->slot);
    }
}

static void read_joints(Section *section)
{
    lua_State *L = section->L;
    while (section_has_more(section)) {
        section_get(section);
        Joint *joint = test_joint(L, -1);
        section_expect(section, joint && !joint->world);
        Body *a = section_get_body(section), *b = section_get_body(section);
        add_joint(L, section->world_index, lua_gettop(L), a, b == a ? NULL : b);
        lua_pop(L, 1);
    }
}

static void expect_restored(const Section *section, RestoreStatus status)
{
    if (status == RESTORE_NO_MEMORY)
        raise_no_memory(section->L);
    section_expect(section, status == RESTORED);
}

static void write_rigids(Section *section)
{
    Vec gravity;
    if (!solver_begin_saving(section->world, &gravity))
        return;
    section_put_vec(section, gravity);
    for (uint32_t slot = 0; slot < section->world->bodies.count; slot++) {
        SavedRigid saved;
        if (!solver_save_slot(section->world, slot, &saved))
            continue;
        section_put_slot(section, slot);
        section_put_integer(section, saved.flags);
        for (int i = 0; i < SAVED_RIGID_VALUES; i++)
            section_put_number(section, saved.values[i]);
    }
}

static void read_rigids(Section *section)
{
    Vec gravity = section_get_vec(section, SHAPE_LIMIT);
    expect_restored(section, solver_begin_restoring(section->world, gravity));
    while (section_has_more(section)) {
        Body *shape = section_get_body(section);
        SavedRigid saved = {.flags = (uint32_t)section_get_integer(section, 0, UINT32_MAX)};
        for (int i = 0; i < SAVED_RIGID_VALUES; i++)
            saved.values[i] = section_get_number(section, DBL_MAX);
        expect_restored(section, solver_restore_slot(section->world, shape, &saved));
    }
}

/* As the integer with the same bits, which takes half the bytes of a number. */
static void put_float(Section *section, float value)
{
    uint32_t bits = 0;
    if (isfinite(value))
        memcpy(&bits, &value, sizeof bits);
    section_put_integer(section, bits);
}

static float get_float(Section *section)
{
    uint32_t bits = (uint32_t)section_get_integer(section, 0, UINT32_MAX);
    float value;
    memcpy(&value, &bits, sizeof value);
    section_expect(section, isfinite(value));
    return value;
}

static void write_contacts(Section *section)
{
    Vec gravity;
    SavedContact saved;
    if (!solver_begin_saving(section->world, &gravity))
        return;
    for (size_t cursor = 0; solver_save_contact(section->world, &cursor, &saved);) {
        section_put_slot(section, saved.a);
        section_put_slot(section, saved.b);
        section_put_integer(section, saved.flags);
        section_put_integer(section, saved.pieces);
        for (int i = 0; i < SAVED_CONTACT_VALUES; i++)
            put_float(section, saved.values[i]);
    }
}

static void read_contacts(Section *section)
{
    while (section_has_more(section)) {
        SavedContact saved = {.a = section_get_body(section)->slot};
        saved.b = section_get_body(section)->slot;
        saved.flags = (uint32_t)section_get_integer(section, 0, UINT32_MAX);
        saved.pieces = (uint32_t)section_get_integer(section, 0, UINT32_MAX);
        for (int i = 0; i < SAVED_CONTACT_VALUES; i++)
            saved.values[i] = get_float(section);
        expect_restored(section, solver_restore_contact(section->world, &saved));
    }
}

static void write_drifts(Section *section)
{
    SlotScan scan;
    for (slot_scan_begin(&scan, &section->world->traits, TRAIT_CROWD); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            Vec drift = crowd_drift(section->world->bodies.items[scan.slots[i]]);
            if (vec_is_zero(drift))
                continue;
            section_put_slot(section, scan.slots[i]);
            section_put_vec(section, drift);
        }
    }
}

static void read_drifts(Section *section)
{
    while (section_has_more(section)) {
        const Body *member = section_get_body(section);
        if (!crowd_add_drift(member, section_get_vec(section, SHAPE_LIMIT)))
            raise_no_memory(section->L);
    }
}

const SectionType joints_section = {"joints", write_joints, read_joints};
const SectionType rigids_section = {"rigids", write_rigids, read_rigids};
const SectionType contacts_section = {"contacts", write_contacts, read_contacts};
const SectionType drifts_section = {"drifts", write_drifts, read_drifts};
