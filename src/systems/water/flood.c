// Flowing water in a dungeon: its pools, its cistern, and doors that give way.
#include "sim/dungeon/dungeon_spans.h"
#include "sim/water/brush.h"
#include "systems/water/system.h"

static void pour_up_to(const SceneWater *system, Cell span, double height) {
    if (span.z >= 0) {
        const double floor = spans_floor(system->water->spans, span);
        water_pour(
            system->water, span,
            MAX((int64_t)((height - floor) * FLOW_UNIT) - flow_volume_at(system->water->flow, span),
                0));
    }
}

static double floor_of_level(const Dungeon *dungeon, int32_t level) {
    return (double)dungeon_level_height(dungeon, level) / HEIGHT_UNIT;
}

static void fill_pools(const SceneWater *system) {
    const Dungeon *dungeon = system->scene->ground.dungeon;
    const Cell size = dungeon->size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const Cell cell = {i % size.x, i / size.x % size.y, i / size.x / size.y};
        if (dungeon_cell(dungeon, cell)->ground == GROUND_SHALLOW) {
            pour_up_to(system, scene_dungeon_span(system->scene, cell),
                       floor_of_level(dungeon, cell.z) + POOL_SURFACE);
        }
    }
}

static bool fill_box(const SceneWater *system, const int32_t *row, Error *error) {
    const Cell low = cell_min(row_cell(row, 0), row_cell(row, 1));
    const Cell high = cell_max(row_cell(row, 0), row_cell(row, 1));
    const Cell size = spans_size(system->water->spans);
    if (row[FILL_WIDTH - 1] != BLOCK_WATER || high.x >= size.x || high.y >= size.y) {
        return FAIL(
            error,
            "ground.fill: in a dungeon a box must be of water, and lie within its %d by %d cells",
            size.x, size.y);
    }
    for (int32_t y = low.y; y <= high.y; y++) {
        for (int32_t x = low.x; x <= high.x; x++) {
            const SpanList column = spans_at(system->water->spans, x, y);
            for (int k = MAX(spans_find(column, low.z * SPAN_UNIT), 0); k < column.count; k++) {
                const Span *span = &column.spans[k];
                if (span->ceiling > low.z * SPAN_UNIT) {
                    pour_up_to(system, (Cell){x, y, k},
                               fmin(high.z + 1, (double)span->ceiling / SPAN_UNIT));
                }
            }
        }
    }
    return true;
}

// The room of the top storey that is nearest its middle.
static void fill_cistern(const SceneWater *system, double depth) {
    const Dungeon *dungeon = system->scene->ground.dungeon;
    const Room *cistern = NULL;
    int32_t nearest = INT32_MAX;
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        const int32_t distance =
            abs(2 * room->middle.x - dungeon->size.x) + abs(2 * room->middle.y - dungeon->size.y);
        if (room->middle.z == 0 && distance < nearest) {
            nearest = distance;
            cistern = room;
        }
    }
    const Room around_entrance = {dungeon->entrance, dungeon->entrance, dungeon->entrance,
                                  ROOM_PLAIN};
    const Room room = cistern ? *cistern : around_entrance;
    enum { REACH = 8 }; // an open map may be all one room
    for (int32_t y = MAX(room.low.y, room.middle.y - REACH);
         y <= MIN(room.high.y, room.middle.y + REACH); y++) {
        for (int32_t x = MAX(room.low.x, room.middle.x - REACH);
             x <= MIN(room.high.x, room.middle.x + REACH); x++) {
            if (!cistern || (dungeon_cell(dungeon, (Cell){x, y, 0})->marks & MARK_IN_ROOM)) {
                pour_up_to(system, scene_dungeon_span(system->scene, (Cell){x, y, 0}),
                           floor_of_level(dungeon, 0) + depth);
            }
        }
    }
    const Dab spring = {
        BRUSH_SPRING, {room.middle.x + 0.5, room.middle.y + 0.5, floor_of_level(dungeon, 0)}, 0, 0};
    brush_dab(system->water, &spring, NULL, NULL);
}

bool flood_begin(SceneWater *system, bool with_settings, Error *error) {
    const Settings *settings = &system->scene->settings;
    fill_pools(system);
    for (ptrdiff_t i = 0; with_settings && i < arrlen(settings->fill); i += FILL_WIDTH) {
        if (!fill_box(system, settings->fill + i, error)) {
            return false;
        }
    }
    if (with_settings && settings->flood.cistern > 0) {
        fill_cistern(system, settings->flood.cistern);
    }
    return true;
}

static void find_doors(SceneWater *system) {
    const Dungeon *dungeon = system->scene->ground.dungeon;
    const Cell size = dungeon->size;
    arrsetcap(system->doors, 1);
    for (int32_t i = 0; i < 2 * size.x * size.y * size.z; i++) {
        const Doorway door = {{i / 2 % size.x, i / 2 / size.x % size.y, i / 2 / size.x / size.y},
                              i % 2 ? SIDE_UP : SIDE_LEFT};
        const DoorKind kind = edge_door(dungeon_edge(dungeon, door.cell, door.side));
        if (kind == DOOR_PLAIN || kind == DOOR_PORTCULLIS) { // locked and secret doors hold
            arrput(system->doors, door);
        }
    }
}

static float pressure_in(const SceneWater *system, Cell cell) {
    const Cell span = scene_dungeon_span(system->scene, cell);
    return span.z >= 0 ? flow_sample(system->water->flow, span).pressure : 0;
}

void flood_tick(SceneWater *system) {
    Scene *scene = system->scene;
    const double strength = scene->settings.flood.door_strength;
    if (isnan(strength) || !system->water->flow) {
        return;
    }
    if (!system->doors) {
        find_doors(system);
    }
    for (const Doorway *door = system->doors; door < arrend(system->doors); door++) {
        if (flow_tile_is_moving(system->water->flow, door->cell.x / FLOW_TILE,
                                door->cell.y / FLOW_TILE) &&
            edge_is_shut(dungeon_edge(scene->ground.dungeon, door->cell, door->side)) &&
            fabsf(pressure_in(system, door->cell) -
                  pressure_in(system, cell_beside(door->cell, door->side))) > strength) {
            scene_set_door(scene, door->cell, door->side, true);
        }
    }
}
