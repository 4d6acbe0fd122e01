// A storey of a dungeon for a virtual tabletop: its picture from straight above, as the players may
// see it, and the walls that go with that.
#pragma once

#include "scene/scene.h"

bool tabletop_write(Scene *scene, int32_t level, Sink sink, Progress *progress, Notice *notice,
                    Error *error);
