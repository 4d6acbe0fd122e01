// Reads Tiled maps: decides what each layer is, and says so.
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "format/map/tiled_parts.h"

// `list` is names between commas; `name` is `length` long.
static bool is_listed(const char *list, const char *name, size_t length) {
    for (const char *at = list; at && *at; at = strchr(at, ',') ? strchr(at, ',') + 1 : nullptr) {
        at += strspn(at, " ");
        if (strncasecmp(at, name, length) == 0 && (at[length] == ',' || !at[length])) {
            return true;
        }
    }
    return false;
}

static bool seems_solid(const json_object *layer, const char *name) {
    const int solidity = tiled_solidity(layer);
    const bool is_outline = json_member(layer, TILED_OBJECTS) &&
                            (strcasestr(name, "border") || strcasestr(name, "bound"));
    return solidity ? solidity > 0
                    : tiled_names_a_wall(name) || tiled_names_a_wall(json_text(layer, "class")) ||
                          is_outline;
}

static TiledRole role_of(const MapSettings *settings, const json_object *layer,
                         TiledRole inherited) {
    const char *name = json_text(layer, "name");
    if (is_listed(settings->walls, name, strlen(name))) {
        return LAYER_ROCK;
    }
    if (is_listed(settings->floor, name, strlen(name))) {
        return LAYER_FLOOR;
    }
    const bool is_guessed = !settings->walls[0] && inherited != LAYER_FLOOR;
    if (is_guessed && seems_solid(layer, name)) {
        return LAYER_ROCK;
    }
    const bool is_backdrop = strcasestr(name, "abyss") || strcasecmp(name, "void") == 0 ||
                             strcasestr(name, "backdrop") || strcasestr(name, "bounds");
    return is_backdrop && inherited == LAYER_PLAIN ? LAYER_LEFT_OUT : inherited;
}

// An offset is in pixels of the picture.
static Point offset_of(const TiledMap *map, const json_object *layer) {
    if (MIN(map->tile_width, map->tile_height) < 1e-3) {
        return (Point){};
    }
    const double across = tiled_number(layer, "offsetx") / map->tile_width;
    const double down = tiled_number(layer, "offsety") / map->tile_height;
    return map->is_isometric ? (Point){down + across, down - across, 0} : (Point){across, down, 0};
}

// `names` gets those of the groups too, each ending with a comma.
static void list_layers(TiledMap *map, const TiledLayer *group, uint8_t **names) {
    const json_object *layers = json_member(group->json, "layers");
    for (size_t i = 0; i < json_length(layers); i++) {
        const json_object *json = json_object_array_get_idx(layers, i);
        const json_object *visible = json_member(json, "visible");
        const TiledLayer layer = {
            json, json_text(json, "name"), role_of(map->settings, json, group->role),
            group->is_hidden || (visible && !json_object_get_boolean(visible)),
            point_add(group->offset, offset_of(map, json))};
        sink_print(sink_to_array(names), "%s,", layer.name);
        if (json_member(json, "layers")) {
            list_layers(map, &layer, names);
        } else {
            arrput(map->layers, layer);
        }
    }
}

static bool check_names(const char *names, const char *key, const char *list, Error *error) {
    for (const char *at = list; *at; at += strspn(at, ", ")) {
        const size_t length = strcspn(at, ",");
        if (!is_listed(names, at, length)) {
            return FAIL(error, "%s: there is no layer '%.*s'; the layers are %.*s", key,
                        (int)length, at, (int)MIN(strlen(names), 300) - 1, names);
        }
        at += length;
    }
    return true;
}

static bool find_layers(TiledMap *map, Error *error) {
    const MapSettings *settings = map->settings;
    uint8_t *names = nullptr;
    list_layers(map,
                &(TiledLayer){map->document.root,
                              .role = settings->floor[0] ? LAYER_LEFT_OUT : LAYER_PLAIN},
                &names);
    arrput(names, '\0');
    const bool is_good =
        (map->layers || FAIL(error, "the map has no layers of tiles or objects")) &&
        check_names((const char *)names, "map.walls", settings->walls, error) &&
        check_names((const char *)names, "map.floor", settings->floor, error);
    arrfree(names);
    return is_good;
}

static void describe(TiledMap *map) {
    if (map->shape_names[0]) {
        text_append(map->rock_names, sizeof map->rock_names, "%sshapes in %s",
                    map->rock_names[0] ? ", " : "", map->shape_names);
    }
    notice_add(map->notice,
               "layers taken as floor: %s; as rock: %s%s%s (map.floor, map.walls and "
               "map.wall_tiles choose others)",
               map->floor_names, map->rock_names[0] ? map->rock_names : "none",
               map->left_out_names[0] ? "; left out: " : "", map->left_out_names);
}

static Dungeon *read_map(TiledMap *map, Error *error) {
    const json_object *root = map->document.root;
    const char *orientation = json_text(root, "orientation");
    if (strcmp(orientation, "hexagonal") == 0 || strcmp(orientation, "staggered") == 0) {
        error_set(error, "%s maps are not supported; a dungeon has square cells", orientation);
        return nullptr;
    }
    map->is_isometric = strcmp(orientation, "isometric") == 0;
    map->tile_width = tiled_number(root, "tilewidth");
    map->tile_height = tiled_number(root, "tileheight");
    Dungeon *dungeon = find_layers(map, error) && tiled_read_tilesets(map, error)
                           ? tiled_lay_tiles(map, error)
                           : nullptr;
    if (!dungeon || !tiled_place_objects(map, dungeon, error)) {
        return map_finish(dungeon, false);
    }
    if (!map->has_walls) {
        tiled_suggest_walls(map, dungeon);
    } else if (!map->settings->floor[0]) {
        tiled_clear_backdrop(map, dungeon);
    }
    map_enclose(dungeon);
    json_object *title = tiled_property(root, TILED_TITLE);
    dungeon_set_title(dungeon, title ? json_object_get_string(title) : "");
    describe(map);
    return dungeon;
}

// It closes the document, which has no root if it could not be opened.
static Dungeon *read_document(JsonDocument document, const MapFile *file,
                              const MapSettings *settings, Notice *notice, Error *error) {
    TiledMap map = {file, settings, notice, document};
    Dungeon *dungeon = document.root ? read_map(&map, error) : nullptr;
    tiled_free_tilesets(&map);
    arrfree(map.layers);
    free(map.top_tiles);
    json_document_close(&map.document);
    return dungeon;
}

Dungeon *tmx_read(const MapFile *file, const MapSettings *settings, Notice *notice, Error *error) {
    return read_document((JsonDocument){tiled_from_xml(file->bytes, "map", error)}, file, settings,
                         notice, error);
}

Dungeon *tmj_read(const MapFile *file, const MapSettings *settings, Notice *notice, Error *error) {
    JsonDocument document;
    json_document_open(&document, file->bytes, TILED_OBJECTS, error);
    return read_document(document, file, settings, notice, error);
}
