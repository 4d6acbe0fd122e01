#include "format/map/text_levels.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

enum { MOST_HEADER_NUMBERS = 4, MOST_HEADER_LINES = 32, LEAST_LEVEL_ROWS = 3 };

typedef struct Block {
    int32_t first, end;
} Block;

// In UTF-8 these bytes start the letters of alphabets and of East Asian scripts.
static bool starts_foreign_letter(unsigned char byte) {
    return (byte >= 0xC3 && byte <= 0xE1) || (byte >= 0xE3 && byte <= 0xED);
}

// Rows of letters repeat themselves and mix their cases, as words do not.
static bool is_word(const char *letters, size_t length) {
    uint32_t seen = 0;
    size_t capitals = 0;
    bool has_vowel = false;
    for (size_t i = 0; i < length; i++) {
        if (i >= 2 && letters[i] == letters[i - 1] && letters[i] == letters[i - 2]) {
            return false;
        }
        seen |= 1U << (tolower(letters[i]) - 'a');
        capitals += i > 0 && isupper(letters[i]);
        has_vowel |= strchr("aeiouy", tolower(letters[i])) != nullptr;
    }
    const size_t kinds = (size_t)count_bits(seen);
    return has_vowel && kinds >= 3 && 2 * kinds > length &&
           (capitals == 0 || capitals == length - 1);
}

static bool has_word(const char *line) {
    for (const char *at = line; *at;) {
        size_t length = 0;
        while (isalpha((unsigned char)at[length])) {
            length++;
        }
        if (length > 0 && is_word(at, length)) {
            return true;
        }
        at += MAX(length, 1);
    }
    return false;
}

// It starts as a map's row might, but no wall ends it.
static bool is_comment(const char *line) {
    return *line == '#' && !strchr(line + 1, '#') && line[1] == ' ' && has_word(line);
}

static bool reads_as_words(const char *line, const char *known_signs) {
    line += strspn(line, " \t");
    if (strspn(line, "`") == 3 || strncmp(line, "//", 2) == 0 || !line[strspn(line, "[],;")] ||
        (*line == ';' && !strchr(line, '#')) || is_comment(line)) {
        return true;
    }
    int letters = 0;
    int foreign = 0;
    int signs = 0;
    for (const unsigned char *at = (const unsigned char *)line; *at; at++) {
        const bool is_sign = strchr("#.+~<>@|%*-", *at) || strchr(known_signs, *at) || *at == 0xE2;
        signs += is_sign;
        letters += !is_sign && isalnum(*at);
        foreign +=
            starts_foreign_letter(*at) && (at == (const unsigned char *)line || at[1] != at[-1]);
    }
    letters += foreign;
    return (letters > 2 * signs && (has_word(line) || foreign >= 3 || strstr(line, ": "))) ||
           (letters > signs && (strstr(line, " = ") || (strchr(line, ':') && strchr(line, ' '))));
}

// It is made of its neighbour's signs, or has some of them and is as long.
static bool fits_beside(const char *line, const char *neighbour) {
    size_t shared = 0;
    bool is_in_neighbour[UINT8_MAX + 1] = {false};
    for (const char *at = neighbour; *at; at++) {
        is_in_neighbour[(unsigned char)*at] = true;
    }
    for (const char *at = line; *at; at++) {
        shared += is_in_neighbour[(unsigned char)*at];
    }
    return (strlen(line) == strlen(neighbour) && shared > 0) || 4 * shared >= 3 * strlen(line);
}

static bool is_caption(char *const *lines, int32_t index, const char *signs) {
    const char *line = lines[index];
    if (!reads_as_words(line, signs)) {
        return false;
    }
    const char *start = line + strspn(line, " ");
    const bool is_one_word =
        !strchr(start, ' ') && !strchr(";[]/", *start) && strspn(start, "`") != 3;
    return !is_one_word || !((index > 0 && fits_beside(line, lines[index - 1])) ||
                             (index + 1 < arrlen(lines) && fits_beside(line, lines[index + 1])));
}

// How many numbers a line consists of, or 0 if it holds anything else.
static int count_numbers(const char *line) {
    int count = 0;
    for (const char *at = line; *at; at++) {
        if (!strchr("0123456789 \t,x()-", *at)) {
            return 0;
        }
        count += isdigit((unsigned char)*at) && !isdigit((unsigned char)at[1]);
    }
    return count;
}

// Such as the map's size, or the places of its ends.
static bool is_header(const char *line, const char *row) {
    const int numbers = count_numbers(line);
    if (numbers == 0 || numbers > MOST_HEADER_NUMBERS || strlen(line) > 7 * (size_t)numbers ||
        !isdigit((unsigned char)line[strspn(line, " (")])) {
        return false;
    }
    if (count_numbers(row) == 0) {
        return strlen(line) < strlen(row) && strlen(line) <= 4 * (size_t)numbers + 1;
    }
    return numbers != count_numbers(row) || (numbers == 1 && strlen(line) < strlen(row));
}

static Block without_headers(char *const *lines, Block block) {
    const char *longest = "";
    for (int32_t i = block.first; i < block.end; i++) {
        if (strlen(lines[i]) > strlen(longest)) {
            longest = lines[i];
        }
    }
    for (int i = 0;
         i < MOST_HEADER_LINES && block.first < block.end && is_header(lines[block.first], longest);
         i++) {
        block.first++;
    }
    for (int i = 0; i < MOST_HEADER_LINES && block.first < block.end &&
                    is_header(lines[block.end - 1], longest);
         i++) {
        block.end--;
    }
    return block;
}

// Such as its size, right under the level before.
static bool heads_next_level(char *const *lines, int32_t index) {
    return index + 1 < arrlen(lines) && count_numbers(lines[index]) >= 2 &&
           count_numbers(lines[index + 1]) == 0 && is_header(lines[index], lines[index + 1]);
}

// Runs of lines that are neither blank nor words, as an stb_ds array.
static Block *find_blocks(char *const *lines, const char *signs) {
    Block *blocks = nullptr;
    int32_t first = 0;
    for (int32_t i = 0; i <= arrlen(lines); i++) {
        if (i < arrlen(lines) && *lines[i] && !is_caption(lines, i, signs) &&
            !heads_next_level(lines, i)) {
            continue;
        }
        if (i > first) {
            arrput(blocks, without_headers(lines, (Block){first, i}));
        }
        first = i + 1;
    }
    return blocks;
}

static int32_t rows_of(Block block) {
    return block.end - block.first;
}

// Beside a real level, a line or two of numbers, or a rule under a heading, is no part of a map.
static void drop_scraps(char *const *lines, Block *blocks) {
    int32_t most_rows = 0;
    for (const Block *block = blocks; block < arrend(blocks); block++) {
        most_rows = MAX(most_rows, rows_of(*block));
    }
    size_t kept = 0;
    for (const Block *block = blocks; block < arrend(blocks); block++) {
        const bool is_scrap =
            rows_of(*block) < MIN(most_rows, LEAST_LEVEL_ROWS) &&
            (rows_of(*block) == 0 || strlen(lines[block->first]) < 2 ||
             !strpbrk(lines[block->first], "#|") || strpbrk(lines[block->first], "0123456789"));
        if (!is_scrap) {
            blocks[kept++] = *block;
        }
    }
    if (blocks) {
        arrsetlen(blocks, kept);
    }
}

static bool holds_any(char *const *lines, Block block, const char *signs) {
    for (int32_t i = block.first; i < block.end; i++) {
        if (strpbrk(lines[i], signs)) {
            return true;
        }
    }
    return false;
}

static int32_t count_written(char *const *lines, int32_t first, int32_t end) {
    int32_t count = 0;
    for (int32_t i = first; i < end; i++) {
        count += *lines[i] != '\0';
    }
    return count;
}

// One blank line may be rock between the rooms of one map.
static bool are_levels(char *const *lines, const Block *blocks) {
    if (arrlen(blocks) < 2 || MIN(rows_of(blocks[0]), rows_of(blocks[1])) < LEAST_LEVEL_ROWS) {
        return false;
    }
    const bool are_alike = rows_of(blocks[0]) == rows_of(blocks[1]) &&
                           strlen(lines[blocks[0].first]) == strlen(lines[blocks[1].first]);
    const bool each_has_crates =
        holds_any(lines, blocks[0], "$*") && holds_any(lines, blocks[1], "$*");
    const bool each_has_start =
        holds_any(lines, blocks[0], "@S") && holds_any(lines, blocks[1], "@S");
    const bool are_far_apart = blocks[1].first - blocks[0].end >= 2;
    return count_written(lines, blocks[0].end, blocks[1].first) > 0 || are_far_apart || are_alike ||
           each_has_start ||
           (each_has_crates && holds_any(lines, blocks[0], "@+") &&
            holds_any(lines, blocks[1], "@+"));
}

static const char *as_title(const char *line) {
    const char *words = line + strspn(line, " #;/");
    const bool has_letter =
        isalpha((unsigned char)*words) || starts_foreign_letter((unsigned char)*words);
    return has_letter && !strpbrk(line, "=$") ? words : "";
}

// Only from above, since what is below a map may be for the game master alone. In a collection, the
// lines further up are about the file or the level before.
static const char *find_title(char *const *lines, int32_t from, int32_t first, bool is_collection) {
    for (int32_t i = first - 1; is_collection && i >= from; i--) {
        if (*lines[i]) {
            return strchr(lines[i], ':') ? "" : as_title(lines[i]);
        }
    }
    for (int32_t i = from; i < first; i++) {
        if (*as_title(lines[i])) {
            return as_title(lines[i]);
        }
    }
    return "";
}

static bool choose(char *const *lines, const Block *blocks, int32_t number, TextLevel *level,
                   Notice *notice, Error *error) {
    const int32_t count = are_levels(lines, blocks) ? (int32_t)arrlen(blocks) : 1;
    if (number > count) {
        return FAIL(error, "map.level: there is no level %d in a file of %d", number, count);
    }
    const Block block =
        count > 1 ? blocks[number - 1] : (Block){blocks[0].first, arrlast(blocks).end};
    *level = (TextLevel){
        block.first, rows_of(block),
        find_title(lines, number > 1 ? blocks[number - 2].end : 0, block.first, count > 1)};
    if (*level->title) {
        notice_add(notice, "took the words above the map as its title: '%.200s'", level->title);
    }
    const int32_t left_out = count_written(lines, 0, block.first) - (*level->title != '\0') +
                             count_written(lines, block.end, (int32_t)arrlen(lines));
    if (count > 1) {
        notice_add(notice, "this is level %d of %d; map.level picks another", number, count);
    } else if (left_out > 0) {
        notice_add(notice, "left out %d line%s of text around the map", left_out,
                   left_out > 1 ? "s" : "");
    }
    return true;
}

bool text_find_level(char *const *lines, const char *signs, int32_t number, TextLevel *level,
                     Notice *notice, Error *error) {
    Block *blocks = find_blocks(lines, signs);
    drop_scraps(lines, blocks);
    const bool is_found = arrlen(blocks) > 0
                              ? choose(lines, blocks, number, level, notice, error)
                              : FAIL(error, "this is not a map: it holds only words");
    arrfree(blocks);
    return is_found;
}
