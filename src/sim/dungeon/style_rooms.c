// Rooms and corridors. The plot is cut into lots, each with one room or one crossing. A random
// spanning tree of neighbouring lots is joined, and then a share of the other neighbours.
#include "base/memory.h"
#include "sim/dungeon/plot.h"

typedef struct Lot {
    Area area;
    Area room; // one cell, for a crossing
    bool is_round;
} Lot;

// Where two lots touch: `length` cells of `first`, from `start`, have `second` on their `side`.
typedef struct Border {
    int32_t first, second;
    Cell start;
    int32_t length;
    int side;
} Border;

typedef struct Layout {
    Plot *plot;
    Lot *lots;
    Border *borders;
    // Lots are made left to right and top to bottom, so the last one to cover a row or a column
    // is the neighbour of the next.
    int32_t *last_in_row, *last_in_column;
} Layout;

// A stretch inside `low` to `high`. Now and then it reaches an end, to share a wall with the
// room beyond.
static void choose_stretch(Plot *plot, int32_t *low, int32_t *high) {
    const int32_t space = *high - *low + 1;
    const int32_t most = MIN(MAX(space - 2, MIN(space, 3)), plot->settings->room_size);
    const int32_t length = random_between(&plot->random, MIN(most, MAX(3, most * 2 / 3)), most);
    const int32_t spare = space - length;
    if (spare < 2 || plot_chance(plot, 0.3)) {
        *low += plot_chance(plot, 0.5) ? spare : 0;
    } else {
        *low += random_between(&plot->random, 1, spare - 1);
    }
    *high = *low + length - 1;
}

static Lot build_lot(Plot *plot, Area area, bool must_have_room) {
    Lot lot = {area, area, false};
    const Cell middle = area_middle(area);
    // A round room keeps two cells clear all round: one for its bulge and one for a corridor.
    const int32_t radius = (MIN(MIN(area_width(area), area_height(area)) - 4, 9) - 1) / 2;
    if (!must_have_room && !plot_chance(plot, plot->settings->rooms)) {
        lot.room = (Area){middle, middle};
        plot_dig(plot, middle);
        return lot;
    }
    if (radius >= 2 && plot_chance(plot, radius > 2 ? 0.6 : 0.3)) {
        lot.is_round = true;
        lot.room = (Area){{middle.x - radius, middle.y - radius, middle.z},
                          {middle.x + radius, middle.y + radius, middle.z}};
    } else {
        choose_stretch(plot, &lot.room.low.x, &lot.room.high.x);
        choose_stretch(plot, &lot.room.low.y, &lot.room.high.y);
    }
    plot_room(plot, lot.room, lot.is_round);
    return lot;
}

static void note_borders(Layout *layout, int32_t index, int side) {
    const Area area = layout->lots[index].area;
    const bool is_left = side == SIDE_LEFT;
    int32_t *last =
        is_left ? &layout->last_in_row[area.low.y] : &layout->last_in_column[area.low.x];
    const bool has_neighbours =
        is_left ? area.low.x > layout->plot->area.low.x : area.low.y > layout->plot->area.low.y;
    int32_t previous = -1;
    for (int32_t i = 0; i < (is_left ? area_height(area) : area_width(area)); i++) {
        if (has_neighbours && (i == 0 || last[i] != previous)) {
            const Cell start = {area.low.x + (is_left ? 0 : i), area.low.y + (is_left ? i : 0),
                                area.low.z};
            const Border border = {index, last[i], start, 0, side};
            arrput(layout->borders, border);
        }
        if (has_neighbours) {
            arrlast(layout->borders).length++;
        }
        previous = last[i];
        last[i] = index;
    }
}

static void divide(Layout *layout, Area area) {
    Plot *plot = layout->plot;
    const int32_t largest = plot->settings->room_size + 4;
    const int32_t smallest = MAX(largest * 2 / 5, 4);
    const bool is_wide = area_width(area) >= area_height(area);
    const int32_t length = is_wide ? area_width(area) : area_height(area);
    if (length <= largest || length < 2 * smallest) {
        const int32_t index = (int32_t)arrlen(layout->lots);
        const Lot lot = build_lot(plot, area, index == 0);
        arrput(layout->lots, lot);
        note_borders(layout, index, SIDE_LEFT);
        note_borders(layout, index, SIDE_UP);
        return;
    }
    const int32_t least = MAX(smallest, length / 3);
    const int32_t cut = random_between(&plot->random, least, length - least);
    Area first = area;
    Area second = area;
    if (is_wide) {
        second.low.x += cut;
        first.high.x = second.low.x - 1;
    } else {
        second.low.y += cut;
        first.high.y = second.low.y - 1;
    }
    divide(layout, first);
    divide(layout, second);
}

// Digs from a cell on the lot's rim to its room, stopping at the first floor on the way.
static void lead_in(Plot *plot, const Lot *lot, Cell gate, bool along_x) {
    if (dungeon_is_floor(plot->dungeon, gate)) {
        return;
    }
    plot_dig(plot, gate);
    const Cell middle = area_middle(lot->room);
    const int32_t across = along_x ? gate.y : gate.x;
    const int32_t low = along_x ? lot->room.low.y : lot->room.low.x;
    const int32_t high = along_x ? lot->room.high.y : lot->room.high.x;
    // A round room is entered only on its axes, and no corridor may graze it.
    const bool sidestep = lot->is_round && across >= low - 1 && across <= high + 1;
    plot_tunnel(plot, &gate, middle, along_x != sidestep);
}

// A place on the border, facing both rooms if any does, so that the corridor is straight.
static Cell choose_gate(Layout *layout, const Border *border) {
    const bool is_upright = border->side == SIDE_LEFT;
    int32_t low = is_upright ? border->start.y : border->start.x;
    int32_t high = low + border->length - 1;
    for (int i = 0; i < 2; i++) {
        const Lot *lot = &layout->lots[i ? border->second : border->first];
        const Cell middle = area_middle(lot->room);
        const Area faced = lot->is_round ? (Area){middle, middle} : lot->room;
        const int32_t from = is_upright ? faced.low.y : faced.low.x;
        const int32_t to = is_upright ? faced.high.y : faced.high.x;
        const int32_t inset = to - from >= 2;
        if (MAX(low, from + inset) <= MIN(high, to - inset)) {
            low = MAX(low, from + inset);
            high = MIN(high, to - inset);
        }
    }
    Cell gate = border->start;
    *(is_upright ? &gate.y : &gate.x) = random_between(&layout->plot->random, low, high);
    return gate;
}

static void cross_border(Layout *layout, const Border *border, bool is_dead_end) {
    Plot *plot = layout->plot;
    const Cell gate = choose_gate(layout, border);
    lead_in(plot, &layout->lots[border->first], gate, border->side == SIDE_LEFT);
    if (!is_dead_end) {
        lead_in(plot, &layout->lots[border->second], cell_beside(gate, border->side),
                border->side == SIDE_LEFT);
        plot_open(plot, gate, border->side);
    }
}

// Fills in a corridor that ends at a crossing which nothing else reached.
static void fill_dead_end(Dungeon *dungeon, Cell cell) {
    while (!(dungeon_cell(dungeon, cell)->marks & MARK_IN_ROOM) &&
           count_bits(dungeon_ways(dungeon, cell)) == 1) {
        const Cell next = cell_beside(cell, lowest_bit(dungeon_ways(dungeon, cell)));
        dungeon_cell(dungeon, cell)->ground = GROUND_ROCK;
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const bool faces_floor = dungeon_is_floor(dungeon, cell_beside(cell, side));
            dungeon_set_edge(dungeon, cell, side, faces_floor ? EDGE_WALL : 0);
        }
        cell = next;
    }
}

// Shuffles only within a window, which is as good to the eye and stays in the cache.
static void shuffle_borders(Layout *layout) {
    for (int32_t i = (int32_t)arrlen(layout->borders) - 1; i > 0; i--) {
        const int32_t other = random_between(&layout->plot->random, MAX(i - 255, 0), i);
        const Border swapped = layout->borders[i];
        layout->borders[i] = layout->borders[other];
        layout->borders[other] = swapped;
    }
}

static void join_lots(Layout *layout) {
    Plot *plot = layout->plot;
    int32_t *parents = NEW_ARRAY(int32_t, arrlenu(layout->lots));
    for (int32_t i = 0; i < arrlen(layout->lots); i++) {
        parents[i] = i;
    }
    shuffle_borders(layout);
    Border *spare = nullptr;
    for (ptrdiff_t i = 0; i < arrlen(layout->borders); i++) {
        const Border *border = &layout->borders[i];
        if (sets_join(parents, border->first, border->second) ||
            plot_chance(plot, plot->settings->loops)) {
            cross_border(layout, border, false);
        } else {
            arrput(spare, *border);
        }
    }
    for (ptrdiff_t i = 0; i < arrlen(layout->lots); i++) {
        fill_dead_end(plot->dungeon, area_middle(layout->lots[i].room));
    }
    for (ptrdiff_t i = 0; i < arrlen(spare); i++) {
        const Cell middle = area_middle(layout->lots[spare[i].first].room);
        if (plot_chance(plot, plot->settings->dead_ends) &&
            dungeon_is_floor(plot->dungeon, middle)) {
            cross_border(layout, &spare[i], true);
        }
    }
    arrfree(spare);
    free(parents);
}

void plot_fill_with_rooms(Plot *plot) {
    Layout layout = {.plot = plot,
                     .last_in_row = NEW_ARRAY(int32_t, (size_t)plot->dungeon->size.y),
                     .last_in_column = NEW_ARRAY(int32_t, (size_t)plot->dungeon->size.x)};
    divide(&layout, plot->area);
    join_lots(&layout);
    arrfree(layout.lots);
    arrfree(layout.borders);
    free(layout.last_in_row);
    free(layout.last_in_column);
}
