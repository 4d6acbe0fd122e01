// Writes the two formats that hold only cells: roguelike text and Moving AI. A storey with thin
// walls is written at double resolution, where every edge and corner is a cell of its own.
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "format/map.h"

// Rows of roguelike signs, each ending with a line feed. Deep water is 'W'.
typedef struct Sheet {
    int32_t width, height;
    char *signs;
} Sheet;

static char *sheet_at(const Sheet *sheet, Cell cell) {
    return &sheet->signs[(size_t)cell.y * (size_t)(sheet->width + 1) + (size_t)cell.x];
}

static Sheet sheet_of_rock(int32_t width, int32_t height) {
    const size_t size = (size_t)(width + 1) * (size_t)height;
    const Sheet sheet = {width, height, memset(memory_resize(NULL, size), '#', size)};
    for (int32_t y = 0; y < height; y++) {
        *sheet_at(&sheet, (Cell){width, y, 0}) = '\n';
    }
    return sheet;
}

static char sign_of(const Dungeon *dungeon, Cell cell) {
    static const char PROP_SIGNS[] = ".<>$0*^!k";
    const DungeonCell here = dungeon_get(dungeon, cell);
    if (!ground_is_floor(here.ground)) {
        return here.ground == GROUND_DEEP ? 'W' : '#';
    }
    if (cell_equal(cell, dungeon->entrance) && here.prop != PROP_WAY_UP) {
        return '@';
    }
    return (char)(here.ground == GROUND_SHALLOW ? '~' : PROP_SIGNS[MIN(here.prop, PROP_KEY)]);
}

static bool has_thin_walls(const Dungeon *dungeon, int32_t level) {
    for (int32_t y = 0; y < dungeon->size.y; y++) {
        for (int32_t x = 0; x < dungeon->size.x; x++) {
            const Cell cell = {x, y, level};
            if (dungeon_has_thin_wall(dungeon, cell, SIDE_UP) ||
                dungeon_has_thin_wall(dungeon, cell, SIDE_LEFT)) {
                return true;
            }
        }
    }
    return false;
}

// A door takes one of the two cells at its edge: the narrower, where a reader would hang it back.
static void mark_door(const Sheet *sheet, const Dungeon *dungeon, Cell cell, int side) {
    const Cell other = cell_beside(cell, side);
    const bool is_free[2] = {dungeon_is_floor(dungeon, cell) && *sheet_at(sheet, cell) != '+',
                             dungeon_is_floor(dungeon, other) && *sheet_at(sheet, other) != '+'};
    const bool other_is_better =
        is_free[1] && (!is_free[0] || dungeon_door_merit(dungeon, other, side_opposite(side)) >
                                          dungeon_door_merit(dungeon, cell, side));
    if (is_free[0] || is_free[1]) {
        *sheet_at(sheet, other_is_better ? other : cell) = '+';
    }
}

static Sheet draw_as_is(const Dungeon *dungeon, int32_t level) {
    const Sheet sheet = sheet_of_rock(dungeon->size.x, dungeon->size.y);
    for (int32_t y = 0; y <= sheet.height; y++) {
        for (int32_t x = 0; x <= sheet.width; x++) {
            const Cell cell = {x, y, level};
            if (x < sheet.width && y < sheet.height) {
                *sheet_at(&sheet, cell) = sign_of(dungeon, cell);
            }
            for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
                if (edge_has_door(dungeon_edge(dungeon, cell, side))) {
                    mark_door(&sheet, dungeon, cell, side);
                }
            }
        }
    }
    return sheet;
}

static char sign_between(const Dungeon *dungeon, Cell cell, int side) {
    const Edge edge = dungeon_edge(dungeon, cell, side);
    const char own = sign_of(dungeon, cell);
    const char other = sign_of(dungeon, cell_beside(cell, side));
    if (edge_has_door(edge)) {
        return '+';
    }
    if ((edge & EDGE_WALL) || own == '#' || other == '#') {
        return '#';
    }
    return own == 'W' || other == 'W' ? 'W' : own == '~' && other == '~' ? '~' : '.';
}

static char sign_at_corner(const Dungeon *dungeon, Cell corner) {
    const char edges[] = {sign_between(dungeon, corner, SIDE_UP),
                          sign_between(dungeon, corner, SIDE_LEFT),
                          sign_between(dungeon, cell_beside(corner, SIDE_LEFT), SIDE_UP),
                          sign_between(dungeon, cell_beside(corner, SIDE_UP), SIDE_LEFT), '\0'};
    return strpbrk(edges, "#+") ? '#' : strchr(edges, 'W') ? 'W' : strchr(edges, '.') ? '.' : '~';
}

static Sheet draw_doubled(const Dungeon *dungeon, int32_t level) {
    const Sheet sheet = sheet_of_rock(2 * dungeon->size.x + 1, 2 * dungeon->size.y + 1);
    for (int32_t y = 0; y < sheet.height; y++) {
        for (int32_t x = 0; x < sheet.width; x++) {
            const Cell cell = {x / 2, y / 2, level};
            *sheet_at(&sheet, (Cell){x, y, 0}) =
                (char)(x % 2 && y % 2   ? sign_of(dungeon, cell)
                       : x % 2 || y % 2 ? sign_between(dungeon, cell, x % 2 ? SIDE_UP : SIDE_LEFT)
                                        : sign_at_corner(dungeon, cell));
        }
    }
    return sheet;
}

static Sheet draw(const Dungeon *dungeon, int32_t level, Notice *notice) {
    if (!has_thin_walls(dungeon, level)) {
        return draw_as_is(dungeon, level);
    }
    notice_add(notice, "this format cannot hold thin walls, so the map is at double resolution: "
                       "cell X,Y is at 2X+1,2Y+1");
    if (2 * MAX(dungeon->size.x, dungeon->size.y) + 1 > DUNGEON_MAX_SIDE) {
        notice_add(notice, "that is too large for Diorama to open again; .tmj keeps the size");
    }
    return draw_doubled(dungeon, level);
}

static void write_sheet(Sheet sheet, char (*translate)(char), Sink sink) {
    const size_t size = (size_t)(sheet.width + 1) * (size_t)sheet.height;
    for (size_t i = 0; i < size; i++) {
        sheet.signs[i] = translate(sheet.signs[i]);
    }
    sink_bytes(sink, sheet.signs, size);
    free(sheet.signs);
}

static char as_roguelike(char sign) {
    return (char)(sign == 'W' ? '#' : sign);
}

void text_map_write(const Dungeon *dungeon, int32_t level, Sink sink, Notice *notice) {
    write_sheet(draw(dungeon, level, notice), as_roguelike, sink);
}

static char as_moving_ai(char sign) {
    return (char)(sign == '\n' || sign == 'W' ? sign : sign == '#' ? '@' : sign == '~' ? 'S' : '.');
}

void moving_ai_write(const Dungeon *dungeon, int32_t level, Sink sink, Notice *notice) {
    const Sheet sheet = draw(dungeon, level, notice);
    sink_print(sink, "type octile\nheight %d\nwidth %d\nmap\n", sheet.height, sheet.width);
    write_sheet(sheet, as_moving_ai, sink);
}
