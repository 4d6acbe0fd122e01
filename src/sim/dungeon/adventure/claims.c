// Which cells of a layout are taken, and what still fits among them.
#include "base/memory.h"
#include "sim/dungeon/adventure/layout.h"

// A claim's low bits are 1 + the index of a chamber.
enum {
    CLAIM_CHAMBER = 0xFFFFFF,
    CLAIM_DOORSTEP = 1 << 24,
    CLAIM_BY_CORRIDOR = 1 << 25, // or the corridor itself
    CLAIM_BY_CURVE = 1 << 26,    // a curved wall bulges into it
};

static uint32_t *claim_at(const Layout *layout, Cell cell) {
    const Cell size = layout->size;
    return &layout->claims[((size_t)cell.z * (size_t)size.y + (size_t)cell.y) * (size_t)size.x +
                           (size_t)cell.x];
}

static Area widened(Area area, int32_t by) {
    return (Area){{area.low.x - by, area.low.y - by, area.low.z},
                  {area.high.x + by, area.high.y + by, area.high.z}};
}

// The outermost cells stay rock.
static bool is_inside(const Layout *layout, Area area) {
    const Area whole = widened(area, 1);
    return cell_within(whole.low, layout->size) && cell_within(whole.high, layout->size);
}

// All the claims on it together.
static uint32_t claims_on(const Layout *layout, Area area) {
    uint32_t claims = 0;
    for (int32_t y = area.low.y; y <= area.high.y; y++) {
        const uint32_t *row = claim_at(layout, (Cell){0, y, area.low.z});
        for (int32_t x = area.low.x; x <= area.high.x; x++) {
            claims |= row[x];
        }
    }
    return claims;
}

// A claim of 0 clears all that there were.
static void stake(Layout *layout, Area area, uint32_t claim) {
    for (int32_t y = area.low.y; y <= area.high.y; y++) {
        uint32_t *row = claim_at(layout, (Cell){0, y, area.low.z});
        for (int32_t x = area.low.x; x <= area.high.x; x++) {
            row[x] = claim ? row[x] | claim : 0;
        }
    }
}

int32_t layout_chamber_at(const Layout *layout, Cell cell) {
    return cell_within(cell, layout->size) ? (int32_t)(*claim_at(layout, cell) & CLAIM_CHAMBER) - 1
                                           : NO_ROOM;
}

bool layout_has_free_doorstep(const Layout *layout, Cell cell) {
    const int32_t own = layout_chamber_at(layout, cell);
    bool is_free = !(*claim_at(layout, cell) & CLAIM_DOORSTEP);
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const Cell next = cell_beside(cell, side);
        is_free &=
            layout_chamber_at(layout, next) != own || !(*claim_at(layout, next) & CLAIM_DOORSTEP);
    }
    return is_free;
}

bool layout_fits_chamber(const Layout *layout, const Chamber *chamber) {
    const Area area = chamber_area(chamber);
    if (!is_inside(layout, area) || claims_on(layout, area)) {
        return false;
    }
    return !chamber_is_curved(chamber) ||
           !(claims_on(layout, widened(area, 1)) & (CLAIM_CHAMBER | CLAIM_BY_CURVE));
}

// `ends` are the chambers that it may touch.
static bool fits_corridor_cell(const Layout *layout, Cell cell, const int32_t ends[2]) {
    if (!is_inside(layout, (Area){cell, cell}) ||
        (*claim_at(layout, cell) & (CLAIM_CHAMBER | CLAIM_BY_CORRIDOR))) {
        return false;
    }
    for (int32_t y = cell.y - 1; y <= cell.y + 1; y++) {
        for (int32_t x = cell.x - 1; x <= cell.x + 1; x++) {
            const int32_t beside = layout_chamber_at(layout, (Cell){x, y, cell.z});
            if (beside != NO_ROOM && beside != ends[0] && beside != ends[1]) {
                return false;
            }
        }
    }
    return true;
}

// The cells that stairs take on each storey: all but the other storey's landing.
static Area stairs_area(const Corridor *stairs, bool is_lower) {
    const int side = side_toward(stairs->turns[0], stairs->turns[3]);
    const Cell start = cell_raised(stairs->turns[0], is_lower);
    const Cell first = cell_toward(start, side, 1 + is_lower);
    const Cell last = cell_toward(first, side, STAIR_LENGTH);
    return (Area){cell_min(first, last), cell_max(first, last)};
}

static bool fits_stairs(const Layout *layout, const Corridor *stairs) {
    const int32_t ends[2] = {stairs->from, stairs->to};
    for (int is_lower = 0; is_lower < 2; is_lower++) {
        const Area area = stairs_area(stairs, is_lower);
        for (Cell cell = area.low; cell.y <= area.high.y; cell.y++) {
            for (cell.x = area.low.x; cell.x <= area.high.x; cell.x++) {
                if (!fits_corridor_cell(layout, cell, ends)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static int32_t steps_between(Cell a, Cell b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

bool layout_fits_corridor(const Layout *layout, const Corridor *corridor) {
    if (corridor->is_stairs) {
        return fits_stairs(layout, corridor);
    }
    const Cell *turns = corridor->turns;
    const int32_t length = steps_between(turns[0], turns[1]) + steps_between(turns[1], turns[2]) +
                           steps_between(turns[2], turns[3]);
    Cell cell = turns[0];
    const Cell *goal = turns;
    for (int32_t step = 1; step < length; step++) {
        while (cell_equal(cell, *goal)) {
            goal++;
        }
        cell = cell_beside(cell, side_toward(cell, *goal));
        const int32_t ends[2] = {step == 1 ? corridor->from : NO_ROOM,
                                 step == length - 1 ? corridor->to : NO_ROOM};
        if (!fits_corridor_cell(layout, cell, ends)) {
            return false;
        }
    }
    return true;
}

void layout_add_chamber(Layout *layout, const Chamber *chamber) {
    arrput(layout->chambers, *chamber);
    stake(layout, chamber_area(chamber), (uint32_t)arrlen(layout->chambers));
    if (chamber_is_curved(chamber)) {
        stake(layout, widened(chamber_area(chamber), 1), CLAIM_BY_CURVE);
    }
    if (chamber->role == ROLE_ENTRANCE) { // the way up stands there
        *claim_at(layout, chamber->origin) |= CLAIM_DOORSTEP;
    }
}

static void stake_corridor(Layout *layout, const Corridor *corridor, uint32_t claim) {
    const Cell *turns = corridor->turns;
    if (corridor->is_stairs) {
        stake(layout, widened(stairs_area(corridor, false), 1), claim);
        stake(layout, widened(stairs_area(corridor, true), 1), claim);
        return;
    }
    Cell cell = turns[0];
    for (const Cell *goal = turns + 1; goal <= turns + 3; goal++) {
        while (!cell_equal(cell, *goal)) {
            cell = cell_beside(cell, side_toward(cell, *goal));
            if (!cell_equal(cell, turns[3])) {
                stake(layout, widened((Area){cell, cell}, 1), claim);
            }
        }
    }
}

void layout_add_corridor(Layout *layout, const Corridor *corridor) {
    arrput(layout->corridors, *corridor);
    stake_corridor(layout, corridor, CLAIM_BY_CORRIDOR);
    *claim_at(layout, corridor->turns[0]) |= CLAIM_DOORSTEP;
    *claim_at(layout, corridor->turns[3]) |= CLAIM_DOORSTEP;
    layout->secrets += corridor->door == DOOR_SECRET;
}

void layout_clear(Layout *layout) {
    for (const Chamber *room = layout->chambers; room < arrend(layout->chambers); room++) {
        stake(layout, widened(chamber_area(room), 1), 0);
    }
    for (const Corridor *way = layout->corridors; way < arrend(layout->corridors); way++) {
        stake_corridor(layout, way, 0);
    }
    arrfree(layout->chambers);
    arrfree(layout->corridors);
    layout->loops = layout->secrets = 0;
}
