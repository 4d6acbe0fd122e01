#include "systems/life/mesh/cubes.h"

// Through evenly spaced colours.
static void paint_ramp(Material *materials, int count, const uint32_t *stops, int stop_count) {
    for (int i = 0; i < count; i++) {
        const float along = (float)(i * (stop_count - 1)) / (float)(count - 1);
        const int stop = MIN((int)along, stop_count - 2);
        const Material next = material_plain(stops[stop + 1]);
        materials[i] = material_block(stops[stop]);
        for (int channel = 0; channel < 3; channel++) {
            const float from = sqrtf(materials[i].colour[channel]);
            const float mixed = from + (sqrtf(next.colour[channel]) - from) * (along - (float)stop);
            materials[i].colour[channel] = mixed * mixed;
        }
        materials[i].glow = 0.12F;
        materials[i].joint = 0.22F;
        materials[i].bevel = 0.7F;
    }
}

void life_palette_init(Palette *palette) {
    *palette = (Palette){};
    Material *materials = palette->materials;
    paint_ramp(materials + LIFE_FIRST_AGE, LIFE_PAST,
               (uint32_t[]){0xFFC65C, 0x5FD08F, 0x35C2B0, 0x35A8C8, 0x3F8FDB, 0x5A7BE6}, 6);
    paint_ramp(materials + LIFE_FIRST_TRAIL, LIFE_TRAIL, (uint32_t[]){0xA8476F, 0x65406A, 0x3E4053},
               3);
    paint_ramp(materials + LIFE_FIRST_DYING, LIFE_DYING_SHADES,
               (uint32_t[]){0xF0724F, 0xC8527A, 0x5F4590}, 3);
    paint_ramp(materials + LIFE_FIRST_LAYER, LIFE_LAYER_SHADES,
               (uint32_t[]){0x35C2B0, 0x4A86E0, 0x9A62D8, 0xE8608C, 0xFFB84F, 0x9CD05C, 0x35C2B0},
               7);
    materials[LIFE_CAGE] = material_plain(0x5C6B88);
    materials[LIFE_BOARD] = material_block(0x39404E);
    materials[LIFE_BOARD].joint = 0.3F;
    materials[LIFE_BOARD].bevel = 0.3F;
    materials[LIFE_BOARD_EDGE] = material_plain(0x2A2F3A);
}

void life_space_palette_init(Palette *palette) {
    *palette = (Palette){};
    paint_ramp(palette->materials + LIFE_FIRST_LAYER, LIFE_LAYER_SHADES,
               (uint32_t[]){0xFFD066, 0xF57F4F, 0xD8548A, 0x8A62D8, 0x3F9BDB, 0x35C2B0}, 6);
}
