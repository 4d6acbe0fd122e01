// Whether a prop fits in a place.
#include "sim/dungeon/furnish/parts.h"
#include "sim/dungeon/plan.h"

constexpr float TALL = 0.6F;

static Cell near_left_cell(const Room *room) {
    const bool at_right = room->facing == SIDE_DOWN || room->facing == SIDE_LEFT;
    const bool at_bottom = room->facing == SIDE_UP || room->facing == SIDE_LEFT;
    return (Cell){at_right ? room->high.x : room->low.x, at_bottom ? room->high.y : room->low.y,
                  room->low.z};
}

Cell furnisher_cell(const Furnisher *furnisher, Spot spot) {
    const Room *room = furnisher->room;
    return cell_toward(cell_toward(near_left_cell(room), room->facing, spot.row), room->facing + 1,
                       spot.column);
}

Spot furnisher_spot(const Furnisher *furnisher, Cell cell) {
    const Room *room = furnisher->room;
    return (Spot){distance_toward(near_left_cell(room), cell, room->facing + 1),
                  distance_toward(near_left_cell(room), cell, room->facing)};
}

static unsigned uses_of(const PropKind *kind) {
    if (kind->stance == LIES_FLAT) {
        return USED_FLAT;
    }
    if (kind->stance == HANGS_ON_WALL) {
        return USED_WALL;
    }
    return kind->height > TALL ? USED_FLOOR | USED_WALL : USED_FLOOR;
}

static bool suits_cell(const Furnisher *furnisher, Placement placement, Cell cell, int8_t height) {
    const PropKind *kind = placement.kind;
    if (!furnisher_holds(furnisher, cell)) {
        return false;
    }
    const DungeonCell *here = dungeon_cell(furnisher->dungeon, cell);
    const unsigned barred = uses_of(kind) | (kind->stance == STANDS_ON_FLOOR ? KEPT_CLEAR : 0) |
                            (placement.place == PLACE_SCATTER ? USED_FLAT : 0);
    const bool is_dry = here->ground == GROUND_FLOOR && placement.place != PLACE_WATER;
    const bool may_be_wet = kind->wades || kind->stance == HANGS_ON_WALL;
    return (is_dry || (may_be_wet && here->ground == GROUND_SHALLOW)) && here->height == height &&
           here->feature == FEATURE_NONE && !(*furnisher_used(furnisher, cell) & barred);
}

static bool is_wall_for(const Dungeon *dungeon, const PropKind *kind, Cell cell, int side) {
    const bool is_curved = cell_is_bent(dungeon_get(dungeon, cell_corner(cell, side))) ||
                           cell_is_bent(dungeon_get(dungeon, cell_corner(cell, side + 1)));
    const bool may_curve = kind->stance != HANGS_ON_WALL || kind->size[0] == 1;
    return (dungeon_edge(dungeon, cell, side) & EDGE_WALL) && (!is_curved || may_curve);
}

static bool suits_cells(const Furnisher *furnisher, Placement placement, const Prop *prop) {
    const Dungeon *dungeon = furnisher->dungeon;
    const PropKind *kind = placement.kind;
    const Room box = {prop->at, prop_last_cell(prop)};
    const int8_t height = dungeon_get(dungeon, prop->at).height;
    const bool needs_wall = placement.needs_wall || kind->stance == HANGS_ON_WALL;
    for (Cell cell = box.low; cell.y <= box.high.y; cell.y++) {
        for (cell.x = box.low.x; cell.x <= box.high.x; cell.x++) {
            if (!suits_cell(furnisher, placement, cell, height)) {
                return false;
            }
            const DungeonCell *here = dungeon_cell(dungeon, cell);
            const bool has_left = cell.x > box.low.x;
            const bool has_up = cell.y > box.low.y;
            const bool is_at_back = !room_box_holds(&box, cell_beside(cell, prop->turn));
            if ((has_left && here->left) || (has_up && here->top) ||
                (has_left && has_up && (here->marks & MARK_COLUMN) && kind->stance != LIES_FLAT) ||
                (needs_wall && is_at_back && !is_wall_for(dungeon, kind, cell, prop->turn))) {
                return false;
            }
        }
    }
    return true;
}

static bool is_free_way(const Dungeon *dungeon, Cell cell, int side) {
    const Cell next = cell_beside(cell, side);
    return dungeon_is_floor(dungeon, cell) && dungeon_is_floor(dungeon, next) &&
           dungeon_edge(dungeon, cell, side) == 0 &&
           !((dungeon_cell(dungeon, cell)->marks | dungeon_cell(dungeon, next)->marks) &
             MARK_SOLID);
}

// Goes once round the prop. If all the cells that one could step onto it from still hang together
// on that round, then every way that it blocks has a way round it.
static bool cuts_a_way(const Dungeon *dungeon, const Prop *prop) {
    enum { LONGEST_ROUND = 4 * (PROP_MAX_SIDE + 1) };
    bool is_used[LONGEST_ROUND + 1] = {false}; // for each stretch that hangs together
    int stretch = 0;
    Cell cell = {prop->at.x - 1, prop->at.y - 1, prop->at.z};
    for (int turn = 0; turn < SQUARE_SIDES; turn++) {
        const int onward = (SIDE_RIGHT + turn) % SQUARE_SIDES;
        for (int step = 0; step <= prop->size[turn % 2]; step++) {
            is_used[stretch] |= step > 0 && is_free_way(dungeon, cell, (onward + 1) % SQUARE_SIDES);
            stretch += !is_free_way(dungeon, cell, onward);
            cell = cell_beside(cell, onward);
        }
    }
    int count = is_used[0] || is_used[stretch]; // the last stretch runs on into the first
    for (int i = 1; i < stretch; i++) {
        count += is_used[i];
    }
    return count != 1;
}

// What has a place of honour is told of by itself.
static bool stands_alone(RulePlace place) {
    return place == PLACE_HEAD || place == PLACE_MIDDLE;
}

static void add_to_tally(Furnisher *furnisher, Placement placement) {
    for (Tally *tally = furnisher->tallies; tally < arrend(furnisher->tallies); tally++) {
        if (tally->kind == placement.kind && !stands_alone(tally->place) &&
            !stands_alone(placement.place)) {
            tally->count++;
            if (tally->place != placement.place) {
                tally->place = PLACE_COUNT;
            }
            return;
        }
    }
    arrput(furnisher->tallies, ((Tally){placement.kind, placement.place, 1}));
}

static uint16_t number_of(const Furnisher *furnisher, const PropKind *kind) {
    int32_t *known = &furnisher->names[kind - furnisher->theme->props];
    if (!*known) {
        *known = 1 + dungeon_name_prop(furnisher->dungeon, kind->name);
    }
    return (uint16_t)(*known - 1);
}

bool furnisher_put_at(Furnisher *furnisher, Placement placement, Cell at, int turn) {
    const PropKind *kind = placement.kind;
    Prop prop = {at,
                 {(uint8_t)kind->size[turn % 2], (uint8_t)kind->size[1 - turn % 2]},
                 (uint8_t)turn,
                 kind->is_solid};
    if (!suits_cells(furnisher, placement, &prop) ||
        (prop.is_solid && cuts_a_way(furnisher->dungeon, &prop))) {
        return false;
    }
    prop.kind = number_of(furnisher, kind);
    dungeon_add_prop(furnisher->dungeon, prop);
    for (int32_t y = 0; y < prop.size[1]; y++) {
        for (int32_t x = 0; x < prop.size[0]; x++) {
            *furnisher_used(furnisher, (Cell){at.x + x, at.y + y, at.z}) |= (uint8_t)uses_of(kind);
        }
    }
    // One must be able to walk up to what opens.
    const Cell before = cell_beside(at, side_opposite(turn));
    if (kind->opens && dungeon_is_floor(furnisher->dungeon, before)) {
        *furnisher_used(furnisher, before) |= KEPT_CLEAR;
    }
    add_to_tally(furnisher, placement);
    return true;
}

bool furnisher_put(Furnisher *furnisher, Placement placement, Spot corner, Back back) {
    const int32_t *size = placement.kind->size;
    const Spot other = {corner.column + size[back % 2] - 1, corner.row + size[1 - back % 2] - 1};
    return furnisher_put_at(
        furnisher, placement,
        cell_min(furnisher_cell(furnisher, corner), furnisher_cell(furnisher, other)),
        furnisher_side(furnisher, back));
}
