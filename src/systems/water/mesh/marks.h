// The small things that go with water: gauges, a dungeon's springs and drains, and rain.
#pragma once

#include "base/random.h"
#include "mesh/builder.h"
#include "view/material.h"

typedef enum WaterMark { MARK_GAUGE, MARK_SPRING, MARK_DRAIN } WaterMark;

void water_marks_palette_init(Palette *palette);

// `height` is that of a gauge's staff, and `number` picks its colour.
Mesh *mesh_water_mark(MeshBuilder *builder, WaterMark mark, Point foot, double height, int number);

// Streaks in a box, `fallen` blocks on from where they began.
Mesh *mesh_rain(MeshBuilder *builder, Box box, int count, double fallen);
