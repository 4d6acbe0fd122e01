// A block world with its water and no scene around it. Put blocks in, start it, and run it.
#pragma once

#include "sim/terrain/materials.h"
#include "sim/water/water.h"

typedef struct Tank {
    BlockStore *store;
    SpanMap *spans;
    WaterSettings settings;
    Water *water;
    int64_t tick;
} Tank;

Tank *tank_create(Lattice lattice, Cell size, uint8_t material);
void tank_destroy(Tank *tank);

// Stone columns of random heights up to `height`; with caves, a third of their blocks are air.
void tank_roughen(Tank *tank, Random *random, int32_t height, bool has_caves);

// Turns the air in a box to water.
void tank_flood(Tank *tank, Cell low, Cell high);

void tank_start(Tank *tank, WaterModel model, uint64_t seed);
void tank_run(Tank *tank, int ticks);
