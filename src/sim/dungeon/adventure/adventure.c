// Draws up plans and lays them out until one fits. Most do at once; where space is short, the rooms
// get smaller, and then the map larger.
#include "sim/dungeon/adventure/adventure.h"

#include <math.h>

#include "base/memory.h"
#include "sim/dungeon/adventure/layout.h"
#include "sim/dungeon/tour.h"

enum {
    FEWEST_WITH_SECRETS = 8,
    TRIES_AT_A_SCALE = 24,
    SMALLEST_SCALE = 4,
    ROOMS_WORTH_A_TRY = 200, // a failure that placed this many counts for one more try
};

// With their corridors and the rock between them.
static double cells_a_room(int32_t scale) {
    return 20 + 0.85 * scale * scale;
}

static int32_t wanted_rooms(const DungeonSettings *settings) {
    if (!isnan(settings->room_count)) {
        return (int32_t)settings->room_count;
    }
    const double area = (double)(settings->size[0] - 2) * (settings->size[1] - 2);
    const double a_storey = area / cells_a_room(settings->room_size) * settings->rooms;
    return MAX((int32_t)(a_storey * settings->levels), MAX(settings->levels, 2));
}

// Both sides change alike, but neither goes under `least` or over `most`.
static Cell resized(Cell size, double factor, Cell least, Cell most) {
    const Cell wanted = {(int32_t)ceil(size.x * factor), (int32_t)ceil(size.y * factor), size.z};
    return cell_min(cell_max(wanted, least), most);
}

static const Cell LARGEST = {DUNGEON_MAX_SIDE, DUNGEON_MAX_SIDE, DUNGEON_MAX_LEVELS};

// A few rooms keep together in the middle of a large map, and many get a larger one.
static Cell first_extent(const DungeonSettings *settings, int32_t count) {
    const Cell given = {settings->size[0], settings->size[1], settings->levels};
    const double share =
        count * cells_a_room(settings->room_size) / ((double)given.x * given.y * given.z);
    if (isnan(settings->room_count)) {
        return given;
    }
    if (share > 2) {
        return resized(given, sqrt(share), given, LARGEST);
    }
    const int32_t ample = (int32_t)(2 * sqrt(share * given.x * given.y)) + 3 * settings->room_size;
    return share < 0.25 && MIN(given.x, given.y) > ample ? (Cell){ample, ample, given.z} : given;
}

typedef bool Joiner(Layout *layout, int32_t chamber, DoorKind door);

static bool join_neighbour(Layout *layout, int32_t chamber, DoorKind door) {
    return layout_close_cycle(layout, chamber, NO_ROOM, door);
}

static bool join_any(Layout *layout, Joiner *join, DoorKind door) {
    for (int32_t i = (int32_t)arrlen(layout->chambers) - 1; i >= 0; i--) {
        if (!layout->chambers[i].is_private && join(layout, i, door)) {
            return true;
        }
    }
    return false;
}

static bool add_one(Layout *layout, DoorKind door) {
    return join_any(layout, join_neighbour, door) || join_any(layout, layout_add_gallery, door);
}

// Besides those of the plan, some neighbours are joined as `dungeon.loops` says.
static bool add_cycles(Layout *layout, const DungeonSettings *settings) {
    for (int32_t i = 0; i < arrlen(layout->chambers); i++) {
        const Chamber *chamber = &layout->chambers[i];
        if (!chamber->is_private && chamber->role != ROLE_CELL && chamber->rejoined == NO_ROOM &&
            random_chance(&layout->random, (float)settings->loops / 2)) {
            const bool has_door = random_chance(&layout->random, (float)settings->doors);
            join_neighbour(layout, i, has_door ? DOOR_PLAIN : DOOR_ARCH);
        }
    }
    return arrlen(layout->chambers) < FEWEST_WITH_SECRETS ||
           ((layout->loops > 0 || add_one(layout, DOOR_ARCH)) &&
            (layout->secrets > 0 || add_one(layout, DOOR_SECRET)));
}

typedef struct Attempts {
    const DungeonSettings *settings;
    Random random;
    int32_t room_count;
    uint64_t made;
} Attempts;

static bool lay_out_at_scale(Attempts *attempts, Layout *layout, int32_t scale) {
    const DungeonSettings *settings = attempts->settings;
    const RoomLimits limits = {scale, MIN(layout->size.x, layout->size.y) - 2};
    for (ptrdiff_t tries = 0; tries < TRIES_AT_A_SCALE; tries++) {
        const Random random = random_branch(attempts->random, attempts->made++);
        Blueprint plan =
            blueprint_draw_up(settings, attempts->room_count, limits, random_branch(random, 0));
        layout->random = random_branch(random, 1);
        const bool fits = layout_place_rooms(layout, &plan, isnan(settings->room_count)) &&
                          add_cycles(layout, settings);
        arrfree(plan.rooms);
        if (fits) {
            return true;
        }
        tries += arrlen(layout->chambers) / ROOMS_WORTH_A_TRY;
        layout_clear(layout);
    }
    return false;
}

static bool lay_out(Attempts *attempts, Layout *layout) {
    const Cell size = layout->size;
    layout->claims = NEW_ARRAY(uint32_t, (size_t)size.x *(size_t)size.y *(size_t)size.z);
    int32_t scale = attempts->settings->room_size;
    bool fits = lay_out_at_scale(attempts, layout, scale);
    while (!fits && scale > SMALLEST_SCALE) {
        scale = MAX(scale * 3 / 4, SMALLEST_SCALE);
        fits = lay_out_at_scale(attempts, layout, scale);
    }
    free(layout->claims);
    return fits;
}

static bool find_layout(Attempts *attempts, Layout *layout, Progress *progress, Error *error) {
    while (progress_check(progress, 0, 1, error)) {
        const Cell size = layout->size;
        if ((int64_t)size.x * size.y * size.z <= DUNGEON_MAX_CELLS && lay_out(attempts, layout)) {
            return true;
        }
        layout->size = resized(size, 1.15, size, LARGEST);
        if (cell_equal(layout->size, size)) {
            return FAIL(error, "dungeon.room_count: %d rooms do not fit in the largest map",
                        attempts->room_count);
        }
    }
    return false;
}

// What puts the building in the middle of the map.
static Cell centring(const Layout *layout, Cell size) {
    Area whole = chamber_area(layout->chambers);
    for (const Chamber *room = layout->chambers; room < arrend(layout->chambers); room++) {
        whole.low = cell_min(whole.low, chamber_area(room).low);
        whole.high = cell_max(whole.high, chamber_area(room).high);
    }
    for (const Corridor *way = layout->corridors; way < arrend(layout->corridors); way++) {
        whole.low = cell_min(whole.low, cell_min(way->turns[1], way->turns[2]));
        whole.high = cell_max(whole.high, cell_max(way->turns[1], way->turns[2]));
    }
    return (Cell){(size.x - area_width(whole)) / 2 - whole.low.x,
                  (size.y - area_height(whole)) / 2 - whole.low.y, 0};
}

Dungeon *adventure_generate(const DungeonSettings *settings, Random random, Progress *progress,
                            Error *error) {
    Attempts attempts = {settings, random, wanted_rooms(settings)};
    if (attempts.room_count < settings->levels) {
        error_set(error, "dungeon.room_count: %d storeys need at least as many rooms",
                  settings->levels);
        return nullptr;
    }
    Layout layout = {first_extent(settings, attempts.room_count)};
    Dungeon *dungeon = nullptr;
    if (find_layout(&attempts, &layout, progress, error)) {
        dungeon = dungeon_create(MAX(layout.size.x, settings->size[0]),
                                 MAX(layout.size.y, settings->size[1]), settings->levels, error);
    }
    if (dungeon) {
        layout_dig(&layout, settings, centring(&layout, dungeon->size), dungeon);
        dungeon_number_rooms_as_met(dungeon);
    }
    arrfree(layout.chambers);
    arrfree(layout.corridors);
    return dungeon;
}
