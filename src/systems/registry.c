// Every system, a row each. Grounds come before what stands on them. Saves of version 1 hold their
// states in this order.
#include "scene/registry.h"

#define EACH_SYSTEM(ROW)                                                                           \
    ROW(DUNGEON_SYSTEM)                                                                            \
    ROW(BLOCKS_SYSTEM)                                                                             \
    ROW(WATER_SYSTEM)                                                                              \
    ROW(PERSON_SYSTEM)                                                                             \
    ROW(WALKER_SYSTEM)                                                                             \
    ROW(ROUTE_SYSTEM)                                                                              \
    ROW(LIFE_SYSTEM)                                                                               \
    ROW(SPACE_SYSTEM)                                                                              \
    ROW(PUYO_SYSTEM)                                                                               \
    /* the end */

#define DECLARATION(system) extern const System system;
#define ADDRESS(system) &(system),

EACH_SYSTEM(DECLARATION)
const System *const SYSTEMS[] = {EACH_SYSTEM(ADDRESS) nullptr};
static_assert(COUNT_OF(SYSTEMS) <= MAX_SYSTEMS + 1, "the settings have a part for each system");
