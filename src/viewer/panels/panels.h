// The parts of the window that a system needs beyond what its tables give.
#pragma once

#include "viewer/app.h"

// Draws each that has a description in the snapshot.
void panels_draw(const App *app);

void person_panel_draw(const App *app, const void *description);
