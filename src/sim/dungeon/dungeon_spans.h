// A dungeon as spans: one for each floor cell of each storey, or deep water.
#pragma once

#include "grid/spans.h"
#include "sim/dungeon/dungeon.h"

SpanMap *dungeon_spans_create(const Dungeon *dungeon);

// The height of a cell's floor, in span units.
int32_t dungeon_floor_height(const Dungeon *dungeon, Cell cell);

// The span of a cell, among that dungeon's `spans`; its z is -1 if the cell is not floor.
Cell dungeon_span_of(const Dungeon *dungeon, SpanMap *spans, Cell cell);

// The storey of a span with this floor.
int32_t dungeon_level_of(const Dungeon *dungeon, int32_t floor);
