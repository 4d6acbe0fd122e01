// The models of a troll and of what goes with it. Each stands at the origin and faces +y.
#pragma once

#include "mesh/figures.h"
#include "sim/walker/walkers.h"

// The palette has the materials of a troll for each brain, and then those of the marks.
enum {
    TROLL_SKIN,
    TROLL_BELLY,
    TROLL_HAIR,
    TROLL_CLOTH,
    TROLL_IVORY,
    TROLL_PUPIL,
    TROLL_CLUB,
    TROLL_MATERIALS
};
enum {
    MARK_FIRST_RAY = BRAIN_BOTH * TROLL_MATERIALS,
    MARK_DESTINATION = MARK_FIRST_RAY + FEELER_COUNT,
    MARK_ROUTE,
    MARK_RANGE,
    MARK_NUMB_RAY,
    MARK_FIRST_STATE,
    LURE_MEAT = MARK_FIRST_STATE + WALKER_STATE_COUNT,
    LURE_BONE,
};

typedef enum TrollModel {
    MODEL_TROLL,
    MODEL_NEAR_TROLL,
    MODEL_FAR_TROLL,
    MODEL_BLOB,
    MODEL_BADGE,
    MODEL_LURE,
    MODEL_COUNT
} TrollModel;

constexpr double TROLL_HEIGHT = 0.92;

extern const uint32_t BRAIN_COLOURS[BRAIN_BOTH], STATE_COLOURS[WALKER_STATE_COUNT];

void troll_palette_init(Palette *palette);
Mesh *troll_model(MeshBuilder *builder, TrollModel model);

// `clock` is in seconds, and drives the sway of one that stands.
Pose troll_pose(const Stance *stance, double clock);
