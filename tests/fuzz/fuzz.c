// A libFuzzer target for the format that FUZZED_FORMAT names. What the reader accepts is also run,
// drawn, reported and written back, as long as it is small enough to keep the fuzzer quick.
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/threads.h"
#include "runner/load.h"
#include "runner/source.h"
#include "sim/life/space.h"
#include "systems/blocks/state.h"
#include "systems/dungeon/state.h"
#include "systems/life/state.h"
#include "systems/walker/state.h"
#include "systems/water/state.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { SMALL_SIDE = 100, SMALL_TILES = 64 };

static bool asks_for_little(const Settings *settings) {
    const int32_t *terrain = blocks_options(settings)->terrain.size;
    const int32_t *dungeon = dungeon_options(settings)->layout.size;
    const int32_t *soup = life_options(settings)->start.soup_size;
    const SpaceSettings *space = settings_part(settings, &SPACE_SYSTEM);
    const int32_t trolls = walker_options(settings)->rules.count;
    const int32_t head_start = (int32_t)water_options(settings)->rules.head_start;
    const int32_t sides[] = {
        terrain[0],  terrain[1],     terrain[2],
        dungeon[0],  dungeon[1],     (int32_t)fmax(dungeon_options(settings)->layout.room_count, 0),
        soup[0] / 4, soup[1] / 4,    space->side,
        trolls,      head_start * 50};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (sides[i] > SMALL_SIDE) {
            return false;
        }
    }
    return true;
}

static bool is_small(const Scene *scene) {
    const Ground *ground = scene->ground;
    if (ground) {
        const Cell size = ground->blocks ? ground->blocks->store->size : spans_size(ground->spans);
        return MAX(size.x, MAX(size.y, size.z)) <= SMALL_SIDE;
    }
    return !life_world(scene) || life_tile_count(life_world(scene)->life) <= SMALL_TILES;
}

static void exercise(Scene *scene) {
    Error error;
    for (int round = 0; round < 2; round++) {
        json_object *report = json_object_new_object();
        scene_report(scene, report);
        scene_report_details(scene, report);
        json_object_put(report);
        const Viewpoint viewpoint = {scene_first_camera(scene, 1), scene->settings.look, 640, 640};
        Stage stage = scene_draw(scene, &viewpoint, nullptr);
        stage_free(&stage);
        Status status;
        scene_inspect(scene, &viewpoint.camera.target, &status);
        const Command step = command_to_walk((Point){1, 1, 0}, 1);
        scene_submit(scene, &step);
        scene_advance(scene, 2, nullptr, &error);
    }
    Packed state = scene_pack(scene, PACK_QUICKLY);
    scene_restore(scene, state);
    arrfree(state.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    threads_use(1);
    const int file = memfd_create("input", 0);
    Source source = {.format = FUZZED_FORMAT};
    snprintf(source.name, sizeof source.name, "/proc/self/fd/%d", file);
    if (strcmp(FUZZED_FORMAT, "theme") == 0) { // it is no source, and dresses a small dungeon
        Assignment *overrides = nullptr;
        assignments_add(&overrides, "dungeon.theme", source.name);
        assignments_add(&overrides, "dungeon.size", "26,20");
        source = (Source){"dungeon", .overrides = overrides};
    }
    Settings settings;
    Error error = {""};
    if (write(file, data, size) == (ssize_t)size && source_resolve(&source, &settings, &error)) {
        const bool opens_another_file =
            settings.file[0] && !settings.save[0] && strcmp(settings.file, source.name) != 0;
        Scene *scene = asks_for_little(&settings) && !opens_another_file
                           ? scene_load(&settings, nullptr, &error)
                           : nullptr;
        if (scene && is_small(scene)) {
            exercise(scene);
        }
        scene_destroy(scene);
        settings_free(&settings);
    }
    assert(!strpbrk(error.message, "\n\033"));
    source_free(&source);
    close(file);
    return 0;
}
