#include "sim/dungeon/plan.h"

#include "base/memory.h"

Light *dungeon_lights(const Dungeon *dungeon, Cell low, Cell high) {
    static const Light TORCH = {.colour = {1.0F, 0.4F, 0.09F}, .range = LIGHT_RANGE};
    static const Light CRYSTAL = {.colour = {0.16F, 0.62F, 0.8F}, .range = LIGHT_RANGE};
    Light *lights = NULL;
    for (int32_t y = low.y - LIGHT_RANGE; y <= high.y + LIGHT_RANGE; y++) {
        for (int32_t x = low.x - LIGHT_RANGE; x <= high.x + LIGHT_RANGE; x++) {
            const uint8_t torches = dungeon_get(dungeon, (Cell){x, y, low.z}).marks & MARK_TORCHES;
            if (torches) {
                const Point wall = side_direction(lowest_bit(torches));
                Light light = dungeon->is_cave ? CRYSTAL : TORCH;
                light.position[0] = (float)(x + 0.5 + 0.2 * wall.x);
                light.position[1] = (float)(y + 0.5 + 0.2 * wall.y);
                arrput(lights, light);
            }
        }
    }
    return lights;
}
