// Writes a .dungeon file, with a line for each thing. It streams, as a large one has millions.

#include "format/codec/scene_file.h"
#include "format/map/own/parts.h"
#include "sim/dungeon/plan.h"

const char *const SIDE_NAMES[SQUARE_SIDES + 1] = {"up", "right", "down", "left"};
const char *const SHAPE_WORDS[ROOM_SHAPE_COUNT + 1] = {"plain",  "l-shaped", "round", "hall",
                                                       "cavern", "apsed",    "cross", "alcoved"};

typedef struct Writer {
    const Dungeon *dungeon;
    Sink file;
    Sink sink; // to the file, by way of the count
    size_t written;
    bool has_item; // in the current list
} Writer;

static void count_and_write(void *context, const void *data, size_t size) {
    Writer *writer = context;
    writer->written += size;
    sink_bytes(writer->file, data, size);
}

static void begin_list(Writer *writer, const char *key) {
    sink_print(writer->sink, ",\n  \"%s\": [", key);
    writer->has_item = false;
}

static void end_list(const Writer *writer) {
    sink_print(writer->sink, "%s]", writer->has_item ? "\n  " : "");
}

static void begin_item(Writer *writer) {
    sink_print(writer->sink, "%s\n    {", writer->has_item ? "," : "");
    writer->has_item = true;
}

static void write_place(Sink sink, const char *before, Cell cell) {
    sink_print(sink, "%s[%d, %d, %d]", before, cell.x, cell.y, cell.z + 1);
}

static void begin_item_at(Writer *writer, Cell cell) {
    begin_item(writer);
    write_place(writer->sink, "\"at\": ", cell);
}

static void write_text(Sink sink, const char *before, const char *text) {
    sink_print(sink, "%s", before);
    json_write_text(sink, text ? text : "");
}

static void write_levels(Writer *writer) {
    const Dungeon *dungeon = writer->dungeon;
    char *row = NEW_ARRAY(char, (size_t)dungeon->size.x);
    begin_list(writer, "levels");
    for (Cell cell = {}; cell.z < dungeon->size.z; cell.z++) {
        begin_item(writer);
        sink_print(writer->sink, "\"cells\": [");
        for (cell.y = 0; cell.y < dungeon->size.y; cell.y++) {
            for (cell.x = 0; cell.x < dungeon->size.x; cell.x++) {
                row[cell.x] = GROUND_SIGNS[dungeon_cell(dungeon, cell)->ground];
            }
            sink_print(writer->sink, "%s\n      \"", cell.y ? "," : "");
            sink_bytes(writer->sink, row, (size_t)dungeon->size.x);
            sink_print(writer->sink, "\"");
        }
        sink_print(writer->sink, "\n    ]}");
    }
    end_list(writer);
    free(row);
}

typedef void CellWriter(Writer *writer, Cell cell, const DungeonCell *here);

static void write_each_cell(Writer *writer, const char *key, CellWriter *write) {
    begin_list(writer, key);
    FOR_EACH_STORED_CELL(writer->dungeon, cell) {
        write(writer, cell, dungeon_cell(writer->dungeon, cell));
    }
    end_list(writer);
}

// An edge is named from a cell that is floor, where it has one.
static void begin_edge(Writer *writer, Cell cell, int side) {
    const Dungeon *dungeon = writer->dungeon;
    const Cell other = cell_beside(cell, side);
    const bool from_other = !cell_within(cell, dungeon->size) ||
                            (!dungeon_is_floor(dungeon, cell) && dungeon_is_floor(dungeon, other));
    begin_item_at(writer, from_other ? other : cell);
    sink_print(writer->sink, ", \"side\": \"%s\"",
               SIDE_NAMES[from_other ? side_opposite(side) : side]);
}

// All but those between floor and rock, which go without saying.
static void write_walls(Writer *writer, Cell cell, const DungeonCell *here) {
    for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
        if (!((side == SIDE_UP ? here->top : here->left) & EDGE_WALL)) {
            continue;
        }
        const uint8_t other = dungeon_get(writer->dungeon, cell_beside(cell, side)).ground;
        const bool is_implied = (ground_is_floor(here->ground) && other == GROUND_ROCK) ||
                                (ground_is_floor(other) && here->ground == GROUND_ROCK);
        if (!is_implied) {
            begin_edge(writer, cell, side);
            sink_print(writer->sink, "}");
        }
    }
}

static void write_doors(Writer *writer, Cell cell, const DungeonCell *here) {
    for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
        const Edge edge = side == SIDE_UP ? here->top : here->left;
        if (edge_door(edge) == DOOR_NONE) {
            continue;
        }
        begin_edge(writer, cell, side);
        sink_print(writer->sink, ", \"kind\": \"%s\"", DOOR_NAMES[edge_door(edge)]);
        if (edge_key(edge)) {
            sink_print(writer->sink, ", \"key\": %d", edge_key(edge));
        }
        sink_print(writer->sink, "%s}", edge & EDGE_OPENED ? ", \"open\": true" : "");
    }
}

static void write_step(Writer *writer, Cell from, Cell to) {
    begin_item(writer);
    write_place(writer->sink, "\"from\": ", from);
    write_place(writer->sink, ", \"to\": ", to);
    sink_print(writer->sink, "}");
}

static void write_stairs(Writer *writer, Cell cell, const DungeonCell *here) {
    const Dungeon *dungeon = writer->dungeon;
    for (int side = 0; here->ground == GROUND_STAIR && side < SQUARE_SIDES; side++) {
        if (dungeon_climbs(dungeon, cell, side)) {
            write_step(writer, cell_raised(cell_beside(cell, side), -1), cell);
        }
    }
    for (const Ladder *ladder = dungeon->ladders; ladder < arrend(dungeon->ladders); ladder++) {
        if (cell_equal(ladder->ends[0], cell)) {
            write_step(writer, cell, ladder->ends[1]);
        }
    }
}

static void write_height(Writer *writer, Cell cell, const DungeonCell *here) {
    if (here->height != usual_height(here->ground) || here->ground == GROUND_STAIR) {
        begin_item_at(writer, cell);
        sink_print(writer->sink, ", \"height\": %d%s}", here->height,
                   here->ground == GROUND_STAIR ? ", \"stair\": true" : "");
    }
}

static void write_corner(Writer *writer, Cell cell, const DungeonCell *here) {
    if (!cell_is_bent(*here) && !(here->marks & MARK_COLUMN)) {
        return;
    }
    begin_item_at(writer, cell);
    if (cell_is_bent(*here)) {
        sink_print(writer->sink, ", \"bend\": [%d, %d]", here->bend[0], here->bend[1]);
    }
    sink_print(writer->sink, "%s}", here->marks & MARK_COLUMN ? ", \"column\": true" : "");
}

static void write_torch(Writer *writer, Cell cell, const DungeonCell *here) {
    if (here->marks & MARK_TORCHES) {
        begin_item_at(writer, cell);
        sink_print(writer->sink, ", \"side\": \"%s\"}", SIDE_NAMES[lowest_bit(here->marks)]);
    }
}

static void write_key(Writer *writer, Cell cell, const DungeonCell *here) {
    if (here->feature >= FEATURE_KEY) {
        begin_item(writer);
        sink_print(writer->sink, "\"key\": %d", here->feature - FEATURE_KEY + 1);
        write_place(writer->sink, ", \"at\": ", cell);
        sink_print(writer->sink, "}");
    }
}

static void write_feature(Writer *writer, Cell cell, const DungeonCell *here) {
    if (here->feature != FEATURE_NONE && here->feature < FEATURE_KEY) {
        begin_item_at(writer, cell);
        sink_print(writer->sink, ", \"kind\": \"%s\"%s}", feature_name(here->feature),
                   here->marks & MARK_USED ? ", \"open\": true" : "");
    }
}

static void write_room(Writer *writer, const Room *room, const Cell *cells, int32_t count) {
    const Sink sink = writer->sink;
    begin_item(writer);
    sink_print(sink, "\"number\": %d", room->number);
    write_text(sink, ", \"name\": ", room->name);
    write_text(sink, ", \"purpose\": ", room->purpose);
    sink_print(sink, ", \"role\": \"%s\", \"shape\": \"%s\", \"faces\": \"%s\"%s",
               ROOM_ROLE_NAMES[room->role], SHAPE_WORDS[room->shape], SIDE_NAMES[room->facing],
               room->is_tall ? ", \"tall\": true" : "");
    Room fitted = *room;
    room_fit(&fitted, cells, count);
    write_place(sink, ", \"middle\": ", fitted.middle);
    write_text(sink, ",\n     \"note\": ", room->note);
    sink_print(sink, ",\n     \"cells\": [");
    for (int32_t i = 0; i < count; i++) {
        write_place(sink, i ? ", " : "", cells[i]);
    }
    sink_print(sink, "]}");
}

static bool write_rooms(Writer *writer, Error *error) {
    const Dungeon *dungeon = writer->dungeon;
    RoomCells rooms = room_cells_create(dungeon);
    bool is_good = true;
    begin_list(writer, "rooms");
    for (ptrdiff_t i = 0; is_good && i < arrlen(dungeon->rooms); i++) {
        const int32_t count = rooms.starts[i + 1] - rooms.starts[i];
        is_good = count < JSON_MAX_CONTAINERS - 10 ||
                  FAIL(error, "room %d has %d cells, and a .dungeon file's have under a million",
                       dungeon->rooms[i].number, count);
        if (is_good && count > 0) {
            write_room(writer, &dungeon->rooms[i], rooms.cells + rooms.starts[i], count);
        }
    }
    end_list(writer);
    room_cells_free(&rooms);
    return is_good;
}

static void write_props(Writer *writer) {
    const Dungeon *dungeon = writer->dungeon;
    begin_list(writer, "props");
    for (const Prop *prop = dungeon->props; prop < arrend(dungeon->props); prop++) {
        begin_item(writer);
        write_text(writer->sink, "\"kind\": ", dungeon->prop_names[prop->kind].name);
        write_place(writer->sink, ", \"at\": ", prop->at);
        sink_print(writer->sink, ", \"size\": [%d, %d], \"turn\": %d, \"solid\": %s%s}",
                   prop->size[0], prop->size[1], prop->turn, prop->is_solid ? "true" : "false",
                   dungeon_cell(dungeon, prop->at)->marks & MARK_USED ? ", \"open\": true" : "");
    }
    end_list(writer);
}

static void write_notes(Writer *writer) {
    begin_list(writer, "notes");
    for (const Note *note = writer->dungeon->notes; note < arrend(writer->dungeon->notes); note++) {
        begin_item_at(writer, note->cell);
        write_text(writer->sink, ", \"text\": ", note->text);
        sink_print(writer->sink, "}");
    }
    end_list(writer);
}

static void write_ends(const Writer *writer) {
    const Dungeon *dungeon = writer->dungeon;
    const Theme *theme = dungeon->theme;
    if (dungeon->entrance.x >= 0) {
        write_place(writer->sink, ",\n  \"entrance\": ", dungeon->entrance);
    }
    if (dungeon->exit.x >= 0) {
        write_place(writer->sink, ",\n  \"exit\": ", dungeon->exit);
    }
    if (dungeon->is_entrance_guessed) {
        sink_print(writer->sink, ",\n  \"entrance_is_guessed\": true");
    }
    if (theme->files) { // last, where its long line is out of the way
        char *packed = scene_file_pack((Bytes){theme->files, arrlenu(theme->files)});
        write_text(writer->sink, ",\n  \"theme_files\": ", packed);
        arrfree(packed);
    }
    sink_print(writer->sink, "\n}\n");
}

bool dungeon_file_write(const Dungeon *dungeon, int most_megabytes, Sink sink, Error *error) {
    Writer writer = {dungeon, sink, {count_and_write, &writer}};
    sink_print(writer.sink, "{\n  \"diorama_dungeon\": %d", DUNGEON_FILE_VERSION);
    write_text(writer.sink, ",\n  \"title\": ", dungeon->title);
    write_text(writer.sink, ",\n  \"theme\": ", dungeon->theme->name);
    sink_print(writer.sink, "%s", dungeon->is_cave ? ",\n  \"cave\": true" : "");
    write_levels(&writer);
    write_each_cell(&writer, "walls", write_walls);
    write_each_cell(&writer, "doors", write_doors);
    write_each_cell(&writer, "stairs", write_stairs);
    if (!write_rooms(&writer, error)) {
        return false;
    }
    write_props(&writer);
    write_each_cell(&writer, "keys", write_key);
    write_each_cell(&writer, "features", write_feature);
    write_notes(&writer);
    write_each_cell(&writer, "torches", write_torch);
    write_each_cell(&writer, "heights", write_height);
    write_each_cell(&writer, "corners", write_corner);
    write_ends(&writer);
    return writer.written <= (size_t)most_megabytes << 20 ||
           FAIL(error,
                "the dungeon is past the limit of %d MiB for a file that can be opened; "
                "a .dio save is far smaller",
                most_megabytes);
}
