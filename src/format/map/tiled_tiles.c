// Lays a Tiled map's tile layers. Water lies over floor, and rock over both, whatever their order.
#include <string.h>

#include "base/memory.h"
#include "format/codec/unpack.h"
#include "format/map/tiled_parts.h"

enum { MAX_TILES = 16 * DUNGEON_MAX_SIDE * DUNGEON_MAX_SIDE, CHUNK_SLACK = 64 };

// What lies on a cell. The greatest counts.
typedef enum Cover { COVER_NONE, COVER_FLOOR, COVER_SHALLOW, COVER_DEEP, COVER_ROCK } Cover;

typedef struct Sheet {
    TiledMap *map;
    Cell low, size;
    uint8_t *covers;
    uint32_t *top_tiles;
    int64_t tile_count;
    bool has_solid_tiles;
} Sheet;

// A whole layer, or one chunk of an infinite one.
typedef struct Patch {
    const TiledLayer *layer;
    const json_object *json;
    Cell low, size;
} Patch;

typedef bool PatchVisitor(Sheet *sheet, const Patch *patch, Error *error);

static bool visit_patch(Sheet *sheet, const TiledLayer *layer, const json_object *json,
                        PatchVisitor *visit, Error *error) {
    Patch patch = {layer, json, .size.z = 1};
    const bool is_chunk = json != layer->json;
    if ((is_chunk && (!json_integer(json, "x", &patch.low.x, error) ||
                      !json_integer(json, "y", &patch.low.y, error))) ||
        !json_integer(json, "width", &patch.size.x, error) ||
        !json_integer(json, "height", &patch.size.y, error)) {
        return false;
    }
    if (MIN(patch.size.x, patch.size.y) < 1 || MAX(patch.size.x, patch.size.y) > DUNGEON_MAX_SIDE) {
        return FAIL(error, "a layer of %d by %d tiles is outside the limits of 1 to %d a side",
                    patch.size.x, patch.size.y, DUNGEON_MAX_SIDE);
    }
    patch.low.x += (int32_t)lround(CLAMP(layer->offset.x, -1e6, 1e6));
    patch.low.y += (int32_t)lround(CLAMP(layer->offset.y, -1e6, 1e6));
    return visit(sheet, &patch, error);
}

static bool visit_patches(Sheet *sheet, bool is_infinite, PatchVisitor *visit, Error *error) {
    for (const TiledLayer *layer = sheet->map->layers; layer < arrend(sheet->map->layers);
         layer++) {
        if (strcmp(json_text(layer->json, "type"), "tilelayer") != 0) {
            continue;
        }
        const json_object *chunks = json_member(layer->json, "chunks");
        const size_t count = chunks || is_infinite ? json_length(chunks) : 1;
        for (size_t i = 0; i < count; i++) {
            if (!visit_patch(sheet, layer,
                             chunks ? json_object_array_get_idx(chunks, i) : layer->json, visit,
                             error)) {
                return FAIL_AT(error, "layer '%s'", layer->name);
            }
        }
    }
    return true;
}

static bool take_in(Sheet *sheet, const Patch *patch, Error *error) {
    const bool is_first = sheet->size.x == 0;
    const Cell low = is_first ? patch->low : cell_min(sheet->low, patch->low);
    Cell end = {patch->low.x + patch->size.x, patch->low.y + patch->size.y, 0};
    if (!is_first) {
        end = cell_max(end, (Cell){sheet->low.x + sheet->size.x, sheet->low.y + sheet->size.y, 0});
    }
    if (MAX((int64_t)end.x - low.x, (int64_t)end.y - low.y) > DUNGEON_MAX_SIDE + CHUNK_SLACK) {
        return FAIL(error, "the map is past the limit of %d cells a side", DUNGEON_MAX_SIDE);
    }
    sheet->low = low;
    sheet->size = (Cell){end.x - low.x, end.y - low.y, 1};
    return true;
}

static bool read_csv(const char *text, uint32_t **tiles, Error *error) {
    static const char BLANKS[] = " \t\r\n";
    for (text += strspn(text, BLANKS); *text; text += strspn(text, BLANKS)) {
        char *end;
        const int64_t number = strtoll(text, &end, 10);
        const char *next = end + strspn(end, BLANKS);
        if (end == text || number < 0 || number > UINT32_MAX || (*next && *next != ',')) {
            return FAIL(error, "'%.*s' is not a tile number", (int)MIN(strcspn(text, ",\n"), 20),
                        text);
        }
        arrput(*tiles, (uint32_t)number);
        text = next + (*next == ',');
    }
    return true;
}

static bool read_base64(const char *text, const char *compression, size_t count, uint32_t **tiles,
                        Error *error) {
    const bool is_zstd = strcmp(compression, "zstd") == 0;
    if (*compression && !is_zstd && strcmp(compression, "gzip") != 0 &&
        strcmp(compression, "zlib") != 0) {
        return FAIL(error, "tiles that are packed as '%s' are not supported", compression);
    }
    uint8_t *decoded = nullptr;
    uint8_t *unpacked = nullptr;
    const bool is_good =
        base64_decode(text, &decoded, error) &&
        (!*compression || unpack(is_zstd ? PACKING_ZSTD : PACKING_DEFLATE,
                                 (Bytes){decoded, arrlenu(decoded)}, 4 * count, &unpacked, error));
    const uint8_t *bytes = *compression ? unpacked : decoded;
    for (Reader reader = {{bytes, arrlenu(bytes)}, false}; is_good && reader.rest.size >= 4;) {
        arrput(*tiles, reader_u32(&reader));
    }
    arrfree(decoded);
    arrfree(unpacked);
    return is_good;
}

// Into an stb_ds array.
static bool read_tiles(const Patch *patch, size_t count, uint32_t **tiles, Error *error) {
    const json_object *data = json_member(patch->json, "data");
    for (size_t i = 0; i < json_length(data); i++) {
        const json_object *number = json_object_array_get_idx(data, i);
        if (!json_object_is_type(number, json_type_int)) {
            return FAIL(error, "data[%zu] is not a tile number", i);
        }
        arrput(*tiles, (uint32_t)json_object_get_int64(number));
    }
    const char *text = json_text(patch->json, "data");
    const char *encoding = json_text(patch->layer->json, "encoding");
    if (!*text || strcmp(encoding, "csv") == 0) {
        return read_csv(text, tiles, error);
    }
    return !*encoding || strcmp(encoding, "base64") == 0
               ? read_base64(text, json_text(patch->layer->json, "compression"), count, tiles,
                             error)
               : FAIL(error, "tiles stored as '%s' are not supported", encoding);
}

static Cover cover_of_layer(const TiledLayer *layer) {
    if (layer->role == LAYER_ROCK) {
        return COVER_ROCK;
    }
    if (layer->role == LAYER_LEFT_OUT || (layer->is_hidden && layer->role != LAYER_FLOOR)) {
        return COVER_NONE;
    }
    return strcmp(layer->name, TILED_WATER_LAYER) == 0  ? COVER_SHALLOW
           : strcmp(layer->name, TILED_DEEP_LAYER) == 0 ? COVER_DEEP
                                                        : COVER_FLOOR;
}

static size_t index_at(const Sheet *sheet, int32_t x, int32_t y) {
    return (size_t)y * (size_t)sheet->size.x + (size_t)x;
}

static void lay_tiles(Sheet *sheet, const Patch *patch, const uint32_t *tiles) {
    TiledMap *map = sheet->map;
    const Cover plain = cover_of_layer(patch->layer);
    // A game may keep its collision tiles on a hidden layer of any name.
    const bool heeds_tiles =
        map->settings->wall_tiles[0] ||
        (patch->layer->role == LAYER_PLAIN && tiled_solidity(patch->layer->json) == 0);
    for (int32_t y = 0; y < patch->size.y; y++) {
        for (int32_t x = 0; x < patch->size.x; x++) {
            const uint32_t tile = *tiles++ & TILED_TILE_BITS;
            const Cell cell = {patch->low.x - sheet->low.x + x, patch->low.y - sheet->low.y + y, 0};
            if (tile == 0 || !cell_within(cell, sheet->size)) {
                continue;
            }
            const bool is_solid = heeds_tiles && plain != COVER_ROCK &&
                                  tile < arrlenu(map->is_solid) && map->is_solid[tile];
            const Cover cover = is_solid ? COVER_ROCK : plain;
            const size_t index = index_at(sheet, cell.x, cell.y);
            sheet->covers[index] = (uint8_t)MAX(sheet->covers[index], cover);
            sheet->has_solid_tiles |= is_solid;
            map->has_walls |= cover == COVER_ROCK;
            if (cover == COVER_FLOOR) {
                sheet->top_tiles[index] = tile;
            }
        }
    }
}

static bool lay_patch(Sheet *sheet, const Patch *patch, Error *error) {
    const size_t count = (size_t)patch->size.x * (size_t)patch->size.y;
    sheet->tile_count += (int64_t)count;
    if (sheet->tile_count > MAX_TILES) {
        return FAIL(error, "the layers are past the limit of %d tiles in all", MAX_TILES);
    }
    uint32_t *tiles = nullptr;
    const bool is_good =
        read_tiles(patch, count, &tiles, error) &&
        (arrlenu(tiles) == count || FAIL(error, "there are %td tiles for %d by %d cells",
                                         arrlen(tiles), patch->size.x, patch->size.y));
    if (is_good && tiles) {
        lay_tiles(sheet, patch, tiles);
    }
    arrfree(tiles);
    TiledMap *map = sheet->map;
    const Cover cover = cover_of_layer(patch->layer);
    if (cover == COVER_ROCK) {
        tiled_list_name(map->rock_names, sizeof map->rock_names, patch->layer->name);
    } else if (cover == COVER_NONE) {
        tiled_list_name(map->left_out_names, sizeof map->left_out_names, patch->layer->name);
    } else {
        tiled_list_name(map->floor_names, sizeof map->floor_names, patch->layer->name);
    }
    return is_good;
}

// An infinite map is as large as its tiles reach.
static void find_reach(const Sheet *sheet, Cell *low, Cell *high) {
    const Cell last = *high;
    *low = last;
    *high = (Cell){};
    for (int32_t y = 0; y <= last.y; y++) {
        for (int32_t x = 0; x <= last.x; x++) {
            if (sheet->covers[index_at(sheet, x, y)] != COVER_NONE) {
                *low = cell_min(*low, (Cell){x, y, 0});
                *high = cell_max(*high, (Cell){x, y, 0});
            }
        }
    }
    *high = cell_max(*high, *low);
}

static bool has_floor(const Sheet *sheet) {
    const size_t count = index_at(sheet, 0, sheet->size.y);
    return memchr(sheet->covers, COVER_FLOOR, count) || memchr(sheet->covers, COVER_SHALLOW, count);
}

static Dungeon *to_dungeon(const Sheet *sheet, bool is_infinite, Error *error) {
    // Where only walls are drawn, the floor is what they leave.
    const CellGround grounds[] = {[COVER_NONE] = has_floor(sheet) ? GROUND_ROCK : GROUND_FLOOR,
                                  [COVER_FLOOR] = GROUND_FLOOR,
                                  [COVER_SHALLOW] = GROUND_SHALLOW,
                                  [COVER_DEEP] = GROUND_DEEP,
                                  [COVER_ROCK] = GROUND_ROCK};
    Cell low = {};
    Cell high = {sheet->size.x - 1, sheet->size.y - 1, 0};
    if (is_infinite) {
        find_reach(sheet, &low, &high);
    }
    sheet->map->origin = (Cell){sheet->low.x + low.x, sheet->low.y + low.y, 0};
    Dungeon *dungeon = dungeon_create(high.x - low.x + 1, high.y - low.y + 1, 1, error);
    if (!dungeon) {
        return nullptr;
    }
    sheet->map->top_tiles = NEW_ARRAY(uint32_t, dungeon_cell_count(dungeon));
    for (int32_t y = 0; y < dungeon->size.y; y++) {
        for (int32_t x = 0; x < dungeon->size.x; x++) {
            const size_t index = index_at(sheet, low.x + x, low.y + y);
            map_set_ground(dungeon, (Cell){x, y, 0}, grounds[sheet->covers[index]]);
            sheet->map->top_tiles[dungeon_index(dungeon, (Cell){x, y, 0})] =
                sheet->top_tiles[index];
        }
    }
    return dungeon;
}

static bool measure(Sheet *sheet, bool is_infinite, Error *error) {
    const json_object *root = sheet->map->document.root;
    if (is_infinite) {
        return visit_patches(sheet, true, take_in, error) &&
               (sheet->size.x > 0 || FAIL(error, "the map has no tiles"));
    }
    sheet->size.z = 1;
    return json_integer(root, "width", &sheet->size.x, error) &&
           json_integer(root, "height", &sheet->size.y, error) &&
           ((MIN(sheet->size.x, sheet->size.y) > 0 &&
             MAX(sheet->size.x, sheet->size.y) <= DUNGEON_MAX_SIDE) ||
            FAIL(error, "a map of %d by %d tiles is outside the limits of 1 to %d a side",
                 sheet->size.x, sheet->size.y, DUNGEON_MAX_SIDE));
}

static void describe(const Sheet *sheet) {
    TiledMap *map = sheet->map;
    if (sheet->has_solid_tiles) {
        text_append_item(map->rock_names, sizeof map->rock_names,
                         map->settings->wall_tiles[0] ? "the tiles of map.wall_tiles"
                                                      : "the tiles that the tileset makes solid");
    }
    if (!has_floor(sheet)) {
        text_append_item(map->floor_names, sizeof map->floor_names, "the empty cells");
    }
}

Dungeon *tiled_lay_tiles(TiledMap *map, Error *error) {
    const bool is_infinite = json_object_get_boolean(json_member(map->document.root, "infinite"));
    Sheet sheet = {map};
    if (!measure(&sheet, is_infinite, error)) {
        return nullptr;
    }
    sheet.covers = NEW_ARRAY(uint8_t, index_at(&sheet, 0, sheet.size.y));
    sheet.top_tiles = NEW_ARRAY(uint32_t, index_at(&sheet, 0, sheet.size.y));
    Dungeon *dungeon = visit_patches(&sheet, is_infinite, lay_patch, error)
                           ? to_dungeon(&sheet, is_infinite, error)
                           : nullptr;
    describe(&sheet);
    free(sheet.covers);
    free(sheet.top_tiles);
    return dungeon;
}
