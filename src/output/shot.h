// Pictures of a frame, for the window and the commands alike.
#pragma once

#include "format/png.h"
#include "render/renderer.h"
#include "scene/scene.h"

enum { SHOT_MAX_SIDE = 8192 };

// A scene as its settings show it. The caller frees the stage.
Frame frame_of_scene(Scene *scene, int32_t width, int32_t height, Quality quality, Stage *stage);

// Draws every pass of that quality. The caller frees the image's pixels.
bool shot_take(Renderer *renderer, const Frame *frame, Quality quality, Image *image, Error *error);

// The same, to a PNG file that is written whole or not at all.
bool shot_save(Renderer *renderer, const Frame *frame, Quality quality, const char *path,
               Error *error);
