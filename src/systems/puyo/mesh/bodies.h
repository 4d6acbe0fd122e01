// The models of puyos. Each is centred on the origin and looks toward +y.
#pragma once

#include "mesh/figures.h"
#include "sim/puyo/field.h"

enum { PUYO_SHAPES = 16 };

// The palette: each kind's body, then the same flashing, then the rest.
enum {
    PAINT_FLASHING = PUYO_KINDS,
    PAINT_EYE = 2 * PUYO_KINDS,
    PAINT_PUPIL,
    PAINT_FRAME,
    PAINT_TRIM,
    PAINT_BACK,
    PAINT_BASE,
    PAINT_INK,
    PAINT_DIM_INK,
    PAINT_GOLD,
    PAINT_DANGER,
    PAINT_SHADE
};

void puyo_palette_init(Palette *palette);

// A ball with a neck toward each linked side. Necks end on the cell's edge, all in the same ring
// with the same normals, so neighbours join with no seam. It has 4 × `detail` sides; `detail` is
// even.
Mesh *puyo_body(MeshBuilder *builder, LinkMask links, int detail);

// Each kind has eyes of its own shape.
Mesh *puyo_eyes(MeshBuilder *builder, Puyo puyo);
