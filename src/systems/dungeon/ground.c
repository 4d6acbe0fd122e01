// The dungeon's answers to what stands on it.
#include "systems/dungeon/state.h"

static int32_t storey_at(const DungeonGround *ground, double height) {
    int32_t storey = 0;
    for (int32_t level = 0; level < ground->dungeon->size.z; level++) {
        const DungeonView view = dungeon_ground_view(ground, level);
        if (isnan(view.lift)) {
            continue;
        }
        storey = level;
        if (height >= dungeon_storey_bounds(&view).low.z + 0.1) {
            break;
        }
    }
    return storey;
}

static Pick pick(const void *state, Point point) {
    const DungeonGround *ground = state;
    const Cell cell = {(int32_t)floor(point.x), (int32_t)floor(point.y),
                       storey_at(ground, point.z)};
    const int32_t height =
        MAX(dungeon_floor_height(ground->dungeon, cell) + SPAN_UNIT - 1, 0) / SPAN_UNIT;
    point.z -= dungeon_storey_lift(ground, cell.z);
    return (Pick){point, {cell.x, cell.y, height}, cell.z, dungeon_is_floor(ground->dungeon, cell)};
}

static Cell span_of_column(void *state, int32_t x, int32_t y) {
    DungeonGround *ground = state;
    ground->has_placed_by_storey = true;
    return dungeon_ground_span(ground, (Cell){x, y, MAX(ground->display->level - 1, 0)});
}

static uint32_t floor_colour(DungeonCell cell) {
    if (cell.feature >= FEATURE_KEY) {
        return KEY_COLOURS[cell.feature - FEATURE_KEY].srgb;
    }
    if (cell.feature == FEATURE_WAY_UP) {
        return 0x4FB877;
    }
    if (cell.feature == FEATURE_WAY_DOWN) {
        return 0xE8743B;
    }
    if (cell.marks & MARK_SOLID) {
        return 0x6E6252;
    }
    if (cell.ground == GROUND_STAIR) {
        return 0x8D93A3;
    }
    return cell.ground == GROUND_SHALLOW ? MAP_WATER : MAP_FLOOR;
}

// A secret door is a wall until it is found.
static void mark(const void *state, Cell span, MapMark *shown) {
    const DungeonGround *ground = state;
    const Cell cell = dungeon_ground_cell(ground, span);
    shown->floor = floor_colour(dungeon_get(ground->shown, cell));
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const Edge edge = dungeon_edge(ground->shown, cell, side);
        if (edge_is_shut(edge) && !edge_looks_like_wall(edge, true)) {
            shown->doors[side] = edge_key(edge) ? KEY_COLOURS[edge_key(edge) - 1].srgb : 0xE09A4C;
        }
    }
}

static double lift(const void *state, int32_t floor) {
    const DungeonGround *ground = state;
    return dungeon_storey_lift(ground, dungeon_level_of(ground->dungeon, floor));
}

static double highest_lift(const void *state) {
    return fmax(dungeon_storey_lift(state, 0), 0);
}

static uint64_t lift_stamp(const void *state) {
    const DungeonGround *ground = state;
    uint64_t stamp = 0;
    for (int32_t level = 0; level < ground->dungeon->size.z; level++) {
        stamp = stamp_with(stamp, (uint64_t)fmax(dungeon_storey_lift(ground, level) + 1, 0));
    }
    return stamp;
}

static Cell cell_at_height(const DungeonGround *ground, Cell place) {
    return (Cell){place.x, place.y, dungeon_level_of(ground->dungeon, place.z)};
}

static bool hides(const void *state, Cell place) {
    const DungeonGround *ground = state;
    return !dungeon_is_floor(ground->shown, cell_at_height(ground, place));
}

static Point bend(const void *state, Cell corner) {
    const DungeonGround *ground = state;
    const DungeonCell held = dungeon_get(ground->shown, cell_at_height(ground, corner));
    return point_scale((Point){held.bend[0], held.bend[1], 0}, 1.0 / BEND_UNIT);
}

static void add_light(const void *state, const float point[2], Cell span, float sum[3]) {
    const DungeonGround *ground = state;
    const Cell cell = dungeon_ground_cell(ground, span);
    Light *lights = dungeon_lights(ground->shown, cell, cell);
    dungeon_light_at(ground->shown, lights, point, cell.z, sum);
    arrfree(lights);
}

static bool has_door_ahead(const Dungeon *dungeon, Cell cell, int side) {
    enum { NEAREST = 1, FARTHEST = 10 };
    for (int steps = 0; steps <= FARTHEST && dungeon_leads_on(dungeon, cell, side); steps++) {
        const DoorKind door = edge_door(dungeon_edge(dungeon, cell, side));
        if (door != DOOR_NONE) {
            return door != DOOR_SECRET && steps >= NEAREST;
        }
        cell = cell_beside(cell, side);
    }
    return false;
}

static double entrance_yaw(const void *state) {
    const Dungeon *dungeon = ((const DungeonGround *)state)->dungeon;
    const int32_t room = dungeon_room_at(dungeon, dungeon->entrance);
    for (int turn = 0; room >= 0 && turn < SQUARE_SIDES; turn++) {
        const int side = (dungeon->rooms[room].facing + turn) % SQUARE_SIDES;
        if (has_door_ahead(dungeon, dungeon->entrance, side)) {
            return 90.0 * ((SQUARE_SIDES - side) % SQUARE_SIDES);
        }
    }
    return NAN;
}

static Cell entrance_span(const void *state) {
    const DungeonGround *ground = state;
    return dungeon_ground_span(ground, ground->dungeon->entrance);
}

static Cell exit_span(const void *state) {
    const DungeonGround *ground = state;
    return dungeon_ground_span(ground, ground->dungeon->exit);
}

static const char *room_name(const void *state, Cell span) {
    const DungeonGround *ground = state;
    const int32_t room = dungeon_room_at(ground->dungeon, dungeon_ground_cell(ground, span));
    return room >= 0 ? ground->dungeon->rooms[room].name : nullptr;
}

static const char *key_name(int key) {
    return key < DUNGEON_MAX_KEYS ? KEY_COLOURS[key].name : "unknown"; // a save may hold any bits
}

static double floor_of_level(const Dungeon *dungeon, int32_t level) {
    return (double)dungeon_level_height(dungeon, level) / HEIGHT_UNIT;
}

static void fill_pools(const void *state, SpanFiller *fill, void *context) {
    const DungeonGround *ground = state;
    const Dungeon *dungeon = ground->dungeon;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        if (dungeon_cell(dungeon, cell)->ground == GROUND_SHALLOW) {
            fill(context, dungeon_ground_span(ground, cell),
                 floor_of_level(dungeon, cell.z) + POOL_SURFACE);
        }
    }
}

// That of the top storey which is nearest its middle; null if it has none.
static const Room *middle_room(const Dungeon *dungeon) {
    const Room *middle = nullptr;
    int32_t nearest = INT32_MAX;
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        const int32_t distance =
            abs(2 * room->middle.x - dungeon->size.x) + abs(2 * room->middle.y - dungeon->size.y);
        if (room->middle.z == 0 && distance < nearest) {
            nearest = distance;
            middle = room;
        }
    }
    return middle;
}

static Point fill_middle_room(const void *state, double depth, SpanFiller *fill, void *context) {
    enum { REACH = 8 }; // an open map may be all one room
    const DungeonGround *ground = state;
    const Dungeon *dungeon = ground->dungeon;
    const Room *found = middle_room(dungeon);
    const Room at_entrance = {dungeon->entrance, dungeon->entrance, dungeon->entrance, ROOM_PLAIN};
    const Room *room = found ? found : &at_entrance;
    const Cell middle = room->middle;
    const Cell low = cell_max(room->low, (Cell){middle.x - REACH, middle.y - REACH, 0});
    const Cell high = cell_min(room->high, (Cell){middle.x + REACH, middle.y + REACH, 0});
    const double floor = floor_of_level(dungeon, 0);
    for (int32_t y = low.y; y <= high.y; y++) {
        for (int32_t x = low.x; x <= high.x; x++) {
            const Cell cell = {x, y, 0};
            if (!found || dungeon_room_at(dungeon, cell) == found - dungeon->rooms) {
                fill(context, dungeon_ground_span(ground, cell), floor + depth);
            }
        }
    }
    return (Point){middle.x + 0.5, middle.y + 0.5, floor};
}

const GroundCalls DUNGEON_CALLS = {
    .pick = pick,
    .span_of_column = span_of_column,
    .mark = mark,
    .lift = lift,
    .highest_lift = highest_lift,
    .lift_stamp = lift_stamp,
    .hides = hides,
    .bend = bend,
    .add_light = add_light,
    .entrance = entrance_span,
    .entrance_yaw = entrance_yaw,
    .exit = exit_span,
    .receive = dungeon_receive,
    .room_name = room_name,
    .key_name = key_name,
    .fill_pools = fill_pools,
    .fill_middle_room = fill_middle_room,
    .strain_doors = dungeon_strain_doors,
};
