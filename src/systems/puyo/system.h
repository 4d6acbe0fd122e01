// Puyo as a world of its own, shared by the file that runs it and the one that draws it.
#pragma once

#include "scene/system.h"
#include "systems/puyo/mesh/board.h"

enum { PUYO_DETAILS = 2 };

typedef struct PuyoWorld {
    Scene *scene;
    Game game;
    Palette palette;
    Figures bodies[PUYO_DETAILS][PUYO_SHAPES], eyes[PUYO_KINDS], drops;
    TileCache board;
    Stage drawn; // the puyos as last drawn, which serve until they change
    uint64_t drawn_for;
} PuyoWorld;

void puyo_world_draw(void *state, const Drawing *drawing);
