// What a Tiled map's tilesets and templates say, whether they are in the map or in files beside it.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "format/map/tiled_parts.h"

enum { MOST_REFERENCES = 1024, MOST_TILE_NUMBER = 1 << 24, LONGEST_NAME = 1024 };

static bool has_ending(const char *name, const char *endings) {
    const char *dot = strrchr(name, '.');
    char spaced[16];
    snprintf(spaced, sizeof spaced, "%s ", dot ? dot : "?");
    return strcasestr(endings, spaced) != nullptr;
}

static json_object *parse_as(Bytes bytes, const char *kind) {
    Error ignored; // it could quote a file that is none of the map's business
    json_object *root = tiled_from_xml(bytes, kind, &ignored);
    if (root) {
        return root;
    }
    root = json_from_bytes(bytes, &ignored);
    const bool is_old_tileset = !json_member(root, "type") && json_member(root, "tilecount");
    if (strcmp(is_old_tileset ? "tileset" : json_text(root, "type"), kind) != 0) {
        json_object_put(root);
        return nullptr;
    }
    return root;
}

// `kind` is "tileset" or "template". Whether this is the first time is told too.
static json_object *follow_reference(TiledMap *map, const char *name, const char *kind,
                                     bool *is_new) {
    const MapFile *file = map->file;
    *is_new = shgeti(map->references, name) < 0 && shlen(map->references) < MOST_REFERENCES;
    if (!*is_new) {
        return shget(map->references, name);
    }
    const bool may_be_one = has_ending(name, ".tsx .tsj .tx .tj .json .xml ");
    uint8_t *data = file->fetch && may_be_one ? file->fetch(file->context, name) : nullptr;
    const Bytes bytes = {data, arrlenu(data)};
    json_object *root = data ? parse_as(bytes, kind) : nullptr;
    shput(map->references, name, root);
    if (root) {
        file->keep(file->context, name, bytes);
    } else {
        char plain[128];
        text_copy_plain(plain, sizeof plain, name);
        notice_add(map->notice, "went on without the %s %s, which is %s", kind, plain,
                   data || !may_be_one ? "something else" : "missing");
    }
    arrfree(data);
    return root;
}

// `entry` is in the file `from`, and may stand for another file.
static const json_object *resolve_tileset(TiledMap *map, const json_object *entry,
                                          const char *from) {
    const char *source = json_text(entry, "source");
    const char *slash = *source == '/' ? nullptr : strrchr(from, '/');
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "%.*s%s", slash ? (int)(slash + 1 - from) : 0, from, source);
    bool is_new;
    return *source ? follow_reference(map, name, "tileset", &is_new) : entry;
}

static void mark_solid(TiledMap *map, int64_t first, int64_t last) {
    while (arrlen(map->is_solid) <= last) {
        arrput(map->is_solid, false);
    }
    memset(map->is_solid + first, true, (size_t)(last - first + 1));
}

static void read_tile(TiledMap *map, const json_object *tile, double number) {
    if (number < 1 || number >= MOST_TILE_NUMBER) {
        return;
    }
    const json_object *shapes = json_member(json_member(tile, "objectgroup"), TILED_OBJECTS);
    const bool has_shape = json_length(shapes) > 0 || json_object_is_type(shapes, json_type_object);
    const int solidity = tiled_solidity(tile);
    const bool is_solid =
        solidity ? solidity > 0 : has_shape || tiled_names_a_wall(tiled_class(tile));
    if (is_solid && !map->settings->walls[0]) {
        mark_solid(map, (int64_t)number, (int64_t)number);
    }
    if (*tiled_class(tile)) {
        TiledClass class = {(uint32_t)number, tiled_class(tile)};
        hmputs(map->classes, class);
    }
}

// Before version 1.2, tiles were an object's members, and their properties another's.
static void read_old_tiles(TiledMap *map, json_object *tiles, double first, bool are_properties) {
    if (!json_object_is_type(tiles, json_type_object)) {
        return;
    }
    json_object_object_foreach(tiles, id, value) {
        json_object *wrapped = json_object_new_object();
        json_object_object_add(wrapped, "properties", json_object_get(value));
        read_tile(map, are_properties ? wrapped : value, first + (double)strtol(id, nullptr, 10));
        json_object_put(wrapped);
    }
}

static bool read_wall_tiles(TiledMap *map, Error *error) {
    const char *list = map->settings->wall_tiles;
    for (const char *at = list; *(at += strspn(at, ", "));) {
        char *end;
        const int64_t first = strtoll(at, &end, 10);
        const int64_t last = *end == '-' ? strtoll(end + 1, &end, 10) : first;
        if (first < 1 || last < first || last >= MOST_TILE_NUMBER || !strchr(", ", *end)) {
            return FAIL(
                error,
                "map.wall_tiles: '%.*s' is not a tile's number, from 1, or a range such as 20-35",
                (int)strcspn(at, ","), at);
        }
        mark_solid(map, first, last);
        at = end;
    }
    return true;
}

bool tiled_read_tilesets(TiledMap *map, Error *error) {
    sh_new_strdup(map->references);
    const json_object *entries = json_member(map->document.root, "tilesets");
    if (json_length(entries) > MOST_REFERENCES) {
        return FAIL(error, "the map is past the limit of %d tilesets", MOST_REFERENCES);
    }
    for (size_t i = 0; i < json_length(entries); i++) {
        const json_object *entry = json_object_array_get_idx(entries, i);
        const json_object *tileset = resolve_tileset(map, entry, "");
        const double first = tiled_number(entry, "firstgid");
        json_object *tiles = json_member(tileset, "tiles");
        for (size_t k = 0; k < json_length(tiles); k++) {
            const json_object *tile = json_object_array_get_idx(tiles, k);
            read_tile(map, tile, first + tiled_number(tile, "id"));
        }
        read_old_tiles(map, tiles, first, false);
        read_old_tiles(map, json_member(tileset, "tileproperties"), first, true);
    }
    return read_wall_tiles(map, error);
}

// A template's tile counts in a tileset of the template's own.
static void take_class_from_tile(TiledMap *map, const json_object *root, const char *name) {
    json_object *object = json_member(root, "object");
    const json_object *entry = json_member(root, "tileset");
    if (!json_member(object, "gid") || *tiled_class(object)) {
        return;
    }
    const double id =
        (double)(json_object_get_int64(json_member(object, "gid")) & TILED_TILE_BITS) -
        tiled_number(entry, "firstgid");
    const json_object *tiles = json_member(resolve_tileset(map, entry, name), "tiles");
    for (size_t i = 0; i < json_length(tiles); i++) {
        const json_object *tile = json_object_array_get_idx(tiles, i);
        if (tiled_number(tile, "id") == id) {
            json_put_text(object, "type", tiled_class(tile));
        }
    }
}

const json_object *tiled_template(TiledMap *map, const char *name) {
    bool is_new;
    const json_object *root = follow_reference(map, name, "template", &is_new);
    if (is_new) {
        take_class_from_tile(map, root, name);
    }
    return json_member(root, "object");
}

void tiled_free_tilesets(TiledMap *map) {
    for (ptrdiff_t i = 0; i < shlen(map->references); i++) {
        json_object_put(map->references[i].value);
    }
    shfree(map->references);
    hmfree(map->classes);
    arrfree(map->is_solid);
}
