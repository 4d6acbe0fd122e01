#include "output/tabletop.h"

#include "format/vtt.h"
#include "output/headless.h"
#include "output/shot.h"

enum { MOST_PIXELS = 8192 }; // a side; browsers' textures are often no larger

bool tabletop_write(Scene *scene, int32_t level, Sink sink, Progress *progress, Notice *notice,
                    Error *error) {
    const Dungeon *dungeon = scene_dungeon(scene);
    const Cell size = dungeon->size;
    const int32_t wanted = scene_settings(scene)->display.table_pixels;
    const int32_t pixels = MIN(wanted, MOST_PIXELS / MAX(size.x, size.y));
    if (pixels < wanted) {
        notice_add(notice, "a cell has %d pixels, so that the picture is within %d a side", pixels,
                   MOST_PIXELS);
    }
    const Camera camera = {{size.x / 2.0, size.y / 2.0, 0},
                           0,
                           90,
                           size.y / 2.0 / CAMERA_TAN_HALF_FOV,
                           PROJECTION_ORTHOGRAPHIC};
    const Look look = {scene_settings(scene)->look.time, NAN, BACKDROP_BLACK, false};
    const Viewpoint viewpoint = {camera,          look,         size.x * pixels,
                                 size.y * pixels, QUALITY_GOOD, PURPOSE_TABLETOP};
    Stage stage = scene_draw(scene, &viewpoint, progress);
    Headless *headless = headless_open(error);
    uint8_t *picture = NULL;
    const bool is_good =
        headless && shot_write(headless_renderer(headless), &(Frame){&stage, viewpoint, .blend = 1},
                               sink_to_array(&picture), progress, error);
    headless_close(headless);
    stage_free(&stage);
    if (is_good) {
        vtt_write(dungeon, level, pixels, (Bytes){picture, arrlenu(picture)}, sink);
    }
    arrfree(picture);
    return is_good;
}
