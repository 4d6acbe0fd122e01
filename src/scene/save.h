// Saves: a scene's settings, its ground's file and its whole state, in one file.
#pragma once

#include "format/dio.h"
#include "scene/scene.h"

bool save_write(const Scene *scene, Sink sink, Error *error);

// Appends the settings that a save holds. It fails if the save needs a plugin that is not loaded.
bool save_read_settings(Bytes file, Assignment **assignments, Error *error);
