// Life, as a world of its own.
#include <xxhash.h>

#include "format/rle.h"
#include "mesh/life.h"
#include "scene/system.h"

enum {
    CAGED_MOST_CELLS = 48 * 48,
    CUBES_ALWAYS_DRAWN = 8000, // in a larger population, small cells are painted as density
    BOARD_STEP = 4,
};

#define SMALLEST_CUBE_PIXELS 6.0

typedef struct LifeWorld {
    Scene *scene;
    Life *life;
    Palette palette;
    LifeArea reached; // the board on an endless side grows to hold all that has been drawn
    LifeView view;
    TileCache cubes, board;
    LifeTileView *far;
    double cells_per_pixel;
} LifeWorld;

static void *create(Scene *scene, Progress *progress, Error *error) {
    const Settings *settings = &scene->settings;
    Life *life;
    if (settings->file[0]) {
        size_t size;
        uint8_t *data = scene_read_file(scene, &size, error);
        life = data ? rle_read((Bytes){data, size}, settings->life.rule, error) : NULL;
        free(data);
    } else {
        life = life_start(&settings->life, settings->seed, progress, error);
    }
    if (!life) {
        return NULL;
    }
    if (life_cells_off_board(life) > 0) {
        notice_add(&scene->notice, "%lld cells lie off the rule's board and were left out",
                   (long long)life_cells_off_board(life));
    }
    LifeWorld *world = NEW(LifeWorld);
    const int32_t *board = life_rule(life)->board;
    *world = (LifeWorld){scene, life, .reached = {{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}}};
    world->view = (LifeView){life, settings->life_is_upright,
                             .is_caged = board[0] && board[1] &&
                                         (int64_t)board[0] * board[1] <= CAGED_MOST_CELLS &&
                                         MAX(board[0], board[1]) <= 120};
    life_palette_init(&world->palette);
    return world;
}

static void destroy(void *state) {
    LifeWorld *world = state;
    tile_cache_free(&world->cubes);
    tile_cache_free(&world->board);
    arrfree(world->far);
    life_destroy(world->life);
    free(world);
}

static bool tick(void *state, Error *error) {
    return life_step(((LifeWorld *)state)->life, error);
}

static void write_state(const void *state, Sink sink) {
    life_write(((const LifeWorld *)state)->life, sink);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    return life_read(((LifeWorld *)state)->life, reader, error);
}

static void report(void *state, json_object *whole) {
    const Life *life = ((const LifeWorld *)state)->life;
    const LifeCensus census = life_census(life);
    char rule[LIFE_RULE_TEXT_SIZE];
    life_rule_format(life_rule(life), rule);
    int64_t size[2] = {0, 0};
    for (int axis = 0; axis < 2 && census.population > 0; axis++) {
        size[axis] = census.high[axis] - census.low[axis] + 1;
    }
    json_object *section = json_put_object(whole, "life");
    json_put_integer(section, "generation", life_generation(life));
    json_put_integer(section, "population", census.population);
    json_put_text(section, "rule", rule);
    json_put_integers(section, "size", size, 2);
}

// The board of a bounded side; on an endless one, the living cells with room around them.
static LifeArea area_in_use(const LifeWorld *world, const LifeCensus *census) {
    LifeArea area;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t length = life_rule(world->life)->board[axis];
        const int64_t low = census->population ? census->low[axis] : 0;
        const int64_t high = census->population ? census->high[axis] : 0;
        area.low[axis] = length ? life_centred_start(length) : (low - 3) & -BOARD_STEP;
        area.end[axis] = length ? area.low[axis] + length : (high + 3 + BOARD_STEP) & -BOARD_STEP;
    }
    return area;
}

static void outline(void *state, Box **boxes) {
    const LifeWorld *world = state;
    const LifeCensus census = life_census(world->life);
    Box box = life_area_bounds(&world->view, area_in_use(world, &census));
    box.low.z -= world->view.is_upright ? 0 : 1;
    arrput(*boxes, box);
}

// Only the part of the board near the camera is drawn, which keeps depth and shadows sharp
// however far the pattern has spread. It moves in steps, so it is seldom meshed again.
static LifeArea visible_board(LifeWorld *world, const LifeCensus *census,
                              const Viewpoint *viewpoint) {
    const LifeArea used = area_in_use(world, census);
    const Point target = viewpoint->camera.target;
    const double aspect = fmax((double)viewpoint->width / viewpoint->height, 1);
    const int64_t step =
        (int64_t)exp2(ceil(log2(fmax(viewpoint->camera.distance * aspect / 2, 128))));
    LifeArea area;
    for (int axis = 0; axis < 2; axis++) {
        world->reached.low[axis] = MIN(world->reached.low[axis], used.low[axis]);
        world->reached.end[axis] = MAX(world->reached.end[axis], used.end[axis]);
        const double along = axis == 0 ? target.x : world->view.is_upright ? target.z : target.y;
        const int64_t middle =
            CLAMP((int64_t)along, world->reached.low[axis], world->reached.end[axis]) & -step;
        area.low[axis] = MAX(world->reached.low[axis], middle - 2 * step);
        area.end[axis] = MIN(world->reached.end[axis], middle + 3 * step);
    }
    return area;
}

static bool overlaps(LifeArea a, LifeArea b) {
    return a.low[0] < b.end[0] && b.low[0] < a.end[0] && a.low[1] < b.end[1] && b.low[1] < a.end[1];
}

static uint64_t stamp_of(LifeTileView tile, uint64_t stamp) {
    const size_t size = LIFE_TILE * sizeof(uint64_t);
    return XXH3_64bits_withSeed(tile.now, size, XXH3_64bits_withSeed(tile.before, size, stamp));
}

static TileMeshes build_cubes(const void *state, Workbench *bench, Tile tile, uint64_t stamp) {
    (void)stamp;
    const LifeWorld *world = state;
    return mesh_life_tile(&bench->builder, &world->view,
                          life_tile_at(world->life, tile.place.x, tile.place.y));
}

// Level 0 is the board, and level 1 the density painted on it.
static TileMeshes build_board(const void *state, Workbench *bench, Tile tile, uint64_t stamp) {
    (void)stamp;
    const LifeWorld *world = state;
    return (TileMeshes){{tile.level == 0
                             ? mesh_life_board(&bench->builder, &world->view)
                             : mesh_life_density(&bench->builder, &world->view, world->far,
                                                 arrlenu(world->far), world->cells_per_pixel)}};
}

static void draw(void *state, const Drawing *drawing) {
    LifeWorld *world = state;
    const LifeCensus census = life_census(world->life);
    LifeView *view = &world->view;
    view->board = visible_board(world, &census, drawing->viewpoint);
    const uint64_t board_stamp = XXH3_64bits(&view->board, sizeof view->board);
    const double board_pixels =
        viewpoint_cell_pixels(drawing->viewpoint, life_area_bounds(view, view->board));
    world->cells_per_pixel = exp2(floor(log2(1 / board_pixels)));
    uint64_t far_stamp = stamp_with(board_stamp, (uint64_t)world->cells_per_pixel);
    const double smallest = census.population > CUBES_ALWAYS_DRAWN ? SMALLEST_CUBE_PIXELS : 1;
    arrclear(world->far);
    for (size_t i = 0; i < life_tile_count(world->life); i++) {
        const LifeTileView tile = life_tile(world->life, i);
        if (!overlaps(life_tile_area(tile), view->board) || life_tile_is_empty(tile)) {
            continue;
        }
        if (viewpoint_cell_pixels(drawing->viewpoint,
                                  life_area_bounds(view, life_tile_area(tile))) >= smallest) {
            tile_cache_want(&world->cubes, (Tile){0, {tile.x, tile.y, 0}},
                            stamp_of(tile, board_stamp));
        } else {
            arrput(world->far, tile);
            far_stamp += stamp_of(tile, stamp_with((uint32_t)tile.x, (uint32_t)tile.y));
        }
    }
    tile_cache_want(&world->board, (Tile){0}, board_stamp);
    if (arrlen(world->far) > 0) {
        tile_cache_want(&world->board, (Tile){.level = 1}, far_stamp);
    }
    const int palette = stage_add_palette(drawing->stage, &world->palette);
    TileJob job = {build_cubes, world, &world->scene->workshop, drawing->progress};
    tile_cache_stage(&world->cubes, &job, drawing->stage, palette);
    job.build = build_board;
    tile_cache_stage(&world->board, &job, drawing->stage, palette);
    // Steady bounds keep the shadows from crawling as cubes come and go.
    drawing->stage->bounds = box_union(drawing->stage->bounds, life_area_bounds(view, view->board));
}

const System LIFE_SYSTEM = {
    .worlds = 1 << WORLD_LIFE,
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .write = write_state,
    .read = read_state,
    .report = report,
    .outline = outline,
    .draw = draw,
};
