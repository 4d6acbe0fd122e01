// What the systems declare, gathered into lists.
#pragma once

#include "scene/system.h"

// Ends with null. Grounds come before what stands on them. It is defined in systems/registry.c, the
// one place that names them all.
extern const System *const SYSTEMS[];

enum { MAX_WORLDS = 16 };
// The choices of `ground.kind`. They are there once any of the functions below has been called.
extern const char *WORLD_NAMES[MAX_WORLDS + 1];

int registry_index(const System *system);
// Null for WORLD_AUTO, and past the last.
const World *registry_world(int32_t number);
int32_t registry_world_number(const char *name);
// Those of the scene and of every system. Each list ends with a row of zeros.
const SettingsGroup *registry_groups(void);
const Format *registry_formats(void);

bool system_is_in(const System *system, const World *world);
