// Scenes of every kind that are quick to run, for tests that make many.
#pragma once

#include "support/support.h"

// They come round in turn.
Scene *open_small_scene(uint64_t number);
