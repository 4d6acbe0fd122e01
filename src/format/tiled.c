#include "format/tiled.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "format/unpack.h"

enum { MAX_TILES = 16 * DUNGEON_MAX_SIDE * DUNGEON_MAX_SIDE, TILE_ID_BITS = 0x0FFFFFFF };

bool tiled_check_orientation(const char *orientation, Error *error) {
    return (strcmp(orientation, "hexagonal") != 0 && strcmp(orientation, "staggered") != 0) ||
           FAIL(error, "%s maps are not supported; a dungeon has square cells", orientation);
}

// `list` is names between commas; `name` is `length` long.
static bool is_listed(const char *list, const char *name, size_t length) {
    for (const char *at = list; at && *at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        at += strspn(at, " ");
        if (strncasecmp(at, name, length) == 0 && (at[length] == ',' || !at[length])) {
            return true;
        }
    }
    return false;
}

static bool is_named_like_a_wall(const char *name) {
    return strcasestr(name, "wall") || strcasestr(name, "collid") ||
           strcasestr(name, "collision") || strcasestr(name, "solid");
}

void tiled_begin_layer(TiledMap *map, const char *name) {
    const MapSettings *settings = map->settings;
    const bool chosen_as_floor = is_listed(settings->floor, name, strlen(name));
    const bool is_rock = settings->walls[0] ? is_listed(settings->walls, name, strlen(name))
                                            : is_named_like_a_wall(name) && !chosen_as_floor;
    map->layer = (TiledPatch){.ground = is_rock                            ? GROUND_ROCK
                                        : !strcmp(name, TILED_WATER_LAYER) ? GROUND_SHALLOW
                                        : !strcmp(name, TILED_DEEP_LAYER)  ? GROUND_DEEP
                                                                           : GROUND_FLOOR,
                              .is_ignored = !is_rock && settings->floor[0] && !chosen_as_floor};
    char *list = map->layers_by_use[map->layer.is_ignored ? 2 : is_rock];
    text_append(list, sizeof map->layers_by_use[0], "%s'%s'", *list ? ", " : "", name);
    sink_print(sink_to_array((uint8_t **)&map->layer_names), "%s,", name);
}

bool tiled_begin_patch(TiledMap *map, int32_t x, int32_t y, int32_t width, int32_t height,
                       Error *error) {
    if (MIN(width, height) < 1 || MAX(width, height) > DUNGEON_MAX_SIDE) {
        return FAIL(error, "a layer of %d by %d tiles is outside the limits of 1 to %d a side",
                    width, height, DUNGEON_MAX_SIDE);
    }
    map->tile_count += (int64_t)width * height;
    if (map->tile_count > MAX_TILES) {
        return FAIL(error, "the layers are past the limit of %d tiles in all", MAX_TILES);
    }
    const TiledPatch patch = {x, y, width, height, map->layer.ground, map->layer.is_ignored, NULL};
    arrput(map->patches, patch);
    return true;
}

void tiled_add_tile(TiledMap *map, uint64_t id) {
    TiledPatch *patch = &arrlast(map->patches);
    arrput(patch->has_tile, (id & TILE_ID_BITS) != 0); // the other bits flip the tile
}

static bool add_csv(TiledMap *map, char *text, Error *error) {
    for (text = text_trim(text); text && *text;) {
        const char *item = text_trim(strsep(&text, ","));
        int64_t id;
        if (!text_to_integer(item, 0, UINT32_MAX, &id)) {
            return FAIL(error, "'%.20s' is not a tile number", item);
        }
        tiled_add_tile(map, (uint64_t)id);
    }
    return true;
}

bool tiled_add_text(TiledMap *map, char *text, const char *encoding, const char *compression,
                    Error *error) {
    if (strcmp(encoding, "csv") == 0) {
        return add_csv(map, text, error);
    }
    const bool is_zstd = strcmp(compression, "zstd") == 0;
    if (strcmp(encoding, "base64") != 0 ||
        (*compression && !is_zstd && !is_listed("gzip,zlib", compression, strlen(compression)))) {
        return FAIL(error, "tiles stored as '%s %s' are not supported", encoding, compression);
    }
    uint8_t *decoded = NULL;
    uint8_t *unpacked = NULL;
    const size_t size =
        4 * (size_t)arrlast(map->patches).width * (size_t)arrlast(map->patches).height;
    const bool is_good =
        base64_decode(text, &decoded, error) &&
        (!*compression || unpack(is_zstd ? PACKING_ZSTD : PACKING_DEFLATE,
                                 (Bytes){decoded, arrlenu(decoded)}, size, &unpacked, error));
    const uint8_t *ids = *compression ? unpacked : decoded;
    for (Reader reader = {{ids, arrlenu(ids)}, false}; is_good && reader.rest.size >= 4;) {
        tiled_add_tile(map, reader_u32(&reader));
    }
    arrfree(decoded);
    arrfree(unpacked);
    return is_good;
}

bool tiled_end_patch(const TiledMap *map, Error *error) {
    const TiledPatch *patch = &arrlast(map->patches);
    return arrlen(patch->has_tile) == (ptrdiff_t)patch->width * patch->height ||
           FAIL(error, "there are %td tiles for %d by %d cells", arrlen(patch->has_tile),
                patch->width, patch->height);
}

static Prop prop_named(const char *name) {
    for (Prop prop = PROP_WAY_UP; prop <= PROP_KEY; prop++) {
        if (strcasecmp(name, prop_name(prop)) == 0) {
            return prop;
        }
    }
    return PROP_NONE;
}

void tiled_add_object(TiledMap *map, const TiledObject *object) {
    const char *type = object->type;
    if (prop_named(type) ||
        (*type && is_listed(TILED_THIN_WALL "," TILED_DOOR "," TILED_ROOM "," TILED_NOTE, type,
                            strlen(type)))) {
        arrput(map->objects, *object);
        arrlast(map->objects).name =
            object->name && object->name[0] ? text_plain_copy(object->name) : NULL;
    }
}

static bool check_names(const TiledMap *map, const char *key, const char *list, Error *error) {
    for (const char *at = list; *at; at += strspn(at, ", ")) {
        const size_t length = strcspn(at, ",");
        if (!is_listed(map->layer_names, at, length)) {
            return FAIL(error, "%s: there is no tile layer '%.*s'; the layers are %.*s", key,
                        (int)length, at, (int)MIN(strlen(map->layer_names), 300) - 1,
                        map->layer_names);
        }
        at += length;
    }
    return true;
}

static Cell patch_cell(const TiledPatch *patch, ptrdiff_t index, Cell origin) {
    return (Cell){patch->x - origin.x + (int32_t)(index % patch->width),
                  patch->y - origin.y + (int32_t)(index / patch->width), 0};
}

// An infinite map is as large as its tiles reach.
static Dungeon *create_dungeon(const TiledMap *map, Cell *origin, Error *error) {
    Cell high = {map->width - 1, map->height - 1, 0};
    bool is_first = true;
    for (const TiledPatch *patch = map->patches; map->width == 0 && patch < arrend(map->patches);
         patch++) {
        for (ptrdiff_t i = 0; !patch->is_ignored && i < arrlen(patch->has_tile); i++) {
            if (patch->has_tile[i]) {
                const Cell cell = patch_cell(patch, i, (Cell){0});
                *origin = is_first ? cell : cell_min(*origin, cell);
                high = is_first ? cell : cell_max(high, cell);
                is_first = false;
            }
        }
    }
    return dungeon_create(MAX((int64_t)high.x - origin->x + 1, 1),
                          MAX((int64_t)high.y - origin->y + 1, 1), 1, error);
}

// Water lies over floor, and rock over both, whatever the order of the layers.
static void lay_patches(Dungeon *dungeon, const TiledMap *map, Cell origin) {
    static const Ground ORDER[] = {GROUND_FLOOR, GROUND_SHALLOW, GROUND_DEEP, GROUND_ROCK};
    for (size_t turn = 0; turn < COUNT_OF(ORDER); turn++) {
        for (const TiledPatch *patch = map->patches; patch < arrend(map->patches); patch++) {
            const bool is_due = !patch->is_ignored && patch->ground == ORDER[turn];
            for (ptrdiff_t i = 0; is_due && i < arrlen(patch->has_tile); i++) {
                if (patch->has_tile[i] &&
                    cell_within(patch_cell(patch, i, origin), dungeon->size)) {
                    map_set_ground(dungeon, patch_cell(patch, i, origin), patch->ground);
                }
            }
        }
    }
}

static Edge door_of(const TiledObject *object) {
    DoorKind kind = DOOR_PLAIN;
    for (DoorKind other = DOOR_ARCH; object->name && other < DOOR_KIND_COUNT; other++) {
        kind = strcasecmp(object->name, DOOR_NAMES[other]) == 0 ? other : kind;
    }
    return (Edge)((int)kind | (kind == DOOR_LOCKED ? CLAMP(object->key, 0, DUNGEON_MAX_KEYS) : 0)
                                  << EDGE_KEY_SHIFT);
}

// From one corner to another, along a grid line.
static void place_line(Dungeon *dungeon, Cell low, Cell high, Edge edge) {
    const Cell corners = {dungeon->size.x + 1, dungeon->size.y + 1, 1};
    const int side = low.y == high.y ? SIDE_UP : SIDE_LEFT;
    const bool is_placed = cell_within(low, corners) && cell_within(high, corners) &&
                           (low.x == high.x || low.y == high.y);
    for (Cell at = low; is_placed && !cell_equal(at, high);
         at = cell_beside(at, side == SIDE_UP ? SIDE_RIGHT : SIDE_DOWN)) {
        dungeon_set_edge(dungeon, at, side, edge);
    }
}

// Returns the cells that it looked at.
static int64_t place_room(Dungeon *dungeon, Cell low, Cell end) {
    const Cell last = {dungeon->size.x - 1, dungeon->size.y - 1, 0};
    Room room = {cell_max(low, (Cell){0}),
                 cell_min((Cell){end.x - 1, end.y - 1, 0}, last),
                 {-1, -1, 0},
                 ROOM_PLAIN};
    int64_t count = 0;
    for (int32_t y = room.low.y; y <= room.high.y; y++) {
        for (int32_t x = room.low.x; x <= room.high.x; x++, count++) {
            if (dungeon_is_floor(dungeon, (Cell){x, y, 0})) {
                dungeon_cell(dungeon, (Cell){x, y, 0})->marks |= MARK_IN_ROOM;
                const bool is_before_middle = 2 * x <= low.x + end.x && 2 * y <= low.y + end.y;
                room.middle = room.middle.x < 0 || is_before_middle ? (Cell){x, y, 0} : room.middle;
            }
        }
    }
    if (room.middle.x >= 0) {
        arrput(dungeon->rooms, room);
    }
    return count;
}

static Cell cell_at_pixel(const TiledMap *map, Cell origin, double x, double y, double bias) {
    return (Cell){
        (int32_t)CLAMP(floor(x / map->tile_width + bias) - origin.x, -1, DUNGEON_MAX_SIDE + 1),
        (int32_t)CLAMP(floor(y / map->tile_height + bias) - origin.y, -1, DUNGEON_MAX_SIDE + 1), 0};
}

static void place_in_cell(Dungeon *dungeon, const TiledObject *object, Cell cell) {
    const Prop prop = prop_named(object->type);
    if (strcasecmp(object->type, TILED_DOOR) == 0) {
        dungeon_hang_door(dungeon, cell, edge_door(door_of(object)));
    } else if (prop == PROP_WAY_UP || prop == PROP_WAY_DOWN) {
        map_add_way(dungeon, cell, prop);
    } else if (prop != PROP_NONE) {
        dungeon_cell(dungeon, cell)->prop =
            (uint8_t)((int)prop +
                      (prop == PROP_KEY ? CLAMP(object->key, 1, DUNGEON_MAX_KEYS) - 1 : 0));
    }
}

static bool place_objects(Dungeon *dungeon, const TiledMap *map, Cell origin, Error *error) {
    int64_t room_area = 0;
    for (const TiledObject *object = map->objects; object < arrend(map->objects); object++) {
        const Cell from = cell_at_pixel(map, origin, object->x, object->y, 0.5);
        const Cell to =
            cell_at_pixel(map, origin, object->x + object->width, object->y + object->height, 0.5);
        const Cell middle = cell_at_pixel(map, origin, object->x + object->width / 2,
                                          object->y + object->height / 2, 0);
        const bool is_wall = strcasecmp(object->type, TILED_THIN_WALL) == 0;
        if (object->is_line && (is_wall || strcasecmp(object->type, TILED_DOOR) == 0)) {
            place_line(dungeon, cell_min(from, to), cell_max(from, to),
                       is_wall ? EDGE_WALL : door_of(object));
        } else if (strcasecmp(object->type, TILED_ROOM) == 0) {
            room_area += place_room(dungeon, from, to);
        } else if (strcasecmp(object->type, TILED_NOTE) == 0) {
            map_add_note(dungeon, middle, object->name ? object->name : "");
        } else if (dungeon_is_floor(dungeon, middle)) {
            place_in_cell(dungeon, object, middle);
        }
        if (room_area > DUNGEON_MAX_CELLS) {
            return FAIL(error, "the rooms are past the limit of %d cells in all",
                        DUNGEON_MAX_CELLS);
        }
    }
    return true;
}

static Dungeon *build(TiledMap *map, Notice *notice, Error *error) {
    arrput(map->layer_names, '\0');
    if (!map->patches || !map->layers_by_use[0][0]) {
        error_set(error, map->patches ? "no layer is floor; name one with map.floor"
                                      : "the map has no tile layers");
        return NULL;
    }
    if (!check_names(map, "map.walls", map->settings->walls, error) ||
        !check_names(map, "map.floor", map->settings->floor, error)) {
        return NULL;
    }
    Cell origin = {0};
    Dungeon *dungeon = create_dungeon(map, &origin, error);
    if (!dungeon) {
        return NULL;
    }
    dungeon_set_title(dungeon, map->title ? map->title : "");
    lay_patches(dungeon, map, origin);
    const bool is_good =
        MIN(map->tile_width, map->tile_height) <= 0 || place_objects(dungeon, map, origin, error);
    dungeon_enclose(dungeon);
    notice_add(notice,
               "layers taken as floor: %s; as rock: %s%s%s (map.floor and map.walls choose others)",
               map->layers_by_use[0], map->layers_by_use[1][0] ? map->layers_by_use[1] : "none",
               map->layers_by_use[2][0] ? "; left out: " : "", map->layers_by_use[2]);
    return map_finish(dungeon, is_good);
}

Dungeon *tiled_finish(TiledMap *map, bool is_good, Notice *notice, Error *error) {
    Dungeon *dungeon = is_good ? build(map, notice, error) : NULL;
    for (ptrdiff_t i = 0; i < arrlen(map->patches); i++) {
        arrfree(map->patches[i].has_tile);
    }
    arrfree(map->patches);
    for (ptrdiff_t i = 0; i < arrlen(map->objects); i++) {
        free(map->objects[i].name);
    }
    free(map->title);
    arrfree(map->objects);
    arrfree(map->layer_names);
    return dungeon;
}
