# The peers that the World is measured against, each a program built with graze's own flags.
BENCH_APT += libchipmunk-dev libbox2d-dev g++ luajit

PEERS := $(BUILD)/tests/bench/world
PEER_OBJECTS := $(BUILD)/obj/tests/bench/world
BENCH_PROGRAMS += luajit-module $(PEERS)/c_grid $(PEERS)/chipmunk $(PEERS)/box2d

$(PEERS)/c_grid: $(PEER_OBJECTS)/c_grid.o $(PEER_OBJECTS)/peer.o
	$(LINK) $^ -lm

$(PEERS)/chipmunk: $(PEER_OBJECTS)/chipmunk.o $(PEER_OBJECTS)/peer.o
	$(LINK) $^ -lchipmunk -lm

$(PEERS)/box2d: tests/bench/world/box2d.cpp $(PEER_OBJECTS)/peer.o
	$(call show,CXX) mkdir -p $(@D) && $(CXX) -I. $(ALL_LDFLAGS) -o $@ $^ -lbox2d

# GCC packs a Vec that came in two registers by way of the stack, which stalls: a tenth of a ray
# or a move.
$(addprefix $(BUILD)/obj/src/,broadphase/grid_raycast.o world/raycast.o world/change.o mover/%.o \
	nav/%.o): LAYER_FLAGS = -fno-tree-slp-vectorize

.PHONY: memcheck

# The sanitizers do not see a read of memory that was never written.
memcheck: setup-test ## run the world's C tests under Valgrind
	@$(NEED) valgrind
	@$(MAKE) $(PARALLEL) $(WORLD_TESTS)
	@set -e; for test in $(WORLD_TESTS); do valgrind --quiet --error-exitcode=99 $$test; done

WORLD_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/c/world/*_test.c))
