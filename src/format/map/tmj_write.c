// Writes a storey as a Tiled JSON map: tile layers for the ground, and object layers for all else
// that a game needs. It streams, since a large dungeon has millions of objects.
#include <zlib.h>

#include "base/memory.h"
#include "format/codec/json_fields.h"
#include "format/codec/unpack.h"
#include "format/map/tiled.h"
#include "sim/dungeon/room_graph.h"
#include "sim/dungeon/rooms.h"

enum { PIXELS = 16, LARGEST_PLAIN_LAYER = 512 * 512 };

typedef struct Writer {
    const Dungeon *dungeon;
    int32_t level;
    Sink sink;
    int layers, objects;
    bool has_object; // in the current layer
} Writer;

static void begin_layer(Writer *writer, const char *type, const char *name) {
    writer->layers++;
    writer->has_object = false;
    sink_print(writer->sink,
               "%s\n{\"id\":%d,\"type\":\"%s\",\"name\":\"%s\",\"x\":0,\"y\":0,\"opacity\":1,"
               "\"visible\":true,",
               writer->layers > 1 ? "," : "", writer->layers, type, name);
}

static void write_packed(Sink sink, const uint8_t *ids, size_t count) {
    uint8_t *wide = NEW_ARRAY(uint8_t, 4 * count);
    for (size_t i = 0; i < count; i++) {
        wide[4 * i] = ids[i];
    }
    uLongf size = compressBound(4 * count);
    uint8_t *packed = memory_resize(nullptr, size);
    compress2(packed, &size, wide, 4 * count, 2);
    char *text = nullptr;
    base64_encode((Bytes){packed, size}, &text);
    sink_print(sink, "\"encoding\":\"base64\",\"compression\":\"zlib\",\"data\":\"");
    sink_bytes(sink, text, arrlenu(text));
    sink_print(sink, "\"}");
    arrfree(text);
    free(packed);
    free(wide);
}

// Tile 1 is rock, and the others follow as the grounds do. `grounds` has a bit for each to include.
static void write_tiles(Writer *writer, const char *name, unsigned grounds) {
    const Cell size = writer->dungeon->size;
    const size_t count = (size_t)size.x * (size_t)size.y;
    uint8_t *ids = NEW_ARRAY(uint8_t, count);
    bool has_tiles = false;
    for (int32_t i = 0; i < size.x * size.y; i++) {
        const CellGround ground =
            dungeon_cell(writer->dungeon, (Cell){i % size.x, i / size.x, writer->level})->ground;
        ids[i] = grounds >> ground & 1 ? ground + 1 : 0;
        has_tiles |= ids[i];
    }
    if (has_tiles) {
        begin_layer(writer, "tilelayer", name);
        sink_print(writer->sink, "\"width\":%d,\"height\":%d,", size.x, size.y);
    }
    if (has_tiles && count > LARGEST_PLAIN_LAYER) {
        write_packed(writer->sink, ids, count);
    } else if (has_tiles) {
        sink_print(writer->sink, "\"data\":[\n");
        for (size_t i = 0; i < count; i++) {
            const char item[] = {(char)('0' + ids[i]), i + 1 < count ? ',' : ']', '\n'};
            sink_bytes(writer->sink, item, (i + 1) % (size_t)size.x ? 2 : 3);
        }
        sink_print(writer->sink, "}");
    }
    free(ids);
}

static void begin_objects(Writer *writer, const char *name) {
    begin_layer(writer, "objectgroup", name);
    sink_print(writer->sink, "\"draworder\":\"topdown\",\"objects\":[");
}

// The caller adds to the object, and closes it.
static void begin_object(Writer *writer, const char *type, const char *name, int32_t x, int32_t y,
                         Cell size) {
    sink_print(writer->sink,
               "%s\n{\"id\":%d,\"type\":\"%s\",\"name\":", writer->has_object ? "," : "",
               ++writer->objects, type);
    json_write_text(writer->sink, name);
    sink_print(writer->sink,
               ",\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d,\"rotation\":0,\"visible\":true", x,
               y, size.x * PIXELS, size.y * PIXELS);
    writer->has_object = true;
}

static void begin_point(Writer *writer, const char *type, const char *name, Cell cell) {
    begin_object(writer, type, name, cell.x * PIXELS + PIXELS / 2, cell.y * PIXELS + PIXELS / 2,
                 (Cell){});
}

static void add_line(Writer *writer, int32_t dx, int32_t dy) {
    sink_print(writer->sink, ",\"polyline\":[{\"x\":0,\"y\":0},{\"x\":%d,\"y\":%d}]", dx * PIXELS,
               dy * PIXELS);
}

static void end_with_key(Writer *writer, int key) {
    if (key > 0) {
        sink_print(writer->sink,
                   ",\"properties\":[{\"name\":\"key\",\"type\":\"int\",\"value\":%d}]", key);
    }
    sink_print(writer->sink, "}");
}

// It follows another, and is left out if it is empty.
static void write_text_property(const Writer *writer, const char *name, const char *text) {
    if (text && *text) {
        sink_print(writer->sink, ",{\"name\":\"%s\",\"type\":\"string\",\"value\":", name);
        json_write_text(writer->sink, text);
        sink_print(writer->sink, "}");
    }
}

static void write_furniture(Writer *writer) {
    const Dungeon *dungeon = writer->dungeon;
    begin_objects(writer, "furniture");
    for (const Prop *prop = dungeon->props; prop < arrend(dungeon->props); prop++) {
        if (prop->at.z == writer->level) {
            begin_object(writer, TILED_FURNITURE, dungeon->prop_names[prop->kind].name,
                         prop->at.x * PIXELS, prop->at.y * PIXELS,
                         (Cell){prop->size[0], prop->size[1], 0});
            sink_print(writer->sink,
                       ",\"properties\":[{\"name\":\"turn\",\"type\":\"int\",\"value\":%d},"
                       "{\"name\":\"solid\",\"type\":\"bool\",\"value\":%s}]}",
                       prop->turn, prop->is_solid ? "true" : "false");
        }
    }
    sink_print(writer->sink, "]}");
}

static void write_rooms(Writer *writer) {
    const Room *rooms = writer->dungeon->rooms;
    int *object_ids = NEW_ARRAY(int, arrlenu(rooms));
    begin_objects(writer, "rooms");
    for (ptrdiff_t i = 0; i < arrlen(rooms); i++) {
        const Room *room = &rooms[i];
        if (room->low.z == writer->level) {
            begin_object(writer, TILED_ROOM, room_title(room), room->low.x * PIXELS,
                         room->low.y * PIXELS,
                         (Cell){room->high.x - room->low.x + 1, room->high.y - room->low.y + 1, 0});
            sink_print(writer->sink,
                       ",\"properties\":[{\"name\":\"" TILED_NUMBER
                       "\",\"type\":\"int\",\"value\":%d}",
                       room->number);
            write_text_property(writer, "purpose", room->purpose);
            write_text_property(writer, TILED_NOTE, room->note);
            sink_print(writer->sink, "]}");
            object_ids[i] = writer->objects;
        }
    }
    sink_print(writer->sink, "]}");
    begin_objects(writer, "connections");
    RoomLink *links = dungeon_room_links(writer->dungeon, writer->level);
    for (ptrdiff_t i = 0; i < arrlen(links); i++) {
        const Cell from = rooms[links[i].first].middle;
        const Cell to = rooms[links[i].second].middle;
        begin_point(writer, "connection", "", from);
        add_line(writer, to.x - from.x, to.y - from.y);
        sink_print(writer->sink,
                   ",\"properties\":[{\"name\":\"from\",\"type\":\"object\",\"value\":%d},"
                   "{\"name\":\"to\",\"type\":\"object\",\"value\":%d}]}",
                   object_ids[links[i].first], object_ids[links[i].second]);
    }
    sink_print(writer->sink, "]}");
    arrfree(links);
    free(object_ids);
}

typedef void CellWriter(Writer *writer, Cell cell);

static void write_each_cell(Writer *writer, const char *layer, CellWriter *write) {
    begin_objects(writer, layer);
    for (int32_t y = 0; y <= writer->dungeon->size.y; y++) {
        for (int32_t x = 0; x <= writer->dungeon->size.x; x++) {
            write(writer, (Cell){x, y, writer->level});
        }
    }
    sink_print(writer->sink, "]}");
}

static void write_thin_walls(Writer *writer, Cell cell) {
    for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
        const int onward = side == SIDE_UP ? SIDE_RIGHT : SIDE_DOWN;
        if (dungeon_has_thin_wall(writer->dungeon, cell, side) &&
            !dungeon_has_thin_wall(writer->dungeon, cell_beside(cell, side_opposite(onward)),
                                   side)) {
            Cell end = cell;
            while (dungeon_has_thin_wall(writer->dungeon, end, side)) {
                end = cell_beside(end, onward);
            }
            begin_object(writer, TILED_THIN_WALL, "", cell.x * PIXELS, cell.y * PIXELS, (Cell){});
            add_line(writer, end.x - cell.x, end.y - cell.y);
            end_with_key(writer, 0);
        }
    }
}

static void write_doors(Writer *writer, Cell cell) {
    for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
        const Edge edge = dungeon_edge(writer->dungeon, cell, side);
        if (edge_door(edge) != DOOR_NONE) {
            begin_object(writer, TILED_DOOR, DOOR_NAMES[edge_door(edge)], cell.x * PIXELS,
                         cell.y * PIXELS, (Cell){});
            add_line(writer, side == SIDE_UP, side == SIDE_LEFT);
            end_with_key(writer, edge_key(edge));
        }
    }
}

static void write_point(Writer *writer, const char *type, const char *name, Cell cell, int key) {
    begin_point(writer, type, name, cell);
    sink_print(writer->sink, ",\"point\":true");
    end_with_key(writer, key);
}

static void write_key(Writer *writer, Cell cell) {
    const Feature feature = dungeon_cell(writer->dungeon, cell)->feature;
    if (feature >= FEATURE_KEY) {
        write_point(writer, feature_name(FEATURE_KEY), "", cell, feature - FEATURE_KEY + 1);
    }
}

static void write_props(Writer *writer, Cell cell) {
    const DungeonCell *here = dungeon_cell(writer->dungeon, cell);
    const Feature feature = cell_equal(cell, writer->dungeon->entrance) ? FEATURE_WAY_UP
                            : cell_equal(cell, writer->dungeon->exit)   ? FEATURE_WAY_DOWN
                                                                        : here->feature;
    if (feature != FEATURE_NONE && feature < FEATURE_KEY) {
        write_point(writer, feature_name(feature), "", cell, 0);
    }
    if (here->marks & MARK_TORCHES) {
        write_point(writer, "torch", "", cell, 0);
    }
    if (here->marks & MARK_COLUMN) {
        begin_object(writer, "column", "", cell.x * PIXELS, cell.y * PIXELS, (Cell){});
        sink_print(writer->sink, ",\"point\":true}");
    }
}

bool tmj_write(const Dungeon *dungeon, int32_t level, Sink sink, Notice *, Error *) {
    Writer writer = {dungeon, level, sink, .layers = 0};
    sink_print(sink,
               "{\"type\":\"map\",\"version\":\"1.10\",\"orientation\":\"orthogonal\","
               "\"renderorder\":\"right-down\","
               "\"infinite\":false,\n\"width\":%d,\"height\":%d,\"tilewidth\":%d,\"tileheight\":%d,"
               "\n\"layers\":[",
               dungeon->size.x, dungeon->size.y, PIXELS, PIXELS);
    write_tiles(&writer, "floor", 1 << GROUND_FLOOR | 1 << GROUND_SHALLOW | 1 << GROUND_STAIR);
    write_tiles(&writer, TILED_WATER_LAYER, 1 << GROUND_SHALLOW);
    write_tiles(&writer, TILED_DEEP_LAYER, 1 << GROUND_DEEP);
    write_tiles(&writer, "walls", 1 << GROUND_ROCK | 1 << GROUND_SHAFT);
    write_each_cell(&writer, "thin walls", write_thin_walls);
    write_rooms(&writer);
    write_each_cell(&writer, "doors", write_doors);
    write_each_cell(&writer, "keys", write_key);
    write_each_cell(&writer, "props", write_props);
    write_furniture(&writer);
    begin_objects(&writer, "notes");
    for (ptrdiff_t i = 0; i < arrlen(dungeon->notes); i++) {
        if (dungeon->notes[i].cell.z == level) {
            write_point(&writer, TILED_NOTE, dungeon->notes[i].text, dungeon->notes[i].cell, 0);
        }
    }
    // A collection of tiles with no pictures, each named by its class.
    static const char *const TILES[GROUND_COUNT] = {"rock",      "floor",       TILED_WATER_LAYER,
                                                    "stairs up", "stairs down", TILED_DEEP_LAYER};
    sink_print(sink,
               "]}],\n\"tilesets\":[{\"firstgid\":1,\"name\":\"ground\",\"tilewidth\":%d,"
               "\"tileheight\":%d,"
               "\"tilecount\":%d,\"columns\":0,\"margin\":0,\"spacing\":0,\"tiles\":[",
               PIXELS, PIXELS, GROUND_COUNT);
    for (int i = 0; i < GROUND_COUNT; i++) {
        sink_print(sink, "%s{\"id\":%d,\"type\":\"%s\"}", i ? "," : "", i, TILES[i]);
    }
    sink_print(sink, "]}],\n");
    if (dungeon->title[0]) {
        sink_print(sink,
                   "\"properties\":[{\"name\":\"" TILED_TITLE "\",\"type\":\"string\",\"value\":");
        json_write_text(sink, dungeon->title);
        sink_print(sink, "}],\n");
    }
    sink_print(sink, "\"nextlayerid\":%d,\"nextobjectid\":%d}\n", writer.layers + 1,
               writer.objects + 1);
    return true;
}
