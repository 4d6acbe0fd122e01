// An example plugin: lava, which creeps downhill and turns to stone beside water.
#include "diorama_plugin.h"

const int diorama_plugin_version = DIORAMA_PLUGIN_VERSION;

typedef struct Lava {
    uint8_t stone;
} Lava;

static DioramaCell raised(DioramaCell cell, int32_t by) {
    return (DioramaCell){cell.x, cell.y, cell.z + by};
}

static bool is(DioramaWorld *world, DioramaCell cell, uint8_t material) {
    return world->get(world, cell).material == material;
}

static void lava_logic(DioramaWorld *world, DioramaCell cell, const void *settings) {
    const DioramaBlock own = world->get(world, cell);
    bool is_wet =
        is(world, raised(cell, 1), DIORAMA_WATER) || is(world, raised(cell, -1), DIORAMA_WATER);
    DioramaCell ways[6];
    int32_t way_count = 0;
    for (int side = 0; side < world->sides; side++) {
        const DioramaCell beside = world->side(world, cell, side);
        is_wet |= is(world, beside, DIORAMA_WATER);
        // It spreads over a brink, or from under more lava.
        if (is(world, beside, DIORAMA_AIR) && (is(world, raised(beside, -1), DIORAMA_AIR) ||
                                               is(world, raised(beside, -1), DIORAMA_WATER) ||
                                               is(world, raised(cell, 1), own.material))) {
            ways[way_count++] = beside;
        }
    }
    const bool falls = is(world, raised(cell, -1), DIORAMA_AIR);
    if (is_wet) {
        world->set(world, cell, (DioramaBlock){((const Lava *)settings)->stone, 0});
    } else if (falls || (way_count > 0 && world->random(world, 4) == 0)) {
        world->set(world, falls ? raised(cell, -1) : ways[world->random(world, way_count)], own);
        world->set(world, cell, (DioramaBlock){DIORAMA_AIR, 0});
    }
}

bool diorama_plugin_register(const DioramaRegistry *registry) {
    static Lava lava;
    const int stone = registry->find("stone");
    lava.stone = (uint8_t)stone;
    return stone >= 0 &&
           registry->add(&(DioramaMaterial){"lava", 0xFF5A14, 1.2F, lava_logic, &lava}) >= 0;
}
