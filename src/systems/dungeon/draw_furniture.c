// Which plots of furniture are drawn, and at what detail. On foot, those that walls hide are not.
#include "base/memory.h"
#include "grid/sight.h"
#include "systems/dungeon/state.h"

enum { FINEST_DETAIL = 9, MODEL_DETAIL = 6 }; // a cell is 2 to this power pixels high
enum { RANGE = (int)CAMERA_WALK_RANGE_INDOORS, PLOTS_AROUND = RANGE / PLOT_SIDE + 2 };
enum { PLOTS_ACROSS = 2 * PLOTS_AROUND + 1 };

constexpr double FEWEST_PIXELS = 3.0; // for a cell, below which no prop would show

// The plots around the person's that they can see into.
typedef struct Sight {
    const Dungeon *dungeon;
    int32_t level; // that is being drawn
    Cell middle;   // their own plot
    bool is_seen[PLOTS_ACROSS][PLOTS_ACROSS];
} Sight;

// A prop may reach some cells from the one that it belongs to, and the eye lags a little.
static void see_around(Sight *sight, Cell cell, int32_t reach) {
    for (int32_t y = MAX(cell.y - reach, 0) / PLOT_SIDE; y <= (cell.y + reach / 2) / PLOT_SIDE;
         y++) {
        for (int32_t x = MAX(cell.x - reach, 0) / PLOT_SIDE; x <= (cell.x + reach / 2) / PLOT_SIDE;
             x++) {
            sight->is_seen[y - sight->middle.y + PLOTS_AROUND][x - sight->middle.x + PLOTS_AROUND] =
                true;
        }
    }
}

static bool stops_sight(const void *context, Cell cell, int side) {
    Sight *sight = *(Sight *const *)context;
    const CellGround ground = dungeon_get(sight->dungeon, cell).ground;
    if (cell.z == sight->level) {
        see_around(sight, cell, 2);
    } else if (ground == (cell.z < sight->level ? GROUND_SHAFT : GROUND_STAIR)) {
        see_around(sight, cell, PLOT_SIDE);
    }
    const Edge edge = dungeon_edge(sight->dungeon, cell, side);

    return (edge & EDGE_WALL) || (edge_is_shut(edge) && edge_door(edge) != DOOR_PORTCULLIS) ||
           !cell_within(cell, sight->dungeon->size);
}

static void look_around(Sight *sight, Point eye, int32_t level) {
    enum { RAYS = 360 };
    const float from[2] = {(float)eye.x, (float)eye.y};
    for (int ray = 0; ray < RAYS; ray++) {
        const double angle = 2 * M_PI * (ray + 0.5) / RAYS;
        const float to[2] = {(float)(eye.x + RANGE * cos(angle)),
                             (float)(eye.y + RANGE * sin(angle))};
        sight_is_clear(from, to, level, stops_sight, &sight);
    }
}

// The props of a large dungeon are simpler, and those of a huge one left out, so that its model
// keeps within the limit of faces. Each step down leaves about half of them.
int dungeon_model_detail(const Dungeon *dungeon) {
    enum { MOST_IN_FULL = 3000, CELLS_A_FITTING = 25, COARSEST = 3 };
    int detail = MODEL_DETAIL;
    for (size_t things = arrlenu(dungeon->props) + dungeon_cell_count(dungeon) / CELLS_A_FITTING;
         things > MOST_IN_FULL; things /= 2) {
        detail--;
    }
    return detail < COARSEST ? 0 : detail;
}

// Its lowest bits are the plot's detail.
static void want_plot(const StoreyDrawing *storey, const Sightline *sightline, Cell plot) {
    const DungeonView *view = &storey->view;
    const Point low = {plot.x * PLOT_SIDE, plot.y * PLOT_SIDE, view_floor_height(view)};
    const Box box = {low, point_add(low, (Point){PLOT_SIDE, PLOT_SIDE, 1})};
    const double pixels = sightline_cell_pixels(sightline, box);
    const Quality quality = sightline->viewpoint->quality;
    if (pixels < FEWEST_PIXELS ||
        !cell_within((Cell){(int32_t)low.x, (int32_t)low.y, 0},
                     (Cell){view->dungeon->size.x + 1, view->dungeon->size.y + 1, 1})) {
        return;
    }
    // A picture of many passes shows what is smaller than a pixel.
    const int detail = view->is_model
                           ? dungeon_model_detail(view->dungeon)
                           : MIN((int)log2(pixels) + (quality != QUALITY_DRAFT), FINEST_DETAIL);
    const Cell tile = {(int32_t)low.x / TILE_SIDE, (int32_t)low.y / TILE_SIDE, view->level};
    tile_cache_want(&storey->ground->storeys[view->level].furniture, (Tile){0, plot},
                    dungeon_tile_stamp(storey, tile) << 4 | (uint64_t)detail);
}

static void want_in_sight(const StoreyDrawing *storey, const Sightline *sightline) {
    const Body *viewer = storey->ground->scene->viewer;
    const Cell cell = dungeon_ground_cell(storey->ground, viewer->span);
    Sight sight = {
        storey->view.dungeon, storey->view.level, {cell.x / PLOT_SIDE, cell.y / PLOT_SIDE, 0}};
    look_around(&sight, (Point){viewer->position[0], viewer->position[1], 0}, cell.z);
    for (int32_t y = 0; y < PLOTS_ACROSS; y++) {
        for (int32_t x = 0; x < PLOTS_ACROSS; x++) {
            if (sight.is_seen[y][x]) {
                want_plot(storey, sightline,
                          (Cell){sight.middle.x + x - PLOTS_AROUND,
                                 sight.middle.y + y - PLOTS_AROUND, 0});
            }
        }
    }
}

static void want_in_tile(const StoreyDrawing *storey, const Sightline *sightline, Cell tile) {
    enum { PLOTS = TILE_SIDE / PLOT_SIDE };
    for (Cell plot = {0, tile.y * PLOTS, 0}; plot.y < (tile.y + 1) * PLOTS; plot.y++) {
        for (plot.x = tile.x * PLOTS; plot.x < (tile.x + 1) * PLOTS; plot.x++) {
            const Cell first = {plot.x * PLOT_SIDE, plot.y * PLOT_SIDE, storey->view.level};
            if (!storey->is_underneath ||
                dungeon_has_stairs_near(storey->view.dungeon, first, PLOT_SIDE)) {
                want_plot(storey, sightline, plot);
            }
        }
    }
}

void dungeon_want_furniture(const StoreyDrawing *storey, const Viewpoint *viewpoint) {
    const Sightline sightline = viewpoint_sightline(viewpoint);
    if (storey->view.is_on_foot) {
        want_in_sight(storey, &sightline);
        return;
    }
    for (const Cell *tile = storey->detailed; tile < arrend(storey->detailed); tile++) {
        want_in_tile(storey, &sightline, *tile);
    }
}

TileMeshes dungeon_build_furniture(const void *view, Workbench *bench, Tile plot, uint64_t stamp) {
    return mesh_furniture(bench, view, plot.place, M_SQRT2 * (1 << (stamp & 15)));
}
