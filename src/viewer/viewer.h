// The window.
#pragma once

#include "runner/source.h"
#include "view/frame.h"

typedef struct ViewerStart {
    Source source;
    int64_t ticks;
    int threads;
    int32_t width, height;
    bool has_size; // in pixels, so the display's scale does not enlarge it
    Quality quality;
} ViewerStart;

// Returns when the user quits. False if no window can be had or kept, or the first scene does not
// load. A signal to stop ends the program, once the work in the window is safe.
bool viewer_run(const ViewerStart *start, Error *error);
