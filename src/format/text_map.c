// Reads maps drawn in text, in four dialects.
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "format/map.h"

// What a sign means. They are control characters, so a legend can write them over the text.
enum { ROCK = 1, FLOOR, DOOR, SECRET, WATER, DEEP, UP, DOWN, START, ITEM, MEANING_END };
static const char *const MEANINGS[] = {"",     "rock", "floor", "door",  "secret", "water",
                                       "deep", "up",   "down",  "start", "item"};

// The map's lines, one byte a cell.
typedef struct Drawing {
    char **lines;
    size_t *lengths;
    int32_t first_line; // in the file, from 0
    int32_t width, height;
} Drawing;

static char sign_at(const Drawing *drawing, int32_t x, int32_t y) {
    const bool inside = y >= 0 && y < drawing->height && x >= 0 && (size_t)x < drawing->lengths[y];
    return inside ? drawing->lines[y][x] : ' ';
}

static bool fail_at(const Drawing *drawing, int32_t x, int32_t y, Error *error) {
    return FAIL_AT(error, "line %d, column %d", drawing->first_line + y + 1, x + 1);
}

static size_t character_length(const char *text) {
    size_t length = 1;
    while (((unsigned char)text[length] & 0xC0) == 0x80) {
        length++;
    }
    return length;
}

typedef struct LegendEntry {
    const char *sign;
    size_t length;
    char meaning;
} LegendEntry;

static bool parse_legend(const char *text, LegendEntry **legend, Error *error) {
    while (*text) {
        LegendEntry entry = {text, character_length(text), ROCK};
        const char *word = text + entry.length + (text[entry.length] != '\0');
        const size_t length = strcspn(word, ",");
        while (entry.meaning < MEANING_END &&
               (strlen(MEANINGS[(int)entry.meaning]) != length ||
                strncmp(MEANINGS[(int)entry.meaning], word, length) != 0)) {
            entry.meaning++;
        }
        if (text[entry.length] != '=' || entry.meaning == MEANING_END) {
            return FAIL(error,
                        "map.legend: '%.20s' is not SIGN=MEANING; the meanings are rock, floor, "
                        "door, secret, water, deep, up, down, start and item",
                        text);
        }
        arrput(*legend, entry);
        text = word + length + (word[length] == ',');
        text += text[0] == ' ' && text[1] != '=';
    }
    return true;
}

// Rewrites a line in place to one byte a cell.
static bool apply_legend(Drawing *drawing, int32_t y, const LegendEntry *legend, Error *error) {
    char *line = drawing->lines[y];
    int32_t x = 0;
    for (const char *at = line; *at; x++) {
        const size_t length = character_length(at);
        char sign = 0;
        for (ptrdiff_t i = 0; i < arrlen(legend); i++) {
            if (legend[i].length == length && memcmp(legend[i].sign, at, length) == 0) {
                sign = legend[i].meaning;
            }
        }
        if (!sign && (length > 1 || !isprint((unsigned char)*at))) {
            if (strncmp(at, "\xC2\xA0", 2) == 0) {
                error_set(error, "a no-break space (U+00A0) has no place in a map");
            } else if (length > 1) {
                error_set(error, "'%.*s' has no meaning; give it one with map.legend",
                          (int)MIN(length, 4), at);
            } else {
                error_set(error, "%s has no place in a map", text_name_character(*at).text);
            }
            return fail_at(drawing, x, y, error);
        }
        line[x] = (char)(sign ? sign : *at);
        at += length;
    }
    line[x] = '\0';
    drawing->lengths[y] = (size_t)x;
    drawing->width = MAX(drawing->width, x);
    return true;
}

static const char SIGNS[] = "#.+~<>@";

// Words above or below a map are its title, key or status line, not creatures standing on floor.
static bool is_caption(const char *line, const LegendEntry *legend) {
    int letters = 0;
    int signs = 0;
    for (const char *at = line; *at; at++) {
        bool is_sign = strchr(SIGNS, *at) || *at == '-' || *at == '|';
        for (ptrdiff_t i = 0; i < arrlen(legend); i++) {
            is_sign |= legend[i].sign[0] == *at;
        }
        letters += !is_sign && (isalnum((unsigned char)*at) || *at == '`');
        signs += is_sign;
    }
    return letters > 2 * signs || (letters > signs && strstr(line, " = "));
}

// Returns how many lines of words it left out. The first that has a word is the title.
static int crop(Drawing *drawing, const LegendEntry *legend, const char **title) {
    int count = 0;
    for (int end = 0; end < 2; end++) {
        while (drawing->height > 0) {
            const char *line = drawing->lines[end ? drawing->height - 1 : 0];
            if (*line && !is_caption(line, legend)) {
                break;
            }
            const bool is_title = !end && // what is below may be for the game master alone
                                  isalpha((unsigned char)line[strspn(line, " #")]) &&
                                  !strpbrk(line, "=$");
            *title = **title || !is_title ? *title : line;
            count += *line != '\0';
            drawing->height--;
            drawing->lines += !end;
            drawing->first_line += !end;
        }
    }
    return count;
}

static bool contains(const Drawing *drawing, const char *text) {
    for (int32_t y = 0; y < drawing->height; y++) {
        if (strstr(drawing->lines[y], text)) {
            return true;
        }
    }
    return false;
}

static MapDialect guess_dialect(const Drawing *drawing) {
    const bool has_dots = contains(drawing, ".") || contains(drawing, (char[]){FLOOR, 0});
    int corner_rows = 0;
    bool dots_meet_spaces = false; // which walled floor never does
    for (int32_t y = 0; y < drawing->height; y++) {
        const char *line = drawing->lines[y] + strspn(drawing->lines[y], " ");
        corner_rows += *line == '+' && strchr(line + 1, '+');
        dots_meet_spaces |= *line == '#' && (strstr(line, ". ") || strstr(line, " ."));
    }
    if ((!has_dots || 2 * corner_rows > MAX(drawing->height, 4)) && !contains(drawing, "#") &&
        (contains(drawing, "+-") || contains(drawing, "-+"))) {
        return DIALECT_MAZE;
    }
    if (contains(drawing, "--") && contains(drawing, "|")) {
        return DIALECT_NETHACK;
    }
    return has_dots && !dots_meet_spaces ? DIALECT_ROGUELIKE : DIALECT_SPACES;
}

static bool is_one_of(char sign, const char *signs) {
    return strchr(signs, sign) != NULL;
}

static char nethack_meaning(const Drawing *drawing, int32_t x, int32_t y) {
    const char sign = sign_at(drawing, x, y);
    const char left = sign_at(drawing, x - 1, y);
    const char right = sign_at(drawing, x + 1, y);
    const char above = sign_at(drawing, x, y - 1);
    const char below = sign_at(drawing, x, y + 1);
    if (sign == '+') { // some draw a room's corners with it
        return (left == '-' || right == '-') && (above == '|' || below == '|') ? ROCK : DOOR;
    }
    // An open door is drawn across its wall.
    if (sign == '|') {
        return left == '-' && right == '-' && (above == '.' || below == '.') ? DOOR : ROCK;
    }
    if (sign == '-') {
        return above == '|' && below == '|' && is_one_of(left, ".#") && is_one_of(right, ".#")
                   ? DOOR
                   : ROCK;
    }
    return sign == '#' ? FLOOR : 0;
}

static char meaning_at(const Drawing *drawing, MapDialect dialect, int32_t x, int32_t y,
                       int32_t indent) {
    static const char MEANT[] = {ROCK, FLOOR, DOOR, WATER, UP, DOWN, START};
    const char sign = sign_at(drawing, x, y);
    if (sign < MEANING_END) {
        return sign;
    }
    if (sign == ' ') {
        return dialect == DIALECT_SPACES && x > indent && (size_t)x < drawing->lengths[y] ? FLOOR
                                                                                          : ROCK;
    }
    if (dialect == DIALECT_NETHACK && nethack_meaning(drawing, x, y)) {
        return nethack_meaning(drawing, x, y);
    }
    return (char)(is_one_of(sign, SIGNS) ? MEANT[strchr(SIGNS, sign) - SIGNS] : ITEM);
}

static void place_meaning(Dungeon *dungeon, Cell cell, char meaning, char sign) {
    map_set_ground(dungeon, cell,
                   meaning == ROCK    ? GROUND_ROCK
                   : meaning == WATER ? GROUND_SHALLOW
                   : meaning == DEEP  ? GROUND_DEEP
                                      : GROUND_FLOOR);
    if (meaning == UP || meaning == DOWN) {
        map_add_way(dungeon, cell, meaning == UP ? PROP_WAY_UP : PROP_WAY_DOWN);
    } else if (meaning == START) {
        dungeon->entrance = cell;
    } else if (meaning == ITEM && sign == '^') {
        dungeon_cell(dungeon, cell)->prop = PROP_TRAP;
    } else if (meaning == ITEM) {
        dungeon_cell(dungeon, cell)->prop = PROP_ITEM;
        dungeon->signs[dungeon_index(dungeon, cell)] = (char)(sign == ITEM ? '\0' : sign);
    }
}

static Dungeon *read_cells(const Drawing *drawing, MapDialect dialect, Error *error) {
    Dungeon *dungeon = dungeon_create(drawing->width, drawing->height, 1, error);
    if (dungeon) {
        dungeon->signs = NEW_ARRAY(char, dungeon_level_area(dungeon));
    }
    for (int pass = 0; dungeon && pass < 2;
         pass++) { // a door is hung once its neighbours are known
        for (int32_t y = 0; y < drawing->height; y++) {
            const int32_t indent = (int32_t)strspn(drawing->lines[y], " ");
            for (int32_t x = 0; (size_t)x < drawing->lengths[y]; x++) {
                const char meaning = meaning_at(drawing, dialect, x, y, indent);
                if (pass == 0) {
                    place_meaning(dungeon, (Cell){x, y, 0}, meaning, sign_at(drawing, x, y));
                } else if (meaning == DOOR || meaning == SECRET) {
                    dungeon_hang_door(dungeon, (Cell){x, y, 0},
                                      meaning == DOOR ? DOOR_PLAIN : DOOR_SECRET);
                }
            }
        }
    }
    if (dungeon) {
        dungeon_enclose(dungeon);
    }
    return dungeon;
}

// The least distance between two corners along x and along y, and where the first one is.
typedef struct MazeGrid {
    int32_t left;
    int32_t pitch[2];
} MazeGrid;

static MazeGrid measure_maze(const Drawing *drawing) {
    MazeGrid grid = {INT32_MAX, {INT32_MAX, INT32_MAX}};
    int32_t last_row = -1;
    for (int32_t y = 0; y < drawing->height; y++) {
        const char *line = drawing->lines[y];
        const char *corner = strchr(line, '+');
        if (corner) {
            grid.left = MIN(grid.left, (int32_t)(corner - line));
            grid.pitch[1] = last_row < 0 ? grid.pitch[1] : MIN(grid.pitch[1], y - last_row);
            last_row = y;
        }
        for (const char *next; corner && (next = strchr(corner + 1, '+')); corner = next) {
            grid.pitch[0] = MIN(grid.pitch[0], (int32_t)(next - corner));
        }
    }
    return grid;
}

static bool place_maze_sign(Dungeon *dungeon, MazeGrid grid, int32_t x, int32_t y, char sign,
                            int64_t *left_out, Error *error) {
    const int32_t along = x - grid.left;
    const Cell cell = {along / grid.pitch[0], y / grid.pitch[1], 0};
    const bool on_upright = along % grid.pitch[0] == 0;
    const bool on_level = y % grid.pitch[1] == 0;
    if (sign == ' ' || (is_one_of(sign, "+-|") && along >= 0 && on_upright && on_level)) {
        return true;
    }
    const Cell reach = {dungeon->size.x + (sign == '|'), dungeon->size.y + (sign == '-'), 1};
    const bool is_in_place = sign == '-' ? on_level : sign == '|' ? on_upright : sign != '+';
    if (along < 0 || !cell_within(cell, reach) || !is_in_place) {
        return FAIL(error, "%s is out of line with the maze's corners",
                    text_name_character(sign).text);
    }
    if (sign == '-' || sign == '|') {
        dungeon_set_edge(dungeon, cell, sign == '-' ? SIDE_UP : SIDE_LEFT, EDGE_WALL);
    } else if (is_one_of(sign, "@S<>E")) {
        map_add_way(dungeon, cell, is_one_of(sign, "@S<") ? PROP_WAY_UP : PROP_WAY_DOWN);
    } else {
        ++*left_out;
    }
    return true;
}

static Dungeon *read_maze(const Drawing *drawing, Notice *notice, Error *error) {
    const MazeGrid grid = measure_maze(drawing);
    if (MAX(grid.pitch[0], grid.pitch[1]) == INT32_MAX || MIN(grid.pitch[0], grid.pitch[1]) < 2) {
        error_set(error,
                  "a maze needs rows of '+' at its corners, with room for cells between them");
        return NULL;
    }
    Dungeon *dungeon = dungeon_create((drawing->width - 1 - grid.left) / grid.pitch[0],
                                      (drawing->height - 1) / grid.pitch[1], 1, error);
    if (dungeon) {
        dungeon->signs = NEW_ARRAY(char, dungeon_level_area(dungeon));
    }
    int64_t left_out = 0;
    for (int32_t y = 0; dungeon && y < drawing->height; y++) {
        for (int32_t x = 0; (size_t)x < drawing->lengths[y]; x++) {
            if (!place_maze_sign(dungeon, grid, x, y, drawing->lines[y][x], &left_out, error)) {
                return map_finish(dungeon, fail_at(drawing, x, y, error));
            }
        }
        for (int32_t x = 0; y < dungeon->size.y && x < dungeon->size.x; x++) {
            map_set_ground(dungeon, (Cell){x, y, 0}, GROUND_FLOOR);
        }
    }
    if (left_out > 0) {
        notice_add(notice, "left out the other signs in the maze (%lld)", (long long)left_out);
    }
    return dungeon;
}

static Dungeon *read_drawing(Drawing *drawing, const MapSettings *settings,
                             const LegendEntry *legend, Notice *notice, Error *error) {
    const char *caption = "";
    const int left_out = crop(drawing, legend, &caption);
    for (int32_t y = 0; y < drawing->height; y++) {
        if (!apply_legend(drawing, y, legend, error)) {
            return NULL;
        }
    }
    if (!legend && !contains(drawing, "#") && !contains(drawing, ".") && !contains(drawing, "-")) {
        error_set(error,
                  "this is not a map: it has no '#', '.' or '-'; for other signs, set map.legend");
        return NULL;
    }
    if (drawing->height == 0) {
        error_set(error, "the map has no floor");
        return NULL;
    }
    const MapDialect dialect =
        settings->dialect == DIALECT_AUTO ? guess_dialect(drawing) : (MapDialect)settings->dialect;
    Dungeon *dungeon = dialect == DIALECT_MAZE ? read_maze(drawing, notice, error)
                                               : read_cells(drawing, dialect, error);
    if (dungeon && *caption) {
        dungeon_set_title(dungeon, caption + strspn(caption, " "));
        notice_add(notice, "took the words around the map as its title: '%.200s'", dungeon->title);
    }
    if (dungeon && left_out > (*caption != '\0')) {
        notice_add(notice, "left out the lines of text above and below the map (%d)", left_out);
    }
    return dungeon;
}

Dungeon *text_map_read(Bytes bytes, const MapSettings *settings, Notice *notice, Error *error) {
    LegendEntry *legend = NULL;
    char *text =
        parse_legend(settings->legend, &legend, error) ? text_from_bytes(bytes, error) : NULL;
    char **lines = text ? text_split_lines(text, 2 * DUNGEON_MAX_SIDE + 64, error) : NULL;
    Dungeon *dungeon = NULL;
    if (lines) {
        Drawing drawing = {lines, NEW_ARRAY(size_t, arrlenu(lines)),
                           .height = (int32_t)arrlen(lines)};
        dungeon = read_drawing(&drawing, settings, legend, notice, error);
        free(drawing.lengths);
    }
    arrfree(lines);
    arrfree(legend);
    free(text);
    return dungeon;
}
