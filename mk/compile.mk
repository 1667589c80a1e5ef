# The program and the Lua module.

files_under = $(sort $(shell find $1 -type f $2 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

CORE_OBJECTS := $(call objects_of,$(call files_under,$(addprefix src/,base geom broadphase world mover step nav),-name '*.c'))
BIND_OBJECTS := $(call objects_of,$(call files_under,src/bind,-name '*.c'))
MODULE_OBJECTS := $(BIND_OBJECTS) $(CORE_OBJECTS) $(BUILD)/obj/ffi_script.o
HOST_SOURCES := $(call files_under,src/host,-name '*.c')
PLATFORM_OBJECTS := $(call objects_of,$(wildcard $(PLATFORM_$(SYSTEM):%=src/platform/%.c)))
GENERATED_OBJECTS := $(BUILD)/obj/embedded_files.o $(BUILD)/obj/host_modules.o
HOST_OBJECTS := $(call objects_of,$(HOST_SOURCES)) $(PLATFORM_OBJECTS) $(GENERATED_OBJECTS)
EMBEDDED := $(call files_under,scripts assets,$(LEFT_OUT) ! -path 'scripts/native/*' ! -path 'scripts/scenes/*_test.lua' \
	 ! -name '*~' ! -name '*.sw?')

# Writes the output of a command to the target, but leaves its date alone if nothing changed.
update = mkdir -p $(@D) && { $1; } >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

ifndef GRAZE_PORT
$(BUILD)/graze: $(HOST_OBJECTS) $(BIND_OBJECTS) $(CORE_OBJECTS)
	$(LINK) $^ $(LUA_LIBS) $(HOST_LIBS) $(THREADS) -lm $(LDLIBS)
endif

# Not linked with Lua: the interpreter that loads the module supplies it.
$(BUILD)/graze.so: $(MODULE_OBJECTS) mk/module.map
	$(LINK) -shared -Wl,--version-script=mk/module.map $(filter %.o,$^) -lm

$(BUILD)/obj/src/bind/%.o: LAYER_FLAGS = $(BIND_FLAGS)
$(BUILD)/obj/src/platform/%.o: LAYER_FLAGS = $(PLATFORM_FLAGS)
$(BUILD)/obj/src/host/%.o: LAYER_FLAGS = $(HOST_FLAGS)
$(BUILD)/obj/tests/%.o: LAYER_FLAGS = $(TEST_FLAGS)

$(BUILD)/obj/%.o: %.c $(BUILD)/obj/flags
	@mkdir -p $(@D)
	$(call show,CC) $(CC) $(ALL_CFLAGS) $(LAYER_FLAGS) -MMD -MP -c -o $@ $<

$(GENERATED_OBJECTS): %.o: %.c src/host/assets/embedded.h $(BUILD)/obj/flags
	$(call show,CC) $(CC) $(ALL_CFLAGS) -fno-lto $(BIND_FLAGS) -c -o $@ $<

$(BUILD)/obj/embedded_files.c: $(EMBEDDED) $(BUILD)/obj/embedded_files.list tools/embed.sh \
		$(if $(ALSO_EMBEDDED),$(LICENCES))
	$(call show,EMBED) tools/embed.sh $(EMBEDDED) $(ALSO_EMBEDDED) >$@

# So that a file which is removed leaves the program too.
$(BUILD)/obj/embedded_files.list: FORCE
	@$(call update,echo $(EMBEDDED))

$(BUILD)/obj/host_modules.c: FORCE
	@$(call update,tools/list-host-modules.sh $(HOST_SOURCES))

$(BUILD)/obj/flags: FORCE
	@$(call update,echo '$(CC) $(ALL_CFLAGS) $(LUA_CFLAGS) $(LDFLAGS)')

-include $(call files_under,$(BUILD)/obj,-name '*.d')
