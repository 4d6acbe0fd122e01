#include "sim/dungeon/census.h"

// Whether the four cells around a corner are floor with no wall between them.
static bool is_open_square(const Dungeon *dungeon, Cell corner) {
    for (int i = 0; i < 4; i++) {
        if (!dungeon_is_floor(dungeon, (Cell){corner.x - i % 2, corner.y - i / 2, corner.z})) {
            return false;
        }
    }
    return dungeon_joint(dungeon, corner, false) == 0;
}

// Euler's formula gives the loops: joins - cells + regions, less the squares of open floor.
static void count_floor(const Dungeon *dungeon, Cell cell, DungeonCensus *census) {
    const LinkMask ways = dungeon_ways(dungeon, cell);
    int stairs = 0;
    for (int side = 0; dungeon->size.z > 1 && side < SQUARE_SIDES; side++) {
        const bool climbs = dungeon_climbs(dungeon, cell, side);
        census->loops += climbs;
        stairs += climbs || dungeon_climbs(dungeon, cell_raised(cell_beside(cell, side), 1),
                                           side_opposite(side));
    }
    census->floor_cells++;
    census->loops += count_bits(ways & (LINK_UP | LINK_LEFT)) - 1 - is_open_square(dungeon, cell);
    census->dead_ends += count_bits(ways) + stairs == 1;
}

DungeonCensus dungeon_census(const Dungeon *dungeon, SpanMap *spans) {
    DungeonCensus census = {.regions = spans_count_regions(spans)};
    census.loops = census.regions;
    for (int32_t level = 0; level < dungeon->size.z; level++) {
        for (int32_t y = 0; y <= dungeon->size.y; y++) {
            for (int32_t x = 0; x <= dungeon->size.x; x++) {
                const Cell cell = {x, y, level};
                const DungeonCell here = *dungeon_cell(dungeon, cell);
                census.walls += (here.top >= EDGE_WALL) + (here.left >= EDGE_WALL);
                census.doors += edge_has_door(here.top) + edge_has_door(here.left);
                census.pillars += joint_has_pillar(dungeon_joint(dungeon, cell, false));
                if (ground_is_floor(here.ground)) {
                    count_floor(dungeon, cell, &census);
                }
            }
        }
    }
    return census;
}
