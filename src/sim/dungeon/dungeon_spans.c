#include "sim/dungeon/dungeon_spans.h"

enum { TO_SPAN_UNITS = SPAN_UNIT / HEIGHT_UNIT };

int32_t dungeon_floor_height(const Dungeon *dungeon, Cell cell) {
    return (dungeon_level_height(dungeon, cell.z) + dungeon_get(dungeon, cell).height) *
           TO_SPAN_UNITS;
}

int32_t dungeon_level_of(const Dungeon *dungeon, int32_t floor) {
    // A storey's floors run from the bed of a pool up to the last step of a staircase.
    const int32_t from_lowest = (floor / TO_SPAN_UNITS - SHALLOW_BED) / STOREY_HEIGHT;
    return CLAMP(dungeon->size.z - 1 - from_lowest, 0, dungeon->size.z - 1);
}

Cell dungeon_span_of(const Dungeon *dungeon, SpanMap *spans, Cell cell) {
    if (!dungeon_is_floor(dungeon, cell)) {
        return (Cell){cell.x, cell.y, -1};
    }
    return (Cell){cell.x, cell.y,
                  spans_find(spans_at(spans, cell.x, cell.y), dungeon_floor_height(dungeon, cell))};
}

static int dungeon_column(const void *ground, int32_t x, int32_t y, Span *spans) {
    const Dungeon *dungeon = ground;
    int count = 0;
    for (int32_t level = dungeon->size.z - 1; level >= 0; level--) {
        const Cell cell = {x, y, level};
        const DungeonCell here = *dungeon_cell(dungeon, cell);
        if (!ground_is_floor(here.ground)) {
            continue;
        }
        const int32_t roof = dungeon_level_height(dungeon, level) + CEILING_HEIGHT +
                             (here.ground == GROUND_STAIR ? STOREY_HEIGHT : 0);
        Span span = {.floor = dungeon_floor_height(dungeon, cell),
                     .ceiling = roof * TO_SPAN_UNITS,
                     .has_post = here.marks & MARK_COLUMN,
                     .is_cluttered = here.feature == FEATURE_CHEST ||
                                     here.feature == FEATURE_BARREL || (here.marks & MARK_SOLID),
                     .is_blocked = here.marks & MARK_SOLID};
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const Edge edge = dungeon_edge(dungeon, cell, side);
            if ((edge & EDGE_WALL) && !dungeon_climbs(dungeon, cell, side)) {
                span.walls |= (uint8_t)(1 << side);
            } else if (edge_is_shut(edge)) {
                span.doors |= (uint8_t)(1 << side);
            }
        }
        spans[count++] = span;
    }
    return count;
}

SpanMap *dungeon_spans_create(const Dungeon *dungeon) {
    return spans_create(LATTICE_SQUARE, dungeon->size.x, dungeon->size.y, dungeon_column, dungeon);
}
