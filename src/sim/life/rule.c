#include "sim/life/rule.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

static uint16_t take_counts(const char **text) {
    uint16_t counts = 0;
    for (; **text >= '0' && **text <= '8'; ++*text) {
        counts |= (uint16_t)(1 << (**text - '0'));
    }
    return counts;
}

static bool is_part_letter(char letter) {
    return letter == 'b' || letter == 's';
}

// Either part may lack its letter; where both do, survival is first. Returns what it could not
// read.
static const char *take_birth_and_survival(LifeRule *rule, const char *text) {
    const char *at = text;
    const char first_letter = is_part_letter(*at) ? *at++ : '\0';
    const uint16_t first = take_counts(&at);
    const bool has_slash = *at == '/';
    const char after = at[has_slash];
    const char second_letter = is_part_letter(after) && after != first_letter ? after : '\0';
    if (!first_letter && !second_letter && !has_slash) {
        return text;
    }
    uint16_t second = 0;
    if (second_letter || (has_slash && !(first_letter && (after == 'c' || after == 'g')))) {
        at += has_slash + (second_letter != '\0');
        second = take_counts(&at);
    }
    const bool birth_is_first = first_letter == 'b' || second_letter == 's';
    rule->birth = birth_is_first ? first : second;
    rule->survival = birth_is_first ? second : first;
    return at;
}

static const char *take_grid(LifeRule *rule, const char *text) {
    const bool is_named = rule->grid == GRID_EIGHT && (*text == 'h' || *text == 'v');
    if (is_named) {
        rule->grid = *text == 'h' ? GRID_SIX : GRID_FOUR;
    }
    return text + is_named;
}

static const char *take_states(LifeRule *rule, const char *text) {
    const char *digits = text + (*text == '/');
    digits += *digits == 'c' || *digits == 'g';
    char *end;
    const long count =
        digits > text && isdigit((unsigned char)*digits) ? strtol(digits, &end, 10) : 0;
    if (count < 2 || count > LIFE_MAX_STATES) {
        return text;
    }
    rule->dying_states = (int32_t)count - 2;
    return end;
}

// What a rule needs that goes on with `rest`, after a part that could be read.
static const char *unsupported_feature(const char *text, const char *rest) {
    if ((rest == text || (rest == text + 1 && isalpha((unsigned char)*text))) &&
        !(*text == 'r' && isdigit((unsigned char)text[1]))) {
        return "rule tables and other named rules";
    }
    if (*rest == '/' && strspn(rest + 1, "cg0123456789") > 0) {
        return "Generations rules with that many states";
    }
    if (*text == 'r' && isdigit((unsigned char)text[1])) {
        return "larger neighbourhoods";
    }
    return strchr("-cekainyqjrtwzomp", *rest) ? "non-totalistic rules" : "rules in this notation";
}

static const char *parse_board(LifeRule *rule, char *text) {
    const char kind = *text;
    rule->is_torus = kind == 't';
    if ((kind != 'p' && kind != 't') || strpbrk(text, "+-")) {
        return kind == 't'   ? "shifted tori"
               : kind == 'k' ? "Klein bottles"
               : kind == 'c' ? "cross-surfaces"
               : kind == 's' ? "spheres"
                             : "boards of this kind";
    }
    char *height = text + 1;
    const char *width = strsep(&height, ",");
    int64_t sides[2];
    if (!text_to_integer(width, 0, LIFE_MAX_BOARD, &sides[0]) ||
        !text_to_integer(height ? height : width, 0, LIFE_MAX_BOARD, &sides[1])) {
        return "boards of this size";
    }
    rule->board[0] = (int32_t)sides[0];
    rule->board[1] = (int32_t)sides[1];
    return nullptr;
}

bool life_rule_parse(LifeRule *rule, const char *text, Error *error) {
    char plain[2 * LIFE_RULE_TEXT_SIZE] = "";
    size_t length = 0;
    for (const char *at = text; *at && length + 1 < sizeof plain; at++) {
        if (!isspace((unsigned char)*at)) {
            plain[length++] = (char)tolower((unsigned char)*at);
        }
    }
    char *board = plain;
    const char *counts = strsep(&board, ":");
    if (!*counts || strcmp(counts, "life") == 0) {
        counts = "b3/s23";
    }
    *rule = (LifeRule){};
    const char *rest = take_birth_and_survival(rule, counts);
    if (rest != counts) {
        rest = take_grid(rule, take_states(rule, take_grid(rule, rest)));
    }
    const int neighbours = rule->grid == GRID_EIGHT ? 8 : rule->grid == GRID_SIX ? 6 : 4;
    const char *feature = *rest             ? unsupported_feature(counts, rest)
                          : rule->birth & 1 ? "rules with B0"
                          : (rule->birth | rule->survival) >> neighbours > 1
                              ? "counts past the number of neighbours"
                          : board ? parse_board(rule, board)
                                  : nullptr;
    return !feature || FAIL(error, "rule '%.100s': %s are not supported", text, feature);
}

void life_rule_format(const LifeRule *rule, char text[LIFE_RULE_TEXT_SIZE]) {
    static const char *const GRIDS[] = {"", "H", "V"};
    char counts[2][16] = {"", ""};
    for (int i = 0; i < 2 * 9; i++) {
        if ((i / 9 ? rule->survival : rule->birth) >> i % 9 & 1) {
            text_append(counts[i / 9], sizeof counts[0], "%d", i % 9);
        }
    }
    if (rule->dying_states) {
        snprintf(text, LIFE_RULE_TEXT_SIZE, "%s/%s/%d%s", counts[1], counts[0],
                 rule->dying_states + 2, GRIDS[rule->grid]);
    } else {
        snprintf(text, LIFE_RULE_TEXT_SIZE, "B%s/S%s%s", counts[0], counts[1], GRIDS[rule->grid]);
    }
    if (rule->board[0] || rule->board[1]) {
        text_append(text, LIFE_RULE_TEXT_SIZE, ":%c%d,%d", rule->is_torus ? 'T' : 'P',
                    rule->board[0], rule->board[1]);
    }
}
