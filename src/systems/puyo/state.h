// Puyo's settings and state, shared by the files of this folder.
#pragma once

#include "scene/system.h"
#include "systems/puyo/mesh/board.h"

extern const System PUYO_SYSTEM;

typedef struct PuyoOptions {
    PuyoSettings rules;
    bool has_masks, is_chart;
} PuyoOptions;

enum { PUYO_DETAILS = 2 };

typedef struct PuyoWorld {
    Scene *scene;
    const PuyoOptions *options;
    Game game;
    Palette palette;
    Figures bodies[PUYO_DETAILS][PUYO_SHAPES], eyes[PUYO_KINDS], drops;
    TileCache board;
    Stage drawn; // the puyos as last drawn, which serve until they change
    uint64_t drawn_for;
} PuyoWorld;

// controls.c. The payload of "press" and "release" is a PuyoAction, and that of "paint" a Puyo,
// each as an int32_t.
extern const Verb PUYO_VERBS[];
extern const Tool PUYO_TOOLS[];
extern const ParamTable PUYO_TOOL_OPTIONS;
extern const Action PUYO_ACTIONS[];

// draw.c
void puyo_world_draw(void *state, const Drawing *drawing);
