// How a dungeon's stone, earth and props look.
#include "systems/dungeon/mesh/parts.h"

typedef struct Recipe {
    uint32_t srgb;
    float tile_width, tile_height, stagger, inset;
    float joint, bevel, variation, grain;
    float glow;
} Recipe;

static const Recipe RECIPES[KEY_METAL] = {
    [STONE_FLAGS] = {0x8E8A82, 0.6667F, 0.5F, 0.37F, 0, 0.6F, 0.5F, 0.22F, 0.2F, 0},
    [STONE_COBBLES] = {0x85817A, 0.3333F, 0.3333F, 0.37F, 0, 0.5F, 0.6F, 0.24F, 0.14F, 0},
    [STONE_DAIS] = {0xA3937A, 0.5F, 0.5F, 0, 0, 0.45F, 0.55F, 0.14F, 0.12F, 0},
    [STONE_BED] = {0x8FA39C, 0.25F, 0.25F, 0, 0, 0.35F, 0.3F, 0.25F, 0.1F, 0},
    [STONE_BRICKS] = {0x83848A, 0.5F, 0.25F, 0.5F, 0, 0.62F, 0.6F, 0.28F, 0.22F, 0},
    [STONE_COPING_X] = {0xBDB7AC, 0.5F, 0.25F, 0, 0.125F, 0.3F, 0.5F, 0.14F, 0.12F, 0},
    [STONE_COPING_Y] = {0xBDB7AC, 0.25F, 0.5F, 0, 0.125F, 0.3F, 0.5F, 0.14F, 0.12F, 0},
    [STONE_PILLAR] = {0xA39B8C, 1, 0.375F, 0, 0.5F, 0.5F, 0.4F, 0.14F, 0.2F, 0},
    [STONE_TRIM] = {0xB8B0A0, 1, 1, 0, 0.5F, 0, 0, 0.06F, 0.2F, 0},
    [STONE_SECRET] = {0x9A74B8, 0.5F, 0.25F, 0.5F, 0, 0.55F, 0.65F, 0.2F, 0.16F, 0.1F},
    [STONE_RUBBLE] = {0x8C8780, 0.2F, 0.2F, 0, 0, 0, 0, 0.15F, 0.2F, 0},
    [CAVE_FLOOR] = {0x9A866A, 1, 1, 0, 0, 0, 0, 0, 0.22F, 0},
    [CAVE_WALL] = {0x857A70, 64, 0.22F, 0, 0, 0, 0, 0.12F, 0.3F, 0},
    [CAVE_TOP] = {0x62676E, 1, 1, 0, 0, 0, 0, 0, 0.16F, 0},
    [CAVE_MOSS] = {0x566650, 1, 1, 0, 0, 0, 0, 0, 0.22F, 0},
    [EARTH_TOP] = {0x566B45, 1, 1, 0, 0, 0, 0, 0, 0.22F, 0},
    [EARTH_SOIL] = {0x6E5238, 1, 1, 0, 0, 0, 0, 0, 0.3F, 0},
    [EARTH_ROCK] = {0x8B847A, 1.7F, 0.5F, 0.38F, 0, 0.3F, 0.45F, 0.18F, 0.2F, 0},
    [EARTH_SHALE] = {0x60636C, 2.9F, 0.25F, 0.31F, 0, 0.3F, 0.4F, 0.2F, 0.16F, 0},
    [PROP_PLANKS] = {0x93582B, 0.125F, 4, 0, 0.0625F, 0.45F, 0.25F, 0.24F, 0.2F, 0},
    [PROP_TIMBER] = {0x6B4424, 1, 1, 0, 0, 0, 0, 0.1F, 0.25F, 0},
    [PROP_IRON] = {0x3F424A, 1, 1, 0, 0, 0, 0, 0, 0.1F, 0},
    [PROP_GOLD] = {0xE3B341, 1, 1, 0, 0, 0, 0, 0, 0, 0.25F},
    [PROP_FLAME] = {0xFFCE45, 1, 1, 0, 0, 0, 0, 0, 0, 1.3F},
    [PROP_CRYSTAL] = {0x3FB4D4, 1, 1, 0, 0, 0, 0, 0, 0.1F, 0.55F},
    [PROP_DARKNESS] = {0x0C0B0E, 1, 1, 0, 0, 0, 0, 0, 0, 0},
    [PROP_DANGER] = {0xB8392C, 1, 1, 0, 0, 0, 0, 0, 0.1F, 0.15F},
    [MARK_INK] = {0x23252B},
    [MARK_PAPER] = {0xF7F1E1},
    [MARK_PIN] = {0xFFD84A},
    [PROP_START] = {0x62D98A, 1, 1, 0, 0, 0, 0, 0, 0, 0.9F},
};

void dungeon_palette_init(Palette *palette) {
    *palette = (Palette){0};
    for (int i = STONE_FLAGS; i < POOL_WATER; i++) {
        const Recipe *recipe = &RECIPES[i];
        palette->materials[i] = (Material){.glow = recipe->glow,
                                           .tile_width = recipe->tile_width,
                                           .tile_height = recipe->tile_height,
                                           .stagger = recipe->stagger,
                                           .inset = recipe->inset,
                                           .joint = recipe->joint,
                                           .bevel = recipe->bevel,
                                           .variation = recipe->variation,
                                           .grain = recipe->grain};
        colour_from_srgb(palette->materials[i].colour, recipe->srgb);
    }
    for (int step = 0; step < HEAT_STEPS; step++) {
        Material *material = &palette->materials[HEAT_COLOUR + step];
        *material = material_block(0);
        material->glow = 0.35F; // so that it reads in shadow too
        colour_from_scale(material->colour, (float)step / (HEAT_STEPS - 1));
    }
    palette->materials[POOL_WATER] = material_water();
    palette->materials[POOL_WATER].grain *= 2; // pools are shallow, and should still look wet
    for (int key = 0; key < DUNGEON_MAX_KEYS; key++) {
        palette->materials[KEY_METAL + key] = material_plain(KEY_COLOURS[key].srgb);
        palette->materials[KEY_METAL + key].glow = 0.7F;
    }
}

const KeyColour KEY_COLOURS[DUNGEON_MAX_KEYS] = {
    {"gold", 0xF5C242},  {"blue", 0x4F9DF7},   {"red", 0xF0524A},
    {"green", 0x55D46A}, {"violet", 0xC070F0}, {"white", 0xE8E8E8},
};
