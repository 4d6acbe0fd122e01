// The figures that a designer compares dungeons by.
#pragma once

#include "grid/span_walk.h"
#include "sim/dungeon/dungeon.h"

typedef struct DungeonCensus {
    int64_t floor_cells;
    int64_t walls;
    int64_t pillars;
    int64_t doors;
    int64_t regions;
    int64_t loops;     // the masses of wall or rock that one can walk around
    int64_t dead_ends; // floor cells with one way out
} DungeonCensus;

DungeonCensus dungeon_census(const Dungeon *dungeon, SpanMap *spans);

// The length of the shortest route from the entrance to the exit, on which a ladder is one step;
// negative if there is none.
double dungeon_main_route(const Dungeon *dungeon, SpanMap *spans, Gait gait);
