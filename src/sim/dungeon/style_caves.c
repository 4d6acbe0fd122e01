// Caves: noise grown by a cellular automaton around a network of winding tunnels that it may not
// close. Whatever the tunnels do not reach is filled in again.
#include <string.h>

#include "base/memory.h"
#include "sim/dungeon/plan.h"
#include "sim/dungeon/plot.h"

enum { SOLID, OPEN, KEPT_OPEN = 3 }; // bit 0 says whether a cell is open
enum { GROWTH_STEPS = 4 };

typedef struct Cave {
    Plot *plot;
    uint8_t *cells; // laid out as a storey is
} Cave;

static uint8_t *cave_at(const Cave *cave, Cell cell) {
    return &cave->cells[dungeon_index_in_level(cave->plot->dungeon, cell)];
}

static Cell clamped(Area area, Cell cell) {
    return cell_min(cell_max(cell, area.low), area.high);
}

// A staggering walk. Every step aside is paid for out of a fixed allowance, so it ends.
static void wind_tunnel(Cave *cave, Cell cell, Cell goal) {
    Plot *plot = cave->plot;
    int32_t allowance = (abs(goal.x - cell.x) + abs(goal.y - cell.y)) / 2;
    while (!cell_equal(cell, goal)) {
        const int32_t dx = goal.x - cell.x;
        const int32_t dy = goal.y - cell.y;
        int side = dy > 0 ? SIDE_DOWN : SIDE_UP;
        if (allowance > 0 && plot_chance(plot, 0.3)) {
            allowance--;
            side = random_below(&plot->random, SQUARE_SIDES);
        } else if (random_below(&plot->random, abs(dx) + abs(dy)) < abs(dx)) {
            side = dx > 0 ? SIDE_RIGHT : SIDE_LEFT;
        }
        cell = clamped(plot->area, cell_beside(cell, side));
        *cave_at(cave, cell) = KEPT_OPEN;
    }
}

static void seed_cavern(Cave *cave, Cell middle, int32_t radius) {
    Plot *plot = cave->plot;
    const Room room = {clamped(plot->area, (Cell){middle.x - radius, middle.y - radius, middle.z}),
                       clamped(plot->area, (Cell){middle.x + radius, middle.y + radius, middle.z}),
                       middle, ROOM_CAVERN};
    for (int32_t y = room.low.y; y <= room.high.y; y++) {
        for (int32_t x = room.low.x; x <= room.high.x; x++) {
            const int32_t dx = x - middle.x;
            const int32_t dy = y - middle.y;
            if (dx * dx + dy * dy <= radius * radius && plot_chance(plot, 0.85)) {
                *cave_at(cave, (Cell){x, y, middle.z}) |= OPEN;
            }
        }
    }
    arrput(plot->dungeon->rooms, room);
}

// One junction in each square of a coarse grid, joined to the one left of it or above it, or to
// both for a loop. Returns one of them.
static Cell lay_network(Cave *cave) {
    Plot *plot = cave->plot;
    const Area area = plot->area;
    const int32_t pitch = plot->settings->room_size + 3;
    const int32_t columns = MAX(area_width(area) / pitch, 1);
    const int32_t rows = MAX(area_height(area) / pitch, 1);
    const int32_t width = area_width(area) / columns;
    const int32_t height = area_height(area) / rows;
    Cell *junctions = NEW_ARRAY(Cell, (size_t)columns); // the latest of each column
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            Cell here = {area.low.x + column * area_width(area) / columns,
                         area.low.y + row * area_height(area) / rows, area.low.z};
            here.x += random_between(&plot->random, width / 4, (width - 1) * 3 / 4);
            here.y += random_between(&plot->random, height / 4, (height - 1) * 3 / 4);
            *cave_at(cave, here) = KEPT_OPEN;
            if (row + column == 0 || plot_chance(plot, plot->settings->rooms)) {
                seed_cavern(cave, here, random_between(&plot->random, 2, MAX(pitch * 2 / 5, 2)));
            }
            const bool both = plot_chance(plot, plot->settings->loops);
            const bool leftward = column > 0 && (row == 0 || plot_chance(plot, 0.5));
            if (column > 0 && (leftward || both)) {
                wind_tunnel(cave, here, junctions[column - 1]);
            }
            if (row > 0 && (!leftward || both)) {
                wind_tunnel(cave, here, junctions[column]);
            }
            junctions[column] = here;
        }
    }
    const Cell start = junctions[0];
    free(junctions);
    return start;
}

// A cell ends up open if most of the nine around it are.
static void grow(Cave *cave) {
    const Area area = cave->plot->area;
    const ptrdiff_t stride = cave->plot->dungeon->size.x + 1;
    uint8_t *next = NEW_ARRAY(uint8_t, dungeon_level_area(cave->plot->dungeon));
    for (int step = 0; step < GROWTH_STEPS; step++) {
        for (int32_t y = area.low.y; y <= area.high.y; y++) {
            const uint8_t *row = cave->cells + y * stride;
            for (int32_t x = area.low.x; x <= area.high.x; x++) {
                int open = 0;
                for (ptrdiff_t at = x - stride; at <= x + stride; at += stride) {
                    open += (row[at - 1] & OPEN) + (row[at] & OPEN) + (row[at + 1] & OPEN);
                }
                next[y * stride + x] = row[x] == KEPT_OPEN ? KEPT_OPEN : open >= 5;
            }
        }
        uint8_t *done = next;
        next = cave->cells;
        cave->cells = done;
    }
    free(next);
}

static void dig_reachable(Cave *cave, Cell start) {
    Dungeon *dungeon = cave->plot->dungeon;
    Cell *pending = nullptr;
    arrput(pending, start);
    while (arrlen(pending) > 0) {
        const Cell cell = arrpop(pending);
        dungeon_cell(dungeon, cell)->ground = GROUND_FLOOR;
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const Cell next = cell_beside(cell, side);
            if (*cave_at(cave, next) == SOLID) {
                dungeon_set_edge(dungeon, cell, side, EDGE_WALL);
            } else if (dungeon_cell(dungeon, next)->ground == GROUND_ROCK) {
                dungeon_cell(dungeon, next)->ground = GROUND_FLOOR;
                arrput(pending, next);
            }
        }
    }
    arrfree(pending);
}

static bool is_clear_of_rock(const Dungeon *dungeon, Cell cell) {
    for (int i = 0; i < 9; i++) {
        if (!dungeon_is_floor(dungeon, (Cell){cell.x - 1 + i % 3, cell.y - 1 + i / 3, cell.z})) {
            return false;
        }
    }
    return true;
}

static void finish_cavern(Plot *plot, const Room *room) {
    const bool has_pool = plot_chance(plot, 0.45);
    const int32_t radius = (room->high.x - room->low.x) / 2;
    const int32_t lean = random_between(&plot->random, -1, 1);
    for (int32_t y = room->low.y; y <= room->high.y; y++) {
        for (int32_t x = room->low.x; x <= room->high.x; x++) {
            const Cell cell = {x, y, room->low.z};
            DungeonCell *here = dungeon_cell(plot->dungeon, cell);
            const int32_t dx = x - room->middle.x;
            const int32_t dy = y - room->middle.y;
            here->marks |= ground_is_floor(here->ground) ? MARK_IN_ROOM : 0;
            if (has_pool && dx * dx + dy * dy + lean * dx * dy <= radius * radius * 2 / 3 &&
                is_clear_of_rock(plot->dungeon, cell)) {
                here->ground = GROUND_SHALLOW;
                here->height = SHALLOW_BED;
            }
        }
    }
}

void plot_fill_with_caves(Plot *plot) {
    Cave cave = {plot, NEW_ARRAY(uint8_t, dungeon_level_area(plot->dungeon))};
    for (int32_t y = plot->area.low.y; y <= plot->area.high.y; y++) {
        for (int32_t x = plot->area.low.x; x <= plot->area.high.x; x++) {
            *cave_at(&cave, (Cell){x, y, 0}) = plot_chance(plot, 0.33);
        }
    }
    const ptrdiff_t first_room = arrlen(plot->dungeon->rooms);
    const Cell start = lay_network(&cave);
    grow(&cave);
    dig_reachable(&cave, start);
    for (ptrdiff_t i = first_room; i < arrlen(plot->dungeon->rooms); i++) {
        finish_cavern(plot, &plot->dungeon->rooms[i]);
    }
    free(cave.cells);
}

// Which way a corner moves to round off the outline of the cells that `is_inside` marks (a bit for
// each of the four around it): a lone cell of either kind loses its tip.
static void round_corner(int is_inside, int32_t tip_inside, int32_t tip_outside, int32_t bend[2]) {
    const int count = count_bits((uint64_t)is_inside);
    if (count == 1 || count == 3) {
        const int lone = lowest_bit((uint64_t)(count == 1 ? is_inside : ~is_inside));
        const int32_t amount = count == 1 ? tip_inside : tip_outside;
        bend[0] += lone % 2 ? -amount : amount;
        bend[1] += lone / 2 ? -amount : amount;
    }
}

// A wall that was laid out straight wanders back into the rock.
static void hollow_out(Plot *plot, int rock, int32_t bend[2]) {
    const int32_t depth = random_between(&plot->random, 0, 14);
    for (int i = 0; i < 4 && count_bits((uint64_t)rock) == 2; i++) {
        if (rock >> i & 1) {
            bend[0] += i % 2 ? -depth : depth;
            bend[1] += i / 2 ? -depth : depth;
        }
    }
}

// Where a door or a thin wall meets it, or it is on a curve already.
static bool is_built(const Dungeon *dungeon, Cell corner) {
    const Cell before = {corner.x - 1, corner.y - 1, corner.z};
    const Doorway edges[] = {
        {corner, SIDE_UP}, {corner, SIDE_LEFT}, {before, SIDE_RIGHT}, {before, SIDE_DOWN}};
    bool found = cell_is_bent(*dungeon_cell(dungeon, corner));
    for (const Doorway *edge = edges; edge < edges + COUNT_OF(edges); edge++) {
        found |= edge_door(dungeon_edge(dungeon, edge->cell, edge->side)) != DOOR_NONE ||
                 dungeon_has_thin_wall(dungeon, edge->cell, edge->side);
    }
    return found;
}

static void roughen_corner(Plot *plot, Cell corner) {
    int rock = 0;
    int water = 0;
    for (int i = 0; i < 4; i++) {
        const CellGround ground =
            dungeon_cell(plot->dungeon, (Cell){corner.x - i % 2, corner.y - i / 2, corner.z})
                ->ground;
        if (ground == GROUND_STAIR || ground == GROUND_SHAFT) {
            return; // these must line up between storeys
        }
        rock |= (ground == GROUND_ROCK) << i;
        water |= (ground == GROUND_SHALLOW) << i;
    }
    if (((rock > 0 && rock < 15) || (water > 0 && water < 15)) &&
        !is_built(plot->dungeon, corner)) {
        int32_t bend[2];
        bend[0] = random_between(&plot->random, -5, 5);
        bend[1] = random_between(&plot->random, -5, 5);
        round_corner(rock, 18, 8, bend); // floor gives up less: people walk there
        round_corner(water, 16, 16, bend);
        if (!plot->dungeon->is_cave) {
            hollow_out(plot, rock, bend);
        }
        dungeon_cell(plot->dungeon, corner)->bend[0] = (int8_t)bend[0];
        dungeon_cell(plot->dungeon, corner)->bend[1] = (int8_t)bend[1];
    }
}

void plot_roughen(Plot *plot) {
    for (int32_t y = 1; y < plot->dungeon->size.y; y++) {
        for (int32_t x = 1; x < plot->dungeon->size.x; x++) {
            roughen_corner(plot, (Cell){x, y, plot->area.low.z});
        }
    }
}
