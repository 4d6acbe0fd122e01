// Pictures of a scene, for the window and the commands alike.
#pragma once

#include "format/codec/png.h"
#include "render/renderer.h"
#include "scene/scene.h"

typedef struct Shot {
    int32_t width, height;
    Quality quality;
    bool is_transparent;
} Shot;

// A scene as its settings show it. The caller frees the stage.
Frame frame_of_scene(Scene *scene, const Shot *shot, Progress *progress, Stage *stage);

// Draws every pass of the frame's quality, a large one in tiles: into one image whose pixels the
// caller frees, on failure too; or strip by strip into a PNG.
bool shot_take(Renderer *renderer, const Frame *frame, Image *image, Error *error);
bool shot_write(Renderer *renderer, const Frame *frame, Sink sink, Progress *progress,
                Error *error);
// The same with no display.
bool shot_write_headless(const Frame *frame, Sink sink, Progress *progress, Error *error);

// Needs no display. The file is written whole or not at all.
bool shot_save(Scene *scene, const Shot *shot, const char *path, Progress *progress, Error *error);
