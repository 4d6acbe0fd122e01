// Reading a scene's state a system at a time, from a save's sections or from one stream.
#pragma once

#include "scene/system.h"

typedef struct StateSource {
    const StoredPart *parts; // stb_ds array
    Reader *stream;          // in place of those, for what this program wrote without tags
} StateSource;

// These go in this order. The first system's state comes before the others are made.
bool state_read_tick(Scene *scene, const StateSource *source, Error *error);
bool state_peek(const StateSource *source, const System *system, Bytes *state, Error *error);
bool state_read_first(Scene *scene, const StateSource *source, Error *error);
bool state_read_rest(Scene *scene, const StateSource *source, Error *error);
