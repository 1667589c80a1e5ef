# The peers that crowds and dynamic bodies are measured against.
SOLID := $(BUILD)/tests/bench/solid
SOLID_OBJECTS := $(BUILD)/obj/tests/bench/solid
BENCH_PROGRAMS += $(SOLID)/chipmunk $(SOLID)/box2d

$(SOLID)/chipmunk: $(SOLID_OBJECTS)/chipmunk.o $(SOLID_OBJECTS)/solid.o
	$(LINK) $^ -lchipmunk -lm

$(SOLID)/box2d: tests/bench/solid/box2d.cpp $(SOLID_OBJECTS)/solid.o
	$(call show,CXX) mkdir -p $(@D) && $(CXX) $(ALL_LDFLAGS) -o $@ $^ -lbox2d

# GCC packs a Vec that came in two registers by way of the stack, which stalls.
$(addprefix $(BUILD)/obj/src/,geom/hull.o geom/manifold.o $(addprefix step/solver/,candidates.o \
	confinement.o constraints.o continuous.o joint_solver.o narrow_phase.o rigid.o)): \
	LAYER_FLAGS = -fno-tree-slp-vectorize
