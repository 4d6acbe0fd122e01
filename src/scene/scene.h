// A world put together from settings: a ground, and the things on it. A scene belongs to one
// thread.
#pragma once

#include "format/codec/dio.h"
#include "mesh/model.h"
#include "scene/command.h"
#include "scene/settings.h"
#include "scene/status.h"
#include "sim/tick.h"

typedef struct Scene Scene;

// Copies the settings, and starts from the beginning. Null on failure, or if cancelled through
// `progress`.
Scene *scene_create(const Settings *settings, Progress *progress, Error *error);

// A section of a save, unpacked. In a save that has no tags, they share one reader.
typedef struct StoredPart {
    const char *name;
    uint32_t version;
    Reader *reader;
} StoredPart;

// The same from a save's state. `parts` is an stb_ds array.
Scene *scene_resume(const Settings *settings, const StoredPart *parts, Progress *progress,
                    Error *error);
void scene_destroy(Scene *scene);

const Settings *scene_settings(const Scene *scene);
int64_t scene_tick_count(const Scene *scene);
// What the user should know since the last call, such as how its file was read; often empty.
Notice scene_take_notice(Scene *scene);
// What a save or a scene file holds of the files that the ground refers to, as an assignment; none
// if there are none.
void scene_list_references(const Scene *scene, Assignment **assignments);
// The contents of the map, model or pattern that it was made from; empty if it is generated.
Bytes scene_ground_file(const Scene *scene);

// False if a limit would be passed. The tick may then be half done, so the scene must be restored
// or destroyed; a timeline restores it.
bool scene_tick(Scene *scene, Error *error);
bool scene_advance(Scene *scene, int64_t ticks, Progress *progress, Error *error);

// The command with its point picked and, if it is a click, with what that means there.
Command scene_interpret(Scene *scene, const Command *command);
// Whether it can change the state, and not only what is shown.
bool scene_is_changed_by(const Scene *scene, const Command *command);
// False if it was a setting that does not suit the scene, which the notice then tells.
bool scene_submit(Scene *scene, const Command *command);
// Whether the state has been changed by a command since the scene was made.
bool scene_is_edited(const Scene *scene);

// Reading needs a scene made from the same settings. If it fails, destroy the scene.
void scene_write(const Scene *scene, Sink sink);
bool scene_read(Scene *scene, Bytes state, Error *error);
uint64_t scene_hash(const Scene *scene);
// The state, and after it as much of the past as a picture shows. `scene_read` takes both.
Packed scene_pack(const Scene *scene, int level);
// Only for what this scene packed.
void scene_restore(Scene *scene, Packed packed);
// Appends the same to an stb_ds array, with a section for each system.
void scene_pack_parts(const Scene *scene, DioSection **sections);
// Whether its picture depends on what was on screen before.
bool scene_shows_its_past(const Scene *scene);

// Adds a section for each system.
void scene_report(Scene *scene, json_object *report);
// Then adds the lists that are too long for a panel.
void scene_report_details(Scene *scene, json_object *report);

// Boxes that together hold what is worth framing, as an stb_ds array of at least one.
Box *scene_outline(Scene *scene);
// Has the outline hold all of the scene, where it would let the edges run out of the picture.
void scene_frame_whole(Scene *scene);

// Makes the settings ask for this view.
void scene_set_view(Scene *scene, const Camera *camera, const Look *look, double rate);
// The camera that the settings ask for. One on foot starts the walk.
Camera scene_first_camera(Scene *scene, double aspect);
// Meshes what changed since the last call, at the detail that the viewpoint needs, into a stage
// that the caller frees. If it is cancelled, the stage lacks some pieces.
Stage scene_draw(Scene *scene, const Viewpoint *viewpoint, Progress *progress);

// All of the scene as triangles or, if its world has voxels, as cubes. The caller frees either.
bool scene_model(Scene *scene, Model *model, Progress *progress, Error *error);
BlockStore *scene_voxels(Scene *scene, BlockLooks *looks, Error *error);

// `pointer` is the point of the picture under the pointer, or null.
void scene_inspect(Scene *scene, const Point *pointer, Status *status);
// What each system's own panel draws, in the registry's order. The caller frees each.
void scene_describe(Scene *scene, void *descriptions[MAX_SYSTEMS]);
