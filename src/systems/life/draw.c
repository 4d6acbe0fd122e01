// Picks how each part of a Life is drawn: as cubes, as layers of the tower, or as density.
#include <xxhash.h>

#include "systems/life/state.h"

enum {
    CUBES_ALWAYS_DRAWN = 8000, // in a larger population, small cells are painted as density
    MOST_CUBES_IN_A_TOWER = 400000,
    BOARD_STEP = 4,
};

constexpr double SMALLEST_CUBE_PIXELS = 6.0;

// In the plan: the board of a bounded side; on an endless one, the cells with room around them.
static LifeArea area_in_use(LifeWorld *world) {
    LifeArea area = life_world_census(world)->bounds;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t length = life_rule(world->life)->board[axis];
        area.low[axis] = length ? life_centred_start(length) : (area.low[axis] - 3) & -BOARD_STEP;
        area.end[axis] =
            length ? area.low[axis] + length : (area.end[axis] + 2 + BOARD_STEP) & -BOARD_STEP;
    }
    return life_plan_of(&world->view, area);
}

void life_world_outline(void *state, Box **boxes) {
    LifeWorld *world = state;
    Box box = life_plan_bounds(&world->view, area_in_use(world));
    box.low.z -= world->view.is_upright ? 0 : 1;
    box.high.z = fmax(box.high.z, world->options->tower);
    arrput(*boxes, box);
}

// Only the part of the board near the camera is drawn, which keeps depth and shadows sharp
// however far the pattern has spread. It moves in steps, so it is seldom meshed again.
static LifeArea visible_board(LifeWorld *world, const Viewpoint *viewpoint) {
    const Point target = viewpoint->camera.target;
    const double aspect = fmax((double)viewpoint->width / viewpoint->height, 1);
    const int64_t step =
        (int64_t)exp2(ceil(log2(fmax(viewpoint->camera.distance * aspect / 2, 128))));
    world->reached = life_areas_union(world->reached, area_in_use(world));
    if (viewpoint->purpose == PURPOSE_MODEL) {
        return world->reached;
    }
    LifeArea area;
    for (int axis = 0; axis < 2; axis++) {
        const double along = axis == 0 ? target.x : world->view.is_upright ? target.z : target.y;
        const int64_t middle =
            CLAMP((int64_t)along, world->reached.low[axis], world->reached.end[axis]) & -step;
        area.low[axis] = MAX(world->reached.low[axis], middle - 2 * step);
        area.end[axis] = MIN(world->reached.end[axis], middle + 3 * step);
    }
    return area;
}

static LifePast past_of(const LifeWorld *world, LifeTileView tile) {
    // A Life that was read back has its past only in the tracks.
    const uint64_t *tracked =
        tracks_plane(&world->tracks, tile.x, tile.y, life_generation(world->life) - 1);
    LifePast past = {{tile.now, tracked ? tracked : tile.before}, 2};
    while (past.count < LIFE_PAST &&
           (past.planes[past.count] = tracks_plane(&world->tracks, tile.x, tile.y,
                                                   life_generation(world->life) - past.count))) {
        past.count++;
    }
    return past;
}

static uint64_t stamp_with_planes(uint64_t stamp, const uint64_t *planes, int count) {
    return XXH3_64bits_withSeed(planes, (size_t)count * LIFE_TILE * sizeof *planes, stamp);
}

static void want_cubes(LifeWorld *world, LifeTileView tile, uint64_t stamp) {
    const LifePast past = past_of(world, tile);
    stamp = stamp_with_planes(stamp_with_planes(stamp, tile.now, tile.planes), tile.before,
                              tile.planes);
    for (int i = 1; i < past.count; i++) {
        stamp = stamp_with_planes(stamp, past.planes[i], 1);
    }
    tile_cache_want(&world->cubes, (Tile){0, {tile.x, tile.y, 0}}, stamp);
}

static TileMeshes build_cubes(const void *state, Workbench *bench, Tile tile, uint64_t) {
    const LifeWorld *world = state;
    const LifeTileView cells = life_tile_at(world->life, tile.place.x, tile.place.y);
    const LifePast past = past_of(world, cells);
    return mesh_life_tile(&bench->builder, &world->view, cells, &past);
}

// A layer's z is the low bits of its generation.
static int64_t generation_of(const LifeWorld *world, Tile layer) {
    return world->tracks.last - ((world->tracks.last - layer.place.z) & INT32_MAX);
}

static void want_layers(LifeWorld *world, LifeTileView tile) {
    for (int64_t generation = world->tracks.first; generation <= world->tracks.last; generation++) {
        tile_cache_want(
            &world->layers, (Tile){0, {tile.x, tile.y, (int32_t)(generation & INT32_MAX)}},
            stamp_with_planes(world->view.is_model,
                              tracks_plane(&world->tracks, tile.x, tile.y, generation), 1));
    }
}

static TileMeshes build_layer(const void *state, Workbench *bench, Tile tile, uint64_t) {
    const LifeWorld *world = state;
    const int64_t generation = generation_of(world, tile);
    const Cell at = tile.place;
    return (TileMeshes){
        {mesh_life_layer(&bench->builder, &world->view, life_tile_at(world->life, at.x, at.y).area,
                         tracks_plane(&world->tracks, at.x, at.y, generation),
                         tracks_plane(&world->tracks, at.x, at.y, generation - 1), generation)}};
}

// The layers sink as the tower is added to, and keep their meshes.
static void stage_layers(LifeWorld *world, const TileJob *job, Stage *stage, int palette) {
    tile_cache_stage(&world->layers, job, nullptr, palette);
    for (ptrdiff_t i = 0; i < hmlen(world->layers.tiles); i++) {
        const CachedTile *layer = &world->layers.tiles[i];
        Mesh *raised =
            mesh_raised(layer->meshes.meshes[0],
                        (double)(generation_of(world, layer->key) - world->tracks.first));
        stage_add(stage, raised, palette);
        mesh_release(raised);
    }
}

// Level 0 is the board, and level 1 the density painted on it.
static TileMeshes build_board(const void *state, Workbench *bench, Tile tile, uint64_t) {
    const LifeWorld *world = state;
    return (TileMeshes){{tile.level == 0
                             ? mesh_life_board(&bench->builder, &world->view)
                             : mesh_life_density(&bench->builder, &world->view, world->far,
                                                 arrlenu(world->far), world->cells_per_pixel)}};
}

static bool is_tracked(const LifeWorld *world, LifeTileView tile) {
    return tracks_plane(&world->tracks, tile.x, tile.y, world->tracks.last);
}

static bool is_near(LifeWorld *world, const Viewpoint *viewpoint, LifeTileView tile) {
    const int64_t population = life_world_census(world)->population;
    const int32_t tower = world->options->tower;
    const bool is_large =
        tower ? population * tower > MOST_CUBES_IN_A_TOWER : population > CUBES_ALWAYS_DRAWN;
    const LifeArea plan = life_plan_of(&world->view, tile.area);
    return life_areas_overlap(plan, world->view.board) &&
           (!life_has_board(&world->view) ||
            viewpoint_cell_pixels(viewpoint, life_plan_bounds(&world->view, plan)) >=
                (is_large ? SMALLEST_CUBE_PIXELS : 1));
}

// Sorts the tiles into near and far, and has the near ones tracked.
static void choose_tiles(LifeWorld *world, const Viewpoint *viewpoint, bool may_be_near,
                         uint64_t board_stamp) {
    const bool is_tower = world->options->tower;
    LifeArea near = LIFE_NOWHERE;
    arrclear(world->far);
    for (size_t i = 0; i < life_tile_count(world->life); i++) {
        const LifeTileView tile = life_tile(world->life, i);
        const bool is_modelled = may_be_near && is_near(world, viewpoint, tile);
        if (is_modelled) {
            near = life_areas_union(near, tile.area);
        }
        if (life_tile_is_empty(tile) ||
            !life_areas_overlap(life_plan_of(&world->view, tile.area), world->view.board)) {
            continue;
        }
        if (!is_modelled || (is_tower && !is_tracked(world, tile) && !world->view.is_model)) {
            arrput(world->far, tile);
        } else if (!is_tracked(world, tile)) {
            want_cubes(world, tile, board_stamp);
        }
    }
    for (ptrdiff_t i = 0; i < hmlen(world->tracks.tiles); i++) { // some hold only a past
        const LifeTileView tile =
            life_tile_at(world->life, world->tracks.tiles[i].key.x, world->tracks.tiles[i].key.y);
        if (may_be_near && is_near(world, viewpoint, tile)) {
            near = life_areas_union(near, tile.area);
            if (is_tower) {
                want_layers(world, tile);
            } else {
                want_cubes(world, tile, board_stamp);
            }
        }
    }
    world->tracks.watched = near;
    world->has_been_drawn = true;
}

void life_world_draw(void *state, const Drawing *drawing) {
    LifeWorld *world = state;
    LifeView *view = &world->view;
    view->board = visible_board(world, drawing->viewpoint);
    view->is_model = drawing->viewpoint->purpose == PURPOSE_MODEL;
    if (view->is_model) {
        life_world_keep_whole_tower(world);
    }
    const uint64_t board_stamp = XXH3_64bits_withSeed(
        &view->board, sizeof view->board, (uint64_t)life_has_board(view) << 1 | view->is_model);
    const double board_pixels =
        viewpoint_cell_pixels(drawing->viewpoint, life_plan_bounds(view, view->board));
    world->cells_per_pixel = exp2(floor(log2(1 / board_pixels)));
    choose_tiles(world, drawing->viewpoint, board_pixels >= 1 || !life_has_board(view),
                 board_stamp);
    tile_cache_want(&world->board, (Tile){}, board_stamp);
    if (arrlen(world->far) > 0) {
        const uint64_t detail = stamp_with(arrlenu(world->far), (uint64_t)world->cells_per_pixel);
        tile_cache_want(&world->board, (Tile){.level = 1},
                        stamp_with(life_world_stamp(world), board_stamp + detail));
    }
    const int palette = stage_add_palette(drawing->stage, &world->palette);
    TileJob job = {build_cubes, world, &world->scene->workers, drawing->progress};
    tile_cache_stage(&world->cubes, &job, drawing->stage, palette);
    job.build = build_layer;
    stage_layers(world, &job, drawing->stage, palette);
    job.build = build_board;
    tile_cache_stage(&world->board, &job, drawing->stage, palette);
    // Steady bounds keep the shadows from crawling as cubes come and go.
    drawing->stage->bounds = box_union(drawing->stage->bounds, life_plan_bounds(view, view->board));
}
