// Which storeys of a dungeon are drawn, how, and at what detail.
#include "grid/body.h"
#include "sim/dungeon/dungeon_spans.h"
#include "systems/dungeon/system.h"

// With fewer walls than these, a storey is cheap enough to model, or to model in full, from afar.
enum { WALLS_ALWAYS_MODELLED = 24000, WALLS_ALWAYS_DETAILED = 2500 };

#define PAINTED_PIXELS 7.0 // for two cells
#define PLAIN_PIXELS 9.0

int32_t scene_shown_storey(const Scene *scene) {
    const bool follows = scene->followed && scene->ground.dungeon &&
                         scene->settings.display.level > 0 && scene->purpose == PURPOSE_PICTURE;
    return follows ? scene_dungeon_cell(scene, scene->followed->span).z + 1
                   : scene->settings.display.level;
}

// -1 for all of them.
static int32_t chosen_level(const Scene *scene) {
    return scene->viewer ? scene_dungeon_cell(scene, scene->viewer->span).z
                         : CLAMP(scene_shown_storey(scene), scene->purpose == PURPOSE_TABLETOP,
                                 scene->ground.dungeon->size.z) -
                               1;
}

// The storey below shows down the stairs. A model has them all.
static int32_t lowest_level_shown(const Scene *scene) {
    const int32_t last = scene->ground.dungeon->size.z - 1;
    return chosen_level(scene) < 0 || scene->purpose == PURPOSE_MODEL
               ? last
               : MIN(chosen_level(scene) + 1, last);
}

double scene_storey_lift(const Scene *scene, int32_t level) {
    const Cell size = scene->ground.dungeon->size;
    const int32_t chosen = chosen_level(scene);
    if (chosen < 0) {
        return (size.z - 1 - level) * round(0.45 * MAX(size.x, size.y));
    }
    // On foot the one above shows up the stairs.
    return level <= lowest_level_shown(scene) && level >= chosen - (scene->viewer != NULL) ? 0
                                                                                           : NAN;
}

DungeonView dungeon_ground_view(const DungeonGround *ground, int32_t level) {
    const Scene *scene = ground->scene;
    const DungeonDisplay *display = &scene->settings.display;
    const int32_t chosen = chosen_level(scene);
    const bool is_covered = scene->viewer || (chosen >= 0 && level > chosen);
    const bool has_marks = scene->viewer ? level == chosen : !is_covered;
    return (DungeonView){.dungeon = scene->ground.shown.dungeon,
                         .level = level,
                         .lift = scene_storey_lift(scene, level),
                         .is_covered = is_covered,
                         .is_lowest = level == lowest_level_shown(scene),
                         .is_model = scene->purpose == PURPOSE_MODEL,
                         .is_plan = scene->purpose == PURPOSE_TABLETOP,
                         .is_on_foot = scene->viewer != NULL,
                         .all_pillars = display->pillars != 0,
                         .pools_flow = scene->ground.flow != NULL,
                         .has_grid = display->grid && has_marks,
                         .has_numbers = display->numbers && has_marks && !scene->viewer &&
                                        scene->purpose != PURPOSE_TABLETOP,
                         .heat = display->heat && scene->purpose != PURPOSE_TABLETOP
                                     ? ground->storeys[level].heat
                                     : NULL};
}

void dungeon_ground_outline(void *state, Box **boxes) {
    const DungeonGround *ground = state;
    for (int32_t level = 0; level < ground->dungeon->size.z; level++) {
        const DungeonView view = dungeon_ground_view(ground, level);
        if (!isnan(view.lift)) {
            arrput(*boxes, dungeon_storey_bounds(&view));
        }
    }
}

Cell dungeon_ground_pick(const DungeonGround *ground, Point point) {
    Cell cell = {(int32_t)floor(point.x), (int32_t)floor(point.y), 0};
    for (int32_t level = 0; level < ground->dungeon->size.z; level++) {
        const DungeonView view = dungeon_ground_view(ground, level);
        if (!isnan(view.lift)) {
            cell.z = level;
            if (point.z >= dungeon_storey_bounds(&view).low.z + 0.1) {
                break;
            }
        }
    }
    return cell;
}

Point scene_dungeon_unlift(const Scene *scene, Point point) {
    point.z -= scene_storey_lift(scene, dungeon_ground_pick(scene->slots[0].state, point).z);
    return point;
}

static void measure_heat(DungeonGround *ground) {
    const Dungeon *dungeon = ground->scene->ground.shown.dungeon;
    SpanMap *spans = ground->scene->ground.shown.spans;
    const Cell entrance = dungeon_span_of(dungeon, spans, dungeon->entrance);
    RouteFinder *finder = route_finder_create(spans, ROUTE_GAIT);
    const double farthest = entrance.z >= 0 ? fmax(route_flood(finder, entrance), 1) : 1;
    for (int32_t level = 0; level < dungeon->size.z; level++) {
        uint8_t *heat = ground->storeys[level].heat =
            NEW_ARRAY(uint8_t, dungeon_level_area(dungeon));
        for (int32_t i = 0; i < dungeon->size.x * dungeon->size.y; i++) {
            const Cell cell = {i % dungeon->size.x, i / dungeon->size.x, level};
            const double distance =
                entrance.z >= 0 && dungeon_is_floor(dungeon, cell)
                    ? route_distance(finder, dungeon_span_of(dungeon, spans, cell))
                    : -1;
            heat[dungeon_index_in_level(dungeon, cell)] =
                distance < 0 ? 0 : (uint8_t)(1 + distance / farthest * (HEAT_STEPS - 1));
        }
    }
    route_finder_destroy(finder);
}

static int64_t count_walls(const Dungeon *dungeon) {
    int64_t count = 0;
    for (size_t i = 0; i < dungeon_level_area(dungeon) && count <= WALLS_ALWAYS_MODELLED; i++) {
        count += (dungeon->cells[i].top >= EDGE_WALL) + (dungeon->cells[i].left >= EDGE_WALL);
    }
    return count;
}

// One storey being drawn.
typedef struct Storey {
    DungeonGround *ground;
    DungeonView view;
    uint64_t stamp;
} Storey;

// The lowest bit of a tile's stamp says whether it is plain.
static void want(void *context, Tile tile, double cell_pixels) {
    Storey *storey = context;
    const DungeonView *view = &storey->view;
    uint64_t stamp = storey->stamp;
    if (tile.level == 0) {
        stamp = stamp_with(
            stamp,
            dungeon_tile_revision(view->dungeon, (Cell){tile.place.x, tile.place.y, view->level}));
        if (cell_equal((Cell){view->swing.cell.x / TILE_SIDE, view->swing.cell.y / TILE_SIDE,
                              view->swing.cell.z},
                       (Cell){tile.place.x, tile.place.y, view->level})) {
            stamp = stamp_with(stamp, (uint64_t)(view->swing.share_left * 1000));
        }
    }
    const bool is_underneath = view->is_covered && !storey->ground->scene->viewer;
    const bool is_plain = cell_pixels < PLAIN_PIXELS * (1 + is_underneath) &&
                          storey->ground->wall_count > WALLS_ALWAYS_DETAILED;
    tile_cache_want(&storey->ground->storeys[view->level].tiles, tile, stamp << 1 | is_plain);
}

static TileMeshes build_tile(const void *context, Workbench *bench, Tile tile, uint64_t stamp) {
    DungeonView view = *(const DungeonView *)context;
    view.is_plain = stamp & 1;
    return mesh_dungeon_tile(bench, &view, tile);
}

static TileMeshes build_slab(const void *view, Workbench *bench, Tile tile, uint64_t stamp) {
    (void)tile;
    (void)stamp;
    return (TileMeshes){{mesh_dungeon_slab(&bench->builder, view)}};
}

static LinkMask sides_toward_camera(const Camera *camera) {
    const Point back = axes_from_angles(camera->yaw, 0).back;
    return link_mask(back.y<-0.2, back.x> 0.2, back.y > 0.2, back.x < -0.2);
}

double dungeon_ground_cut(const DungeonGround *ground, int32_t level, double slice) {
    const double cut = slice - (double)dungeon_level_height(ground->dungeon, level) / HEIGHT_UNIT;
    if (cut < 0) {
        return -INFINITY;
    }
    return cut * HEIGHT_UNIT < CEILING_HEIGHT ? fmax(round(cut * 16), 1) / 16 : 0;
}

// False if the storey is not shown.
static bool prepare(Storey *storey, int32_t level, const Viewpoint *viewpoint) {
    const Scene *scene = storey->ground->scene;
    DungeonView *view = &storey->view;
    *view = dungeon_ground_view(storey->ground, level);
    view->swing = scene->swing;
    if (!view->is_covered && scene->settings.display.low_walls &&
        scene->purpose != PURPOSE_TABLETOP) {
        view->low_sides = sides_toward_camera(&viewpoint->camera);
    }
    view->cut =
        scene->viewer ? 0 : dungeon_ground_cut(storey->ground, level, viewpoint->look.slice);
    if (isnan(view->lift) || view->cut < 0) {
        return false;
    }
    view->is_covered &= view->cut == 0;
    const bool flags[] = {
        view->is_covered,  view->is_lowest,    view->is_on_foot, view->all_pillars, view->has_grid,
        view->has_numbers, view->heat != NULL, view->pools_flow, view->is_model,    view->is_plan};
    storey->stamp = stamp_with(view->low_sides, (uint64_t)(view->cut * 16));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        storey->stamp = stamp_with(storey->stamp, flags[i]);
    }
    storey->stamp =
        stamp_with(stamp_with(storey->stamp, (uint64_t)view->lift), scene->ground.shown.era);
    return true;
}

static void add_lights(const DungeonView *view, Stage *stage) {
    Light *lights = dungeon_lights(view->dungeon, (Cell){0, 0, view->level}, view->dungeon->size);
    const double floor = view_floor_height(view);
    for (ptrdiff_t i = 0; i < arrlen(lights); i++) {
        arrput(stage->lights, ((StageLight){lights[i], (float)(floor + TORCH_HEIGHT)}));
    }
    arrfree(lights);
}

void dungeon_ground_draw(void *state, const Drawing *drawing) {
    DungeonGround *ground = state;
    Scene *scene = ground->scene;
    const Dungeon *dungeon = scene_show_dungeon(scene, scene->purpose, NULL);
    ground->wall_count = ground->wall_count ? ground->wall_count : count_walls(dungeon);
    if (scene->settings.display.heat && !ground->storeys[0].heat) {
        measure_heat(ground);
    }
    drawing->stage->is_indoors = scene->viewer != NULL;
    const int palette = stage_add_palette(drawing->stage, &ground->palette);
    for (int32_t level = 0; level < dungeon->size.z; level++) {
        Storey storey = {.ground = ground};
        if (prepare(&storey, level, drawing->viewpoint)) {
            Box bounds = dungeon_storey_bounds(&storey.view);
            bounds.low.x = bounds.low.y = 0;
            const TileLayer layer = {bounds,
                                     UNIT_CELL,
                                     {dungeon->size.x + 1, dungeon->size.y + 1, 1},
                                     ground->wall_count > WALLS_ALWAYS_MODELLED ||
                                             MAX(dungeon->size.x, dungeon->size.y) > 1024
                                         ? PAINTED_PIXELS
                                         : 0,
                                     scene->viewer ? CAMERA_WALK_RANGE_INDOORS : 0};
            tile_layer_select(&layer, drawing->viewpoint, want, &storey);
            tile_cache_want(&ground->storeys[level].slab, (Tile){0}, storey.stamp);
            if (storey.view.is_model) {
                add_lights(&storey.view, drawing->stage);
            }
        }
        TileJob job = {build_tile, &storey.view, &scene->workshop, drawing->progress};
        tile_cache_stage(&ground->storeys[level].tiles, &job, drawing->stage, palette);
        job.build = build_slab;
        tile_cache_stage(&ground->storeys[level].slab, &job, drawing->stage, palette);
    }
}
