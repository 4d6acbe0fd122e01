// Reads maps that are drawn in text, and says how it took them.
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "format/map/text_parts.h"

static bool is_rock(const Drawing *drawing, const Key *key, int32_t x, int32_t y) {
    return key->meanings[drawing_sign(drawing, x, y)] == MEANS_ROCK;
}

// Among walls of lines, an open door is drawn across its wall, and some draw corners with '+'.
static Meaning meaning_among_lines(const Drawing *drawing, const Key *key, int32_t x, int32_t y) {
    const Sign sign = drawing_sign(drawing, x, y);
    const Sign left = drawing_sign(drawing, x - 1, y);
    const Sign right = drawing_sign(drawing, x + 1, y);
    const Sign above = drawing_sign(drawing, x, y - 1);
    const Sign below = drawing_sign(drawing, x, y + 1);
    const bool has_dots = drawing->counts['.'] > 0;
    if (sign == '+' &&
        (!has_dots || ((left == '-' || right == '-') && (above == '|' || below == '|') &&
                       !(left == '.' && right == '.') && !(above == '.' && below == '.')))) {
        return MEANS_ROCK;
    }
    // Only a map of a game in play has corridors or a player, and so open doors.
    const bool is_in_play = drawing_count(drawing, "#@") > 0;
    const bool crosses_level_wall = sign == '|' && left == '-' && right == '-' &&
                                    (above == '.' || below == '.') && above != '|' && below != '|';
    const bool crosses_upright_wall = sign == '-' && above == '|' && below == '|' &&
                                      sign_is_one_of(left, ".#") && sign_is_one_of(right, ".#");
    return is_in_play && (crosses_level_wall || crosses_upright_wall)
               ? MEANS_DOOR
               : (Meaning)key->meanings[sign];
}

static Meaning meaning_at(const Drawing *drawing, const Key *key, int32_t x, int32_t y) {
    const Sign sign = drawing_sign(drawing, x, y);
    if (drawing->legend[sign]) {
        return (Meaning)drawing->legend[sign];
    }
    if (key->dialect == DIALECT_NETHACK && sign_is_one_of(sign, "+-|")) {
        return meaning_among_lines(drawing, key, x, y);
    }
    if (sign == 'S' && key->meanings[sign] == MEANS_ITEM &&
        (is_rock(drawing, key, x - 1, y) && is_rock(drawing, key, x + 1, y)) !=
            (is_rock(drawing, key, x, y - 1) && is_rock(drawing, key, x, y + 1))) {
        return MEANS_SECRET; // it stands in a wall
    }
    return (Meaning)key->meanings[sign];
}

static void place_meaning(Dungeon *dungeon, Cell cell, Meaning meaning, Sign sign) {
    static const Feature FEATURES[MEANING_COUNT] = {
        [MEANS_TRAP] = FEATURE_TRAP, [MEANS_CRATE] = FEATURE_BARREL, [MEANS_ITEM] = FEATURE_ITEM};
    map_set_ground(dungeon, cell,
                   meaning == MEANS_ROCK    ? GROUND_ROCK
                   : meaning == MEANS_WATER ? GROUND_SHALLOW
                   : meaning == MEANS_DEEP  ? GROUND_DEEP
                                            : GROUND_FLOOR);
    dungeon_cell(dungeon, cell)->feature = FEATURES[meaning];
    if (meaning == MEANS_UP || meaning == MEANS_DOWN) {
        map_add_way(dungeon, cell, meaning == MEANS_UP ? FEATURE_WAY_UP : FEATURE_WAY_DOWN);
    } else if (meaning == MEANS_START) {
        dungeon->entrance = cell;
    } else if (meaning == MEANS_ITEM && isgraph(sign) && sign != '.') {
        dungeon->signs[dungeon_index(dungeon, cell)] = (char)sign;
    }
}

// Names each sign that was taken in a way that it might not be meant.
static void describe(const Drawing *drawing, const Key *key, const uint8_t *cells, Notice *notice) {
    static const char *const AS[MEANING_COUNT] = {
        "",           "rock",       "floor",       "doors",     "secret doors", "shallow water",
        "deep water", "the way in", "the way out", "the start", "traps",        "crates",
        "items"};
    enum { MOST_NAMED = 12 };
    bool is_used[MEANING_COUNT][SIGN_COUNT] = {{false}};
    for (size_t i = 0; i < drawing_area(drawing); i++) {
        is_used[cells[i]][drawing->signs[i]] = true;
    }
    is_used[MEANS_ROCK][' '] &= !is_used[MEANS_FLOOR][' '] && drawing->has_inner_spaces;
    char text[1024] = "";
    for (Meaning meaning = MEANS_ROCK; meaning < MEANING_COUNT; meaning++) {
        char signs[128] = "";
        int count = 0;
        for (int sign = 0; sign < SIGN_COUNT; sign++) {
            if (!is_used[meaning][sign] || count++ > MOST_NAMED) {
                continue;
            }
            if (count > MOST_NAMED || sign == ' ') {
                text_append(signs, sizeof signs, "%s ", sign == ' ' ? "spaces" : "…");
            } else {
                text_append(signs, sizeof signs, "'%s' ", drawing->names[sign]);
            }
        }
        if (count > 0) {
            text_append(text, sizeof text, "%s%sas %s", *text ? ", " : "", signs, AS[meaning]);
        }
    }
    text_make_printable(text);
    bool has_walls = false;
    for (int sign = '!'; sign < SIGN_COUNT; sign++) {
        has_walls |= is_used[MEANS_ROCK][sign];
    }
    notice_add(notice, "read in the %s dialect, %swith %s (map.dialect and map.legend change that)",
               MAP_DIALECTS[key->dialect], has_walls ? "" : "finding no walls, ", text);
}

static Dungeon *read_cells(const Drawing *drawing, MapDialect dialect, Notice *notice,
                           Error *error) {
    Key key;
    Dungeon *dungeon = dungeon_create(drawing->width, drawing->height, 1, error);
    if (!dungeon || !key_guess(drawing, dialect, &key, error)) {
        return map_finish(dungeon, false);
    }
    uint8_t *cells = NEW_ARRAY(uint8_t, drawing_area(drawing));
    uint8_t *next = cells;
    FOR_EACH_SIGN(drawing, x, y) {
        *next++ = (uint8_t)meaning_at(drawing, &key, x, y);
    }
    spaces_settle(drawing, &key, cells);
    dungeon->signs = NEW_ARRAY(char, dungeon_level_area(dungeon));
    next = cells;
    FOR_EACH_SIGN(drawing, x, y) {
        place_meaning(dungeon, (Cell){x, y, 0}, (Meaning)*next++, drawing_sign(drawing, x, y));
    }
    next = cells;
    FOR_EACH_SIGN(drawing, x, y) { // a door is hung once its neighbours are known
        const uint8_t meaning = *next++;
        if (meaning == MEANS_DOOR || meaning == MEANS_SECRET) {
            dungeon_hang_door(dungeon, (Cell){x, y, 0},
                              meaning == MEANS_DOOR ? DOOR_PLAIN : DOOR_SECRET);
        }
    }
    dungeon_enclose(dungeon);
    // These signs mean the same in every dialect, so nothing is guessed.
    const bool is_plain = drawing_count(drawing, "#.+~<>@^") == (int64_t)drawing_area(drawing) &&
                          drawing->counts['#'] > 0 && drawing->counts['.'] > 0 &&
                          key.dialect == DIALECT_ROGUELIKE && drawing->counts['@'] <= 1 &&
                          !drawing->is_table;
    if (!is_plain) {
        describe(drawing, &key, cells, notice);
    }
    free(cells);
    return dungeon;
}

static Dungeon *read_drawing(const Drawing *drawing, MapDialect dialect, Notice *notice,
                             Error *error) {
    MazeGrid grid;
    const bool may_be_maze = dialect == DIALECT_MAZE || dialect == DIALECT_AUTO;
    if (may_be_maze && maze_find_grid(drawing, dialect == DIALECT_MAZE, &grid)) {
        Dungeon *dungeon = maze_read(drawing, &grid, notice, error);
        if (dungeon) {
            dungeon->signs = NEW_ARRAY(char, dungeon_level_area(dungeon));
        }
        return dungeon;
    }
    if (dialect == DIALECT_MAZE) {
        error_set(error, "a maze needs walls of '|' and of '-' or '_' on a regular grid, with room "
                         "for cells between them");
        return nullptr;
    }
    return read_cells(drawing, dialect, notice, error);
}

static Dungeon *read_as(Bytes bytes, const MapSettings *settings, MapDialect dialect,
                        Notice *notice, Error *error) {
    char *text = text_from_bytes(bytes, error);
    const bool is_described = settings->dialect != DIALECT_AUTO || settings->legend[0];
    Drawing drawing = {};
    const bool is_drawn = text && (is_described || text_check_kind(text, error)) &&
                          drawing_read(&drawing, text, settings, notice, error);
    Dungeon *dungeon = is_drawn ? read_drawing(&drawing, dialect, notice, error) : nullptr;
    if (dungeon) {
        dungeon_set_title(dungeon, drawing.title);
    }
    drawing_free(&drawing);
    free(text);
    return dungeon;
}

Dungeon *text_map_read(const MapFile *file, const MapSettings *settings, Notice *notice,
                       Error *error) {
    return read_as(file->bytes, settings, (MapDialect)settings->dialect, notice, error);
}

Dungeon *sokoban_read(const MapFile *file, const MapSettings *settings, Notice *notice,
                      Error *error) {
    const MapDialect dialect = (MapDialect)settings->dialect;
    return read_as(file->bytes, settings, dialect == DIALECT_AUTO ? DIALECT_SOKOBAN : dialect,
                   notice, error);
}
