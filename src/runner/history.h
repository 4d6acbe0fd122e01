// Undo and redo, as whole states. Going back to one also takes time back to it.
#pragma once

#include "scene/scene.h"

// The oldest states are forgotten past this.
enum { HISTORY_MAX_MEGABYTES = 256, HISTORY_MAX_STEPS = 200 };

typedef struct History {
    Packed *undos, *redos; // stb_ds arrays of states, the nearest last
} History;

void history_free(History *history);

// Call before an edit.
void history_remember(History *history, const Scene *scene);

bool history_can_travel(const History *history, bool is_redo);
// Does nothing if there is nowhere to go.
void history_travel(History *history, Scene *scene, bool is_redo);
