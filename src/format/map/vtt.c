#include "format/map/vtt.h"

#include "base/memory.h"
#include "format/codec/unpack.h"
#include "format/map/vtt_walls.h"
#include "sim/dungeon/plan.h"
#include "sim/dungeon/things.h"
#include "view/material.h"

static void write_point(Point point, Sink sink) {
    sink_print(sink, "{\"x\":%.10g,\"y\":%.10g}", point.x, point.y);
}

// `side` is SIDE_UP for an edge along x, and SIDE_LEFT for one along y.
static Cell along(Cell cell, int side, int32_t by) {
    return (Cell){cell.x + (side == SIDE_UP ? by : 0), cell.y + (side == SIDE_UP ? 0 : by), cell.z};
}

static void write_walls(const Dungeon *dungeon, int32_t level, const Doorway *pieces, Sink sink) {
    Point **chains = vtt_wall_chains(dungeon, level, pieces);
    sink_print(sink, "\"line_of_sight\":[");
    for (ptrdiff_t i = 0; i < arrlen(chains); i++) {
        sink_print(sink, "%s\n[", i ? "," : "");
        for (ptrdiff_t k = 0; k < arrlen(chains[i]); k++) {
            sink_print(sink, "%s", k ? "," : "");
            write_point(chains[i][k], sink);
        }
        sink_print(sink, "]");
        arrfree(chains[i]);
    }
    sink_print(sink, "],\n");
    arrfree(chains);
}

static bool write_door(const Dungeon *dungeon, Cell cell, int side, const char *comma, Sink sink) {
    const Edge edge = dungeon_edge(dungeon, cell, side);
    if (!edge_has_door(edge)) {
        return false;
    }
    const Point from = dungeon_corner(dungeon, cell);
    const Point to = dungeon_corner(dungeon, along(cell, side, 1));
    sink_print(sink, "%s{\"position\":", comma);
    write_point(point_scale(point_add(from, to), 0.5), sink);
    sink_print(sink, ",\"bounds\":[");
    write_point(from, sink);
    sink_print(sink, ",");
    write_point(to, sink);
    sink_print(sink, "],\"rotation\":%.6f,\"closed\":true,\"freestanding\":false}",
               side == SIDE_UP ? 0 : M_PI_2);
    return true;
}

// A column stands at the start of a cell's top edge.
static bool write_column(const Dungeon *dungeon, Cell cell, int side, const char *comma,
                         Sink sink) {
    const bool has_column = side == SIDE_UP && (dungeon_cell(dungeon, cell)->marks & MARK_COLUMN);
    for (int i = 0; has_column && i <= 4; i++) {
        sink_print(sink, "%s%s{\"x\":%.2f,\"y\":%.2f}%s", i ? "," : comma, i ? "" : "[",
                   cell.x + (i == 1 || i == 2 ? 0.2 : -0.2),
                   cell.y + (i == 2 || i == 3 ? 0.2 : -0.2), i == 4 ? "]" : "");
    }
    return has_column;
}

typedef bool EdgeWriter(const Dungeon *dungeon, Cell cell, int side, const char *comma, Sink sink);

static void write_edges(const Dungeon *dungeon, int32_t level, const char *key, EdgeWriter *write,
                        Sink sink) {
    const char *comma = "\n";
    sink_print(sink, "\"%s\":[", key);
    for (Cell cell = {0, 0, level}; cell.y <= dungeon->size.y; cell.y++) {
        for (cell.x = 0; cell.x <= dungeon->size.x; cell.x++) {
            if (write(dungeon, cell, SIDE_UP, comma, sink)) {
                comma = ",\n";
            }
            if (write(dungeon, cell, SIDE_LEFT, comma, sink)) {
                comma = ",\n";
            }
        }
    }
    sink_print(sink, "],\n");
}

static void write_lights(const Dungeon *dungeon, int32_t level, Sink sink) {
    Light *lights = dungeon_lights(dungeon, (Cell){0, 0, level}, dungeon->size);
    sink_print(sink, "\"lights\":[");
    for (const Light *light = lights; light < arrend(lights); light++) {
        sink_print(sink,
                   "%s\n{\"position\":{\"x\":%.2f,\"y\":%.2f},\"range\":%g,\"intensity\":1,"
                   "\"color\":\"ff%06x\",\"shadows\":true}",
                   light == lights ? "" : ",", (double)light->position[0],
                   (double)light->position[1], (double)light->range, colour_to_srgb(light->colour));
    }
    sink_print(sink, "],\n");
    arrfree(lights);
}

void vtt_write(const Dungeon *dungeon, int32_t level, const Doorway *pieces, int32_t pixels_a_cell,
               Bytes picture, Sink sink) {
    sink_print(sink,
               "{\"format\":0.3,\n\"resolution\":{\"map_origin\":{\"x\":0,\"y\":0},\"map_size\":{"
               "\"x\":%d,\"y\":%d},\"pixels_per_grid\":%d},\n",
               dungeon->size.x, dungeon->size.y, pixels_a_cell);
    write_walls(dungeon, level, pieces, sink);
    write_edges(dungeon, level, "objects_line_of_sight", write_column, sink);
    write_edges(dungeon, level, "portals", write_door, sink);
    write_lights(dungeon, level, sink);
    sink_print(
        sink,
        "\"environment\":{\"baked_lighting\":true,\"ambient_light\":\"ffffffff\"},\n\"image\":\"");
    char *text = nullptr;
    base64_encode(picture, &text);
    sink_bytes(sink, text, arrlenu(text));
    arrfree(text);
    sink_print(sink, "\"}\n");
}
