// How the built-in blocks look.
#include "mesh/blocks.h"
#include "sim/terrain/materials.h"

static Material rough(uint32_t srgb, float variation, float grain) {
    Material material = material_block(srgb);
    material.joint = 0.16F;
    material.bevel = 0.5F;
    material.variation = variation;
    material.grain = grain;
    return material;
}

void block_looks_init(BlockLooks *looks) {
    *looks = (BlockLooks){.first_glass = BLOCK_GLASS, .last_glass = BLOCK_GLASS};
    Material *materials = looks->palette.materials;
    materials[BLOCK_SPRING] = rough(0x6FD6E8, 0, 0.1F);
    materials[BLOCK_SPRING].glow = 0.5F;
    materials[BLOCK_DRAIN] = rough(0x565A66, 0, 0.1F);
    materials[BLOCK_STONE] = rough(0x9A9791, 0.16F, 0.14F);
    materials[BLOCK_SOIL] = rough(0x826245, 0.14F, 0.22F);
    materials[BLOCK_GRASS] = materials[BLOCK_SOIL];
    materials[BLOCK_GRASS].covered = 1;
    colour_from_srgb(materials[BLOCK_GRASS].cover, 0x6F9C4B);
    materials[BLOCK_SAND] = rough(0xDCC892, 0.08F, 0.1F);
    materials[BLOCK_SHALE] = rough(0x70737C, 0.14F, 0.14F);
    materials[BLOCK_SHALE].tile_height = 0.5F;
    materials[BLOCK_CLAY] = rough(0xAE8466, 0.1F, 0.12F);
    materials[BLOCK_WOOD] = rough(0x664629, 0.1F, 0.3F);
    materials[BLOCK_LEAVES] = rough(0x44823F, 0.3F, 0.3F);
    materials[BLOCK_LAMP] = rough(0xFFC36B, 0.05F, 0.1F);
    materials[BLOCK_LAMP].glow = 2;
    materials[BLOCK_GLASS] = material_plain(0xD5ECF0);
    materials[BLOCK_GLASS].grain = 0.12F;
}

void block_water_palette_init(Palette *palette, bool by_pressure, double most) {
    const Material water = material_water();
    for (int pressure = 0; pressure < PALETTE_SIZE; pressure++) {
        palette->materials[pressure] =
            by_pressure ? material_overlay((float)(pressure / most)) : water;
    }
}
