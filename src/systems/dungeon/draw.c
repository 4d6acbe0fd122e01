// Which storeys of a dungeon are drawn, how, and at what detail.
#include "grid/body.h"
#include "grid/route.h"
#include "sim/dungeon/dungeon_spans.h"
#include "systems/dungeon/state.h"

static_assert((int)DUNGEON_TILE == (int)TILE_SIDE,
              "changes are tracked by the tiles that are meshed");

// With fewer walls than these, a storey is cheap enough to model, or to model in full, from afar.
enum { WALLS_ALWAYS_MODELLED = 24000, WALLS_ALWAYS_DETAILED = 2500 };

constexpr double PAINTED_PIXELS = 7.0; // for two cells
constexpr double PLAIN_PIXELS = 9.0;

enum { ALL_LEVELS = -1 };

int32_t dungeon_shown_storey(const DungeonGround *ground) {
    const Scene *scene = ground->scene;
    if (scene->followed && ground->display->level > 0 && scene->purpose == PURPOSE_PICTURE) {
        return dungeon_ground_cell(ground, scene->followed->span).z + 1;
    }
    return ground->display->level;
}

static int32_t chosen_level(const DungeonGround *ground) {
    const Scene *scene = ground->scene;
    if (scene->viewer) {
        return dungeon_ground_cell(ground, scene->viewer->span).z;
    }
    const int32_t storey = dungeon_shown_storey(ground);
    if (storey == 0) {
        return scene->purpose == PURPOSE_TABLETOP ? 0 : ALL_LEVELS;
    }
    return MIN(storey, ground->dungeon->size.z) - 1;
}

// The storey below shows down the stairs. A model has them all.
static int32_t lowest_level_shown(const DungeonGround *ground, int32_t chosen) {
    const int32_t last = ground->dungeon->size.z - 1;
    if (chosen == ALL_LEVELS || ground->scene->purpose == PURPOSE_MODEL) {
        return last;
    }
    return MIN(chosen + 1, last);
}

double dungeon_storey_lift(const DungeonGround *ground, int32_t level) {
    const Cell size = ground->dungeon->size;
    const int32_t chosen = chosen_level(ground);
    if (chosen == ALL_LEVELS) {
        return (size.z - 1 - level) * round(0.45 * MAX(size.x, size.y));
    }
    const int32_t highest = ground->scene->viewer ? chosen - 1 : chosen; // seen up the stairs
    return level >= highest && level <= lowest_level_shown(ground, chosen) ? 0 : NAN;
}

DungeonView dungeon_ground_view(const DungeonGround *ground, int32_t level) {
    const Scene *scene = ground->scene;
    const DungeonDisplay *display = ground->display;
    const int32_t chosen = chosen_level(ground);
    const bool is_covered = scene->viewer || (chosen != ALL_LEVELS && level > chosen);
    const bool has_marks = scene->viewer ? level == chosen : !is_covered;
    return (DungeonView){
        .dungeon = ground->shown,
        .level = level,
        .lift = dungeon_storey_lift(ground, level),
        .is_covered = is_covered,
        .is_lowest = level == lowest_level_shown(ground, chosen),
        .is_model = scene->purpose == PURPOSE_MODEL,
        .lacks_props = scene->purpose == PURPOSE_MODEL && dungeon_model_detail(ground->shown) == 0,
        .is_plan = scene->purpose == PURPOSE_TABLETOP,
        .is_on_foot = scene->viewer != nullptr,
        .all_pillars = display->pillars != 0,
        .pools_flow = ground->ground.water.flows,
        .has_grid = display->grid && has_marks,
        .has_numbers =
            display->numbers && has_marks && !scene->viewer && scene->purpose != PURPOSE_TABLETOP,
        .has_signs = display->signs && !is_covered && scene->purpose == PURPOSE_PICTURE,
        .heat = display->heat && scene->purpose != PURPOSE_TABLETOP ? ground->storeys[level].heat
                                                                    : nullptr};
}

void dungeon_ground_outline(void *state, Box **boxes) {
    DungeonGround *ground = state;
    dungeon_show(ground, PURPOSE_PICTURE, nullptr);
    const int32_t chosen = chosen_level(ground);
    // A backdrop that was asked for should be seen.
    const bool is_whole = chosen == ALL_LEVELS || ground->scene->is_framed_whole ||
                          ground->scene->settings.look.backdrop != BACKDROP_SKY;
    for (int32_t level = 0; level < ground->dungeon->size.z; level++) {
        const DungeonView view = dungeon_ground_view(ground, level);
        if (!isnan(view.lift) && is_whole) {
            arrput(*boxes, dungeon_storey_bounds(&view));
        } else if (level == chosen) {
            dungeon_storey_outline(&view, boxes);
        }
    }
}

static void measure_heat(DungeonGround *ground) {
    const Dungeon *dungeon = ground->shown;
    SpanMap *spans = ground->ground.shown_spans;
    for (int32_t level = 0; level < dungeon->size.z; level++) {
        ground->storeys[level].heat = NEW_ARRAY(uint8_t, dungeon_level_area(dungeon));
    }
    const Cell entrance = dungeon_span_of(dungeon, spans, dungeon->entrance);
    if (entrance.z < 0) {
        return;
    }
    RouteFinder *finder = route_finder_create(spans, ROUTE_GAIT);
    const double farthest = fmax(route_flood(finder, entrance), 1);
    FOR_EACH_STORED_CELL(dungeon, cell) {
        const Cell span = dungeon_span_of(dungeon, spans, cell);
        const double distance = span.z >= 0 ? route_distance(finder, span) : -1;
        if (distance >= 0) {
            uint8_t *heat = ground->storeys[cell.z].heat;
            assert(heat);
            heat[dungeon_index_in_level(dungeon, cell)] =
                (uint8_t)(1 + distance / farthest * (HEAT_STEPS - 1));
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

uint64_t dungeon_tile_stamp(const StoreyDrawing *storey, Cell tile) {
    const DoorSwing *swing = &storey->view.swing;
    const uint64_t stamp =
        stamp_with(storey->stamp, dungeon_tile_revision(storey->view.dungeon, tile));
    const bool has_swing = cell_equal(
        (Cell){swing->cell.x / TILE_SIDE, swing->cell.y / TILE_SIDE, swing->cell.z}, tile);
    return has_swing ? stamp_with(stamp, (uint64_t)(swing->share_left * 1000)) : stamp;
}

bool dungeon_has_stairs_near(const Dungeon *dungeon, Cell first, int32_t side) {
    enum { IN_SIGHT = 3 }; // down the shaft
    for (int32_t y = first.y - IN_SIGHT; y < first.y + side + IN_SIGHT; y++) {
        for (int32_t x = first.x - IN_SIGHT; x < first.x + side + IN_SIGHT; x++) {
            if (dungeon_get(dungeon, (Cell){x, y, first.z - 1}).ground == GROUND_SHAFT) {
                return true;
            }
        }
    }
    return false;
}

// The lowest bit of a tile's stamp says whether it is plain.
static void want(void *context, Tile tile, double cell_pixels) {
    StoreyDrawing *storey = context;
    const DungeonView *view = &storey->view;
    const Cell place = {tile.place.x, tile.place.y, view->level};
    const Cell first = {place.x * TILE_SIDE, place.y * TILE_SIDE, place.z};
    if (storey->is_underneath &&
        (tile.level > 0 || !dungeon_has_stairs_near(view->dungeon, first, TILE_SIDE))) {
        return;
    }
    const bool is_plain =
        cell_pixels < PLAIN_PIXELS && storey->ground->wall_count > WALLS_ALWAYS_DETAILED;
    const uint64_t stamp = tile.level == 0 ? dungeon_tile_stamp(storey, place) : storey->stamp;
    tile_cache_want(&storey->ground->storeys[view->level].tiles, tile, stamp << 1 | is_plain);
    if (tile.level == 0 && !is_plain && !view->lacks_props) {
        arrput(storey->detailed, place);
    }
}

static TileMeshes build_tile(const void *context, Workbench *bench, Tile tile, uint64_t stamp) {
    DungeonView view = *(const DungeonView *)context;
    view.is_plain = stamp & 1;
    view.lacks_props |= view.is_plain;
    return mesh_dungeon_tile(bench, &view, tile);
}

static TileMeshes build_slab(const void *view, Workbench *bench, Tile, uint64_t) {
    return (TileMeshes){{mesh_dungeon_slab(&bench->builder, view)}};
}

static LinkMask sides_toward_camera(const Camera *camera) {
    const Point back = axes_from_angles(camera->yaw, 0).back;
    return link_mask(back.y < -0.2, back.x > 0.2, back.y > 0.2, back.x < -0.2);
}

double dungeon_ground_cut(const DungeonGround *ground, int32_t level, double slice) {
    const double cut = slice - (double)dungeon_level_height(ground->dungeon, level) / HEIGHT_UNIT;
    if (cut < 0) {
        return -INFINITY;
    }
    return cut * HEIGHT_UNIT < CEILING_HEIGHT ? fmax(round(cut * 16), 1) / 16 : 0;
}

// False if the storey is not shown.
static bool prepare(StoreyDrawing *storey, int32_t level, const Viewpoint *viewpoint) {
    const Scene *scene = storey->ground->scene;
    DungeonView *view = &storey->view;
    *view = dungeon_ground_view(storey->ground, level);
    view->swing = storey->ground->swing;
    if (!view->is_covered && storey->ground->display->low_walls &&
        scene->purpose != PURPOSE_TABLETOP) {
        view->low_sides = sides_toward_camera(&viewpoint->camera);
    }
    view->cut =
        scene->viewer ? 0 : dungeon_ground_cut(storey->ground, level, viewpoint->look.slice);
    if (isnan(view->lift) || view->cut < 0) {
        return false;
    }
    view->is_covered &= view->cut == 0;
    storey->is_underneath = view->is_covered && !view->is_on_foot && !view->is_model;
    const bool flags[] = {view->is_covered,      view->is_lowest,  view->is_on_foot,
                          view->all_pillars,     view->has_grid,   view->has_numbers,
                          view->heat != nullptr, view->pools_flow, view->is_model,
                          view->is_plan,         view->has_signs};
    storey->stamp = stamp_with(view->low_sides, (uint64_t)(view->cut * 16));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        storey->stamp = stamp_with(storey->stamp, flags[i]);
    }
    storey->stamp =
        stamp_with(stamp_with(storey->stamp, (uint64_t)view->lift), scene->ground->shown_era);
    return true;
}

static void add_lights(const DungeonView *view, Stage *stage) {
    Light *lights = dungeon_lights(view->dungeon, (Cell){0, 0, view->level}, view->dungeon->size);
    const double floor = view_floor_height(view);
    for (ptrdiff_t i = 0; i < arrlen(lights); i++) {
        arrput(stage->lights, ((StageLight){lights[i], (float)floor + lights[i].height}));
    }
    arrfree(lights);
}

bool dungeon_is_underground(const DungeonGround *ground) {
    return !ground->theme->has_daylight || chosen_level(ground) > 0;
}

void dungeon_ground_draw(void *state, const Drawing *drawing) {
    DungeonGround *ground = state;
    Scene *scene = ground->scene;
    const Dungeon *dungeon = dungeon_show(ground, scene->purpose, nullptr);
    if (ground->wall_count == 0) {
        ground->wall_count = count_walls(dungeon);
    }
    if (ground->display->heat && !ground->storeys[0].heat) {
        measure_heat(ground);
    }
    drawing->stage->is_indoors = scene->viewer != nullptr;
    drawing->stage->is_underground = dungeon_is_underground(ground);
    drawing->stage->mood = dungeon->theme->mood;
    const int palette = stage_add_palette(drawing->stage, &ground->palette);
    for (int32_t level = 0; level < dungeon->size.z; level++) {
        StoreyDrawing storey = {.ground = ground};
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
            dungeon_want_furniture(&storey, drawing->viewpoint);
            arrfree(storey.detailed);
            tile_cache_want(&ground->storeys[level].slab, (Tile){}, storey.stamp);
            if (storey.view.is_model) {
                add_lights(&storey.view, drawing->stage);
            }
        }
        TileJob job = {build_tile, &storey.view, &scene->workers, drawing->progress};
        tile_cache_stage(&ground->storeys[level].tiles, &job, drawing->stage, palette);
        job.build = dungeon_build_furniture;
        tile_cache_stage(&ground->storeys[level].furniture, &job, drawing->stage, palette);
        job.build = build_slab;
        tile_cache_stage(&ground->storeys[level].slab, &job, drawing->stage, palette);
    }
}
