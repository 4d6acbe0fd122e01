// Saves: a scene's settings, its ground's file and its whole state, in one file.
#pragma once

#include "scene/scene.h"

bool save_write(const Scene *scene, Sink sink, Error *error);

// False for the three sections that every save has.
bool save_section_holds_state(const DioEntry *entry);
// Appends to an stb_ds array the ground's file that a save holds, if any.
bool save_read_ground(const DioFile *file, uint8_t **ground, Error *error);
// Appends the settings that a save holds. It fails if the save needs a plugin that is not loaded.
bool save_read_settings(const DioFile *file, Assignment **assignments, Error *error);
