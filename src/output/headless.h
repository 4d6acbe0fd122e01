// OpenGL with no display, through EGL: on a GPU if there is one, else in software.
#pragma once

#include "render/renderer.h"

typedef struct Headless Headless;

// The context is current on the calling thread until it is closed.
Headless *headless_open(Error *error);
Renderer *headless_renderer(const Headless *headless);
void headless_close(Headless *headless);
