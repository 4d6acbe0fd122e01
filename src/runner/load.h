// From settings to a scene: afresh, or from the save that they name.
#pragma once

#include "scene/scene.h"

// Null on failure, or if cancelled. The error names the file that it is about.
Scene *scene_load(const Settings *settings, Progress *progress, Error *error);
