// Writes the two formats that hold only cells: roguelike text and Moving AI. A storey with thin
// walls is written at double resolution, where every edge and corner is a cell of its own.
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "format/map/map.h"

enum { DEEP = '}', SECRET = 'S' };

// Rows of roguelike signs, each ending with a line feed.
typedef struct Sheet {
    int32_t width, height;
    char *signs;
} Sheet;

static char *sheet_at(const Sheet *sheet, Cell cell) {
    return &sheet->signs[(size_t)cell.y * (size_t)(sheet->width + 1) + (size_t)cell.x];
}

static Sheet sheet_of_rock(int32_t width, int32_t height) {
    const size_t size = (size_t)(width + 1) * (size_t)height;
    const Sheet sheet = {width, height, memset(memory_resize(nullptr, size), '#', size)};
    for (int32_t y = 0; y < height; y++) {
        *sheet_at(&sheet, (Cell){width, y, 0}) = '\n';
    }
    return sheet;
}

static char sign_of(const Dungeon *dungeon, Cell cell) {
    static const char FEATURE_SIGNS[] = ".<>$0*^!k";
    const DungeonCell here = dungeon_get(dungeon, cell);
    if (!ground_is_floor(here.ground)) {
        return here.ground == GROUND_DEEP ? DEEP : '#';
    }
    if (cell_equal(cell, dungeon->entrance) && here.feature != FEATURE_WAY_UP) {
        return '@';
    }
    const int feature = here.marks & MARK_SOLID ? FEATURE_BARREL : MIN(here.feature, FEATURE_KEY);
    return (char)(here.ground == GROUND_SHALLOW ? '~' : FEATURE_SIGNS[feature]);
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

static bool is_door(char sign) {
    return sign == '+' || sign == SECRET;
}

static char sign_of_door(Edge edge) {
    return edge_door(edge) == DOOR_SECRET ? SECRET : '+';
}

// A door takes one of the two cells at its edge: the narrower, where a reader would hang it back.
static void mark_door(const Sheet *sheet, const Dungeon *dungeon, Cell cell, int side) {
    const Cell other = cell_beside(cell, side);
    const bool is_free[2] = {dungeon_is_floor(dungeon, cell) && !is_door(*sheet_at(sheet, cell)),
                             dungeon_is_floor(dungeon, other) && !is_door(*sheet_at(sheet, other))};
    const bool other_is_better =
        is_free[1] && (!is_free[0] || dungeon_door_merit(dungeon, other, side_opposite(side)) >
                                          dungeon_door_merit(dungeon, cell, side));
    if (is_free[0] || is_free[1]) {
        *sheet_at(sheet, other_is_better ? other : cell) =
            sign_of_door(dungeon_edge(dungeon, cell, side));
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
        return sign_of_door(edge);
    }
    if ((edge & EDGE_WALL) || own == '#' || other == '#') {
        return '#';
    }
    return own == DEEP || other == DEEP ? DEEP : own == '~' && other == '~' ? '~' : '.';
}

static char sign_at_corner(const Dungeon *dungeon, Cell corner) {
    const char edges[] = {sign_between(dungeon, corner, SIDE_UP),
                          sign_between(dungeon, corner, SIDE_LEFT),
                          sign_between(dungeon, cell_beside(corner, SIDE_LEFT), SIDE_UP),
                          sign_between(dungeon, cell_beside(corner, SIDE_UP), SIDE_LEFT), '\0'};
    return strpbrk(edges, "#+S") ? '#'
           : strchr(edges, DEEP) ? DEEP
           : strchr(edges, '.')  ? '.'
                                 : '~';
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

static bool is_rock_at(const Sheet *sheet, int32_t x, int32_t y) {
    return cell_within((Cell){x, y, 0}, (Cell){sheet->width, sheet->height, 1}) &&
           *sheet_at(sheet, (Cell){x, y, 0}) == '#';
}

// Anywhere else, that sign would be read as an item.
static bool has_secrets_only_in_walls(const Sheet *sheet) {
    for (int32_t y = 0; y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++) {
            if (*sheet_at(sheet, (Cell){x, y, 0}) == SECRET &&
                (is_rock_at(sheet, x - 1, y) && is_rock_at(sheet, x + 1, y)) ==
                    (is_rock_at(sheet, x, y - 1) && is_rock_at(sheet, x, y + 1))) {
                return false;
            }
        }
    }
    return true;
}

// It has no signs past the limit.
static Sheet draw(const Dungeon *dungeon, int32_t level, bool shows_doors, Notice *notice,
                  Error *error) {
    if (!has_thin_walls(dungeon, level)) {
        const Sheet sheet = draw_as_is(dungeon, level);
        if (!shows_doors || has_secrets_only_in_walls(&sheet)) {
            return sheet;
        }
        free(sheet.signs);
    }
    if (2 * MAX(dungeon->size.x, dungeon->size.y) + 1 > DUNGEON_MAX_SIDE) {
        error_set(error,
                  "thin walls need double resolution in this format, and that is past the limit "
                  "of %d cells a side",
                  DUNGEON_MAX_SIDE);
        return (Sheet){};
    }
    notice_add(notice, "this format cannot hold thin walls, so the map is at double resolution: "
                       "cell X,Y is at 2X+1,2Y+1");
    return draw_doubled(dungeon, level);
}

static size_t sheet_size(Sheet sheet) {
    return (size_t)(sheet.width + 1) * (size_t)sheet.height;
}

static void restore_signs(const Sheet *sheet, const Dungeon *dungeon) {
    const int32_t scale = sheet->width == dungeon->size.x ? 1 : 2;
    for (int32_t y = 0; y < dungeon->size.y; y++) {
        for (int32_t x = 0; x < dungeon->size.x; x++) {
            char *sign = sheet_at(sheet, (Cell){scale * x + scale - 1, scale * y + scale - 1, 0});
            const char own = dungeon->signs[dungeon_index(dungeon, (Cell){x, y, 0})];
            if (*sign == '!' && own) {
                *sign = own;
            }
        }
    }
}

// Rows of letters can pass for a caption, and some signs for another dialect's walls.
static bool reads_back(Sheet sheet, Bytes text, const char *title) {
    Error error;
    Dungeon *read = text_map_read(&(MapFile){text}, &(MapSettings){}, &(Notice){""}, &error);
    bool is_same = read && read->size.x == sheet.width && read->size.y == sheet.height &&
                   strcmp(read->title, title) == 0;
    for (int32_t y = 0; is_same && y < sheet.height; y++) {
        for (int32_t x = 0; x < sheet.width; x++) {
            const Cell cell = {x, y, 0};
            const char sign = *sheet_at(&sheet, cell);
            is_same &= dungeon_is_floor(read, cell) == (sign != '#' && sign != DEEP);
        }
    }
    dungeon_destroy(read);
    return is_same;
}

// As an stb_ds array; null if it would not be read as it is meant.
static uint8_t *spell_sheet(Sheet sheet, const char *title) {
    uint8_t *text = nullptr;
    sink_print(sink_to_array(&text), "%s%s", title, *title ? "\n" : "");
    sink_bytes(sink_to_array(&text), sheet.signs, sheet_size(sheet));
    if (!reads_back(sheet, (Bytes){text, arrlenu(text)}, title)) {
        arrfree(text);
    }
    return text;
}

// Only a map that came as text gets its title and signs back, so that any other's rows are its
// lines.
static uint8_t *spell_as_it_came(Sheet plain, const Dungeon *dungeon) {
    const size_t size = sheet_size(plain);
    const Sheet own = {plain.width, plain.height,
                       memcpy(memory_resize(nullptr, size), plain.signs, size)};
    restore_signs(&own, dungeon);
    uint8_t *text = spell_sheet(own, dungeon->title);
    free(own.signs);
    return text;
}

bool text_map_write(const Dungeon *dungeon, int32_t level, Sink sink, Notice *notice,
                    Error *error) {
    const Sheet sheet = draw(dungeon, level, true, notice, error);
    if (!sheet.signs) {
        return false;
    }
    uint8_t *text = dungeon->signs ? spell_as_it_came(sheet, dungeon) : nullptr;
    if (!text && dungeon->signs) {
        notice_add(notice, "the map's own signs and title would be misread, so each item is a '!'");
    } else if (!text && dungeon->title[0]) {
        notice_add(notice, "the title is left out");
    }
    if (!text) {
        text = spell_sheet(sheet, "");
    }
    const bool is_good = text || FAIL(error, "this map would be misread as text; write .tmj");
    sink_bytes(sink, text, arrlenu(text));
    arrfree(text);
    free(sheet.signs);
    return is_good;
}

static char as_moving_ai(char sign) {
    return (char)(sign == '\n'   ? sign
                  : sign == DEEP ? 'W'
                  : sign == '#'  ? '@'
                  : sign == '~'  ? 'S'
                                 : '.');
}

bool moving_ai_write(const Dungeon *dungeon, int32_t level, Sink sink, Notice *notice,
                     Error *error) {
    const Sheet sheet = draw(dungeon, level, false, notice, error);
    if (!sheet.signs) {
        return false;
    }
    sink_print(sink, "type octile\nheight %d\nwidth %d\nmap\n", sheet.height, sheet.width);
    const size_t size = sheet_size(sheet);
    for (size_t i = 0; i < size; i++) {
        sheet.signs[i] = as_moving_ai(sheet.signs[i]);
    }
    sink_bytes(sink, sheet.signs, size);
    free(sheet.signs);
    return true;
}
