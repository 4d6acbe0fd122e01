// Guesses what the signs of a text map mean. The sign of its walls tells which customs the others
// follow.
#include <ctype.h>
#include <string.h>

#include "format/map/text_parts.h"

// The signs of each meaning.
typedef const char *const Customs[MEANING_COUNT];

static Customs COMMON = {[MEANS_ROCK] = "#",  [MEANS_FLOOR] = ".", [MEANS_DOOR] = "+",
                         [MEANS_WATER] = "~", [MEANS_DEEP] = "}",  [MEANS_UP] = "<",
                         [MEANS_DOWN] = ">",  [MEANS_START] = "@", [MEANS_TRAP] = "^"};
// Walls of lines, as in NetHack and Rogue.
static Customs LINED = {
    [MEANS_ROCK] = "-|TFx", [MEANS_FLOOR] = "#HIB", [MEANS_SECRET] = "S", [MEANS_DEEP] = "PLW"};
// Walls of several hardnesses, as in Angband.
static Customs LAYERED = {
    [MEANS_ROCK] = "%@X*", [MEANS_WATER] = "/", [MEANS_DEEP] = "`", [MEANS_ITEM] = "~"};
// Walls of letters, as in Dungeon Crawl.
static Customs LETTERED = {[MEANS_ROCK] = "xXcvbmnotG", [MEANS_DOOR] = "=", [MEANS_WATER] = "W",
                           [MEANS_DEEP] = "wl",         [MEANS_UP] = "{([", [MEANS_DOWN] = "})]"};
static Customs SOKOBAN = {[MEANS_ROCK] = "#",
                          [MEANS_FLOOR] = "-_",
                          [MEANS_START] = "@+pP",
                          [MEANS_CRATE] = "$*bB",
                          [MEANS_ITEM] = "."};

// A sign keeps the first meaning that it is given.
static void give(uint8_t meanings[SIGN_COUNT], Sign sign, Meaning meaning) {
    if (!meanings[sign]) {
        meanings[sign] = (uint8_t)meaning;
    }
}

static void follow(Key *key, Customs customs) {
    for (Meaning meaning = MEANS_ROCK; meaning < MEANING_COUNT; meaning++) {
        for (const char *sign = customs[meaning]; sign && *sign; sign++) {
            give(key->meanings, (Sign)*sign, meaning);
        }
    }
}

static int count_kinds(const Drawing *drawing) {
    int kinds = 0;
    for (int sign = 0; sign < SIGN_COUNT; sign++) {
        kinds += sign != ' ' && drawing->counts[sign] > 0;
    }
    return kinds;
}

// One pusher, and a goal for each crate.
static bool is_sokoban(const Drawing *drawing) {
    const int64_t crates = drawing_count(drawing, "$*");
    return drawing_count(drawing, "@+") == 1 && crates > 0 &&
           crates == drawing_count(drawing, ".*+") &&
           drawing_count(drawing, "# -_@+$*.") == (int64_t)drawing_area(drawing);
}

// Beside the floor, '#' is then a corridor and no wall.
static bool has_walls_of_lines(const Drawing *drawing) {
    int64_t beside_floor[SIGN_COUNT] = {};
    const Sign floor = drawing->counts['.'] > 0 ? '.' : ' ';
    FOR_EACH_SIGN(drawing, x, y) {
        if (drawing_sign(drawing, x, y) == floor) {
            beside_floor[drawing_sign(drawing, x - 1, y)]++;
            beside_floor[drawing_sign(drawing, x + 1, y)]++;
            beside_floor[drawing_sign(drawing, x, y - 1)]++;
            beside_floor[drawing_sign(drawing, x, y + 1)]++;
        }
    }
    const int64_t others =
        beside_floor['#'] + beside_floor['%'] + beside_floor['@'] + beside_floor['c'];
    const bool has_letters = drawing_count(drawing, "cvbwt") > 0;
    const bool is_mostly_lines = 3 * drawing_count(drawing, "-|") > (int64_t)drawing_area(drawing);
    const bool faces_lines = beside_floor['-'] + beside_floor['|'] > others;
    const bool has_lines = drawing->counts['-'] >= 2 &&
                           (drawing->counts['|'] >= 2
                                ? faces_lines || is_mostly_lines
                                : faces_lines && !has_letters && drawing_count(drawing, "x#") == 0);
    // Its pools tell a level that has no walls.
    const bool has_only_pools = floor == '.' && !has_letters && others == 0 &&
                                3 * drawing_count(drawing, "PL}") >
                                    (int64_t)drawing_area(drawing) - drawing_count(drawing, " .x");
    return has_lines || has_only_pools;
}

// The first of these that stands alone and has no other meaning, or 0.
static Sign find_mark(const Drawing *drawing, const uint8_t meanings[SIGN_COUNT], const char *signs,
                      Meaning meaning, int64_t most) {
    for (; *signs; signs++) {
        const Sign sign = (Sign)*signs;
        if (drawing->counts[sign] > 0 && drawing->counts[sign] <= most &&
            (!meanings[sign] || meanings[sign] == meaning)) {
            return sign;
        }
    }
    return 0;
}

void key_find_ends(const Drawing *drawing, uint8_t meanings[SIGN_COUNT]) {
    enum { LARGEST_GOAL = 16 }; // a robot's maze has several cells for one
    const Sign start = find_mark(drawing, meanings, "SsAP2", MEANS_UP, 1);
    Sign end = find_mark(drawing, meanings, "EeBGgFfTDX3", MEANS_DOWN, 1);
    if (!end) {
        end = find_mark(drawing, meanings, "G", MEANS_DOWN, LARGEST_GOAL);
    }
    if (start && (end || tolower(start) == 's')) {
        meanings[start] = MEANS_UP;
    }
    if (end && (start || end == 'E' || drawing->counts['|'] > 0)) {
        meanings[end] = MEANS_DOWN;
    }
}

// A solution is a line of one sign, through spaces.
static void find_trails(const Drawing *drawing, Key *key) {
    enum { SHORTEST_TRAIL = 6 };
    int64_t joined[SIGN_COUNT] = {};
    FOR_EACH_SIGN(drawing, x, y) {
        const Sign sign = drawing_sign(drawing, x, y);
        joined[sign] +=
            sign == drawing_sign(drawing, x + 1, y) || sign == drawing_sign(drawing, x, y + 1) ||
            sign == drawing_sign(drawing, x - 1, y) || sign == drawing_sign(drawing, x, y - 1);
    }
    for (int sign = '!'; sign < SIGN_COUNT; sign++) {
        if (joined[sign] >= SHORTEST_TRAIL && 10 * joined[sign] >= 9 * drawing->counts[sign] &&
            !sign_is_one_of((Sign)sign, "#~}")) {
            give(key->meanings, (Sign)sign, MEANS_FLOOR);
        }
    }
}

// With neither dots nor spaces, the commonest other sign is the floor, and so is every number.
static void find_floor(const Drawing *drawing, Key *key) {
    give(key->meanings, drawing_commonest_sign(drawing, key->meanings, 0), MEANS_FLOOR);
    for (int sign = 1; sign < drawing->sign_count; sign++) {
        if (strpbrk(drawing->names[sign], "0123456789")) {
            give(key->meanings, (Sign)sign, MEANS_FLOOR);
        }
    }
}

static bool has_meaning(const Drawing *drawing, const Key *key, Meaning meaning) {
    for (int sign = 0; sign < SIGN_COUNT; sign++) {
        if (key->meanings[sign] == meaning && drawing->counts[sign] > 0) {
            return true;
        }
    }
    return false;
}

static bool has_layered_walls(const Drawing *drawing, const double rim[SIGN_COUNT]) {
    const bool has_shell =
        rim['%'] > 0 && drawing->counts['%'] >= 4 && drawing_count(drawing, ".#@`") > 1;
    return (has_shell || drawing->counts['@'] > 8) &&
           drawing_count(drawing, "xcvb") < drawing_count(drawing, "%@#");
}

// Such a map may also be ringed by water or trees, or have no walls at all.
static bool has_lettered_walls(const Drawing *drawing, Sign wall, const double rim[SIGN_COUNT]) {
    enum { LEAST_KINDS_WITHOUT_DOTS = 4 };
    const int64_t letters = drawing_count(drawing, "xcvb");
    const bool is_rich =
        drawing->counts['.'] > 0 || count_kinds(drawing) >= LEAST_KINDS_WITHOUT_DOTS;
    const bool has_other_wall = rim[wall] > 0.5 && !sign_is_one_of(wall, "xXcvbmnotwl");
    return is_rich && drawing->counts['#'] <= letters &&
           (!has_other_wall || 10 * letters > drawing->counts[wall]) &&
           drawing_count(drawing, "xXcvbmnotwlG{([") > 0;
}

// A maze has few kinds of sign, and no doors or stairs.
static bool may_have_ends(const Drawing *drawing, Sign wall) {
    enum { MOST_KINDS = 6 };
    return count_kinds(drawing) <= MOST_KINDS &&
           drawing_count(drawing, wall == '@' ? "<>" : "<>@") == 0 &&
           (drawing->counts['+'] == 0 || drawing->counts['.'] == 0);
}

// For a map whose walls are cells.
static void guess_from_walls(const Drawing *drawing, Key *key) {
    double rim[SIGN_COUNT] = {};
    drawing_measure_rim(drawing, rim);
    const bool is_told = has_meaning(drawing, key, MEANS_ROCK);
    const Sign wall = is_told ? 0 : drawing_find_wall(drawing, rim);
    if (may_have_ends(drawing, wall)) {
        key_find_ends(drawing, key->meanings);
    }
    const bool is_maze =
        has_meaning(drawing, key, MEANS_UP) && has_meaning(drawing, key, MEANS_DOWN);
    const bool has_customs = !is_told && !is_maze;
    if (has_customs && has_layered_walls(drawing, rim)) {
        if (rim['%'] < 0.5) { // in a wall of another sign, it is where a corridor may come in
            give(key->meanings, '%', MEANS_FLOOR);
        }
        follow(key, LAYERED);
    } else if (has_customs && has_lettered_walls(drawing, wall, rim)) {
        follow(key, LETTERED);
    } else {
        give(key->meanings, wall, MEANS_ROCK);
        if (!drawing_has_plain_floor(drawing)) {
            find_floor(drawing, key);
        } else if (drawing->counts['.'] == 0) {
            find_trails(drawing, key);
        }
    }
    if (rim[wall] > 0.95) {
        give(key->meanings, wall, MEANS_ROCK);
    }
}

bool key_guess(const Drawing *drawing, MapDialect dialect, Key *key, Error *error) {
    *key = (Key){dialect};
    memcpy(key->meanings, drawing->legend, sizeof key->meanings);
    if (dialect == DIALECT_AUTO && is_sokoban(drawing)) {
        key->dialect = DIALECT_SOKOBAN;
    } else if (dialect == DIALECT_AUTO && has_walls_of_lines(drawing)) {
        key->dialect = DIALECT_NETHACK;
    }
    if (key->dialect == DIALECT_SOKOBAN || key->dialect == DIALECT_NETHACK) {
        if (key->dialect == DIALECT_NETHACK &&
            drawing->counts['.'] == 0) { // a maze that keeps to no grid
            key_find_ends(drawing, key->meanings);
        }
        follow(key, key->dialect == DIALECT_SOKOBAN ? SOKOBAN : LINED);
    } else {
        guess_from_walls(drawing, key);
    }
    follow(key, COMMON);
    int64_t items = 0;
    for (int sign = '!'; sign < SIGN_COUNT; sign++) {
        items += key->meanings[sign] ? 0 : drawing->counts[sign];
        give(key->meanings, (Sign)sign, MEANS_ITEM);
    }
    if (key->dialect == DIALECT_AUTO) {
        const bool walks_on_spaces = drawing->counts['.'] > 0
                                         ? spaces_mingle_with_dots(drawing, key->meanings)
                                         : drawing->has_inner_spaces;
        key->dialect = walks_on_spaces ? DIALECT_SPACES : DIALECT_ROGUELIKE;
    }
    const bool is_mostly_unknown =
        2 * items > (int64_t)drawing_area(drawing) - drawing->counts[' '];
    return has_meaning(drawing, key, MEANS_ROCK) || drawing->counts['.'] > 0 ||
           !is_mostly_unknown ||
           FAIL(error, "this is not a map: no sign in it looks like a wall or a floor; to name "
                       "them, set map.legend");
}
