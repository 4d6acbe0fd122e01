// Places a Tiled map's objects: shapes that are walls, and the doors, rooms, notes and props that
// their classes name.
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "format/map/tiled_parts.h"
#include "sim/dungeon/props.h"
#include "sim/dungeon/rooms.h"

enum { ELLIPSE_CORNERS = 16, MOST_POINTS = 1 << 24 };

// In the order in which they are placed.
typedef enum Kind {
    KIND_SOLID,
    KIND_BARE, // a shape that nothing explains, which may be a wall if the map has no others
    KIND_THIN_WALL,
    KIND_DOOR,
    KIND_ROOM,
    KIND_FURNITURE,
    KIND_NOTE,
    KIND_FEATURE,
    KIND_START,
    KIND_NONE,
} Kind;

typedef struct Thing {
    Kind kind;
    bool is_line;  // and not a closed shape
    uint8_t value; // a door's Edge, a Feature, or a prop's turn
    bool is_solid;
    int32_t number;
    uint32_t first_point, point_count;
    const char *layer;
    char *name, *note;
} Thing;

typedef struct Gathering {
    TiledMap *map;
    const TiledLayer *layer;
    Thing *things; // stb_ds arrays
    Point *points; // in the dungeon's cells
} Gathering;

// An object, and its template's, which may be null.
typedef struct Object {
    const json_object *own, *inherited;
} Object;

static const json_object *owner_of(Object object, const char *key) {
    return json_member(object.own, key) ? object.own : object.inherited;
}

static double number_of(Object object, const char *key) {
    return tiled_number(owner_of(object, key), key);
}

static const char *name_of(Object object) {
    return json_text(*json_text(object.own, "name") ? object.own : object.inherited, "name");
}

static const char *class_of(TiledMap *map, Object object) {
    const char *class = tiled_class(*tiled_class(object.own) ? object.own : object.inherited);
    const uint32_t tile =
        (uint32_t)json_object_get_int64(json_member(object.own, "gid")) & TILED_TILE_BITS;
    const char *of_tile = tile && map->classes ? hmget(map->classes, tile) : nullptr;
    return *class || !of_tile ? class : of_tile;
}

static Feature feature_named(const char *name) {
    for (Feature feature = FEATURE_WAY_UP; feature <= FEATURE_KEY; feature++) {
        if (strcasecmp(name, feature_name(feature)) == 0) {
            return feature;
        }
    }
    return FEATURE_NONE;
}

static bool names_the_start(const char *name) {
    static const char *const NAMES[] = {"player",       "start",       "spawn",
                                        "spawn point",  "spawnpoint",  "playerspawn",
                                        "player_spawn", "playerstart", "player_start"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strcasecmp(name, NAMES[i]) == 0) {
            return true;
        }
    }
    return false;
}

static Kind kind_of(const Gathering *gathering, Object object, const char *class) {
    static const char *const CLASSES[] = {[KIND_THIN_WALL] = TILED_THIN_WALL,
                                          [KIND_DOOR] = TILED_DOOR,
                                          [KIND_ROOM] = TILED_ROOM,
                                          [KIND_FURNITURE] = TILED_FURNITURE,
                                          [KIND_NOTE] = TILED_NOTE};
    const char *name = name_of(object);
    for (Kind kind = KIND_THIN_WALL; kind <= KIND_NOTE; kind++) {
        if (strcasecmp(class, CLASSES[kind]) == 0) {
            return kind;
        }
    }
    if (feature_named(class)) {
        return KIND_FEATURE;
    }
    if (!*class && strcasecmp(name, TILED_DOOR) == 0) {
        return KIND_DOOR;
    }
    if (names_the_start(class) || names_the_start(name)) {
        return KIND_START;
    }
    const int solidity =
        tiled_solidity(object.own) ? tiled_solidity(object.own) : tiled_solidity(object.inherited);
    if (gathering->layer->role == LAYER_ROCK && solidity >= 0) {
        return KIND_SOLID;
    }
    const bool is_picture =
        json_member(owner_of(object, "gid"), "gid") || json_member(object.own, "text");
    if (gathering->map->settings->walls[0] || gathering->layer->role == LAYER_FLOOR ||
        solidity < 0) {
        return KIND_NONE;
    }
    if (solidity > 0 || tiled_names_a_wall(class) ||
        (!*class && !is_picture && tiled_names_a_wall(name))) {
        return KIND_SOLID;
    }
    return *class || *name || is_picture || json_member(object.own, "properties") ? KIND_NONE
                                                                                  : KIND_BARE;
}

// On an isometric map both axes count in tile heights, and an object turns as it is seen.
static Point to_cells(const Gathering *gathering, Object object, double x, double y) {
    const TiledMap *map = gathering->map;
    const double angle = number_of(object, "rotation") * M_PI / 180;
    const double stretch = map->tile_width / map->tile_height;
    Point seen = map->is_isometric ? (Point){(x - y) * stretch, x + y, 0} : (Point){x, y, 0};
    if (angle != 0) {
        seen = (Point){seen.x * cos(angle) - seen.y * sin(angle),
                       seen.x * sin(angle) + seen.y * cos(angle), 0};
    }
    const Point turned = map->is_isometric ? (Point){(seen.y + seen.x / stretch) / 2,
                                                     (seen.y - seen.x / stretch) / 2, 0}
                                           : seen;
    const Point cells = {(tiled_number(object.own, "x") + turned.x) /
                             (map->is_isometric ? map->tile_height : map->tile_width),
                         (tiled_number(object.own, "y") + turned.y) / map->tile_height, 0};
    const Point place = point_sub(point_add(cells, gathering->layer->offset),
                                  (Point){map->origin.x, map->origin.y, 0});
    return (Point){CLAMP(place.x, -1e6, 1e6), CLAMP(place.y, -1e6, 1e6), 0};
}

// Returns whether they make an open line.
static bool gather_points(Gathering *gathering, Object object) {
    const json_object *line = json_member(owner_of(object, "polyline"), "polyline");
    const json_object *listed = line ? line : json_member(owner_of(object, "polygon"), "polygon");
    for (size_t i = 0; i < json_length(listed); i++) {
        const json_object *point = json_object_array_get_idx(listed, i);
        arrput(gathering->points,
               to_cells(gathering, object, tiled_number(point, "x"), tiled_number(point, "y")));
    }
    if (json_length(listed) > 0) {
        return line != nullptr;
    }
    Point size = {number_of(object, "width"), number_of(object, "height"), 0};
    Point corner = {};
    if (json_member(owner_of(object, "gid"), "gid")) { // a tile stands on its place
        const TiledMap *map = gathering->map;
        if (map->is_isometric || size.x == 0) {
            size = (Point){map->is_isometric ? map->tile_height : map->tile_width, map->tile_height,
                           0};
        }
        corner = (Point){map->is_isometric ? -size.x : 0, -size.y, 0};
    }
    const bool is_round = json_member(owner_of(object, "ellipse"), "ellipse");
    for (int i = 0; i < (is_round ? ELLIPSE_CORNERS : 4); i++) {
        const double angle = 2 * M_PI * i / ELLIPSE_CORNERS;
        const Point share = is_round ? (Point){(1 + cos(angle)) / 2, (1 + sin(angle)) / 2, 0}
                                     : (Point){i == 1 || i == 2, i >= 2, 0};
        arrput(gathering->points, to_cells(gathering, object, corner.x + share.x * size.x,
                                           corner.y + share.y * size.y));
    }
    return false;
}

static int key_of(Object object) {
    const json_object *own = tiled_property(object.own, "key");
    const int key = json_object_get_int(own ? own : tiled_property(object.inherited, "key"));
    return CLAMP(key, 0, DUNGEON_MAX_KEYS);
}

static Edge door_of(Object object) {
    DoorKind kind = DOOR_PLAIN;
    for (DoorKind other = DOOR_ARCH; other < DOOR_KIND_COUNT; other++) {
        if (strcasecmp(name_of(object), DOOR_NAMES[other]) == 0) {
            kind = other;
        }
    }
    return (Edge)((int)kind | (kind == DOOR_LOCKED ? key_of(object) : 0) << EDGE_KEY_SHIFT);
}

static void read_room_words(Object object, Thing *thing) {
    json_object *note = tiled_property(object.own, TILED_NOTE);
    const char *name = name_of(object);
    for (RoomShape shape = ROOM_PLAIN; shape < ROOM_SHAPE_COUNT; shape++) {
        if (strcmp(name, ROOM_SHAPE_NAMES[shape]) == 0) { // as one with no name is written
            name = "";
        }
    }
    thing->name = text_plain_copy(name);
    thing->note = text_plain_copy(note ? json_object_get_string(note) : "");
    thing->number = MAX(json_object_get_int(tiled_property(object.own, TILED_NUMBER)), 0);
}

static void gather(void *context, const json_object *json) {
    Gathering *gathering = context;
    const char *template = json_text(json, "template");
    const Object object = {json, *template ? tiled_template(gathering->map, template) : nullptr};
    const char *class = class_of(gathering->map, object);
    Thing thing = {kind_of(gathering, object, class),
                   .first_point = (uint32_t)arrlen(gathering->points),
                   .layer = gathering->layer->name};
    if (thing.kind == KIND_NONE || (*template && !object.inherited && thing.kind == KIND_BARE) ||
        arrlen(gathering->points) > MOST_POINTS) {
        return;
    }
    thing.is_line = gather_points(gathering, object);
    thing.point_count = (uint32_t)arrlen(gathering->points) - thing.first_point;
    if (thing.kind == KIND_BARE &&
        box_diagonal(polygon_bounds(gathering->points + thing.first_point, thing.point_count)) ==
            0) {
        return; // a mere point
    }
    if (thing.kind == KIND_DOOR) {
        thing.value = door_of(object);
    } else if (thing.kind == KIND_FEATURE) {
        const Feature feature = feature_named(class);
        thing.value =
            (uint8_t)((int)feature + (feature == FEATURE_KEY ? MAX(key_of(object), 1) - 1 : 0));
    } else if (thing.kind == KIND_NOTE) {
        thing.note = text_plain_copy(name_of(object));
    } else if (thing.kind == KIND_ROOM) {
        read_room_words(object, &thing);
    } else if (thing.kind == KIND_FURNITURE) {
        thing.name = text_plain_copy(name_of(object));
        thing.value = (uint8_t)(json_object_get_int(tiled_property(object.own, "turn")) & 3);
        thing.is_solid = tiled_solidity(object.own) > 0;
    }
    arrput(gathering->things, thing);
}

static void snap_outline(Snapper *snapper, const Thing *thing, const Point *points) {
    for (uint32_t i = 0; i + thing->is_line < thing->point_count; i++) {
        snap_line(snapper, points[i], points[(i + 1) % thing->point_count], EDGE_WALL);
    }
}

// Its outline counts too, so that one thinner than a cell is still a wall. One that covers most of
// the floor is the rim of that floor, and not a mass.
static void place_solid(Snapper *snapper, const Thing *thing, const Point *points,
                        int64_t floor_cells) {
    const Box bounds = polygon_bounds(points, thing->point_count);
    const bool is_rim = thing->point_count != 4 &&
                        2 * polygon_area(points, thing->point_count) > (double)floor_cells;
    if (!thing->is_line && !is_rim) {
        snap_solid(snapper, points, thing->point_count);
    }
    if (thing->is_line || fmax(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) >= 1) {
        snap_outline(snapper, thing, points);
    }
}

static Cell cell_at(Point point, double bias) {
    return (Cell){(int32_t)floor(point.x + bias), (int32_t)floor(point.y + bias), 0};
}

static void place_furniture(Dungeon *dungeon, const Thing *thing, Box bounds) {
    const Cell at = cell_at(bounds.low, 0.5);
    const Cell end = cell_at(bounds.high, 0.5);
    Prop prop = {at,
                 {(uint8_t)CLAMP(end.x - at.x, 1, PROP_MAX_SIDE),
                  (uint8_t)CLAMP(end.y - at.y, 1, PROP_MAX_SIDE)},
                 thing->value,
                 thing->is_solid};
    char name[THEME_NAME_SIZE];
    text_copy_plain(name, sizeof name, *thing->name ? thing->name : "barrel");
    if (!dungeon_is_floor(dungeon, at) || !prop_is_within(&prop, dungeon->size)) {
        return;
    }
    const int32_t kind = dungeon_name_prop(dungeon, name);
    if (kind >= 0) {
        prop.kind = (uint16_t)kind;
        dungeon_add_prop(dungeon, prop);
        dungeon->stated |= STATES_PROPS;
    }
}

static void place_room(Snapper *snapper, const Thing *thing, Box bounds) {
    Dungeon *dungeon = snapper->dungeon;
    const Cell low = cell_at(bounds.low, 0.5);
    const Cell end = cell_at(bounds.high, 0.5);
    Room room = {cell_max(low, (Cell){}),
                 cell_min((Cell){end.x - 1, end.y - 1, 0},
                          (Cell){dungeon->size.x - 1, dungeon->size.y - 1, 0}),
                 {-1, -1, 0},
                 ROOM_PLAIN};
    for (int32_t y = room.low.y;
         y <= room.high.y &&
         snapper_may_work(snapper, 4 * (int64_t)MAX(room.high.x - room.low.x + 1, 1));
         y++) {
        for (int32_t x = room.low.x; x <= room.high.x; x++) {
            if (!dungeon_is_floor(dungeon, (Cell){x, y, 0})) {
                continue;
            }
            dungeon_cell(dungeon, (Cell){x, y, 0})->marks |= MARK_IN_ROOM;
            if (room.middle.x < 0 || (2 * x <= low.x + end.x && 2 * y <= low.y + end.y)) {
                room.middle = (Cell){x, y, 0};
            }
        }
    }
    if (room.middle.x >= 0) {
        room.number = thing->number;
        room_set_name(&room, thing->name);
        room_add_note(dungeon, &room, thing->note);
        arrput(dungeon->rooms, room);
    }
}

static void place_in_cell(Dungeon *dungeon, const Thing *thing, Cell cell) {
    if (thing->kind == KIND_DOOR) {
        dungeon_hang_door(dungeon, cell, edge_door(thing->value));
    } else if (thing->kind == KIND_START && dungeon->entrance.x < 0) {
        dungeon->entrance = cell;
    } else if (thing->value == FEATURE_WAY_UP || thing->value == FEATURE_WAY_DOWN) {
        map_add_way(dungeon, cell, (Feature)thing->value);
    } else if (thing->kind == KIND_FEATURE) {
        dungeon_cell(dungeon, cell)->feature = thing->value;
    }
}

static void place(Snapper *snapper, const Thing *thing, const Point *points, int64_t floor_cells) {
    const Box bounds = polygon_bounds(points, thing->point_count);
    const Cell middle = cell_at(box_centre(bounds), 0);
    if (thing->kind == KIND_SOLID || thing->kind == KIND_BARE) {
        place_solid(snapper, thing, points, floor_cells);
    } else if (thing->kind == KIND_THIN_WALL) {
        snap_outline(snapper, thing, points);
    } else if (thing->kind == KIND_DOOR && thing->is_line) {
        for (uint32_t i = 1; i < thing->point_count; i++) {
            snap_door(snapper, points[i - 1], points[i], thing->value);
        }
    } else if (thing->kind == KIND_ROOM) {
        place_room(snapper, thing, bounds);
    } else if (thing->kind == KIND_FURNITURE) {
        place_furniture(snapper->dungeon, thing, bounds);
    } else if (thing->kind == KIND_NOTE) {
        map_add_note(snapper->dungeon, middle, thing->note);
    } else if (dungeon_is_floor(snapper->dungeon, middle)) {
        place_in_cell(snapper->dungeon, thing, middle);
    }
}

// Walls are traced with one tool, all lines or all rectangles, and it takes several.
static bool are_bare_shapes_walls(const Thing *things) {
    int64_t lines = 0;
    int64_t boxes = 0;
    int64_t all = 0;
    for (const Thing *thing = things; thing < arrend(things); thing++) {
        all += thing->kind == KIND_BARE;
        lines += thing->kind == KIND_BARE && thing->is_line;
        boxes += thing->kind == KIND_BARE && !thing->is_line && thing->point_count == 4;
    }
    return all >= 4 && 10 * MAX(lines, boxes) >= 9 * all;
}

static void place_all(const Gathering *gathering, Snapper *snapper) {
    TiledMap *map = gathering->map;
    const int64_t floor_cells = dungeon_count_floor(snapper->dungeon, 0);
    for (const Thing *thing = gathering->things; thing < arrend(gathering->things); thing++) {
        map->has_walls |= thing->kind == KIND_SOLID || thing->kind == KIND_THIN_WALL;
    }
    const bool takes_bare_shapes = !map->has_walls && are_bare_shapes_walls(gathering->things);
    const char *named = nullptr;
    for (Kind kind = KIND_SOLID; kind < KIND_NONE; kind++) {
        for (const Thing *thing = gathering->things; thing < arrend(gathering->things); thing++) {
            if (thing->kind != kind || (kind == KIND_BARE && !takes_bare_shapes)) {
                continue;
            }
            place(snapper, thing, gathering->points + thing->first_point, floor_cells);
            if (kind <= KIND_BARE && thing->layer != named) {
                named = thing->layer;
                map->has_walls = true;
                tiled_list_name(map->shape_names, sizeof map->shape_names, named);
            }
        }
    }
}

bool tiled_place_objects(TiledMap *map, Dungeon *dungeon, Error *error) {
    Gathering gathering = {map};
    bool is_good = true;
    const bool has_scale = MIN(map->tile_width, map->tile_height) >= 1e-3;
    for (const TiledLayer *layer = map->layers; is_good && has_scale && layer < arrend(map->layers);
         layer++) {
        gathering.layer = layer;
        is_good = json_visit_list(&map->document, json_member(layer->json, TILED_OBJECTS), gather,
                                  &gathering, error) ||
                  FAIL_AT(error, "layer '%s'", layer->name);
    }
    is_good =
        is_good && (arrlen(gathering.points) <= MOST_POINTS ||
                    FAIL(error, "the objects are past the limit of %d points in all", MOST_POINTS));
    Snapper snapper = {dungeon};
    if (is_good) {
        place_all(&gathering, &snapper);
        dungeon_sort_props(dungeon);
    }
    for (ptrdiff_t i = 0; i < arrlen(gathering.things); i++) {
        free(gathering.things[i].name);
        free(gathering.things[i].note);
    }
    arrfree(gathering.things);
    arrfree(gathering.points);
    return is_good && snapper_check(&snapper, error);
}
