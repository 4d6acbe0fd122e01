// A storey of a dungeon for a virtual tabletop: its picture from straight above, as the players may
// see it, and the walls that go with that.
#include "format/map/vtt.h"
#include "systems/dungeon/state.h"

enum { USUAL_SIDE = 8192 }; // in pixels; some browsers' textures are no larger
enum { FOUNDRY_LEAST = 20, OLD_FOUNDRY_LEAST = 50 }; // pixels a cell, since version 12 and before
enum { MOST_DOORS_NAMED = 60 };

static bool choose_pixels(int32_t wanted, int32_t cells, int32_t *pixels, Notice *notice,
                          Error *error) {
    const int32_t most = SHOT_MAX_SIDE / cells;
    const int32_t least = most >= OLD_FOUNDRY_LEAST ? OLD_FOUNDRY_LEAST : MIN(FOUNDRY_LEAST, most);
    *pixels = MIN(wanted, MAX(USUAL_SIDE / cells, least));
    if (*pixels < MIN(wanted, FOUNDRY_LEAST)) {
        return FAIL(error,
                    "a side of %d cells leaves a cell under the %d pixels that Foundry needs; for "
                    "another tabletop, set dungeon.table_pixels=%d",
                    cells, FOUNDRY_LEAST, *pixels);
    }
    if (*pixels < wanted) {
        notice_add(notice, "a cell has %d pixels, so that the picture is no more than %d a side",
                   *pixels, *pixels * cells);
    }
    if (*pixels < OLD_FOUNDRY_LEAST) {
        notice_add(notice, "Foundry needs %d pixels a cell, and %d before version 12",
                   FOUNDRY_LEAST, OLD_FOUNDRY_LEAST);
    }
    return true;
}

static void name_secret_doors(const Doorway *doors, int32_t level, Notice *notice) {
    char places[MEMBER_SIZE(Notice, text)] = "";
    int count = 0;
    for (const Doorway *door = doors; door < arrend(doors); door++) {
        const Cell beyond = cell_beside(door->cell, door->side);
        const Cell low = cell_min(door->cell, beyond);
        const Cell high = cell_max(door->cell, beyond);
        if (low.z == level && count++ < MOST_DOORS_NAMED) {
            text_append(places, sizeof places, "%s%d,%d|%d,%d", *places ? "  " : "", low.x, low.y,
                        high.x, high.y);
        }
    }
    if (count > MOST_DOORS_NAMED) {
        text_append(places, sizeof places, " and %d more, which a .tmj lists",
                    count - MOST_DOORS_NAMED);
    }
    if (count > 0) {
        notice_add(notice,
                   "secret doors are written as wall; to use them, make a secret door of the wall "
                   "between these cells, counted from 0,0 at the top left: %s",
                   places);
    }
}

bool dungeon_write_tabletop(const ExportJob *job) {
    Scene *scene = job->scene;
    DungeonGround *ground = dungeon_ground(scene);
    const DungeonDisplay *display = ground->display;
    const Cell size = ground->dungeon->size;
    const int32_t level = dungeon_choose_exported_level(ground, job->notice);
    int32_t pixels;
    if (!choose_pixels(display->table_pixels, MAX(size.x, size.y), &pixels, job->notice,
                       job->error)) {
        return false;
    }
    const Camera camera = {{size.x / 2.0, size.y / 2.0, 0},
                           0,
                           90,
                           size.y / 2.0 / CAMERA_TAN_HALF_FOV,
                           PROJECTION_ORTHOGRAPHIC};
    const Look look = {scene_settings(scene)->look.time, NAN, BACKDROP_BLACK, false};
    const Viewpoint viewpoint = {camera,          look,         size.x * pixels,
                                 size.y * pixels, QUALITY_GOOD, PURPOSE_TABLETOP};
    Stage stage = scene_draw(scene, &viewpoint, job->progress);
    uint8_t *picture = nullptr;
    const bool is_good = job->draw_png(&(Frame){&stage, viewpoint, .blend = 1},
                                       sink_to_array(&picture), job->progress, job->error);
    stage_free(&stage);
    if (is_good) {
        const Doorway *doors = nullptr;
        const Dungeon *dungeon =
            dungeon_show(ground, PURPOSE_TABLETOP, display->for_players ? nullptr : &doors);
        name_secret_doors(doors, level, job->notice);
        vtt_write(dungeon, level, doors, pixels, (Bytes){picture, arrlenu(picture)}, job->sink);
    }
    arrfree(picture);
    return is_good;
}
