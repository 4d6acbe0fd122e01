// A world put together from settings: a ground, and the things on it. A scene belongs to one
// thread.
#pragma once

#include "format/json.h"
#include "scene/command.h"
#include "scene/settings.h"
#include "scene/status.h"
#include "view/frame.h"

typedef struct Scene Scene;

// Copies the settings. NULL on failure, or if cancelled through `progress`.
Scene *scene_create(const Settings *settings, Progress *progress, Error *error);
void scene_destroy(Scene *scene);

const Settings *scene_settings(const Scene *scene);
int64_t scene_tick_count(const Scene *scene);

// What the user should know since the last call, such as how its file was read; often empty.
Notice scene_take_notice(Scene *scene);

// NULL if its ground is something else.
const Dungeon *scene_dungeon(const Scene *scene);
const Life *scene_life(const Scene *scene);

// False, with the state as it was, if a limit would be passed.
bool scene_tick(Scene *scene, Error *error);

bool scene_advance(Scene *scene, int64_t ticks, Progress *progress, Error *error);

// Carries the command out when its tick comes; at once, if it has.
void scene_submit(Scene *scene, const Command *command);

// Reading needs a scene made from the same settings. If it fails, destroy the scene.
void scene_write(const Scene *scene, Sink sink);
bool scene_read(Scene *scene, Bytes state, Error *error);
uint64_t scene_hash(const Scene *scene);

// Adds a section for each system.
void scene_report(Scene *scene, json_object *report);

// Then adds the lists that are too long for a panel.
void scene_report_details(Scene *scene, json_object *report);

// Boxes that together hold what is worth framing, as an stb_ds array of at least one.
Box *scene_outline(Scene *scene);

// The camera that the settings ask for. One on foot starts the walk.
Camera scene_first_camera(Scene *scene, double aspect);

// Meshes what changed since the last call, at the detail that the viewpoint needs, into a stage
// that the caller frees. If it is cancelled, the stage lacks some pieces.
Stage scene_draw(Scene *scene, const Viewpoint *viewpoint, Progress *progress);

// `pointer` is the point of the picture under the pointer, or NULL.
void scene_inspect(Scene *scene, const Point *pointer, Status *status);
