// What the generators share: the part of a storey that a style fills, and ways to dig in it.
#pragma once

#include "base/random.h"
#include "sim/dungeon/generate.h"

// Both corners are included, and on one storey.
typedef struct Area {
    Cell low, high;
} Area;

typedef struct Plot {
    Dungeon *dungeon;
    const DungeonSettings *settings;
    Area area;
    Random random;
} Plot;

static inline int32_t area_width(Area area) {
    return area.high.x - area.low.x + 1;
}

static inline int32_t area_height(Area area) {
    return area.high.y - area.low.y + 1;
}

static inline Cell area_middle(Area area) {
    return (Cell){(area.low.x + area.high.x) / 2, (area.low.y + area.high.y) / 2, area.low.z};
}

static inline bool area_holds(Area area, Cell cell) {
    return cell.x >= area.low.x && cell.x <= area.high.x && cell.y >= area.low.y &&
           cell.y <= area.high.y;
}

static inline bool plot_chance(Plot *plot, double probability) {
    return random_chance(&plot->random, (float)probability);
}

// Turns rock into floor with a wall on every side. Digging next to other floor thus leaves a thin
// wall, and only the ways that are opened on purpose exist.
void plot_dig(Plot *plot, Cell cell);

// Opens the way from a floor cell to the floor on one side. Into a room, that may get a door.
void plot_open(Plot *plot, Cell cell, int side);

// Digs from a floor cell toward a goal, along x or y first, until it meets floor or arrives.
// Returns the last cell, and whether it met floor.
bool plot_tunnel(Plot *plot, Cell *cell, Cell goal, bool along_x_first);

// Digs one storey's half of a staircase, from its landing: the shaft, or the steps under it.
void plot_flight(Plot *plot, Cell landing, int side, bool is_upper);

// Digs a room in untouched rock and records it. `is_round` needs a square area with an odd side.
const Room *plot_room(Plot *plot, Area area, bool is_round);

// The styles.
void plot_fill_with_rooms(Plot *plot);
void plot_fill_with_maze(Plot *plot);
void plot_fill_with_caves(Plot *plot);

// Bends the corners of a finished storey where they are natural rock.
void plot_roughen(Plot *plot);

// Union-find, for spanning trees: joins two sets, and says whether they were apart.
// `parents[i]` starts as i.
bool sets_join(int32_t *parents, int32_t a, int32_t b);
