// A maze of thin walls: scattered rooms, a depth-first walk through the rest, and then a share of
// its dead ends opened into loops.
#include "base/memory.h"
#include "sim/dungeon/plot.h"

// At most one room in each square of a coarse grid, with a lane kept free between squares, so
// that the cells outside the rooms are all connected.
static void scatter_rooms(Plot *plot) {
    const int32_t largest = MIN(plot->settings->room_size, 7);
    const int32_t pitch = largest + 2;
    const Area area = plot->area;
    for (int32_t y = area.low.y + 1; y + 3 <= area.high.y; y += pitch) {
        for (int32_t x = area.low.x + 1; x + 3 <= area.high.x; x += pitch) {
            if (!plot_chance(plot, plot->settings->rooms)) {
                continue;
            }
            const int32_t across = MIN(pitch - 1, area.high.x - x);
            const int32_t down = MIN(pitch - 1, area.high.y - y);
            const int32_t width = random_between(&plot->random, 3, MIN(largest, across));
            const int32_t height = random_between(&plot->random, 3, MIN(largest, down));
            Cell low = {x, y, area.low.z};
            low.x += random_below(&plot->random, across - width + 1);
            low.y += random_below(&plot->random, down - height + 1);
            plot_room(plot, (Area){low, {low.x + width - 1, low.y + height - 1, low.z}}, false);
        }
    }
}

// -1 if `sides` is empty.
static int choose_side(Plot *plot, LinkMask sides) {
    for (int skip = sides ? random_below(&plot->random, count_bits(sides)) : 0; skip > 0; skip--) {
        sides &= (LinkMask)(sides - 1);
    }
    return sides ? lowest_bit(sides) : -1;
}

static LinkMask sides_with(const Plot *plot, Cell cell, CellGround ground) {
    const DungeonCell *here = dungeon_cell(plot->dungeon, cell);
    const ptrdiff_t stride = plot->dungeon->size.x + 1;
    const Area area = plot->area;
    return link_mask(cell.y > area.low.y, cell.x < area.high.x,
                     cell.y<area.high.y, cell.x> area.low.x) &
           link_mask(here[-stride].ground == ground, here[1].ground == ground,
                     here[stride].ground == ground, here[-1].ground == ground);
}

static void walk(Plot *plot) {
    uint8_t *trail = nullptr; // the side taken at each step
    Cell cell = plot->area.low;
    plot_dig(plot, cell);
    for (;;) {
        const int side = choose_side(plot, sides_with(plot, cell, GROUND_ROCK));
        if (side >= 0) {
            plot_dig(plot, cell_beside(cell, side));
            plot_open(plot, cell, side);
            arrput(trail, (uint8_t)side);
            cell = cell_beside(cell, side);
        } else if (arrlen(trail) > 0) {
            cell = cell_beside(cell, side_opposite(arrpop(trail)));
        } else {
            break;
        }
    }
    arrfree(trail);
}

// One way in, and a second on the far side as often as there are loops.
static void enter_room(Plot *plot, const Room *room) {
    const int first = random_below(&plot->random, SQUARE_SIDES);
    const int count = 1 + plot_chance(plot, 2 * plot->settings->loops);
    for (int i = 0; i < count; i++) {
        const int side = i ? side_opposite(first) : first;
        Cell cell = room->middle;
        while (dungeon_leads_on(plot->dungeon, cell, side)) {
            cell = cell_beside(cell, side);
        }
        plot_open(plot, cell, side);
    }
}

static void braid(Plot *plot) {
    for (int32_t y = plot->area.low.y; y <= plot->area.high.y; y++) {
        for (int32_t x = plot->area.low.x; x <= plot->area.high.x; x++) {
            const Cell cell = {x, y, plot->area.low.z};
            const LinkMask ways = dungeon_ways(plot->dungeon, cell);
            if (count_bits(ways) == 1 && plot_chance(plot, plot->settings->loops)) {
                const int side =
                    choose_side(plot, (LinkMask)(sides_with(plot, cell, GROUND_FLOOR) & ~ways));
                if (side >= 0) {
                    plot_open(plot, cell, side);
                }
            }
        }
    }
}

void plot_fill_with_maze(Plot *plot) {
    const ptrdiff_t first_room = arrlen(plot->dungeon->rooms);
    scatter_rooms(plot);
    walk(plot);
    for (ptrdiff_t i = first_room; i < arrlen(plot->dungeon->rooms); i++) {
        enter_room(plot, &plot->dungeon->rooms[i]);
    }
    braid(plot);
}
