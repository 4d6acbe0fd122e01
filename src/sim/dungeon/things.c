#include "sim/dungeon/things.h"

#include "base/random.h"
#include "base/turns.h"
#include "sim/dungeon/plan.h"
#include "sim/dungeon/props.h"

constexpr double DRAUGHT = 0.03;          // of a prop in a pool, so that a boat floats
constexpr double ROCK_FACE_SETBACK = 0.1; // behind where the face of a wall would be

static Thing thing_in(const Dungeon *dungeon, const PropKind *kind, Cell cell, int back) {
    const DungeonCell *here = dungeon_cell(dungeon, cell);
    return (Thing){kind,
                   cell,
                   {cell.x + 0.5, cell.y + 0.5, (double)here->height / HEIGHT_UNIT},
                   side_direction((back + 1) % SQUARE_SIDES),
                   side_direction(back),
                   .stretch = 1,
                   .is_open = here->marks & MARK_USED};
}

// The wall may curve away.
static void hang(const Dungeon *dungeon, Thing *thing, int side) {
    const Point from = dungeon_corner(dungeon, cell_corner(thing->cell, side));
    const Point to = dungeon_corner(dungeon, cell_corner(thing->cell, side + 1));
    const double length = point_length(point_sub(to, from));
    if (length == 0) {
        return;
    }
    const double height = fmax(thing->origin.z, 0);
    const double setback =
        dungeon_has_rock_face(dungeon, thing->cell, side) ? ROCK_FACE_SETBACK : 0;
    thing->right = point_scale(point_sub(to, from), 1 / length);
    thing->back = (Point){thing->right.y, -thing->right.x, 0};
    thing->origin = point_along(point_scale(point_add(from, to), 0.5), thing->back, setback - 0.5);
    thing->origin.z = height;
}

static void loosen(Thing *thing) {
    Random random = random_at((Random){(uint64_t)thing->cell.z}, thing->cell.x, thing->cell.y);
    const double angle = random_below(&random, 64) / 64.0;
    thing->right = (Point){turns_cosine(angle), turns_sine(angle), 0};
    thing->back = (Point){thing->right.y, -thing->right.x, 0};
}

static Thing thing_of_prop(const Dungeon *dungeon, const Prop *prop) {
    const PropKind *kind = prop_kind(dungeon, prop);
    Thing thing = thing_in(dungeon, kind, prop->at, prop->turn);
    const bool is_single = prop->size[0] == 1 && prop->size[1] == 1;
    if (dungeon_cell(dungeon, prop->at)->ground == GROUND_SHALLOW) {
        thing.origin.z = POOL_SURFACE - DRAUGHT;
    }
    thing.origin.x += (prop->size[0] - 1) / 2.0;
    thing.origin.y += (prop->size[1] - 1) / 2.0;
    if (is_single && kind->stance == HANGS_ON_WALL) {
        hang(dungeon, &thing, prop->turn);
    } else if (is_single && kind->is_loose) {
        loosen(&thing);
    }
    thing.right = point_scale(thing.right, (double)prop->size[prop->turn % 2] / kind->size[0]);
    thing.back = point_scale(thing.back, (double)prop->size[1 - prop->turn % 2] / kind->size[1]);
    return thing;
}

// Its back is to a wall, if the cell has one.
static Thing thing_of_feature(const Dungeon *dungeon, Cell cell, Feature feature) {
    static const Fitting FITTINGS[FEATURE_KEY + 1] = {
        [FEATURE_WAY_UP] = FITTING_WAY_UP, [FEATURE_WAY_DOWN] = FITTING_WAY_DOWN,
        [FEATURE_CHEST] = FITTING_CHEST,   [FEATURE_BARREL] = FITTING_BARREL,
        [FEATURE_RUBBLE] = FITTING_RUBBLE, [FEATURE_TRAP] = FITTING_TRAP,
        [FEATURE_ITEM] = FITTING_ITEM,     [FEATURE_KEY] = FITTING_KEY};
    const LinkMask ways = dungeon_ways(dungeon, cell);
    const int32_t room = dungeon_room_at(dungeon, cell);
    int back = lowest_bit(~(uint64_t)ways);
    if (count_bits(ways) == 1) {
        back = side_opposite(lowest_bit(ways));
    } else if (back == SQUARE_SIDES) {
        back = room >= 0 ? dungeon->rooms[room].facing : SIDE_UP;
    }
    Thing thing = thing_in(dungeon, dungeon->theme->fittings[FITTINGS[MIN(feature, FEATURE_KEY)]],
                           cell, back);
    thing.key = feature >= FEATURE_KEY ? (int)feature - FEATURE_KEY + 1 : 0;
    if (thing.kind->is_loose) {
        loosen(&thing);
    }
    return thing;
}

static bool is_deep(const Dungeon *dungeon, Cell cell, int side) {
    return dungeon_get(dungeon, cell_beside(cell, side)).ground == GROUND_DEEP &&
           dungeon_edge(dungeon, cell, side) == 0;
}

static void list_in_cell(const Dungeon *dungeon, Cell cell, Thing **things) {
    const DungeonCell *here = dungeon_cell(dungeon, cell);
    const PropKind *const *fittings = dungeon->theme->fittings;
    if (here->feature != FEATURE_NONE) {
        arrput(*things, thing_of_feature(dungeon, cell, here->feature));
    }
    Cell other_end;
    if (dungeon_ladder_from(dungeon, cell, &other_end)) {
        arrput(*things, thing_of_feature(dungeon, cell,
                                         other_end.z < cell.z ? FEATURE_WAY_UP : FEATURE_WAY_DOWN));
    }
    if (here->marks & MARK_TORCHES) {
        Thing torch = thing_in(dungeon, fittings[FITTING_TORCH], cell, lowest_bit(here->marks));
        hang(dungeon, &torch, lowest_bit(here->marks));
        arrput(*things, torch);
    }
    for (int side = 0; ground_is_floor(here->ground) && side < SQUARE_SIDES; side++) {
        if (is_deep(dungeon, cell, side) && is_deep(dungeon, cell, side_opposite(side))) {
            arrput(*things, thing_in(dungeon, fittings[FITTING_PARAPET], cell, side));
        }
    }
    if (here->marks & MARK_COLUMN) {
        Thing column = thing_in(dungeon, fittings[FITTING_COLUMN], cell, SIDE_UP);
        column.origin = dungeon_corner(dungeon, cell);
        for (int i = 0; i < SQUARE_SIDES; i++) { // on the lowest of the four floors that it touches
            const Cell around = cell_corner((Cell){cell.x - 1, cell.y - 1, cell.z}, i);
            column.origin.z =
                fmin(column.origin.z, (double)dungeon_get(dungeon, around).height / HEIGHT_UNIT);
        }
        arrput(*things, column);
    }
}

void dungeon_list_things(const Dungeon *dungeon, Cell low, Cell high, Thing **things) {
    low = cell_max(low, (Cell){});
    high = cell_min(high, (Cell){dungeon->size.x - 1, dungeon->size.y - 1, low.z});
    for (Cell cell = low; cell.y <= high.y; cell.y++) {
        const PropRange row =
            dungeon_props_in_row(dungeon, (Cell){low.x, cell.y, low.z}, MAX(high.x - low.x + 1, 0));
        for (const Prop *prop = row.first; prop != row.end; prop++) {
            arrput(*things, thing_of_prop(dungeon, prop));
        }
        for (cell.x = low.x; cell.x <= high.x; cell.x++) {
            if (dungeon_cell(dungeon, cell)->ground != GROUND_ROCK) {
                list_in_cell(dungeon, cell, things);
            }
        }
    }
}

// It stays off the edges of its cell, so that it is never behind a wall.
static float within_cells(double place, double middle, double half) {
    return (float)CLAMP(place, middle - half + 0.15, middle + half - 0.15);
}

static Light light_of(const Thing *thing) {
    const PropKind *kind = thing->kind;
    const Point at =
        thing_point(thing, (Point){kind->light_at[0], kind->light_at[1], kind->light_at[2]});
    Light light = {{(float)at.x, (float)at.y},
                   {kind->light_colour[0], kind->light_colour[1], kind->light_colour[2]},
                   kind->light_range,
                   (float)at.z};
    if (kind->size[0] == 1 && kind->size[1] == 1 && kind->stance == HANGS_ON_WALL) {
        light.position[0] = within_cells(at.x, thing->cell.x + 0.5, 0.5);
        light.position[1] = within_cells(at.y, thing->cell.y + 0.5, 0.5);
    }
    return light;
}

static void add_lights(const Dungeon *dungeon, Cell low, Cell high, bool only_on_stairs,
                       Light **lights) {
    enum { ROWS_AT_ONCE = 64 };
    Thing *things = nullptr;
    for (int32_t y = low.y; y <= high.y; y += ROWS_AT_ONCE) {
        arrclear(things);
        dungeon_list_things(dungeon, (Cell){low.x, y, low.z},
                            (Cell){high.x, MIN(y + ROWS_AT_ONCE - 1, high.y), low.z}, &things);
        for (const Thing *thing = things; thing < arrend(things); thing++) {
            if (thing->kind->light_range > 0 &&
                (!only_on_stairs || dungeon_cell(dungeon, thing->cell)->ground == GROUND_STAIR)) {
                arrput(*lights, light_of(thing));
                arrlast(*lights).height -= only_on_stairs ? (float)STOREY_HEIGHT / HEIGHT_UNIT : 0;
            }
        }
    }
    arrfree(things);
}

Light *dungeon_lights(const Dungeon *dungeon, Cell low, Cell high) {
    enum { REACH = LIGHT_RANGE + 2 }; // a prop's light may not be in its first cell
    Light *lights = nullptr;
    low = (Cell){low.x - REACH, low.y - REACH, low.z};
    high = (Cell){high.x + REACH, high.y + REACH, low.z};
    add_lights(dungeon, low, high, false, &lights);
    if (low.z + 1 < dungeon->size.z) { // those of a staircase shine up its shaft
        add_lights(dungeon, cell_raised(low, 1), high, true, &lights);
    }
    return lights;
}
