// How a surface looks. The shaders draw every pattern from these numbers; there are no textures.
#pragma once

#include "base/common.h"

// Laid out as four vec4s, for the shaders' uniform block. Colours are linear.
typedef struct Material {
    float colour[3];
    float glow;     // light given off, as a multiple of the colour
    float cover[3]; // what grows on top and hangs over the sides, as grass on soil
    float covered;  // 1 where there is such a cover
    // The stones, bricks or planks that a face is laid with, in cells.
    float tile_width, tile_height;
    float stagger; // how far each course is shifted from the last, in tiles
    float inset;   // how far the pattern's origin lies from the grid's, in cells
    // Strengths, from 0 to 1.
    float joint;     // the dark line between tiles
    float bevel;     // the lit edge of each tile
    float variation; // the change of colour from tile to tile
    float grain;     // the mottling within one; for glass and water, how fast they cloud with depth
} Material;

enum { PALETTE_SIZE = 256 };

typedef struct Palette {
    Material materials[PALETTE_SIZE];
} Palette;

// From 0xRRGGBB in sRGB.
void colour_from_srgb(float colour[3], uint32_t srgb);

uint32_t colour_to_srgb(const float colour[3]);

// The colour scale of every overlay: blue at 0, through green and yellow, to red at 1.
void colour_from_scale(float colour[3], float value);

// A material of one colour with no pattern, for the caller to add to.
Material material_plain(uint32_t srgb);

// One tile a cell, faintly bevelled and varied.
Material material_block(uint32_t srgb);

Material material_water(void);

// Water that shows a value from 0 to 1 on the colour scale.
Material material_overlay(float value);

// For things that are told apart by colour, in the picture and in a plot alike.
enum { SERIES_COUNT = 12 };
extern const uint32_t SERIES_COLOURS[SERIES_COUNT];
