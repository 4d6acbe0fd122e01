// What a game of Puyo stands in, and the words around it. The middle of column c and row r is at
// x = c + 0.5, y = 0.5, z = r + 0.5.
#pragma once

#include "sim/puyo/game.h"
#include "systems/puyo/mesh/bodies.h"

static inline Point puyo_place(double column, double row) {
    return (Point){column + 0.5, 0.5, row + 0.5};
}

// Of the lower puyo of a coming pair.
Point puyo_coming_place(int ahead);
// Of a shape in the chart of them all.
Point puyo_chart_place(LinkMask links);

Box puyo_board_bounds(bool is_chart);
Mesh *mesh_puyo_board(MeshBuilder *builder, bool is_chart);

// All that the words depend on, with no padding.
typedef struct PuyoCaptions {
    int64_t score;
    int32_t longest_chain, step, player;
    int32_t is_over, is_chart;
    int8_t masks[FIELD_CELLS]; // -1 for none
} PuyoCaptions;

Mesh *mesh_puyo_captions(MeshBuilder *builder, const PuyoCaptions *captions);
