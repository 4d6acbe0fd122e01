// Grounds with a troll on them, and a way to send it somewhere.
#pragma once

#include "support/support.h"
#include "systems/walker/state.h"

Walkers *walkers_of(const Scene *scene);

// A flat field of 61 by 61 cubes. `more` goes on with the list of boxes to fill, or after a space
// with other keys.
Scene *field(const char *brain, const char *more);
Scene *map_of(const char *map, const char *options);

// Stands one in a cell, which is then its home, and sends it toward a point.
Walker *send_troll(Scene *scene, int index, Cell cell, double heading, double x, double y);
int ticks_until_idle(Scene *scene, const Walker *walker);
