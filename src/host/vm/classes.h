/* Which tables are classes, and so closed to the writes of mods that did not make them. */
#ifndef GRAZE_HOST_VM_CLASSES_H
#define GRAZE_HOST_VM_CLASSES_H

#include <lua.h>

/* Call for a value that becomes a metatable. Uses 2 slots of the stack. */
void classes_note(lua_State *L, int index);

#endif
