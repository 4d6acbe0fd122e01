// Many rules grow a sponge, nearly all of whose faces lie in pores that no eye can see into.
#pragma once

#include "sim/life/space.h"

// Laid out as the space's cells: 1 for each that is not dead, or that lies in a pore more than two
// cells from the outside and from any gap three cells wide. The caller frees it.
uint8_t *space_with_pores_filled(const Space *space);
