#include "sim/dungeon/census.h"

#include "base/memory.h"
#include "grid/route.h"
#include "sim/dungeon/dungeon_spans.h"
#include "sim/dungeon/plot.h"

enum { MOST_ENDS = 2 * DUNGEON_MAX_LADDERS };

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

// The ends of ladder i are 2i and 2i + 1.
static Cell ladder_end(const Dungeon *dungeon, ptrdiff_t end) {
    return dungeon->ladders[end / 2].ends[end % 2];
}

// Gives each cell that can be walked to from this one a label.
static void label_region(const Dungeon *dungeon, Cell start, uint8_t label, uint8_t *labels) {
    Cell *due = nullptr;
    arrput(due, start);
    labels[dungeon_index(dungeon, start)] = label;
    while (arrlen(due) > 0) {
        const Cell cell = arrpop(due);
        for (int side = 0; side < SQUARE_SIDES; side++) {
            Cell next;
            if (dungeon_step(dungeon, cell, side, &next) && !labels[dungeon_index(dungeon, next)]) {
                labels[dungeon_index(dungeon, next)] = label;
                arrput(due, next);
            }
        }
    }
    arrfree(due);
}

// Each ladder either joins two regions or makes a loop.
static void count_ladders(const Dungeon *dungeon, DungeonCensus *census) {
    uint8_t *labels = NEW_ARRAY(uint8_t, dungeon_cell_count(dungeon));
    int32_t parents[MOST_ENDS + 1];
    for (int32_t end = 0; end < 2 * arrlen(dungeon->ladders); end++) {
        parents[end + 1] = end + 1;
        if (!labels[dungeon_index(dungeon, ladder_end(dungeon, end))]) {
            label_region(dungeon, ladder_end(dungeon, end), (uint8_t)(end + 1), labels);
        }
    }
    for (const Ladder *ladder = dungeon->ladders; ladder < arrend(dungeon->ladders); ladder++) {
        const bool joins = sets_join(parents, labels[dungeon_index(dungeon, ladder->ends[0])],
                                     labels[dungeon_index(dungeon, ladder->ends[1])]);
        census->regions -= joins;
        census->loops += !joins;
    }
    free(labels);
}

// Dijkstra's, over the ladders' ends. The entrance and the exit come after those.
static double route_by_ladders(const Dungeon *dungeon, SpanMap *spans, RouteFinder *finder) {
    const ptrdiff_t entrance = 2 * arrlen(dungeon->ladders);
    assert(entrance >= 0 && entrance <= MOST_ENDS);
    const ptrdiff_t exit = entrance + 1;
    Cell places[MOST_ENDS + 2];
    double distances[MOST_ENDS + 2];
    bool is_settled[MOST_ENDS + 2] = {false};
    for (ptrdiff_t i = 0; i <= exit; i++) {
        const Cell end = i == entrance ? dungeon->entrance : dungeon->exit;
        places[i] = dungeon_span_of(dungeon, spans, i < entrance ? ladder_end(dungeon, i) : end);
        distances[i] = i == entrance ? 0 : INFINITY;
    }
    for (ptrdiff_t from = entrance; from != exit;) {
        is_settled[from] = true;
        route_flood(finder, places[from]);
        ptrdiff_t nearest = exit;
        for (ptrdiff_t to = exit; to >= 0; to--) {
            const bool is_ladder = from < entrance && to == (from ^ 1);
            const double way = is_ladder ? 1 : route_distance(finder, places[to]);
            if (way >= 0) {
                distances[to] = fmin(distances[to], distances[from] + way);
            }
            if (!is_settled[to] && distances[to] < distances[nearest]) {
                nearest = to;
            }
        }
        from = nearest;
    }
    return isfinite(distances[exit]) ? distances[exit] : -1;
}

double dungeon_main_route(const Dungeon *dungeon, SpanMap *spans, Gait gait) {
    const Cell entrance = dungeon_span_of(dungeon, spans, dungeon->entrance);
    const Cell exit = dungeon_span_of(dungeon, spans, dungeon->exit);
    if (MIN(entrance.z, exit.z) < 0) {
        return -1;
    }
    RouteFinder *finder = route_finder_create(spans, gait);
    const double length = arrlen(dungeon->ladders) > 0
                              ? route_by_ladders(dungeon, spans, finder)
                              : route_find(finder, entrance, exit, nullptr);
    route_finder_destroy(finder);
    return length;
}

DungeonCensus dungeon_census(const Dungeon *dungeon, SpanMap *spans) {
    DungeonCensus census = {.regions = spans_count_regions(spans)};
    census.loops = census.regions;
    if (arrlen(dungeon->ladders) > 0) {
        count_ladders(dungeon, &census);
    }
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
