// A dungeon's palette: its theme's materials, and those of the marks on it.
#include "systems/dungeon/mesh/parts.h"

static Material glowing(uint32_t srgb, float glow) {
    Material material = material_plain(srgb);
    material.glow = glow;
    return material;
}

static void derive_from_theme(Material *materials) {
    materials[TURNED_COPING] = materials[MATERIAL_COPING];
    materials[TURNED_COPING].tile_width = materials[MATERIAL_COPING].tile_height;
    materials[TURNED_COPING].tile_height = materials[MATERIAL_COPING].tile_width;

    materials[CURVED_COPING] = materials[MATERIAL_COPING];
    materials[CURVED_COPING].joint = materials[CURVED_COPING].bevel = 0;

    materials[SHOWN_SECRET] = materials[MATERIAL_WALL];
    materials[SHOWN_SECRET].glow = 0.2F;
    colour_from_srgb(materials[SHOWN_SECRET].colour, 0x9A74B8);

    // Its stones are a little paler, and their joints are out of step with the wall's.
    materials[HINTED_SECRET] = materials[MATERIAL_WALL];
    materials[HINTED_SECRET].inset += materials[MATERIAL_WALL].tile_width / 4;
    for (int channel = 0; channel < 3; channel++) {
        materials[HINTED_SECRET].colour[channel] *= 1.12F;
    }

    materials[STAIR_NOSING] = materials[MATERIAL_TRIM];
    materials[STAIR_NOSING].glow = 0.3F;
}

void dungeon_palette_init(Palette *palette, const Theme *theme) {
    *palette = theme->palette;
    Material *materials = palette->materials;
    derive_from_theme(materials);
    materials[GRID_LINE] = material_plain(theme->has_daylight ? 0x23252B : 0x7C8494);
    materials[MARK_INK] = material_plain(0x23252B);
    materials[MARK_PAPER] = material_plain(0xF7F1E1);
    materials[MARK_PIN] = material_plain(0xFFD84A);
    materials[MARK_DOOR] = material_plain(0xB87436);
    materials[MARK_DANGER] = glowing(0xE0392C, 0.3F);
    for (int key = 0; key < DUNGEON_MAX_KEYS; key++) {
        materials[KEY_METAL + key] = glowing(KEY_COLOURS[key].srgb, 0.7F);
    }
    for (int step = 0; step < HEAT_STEPS; step++) {
        Material *material = &materials[HEAT_COLOUR + step];
        *material = material_block(0);
        material->glow = 0.35F; // so that it reads in shadow too
        colour_from_scale(material->colour, (float)step / (HEAT_STEPS - 1));
    }
}
