/* One list in the state of a world, as it is written or read from its start to its end. */
#ifndef GRAZE_BIND_SNAPSHOT_SECTION_H
#define GRAZE_BIND_SNAPSHOT_SECTION_H

#include "bind/world/world.h"

typedef struct {
    lua_State *L;
    World *world;
    int world_index, index; /* of the world and the list on the stack */
    lua_Integer done, count;
    const uint64_t *places; /* for writing: by slot */
} Section;

/* `write` must not run the collector, as a finalizer could change the world. It may leave the list
 * empty. `read` is called once the world has its shapes and attachments. */
typedef struct {
    const char *name;
    void (*write)(Section *section);
    void (*read)(Section *section);
} SectionType;

/* Takes the value on top of the stack. */
void section_put(Section *section);
void section_put_integer(Section *section, lua_Integer value);
void section_put_number(Section *section, double value);
void section_put_vec(Section *section, Vec value);
void section_put_slot(Section *section, uint32_t slot);

static inline bool section_has_more(const Section *section)
{
    return section->done < section->count;
}

/* These raise unless the snapshot is sound. */

void section_expect(const Section *section, bool sound);

/* Pushes the next value, and returns its type. */
int section_get(Section *section);
lua_Integer section_get_integer(Section *section, lua_Integer least, lua_Integer most);

/* No further from 0 than `most`. */
double section_get_number(Section *section, double most);
Vec section_get_vec(Section *section, double most);

/* Perhaps that of a shape that was removed. */
uint32_t section_get_slot(Section *section);
Body *section_get_body(Section *section);

#endif
