// Draws frames with OpenGL 3.3. A renderer belongs to the thread whose context is current.
#pragma once

#include "base/error.h"
#include "view/frame.h"

typedef struct Renderer Renderer;

typedef void (*GlFunction)(void);
typedef GlFunction GlLoader(const char *name);

Renderer *renderer_create(GlLoader *loader, Error *error);
void renderer_destroy(Renderer *renderer);

// The driver's name for the device.
const char *renderer_device(void);

// Uploads about `budget` bytes of the stage's meshes. True once it has them all. Drawing uploads
// whatever is left, so this only serves to spread a large stage over several frames.
bool renderer_prepare(Renderer *renderer, const Stage *stage, size_t budget);

// Pass 0 starts a new picture, and each later one of the same frame refines it.
bool renderer_draw(Renderer *renderer, const Frame *frame, int pass, Error *error);

// Copies the picture so far to the window.
void renderer_present(Renderer *renderer);

// Makes the window the place that others draw to.
void renderer_use_window(void);

// The picture so far: four bytes a pixel, top row first, in rows that are `pitch` pixels apart.
void renderer_read(Renderer *renderer, uint8_t *pixels, int32_t pitch);

// The point of the scene at a pixel, counted from the top left. False on the backdrop.
bool renderer_pick(Renderer *renderer, double x, double y, Point *point);

// Waits until all that was asked for is drawn.
void renderer_finish(void);

typedef struct RenderStats {
    int64_t triangles, draw_calls; // of the last pass, shadows included
} RenderStats;

RenderStats renderer_stats(const Renderer *renderer);
