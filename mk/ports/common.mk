# What every port has: libraries of its own, in place of the system's.

LIBRARIES := $(BUILD)/libraries
LICENCES := $(BUILD)/LICENSES.txt
LUA_CFLAGS = -I$(LIBRARIES)/include
HOST_CFLAGS = -DGRAZE_LINKED_CODECS -DSDL_MAIN_HANDLED -DXML_STATIC
PORT_OBJECTS = $(HOST_OBJECTS) $(BIND_OBJECTS) $(CORE_OBJECTS)

# For `graze --licenses`, which a packed game has too.
ALSO_EMBEDDED := LICENSES.txt=$(LICENCES)

PROGRAM = graze
RUNTIME = $(RUNTIMES)/$(GRAZE_PORT)/$(PROGRAM)
