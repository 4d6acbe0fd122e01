#include "view/material.h"

#include <math.h>

void colour_from_srgb(float colour[3], uint32_t srgb) {
    for (int i = 0; i < 3; i++) {
        const float encoded = (float)(srgb >> (16 - 8 * i) & 0xFF) / 255;
        colour[i] =
            encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
    }
}

uint32_t colour_to_srgb(const float colour[3]) {
    uint32_t srgb = 0;
    for (int i = 0; i < 3; i++) {
        const float linear = CLAMP(colour[i], 0.0F, 1.0F);
        srgb =
            srgb << 8 | (uint32_t)lroundf(255 * (linear <= 0.0031308F
                                                     ? 12.92F * linear
                                                     : 1.055F * powf(linear, 1 / 2.4F) - 0.055F));
    }
    return srgb;
}

Material material_plain(uint32_t srgb) {
    Material material = {.tile_width = 1, .tile_height = 1};
    colour_from_srgb(material.colour, srgb);
    return material;
}

Material material_block(uint32_t srgb) {
    Material material = material_plain(srgb);
    material.joint = 0.06F;
    material.bevel = 0.35F;
    material.variation = 0.07F;
    return material;
}

Material material_water(void) {
    Material material = material_plain(0x1F7FA8);
    material.grain = 0.42F;
    return material;
}

Material material_overlay(float value) {
    Material material = material_plain(0);
    colour_from_scale(material.colour, value);
    material.glow = 0.3F;
    material.grain = 20;
    return material;
}

const uint32_t SERIES_COLOURS[SERIES_COUNT] = {0xF0603C, 0xF2C53D, 0x62D98A, 0xC070F0,
                                               0x4FB3F7, 0xF07FB4, 0x2FD6CF, 0xA8733F,
                                               0xB8E03A, 0x5F6BF0, 0xB3263E, 0x9AA3B2};

void colour_from_scale(float colour[3], float value) {
    static const uint32_t STOPS[] = {0x2F5FD0, 0x2FB6C4, 0x8FD14F, 0xF7D13D, 0xF0832E, 0xC9252D};
    const int last = COUNT_OF(STOPS) - 1;
    const float place = CLAMP(value, 0.0F, 1.0F) * (float)last;
    const int stop = MIN((int)place, last - 1);
    float next[3];
    colour_from_srgb(colour, STOPS[stop]);
    colour_from_srgb(next, STOPS[stop + 1]);
    for (int i = 0; i < 3; i++) {
        colour[i] += (next[i] - colour[i]) * (place - (float)stop);
    }
}
