#include "sim/life/rule.h"

#include <ctype.h>
#include <stdio.h>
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

// Returns what it could not read.
static const char *take_birth_and_survival(LifeRule *rule, const char *text) {
    if (*text != 'b' && *text != 's') {
        const char *start = text;
        rule->survival = take_counts(&text);
        if (*text != '/') {
            return start;
        }
        text++;
        rule->birth = take_counts(&text);
        return text;
    }
    const char second = *text == 'b' ? 's' : 'b';
    uint16_t *first_counts = *text++ == 'b' ? &rule->birth : &rule->survival;
    *first_counts = take_counts(&text);
    if (text[*text == '/'] == second) {
        text += 1 + (*text == '/');
        *(second == 'b' ? &rule->birth : &rule->survival) = take_counts(&text);
    }
    return text;
}

// What a rule needs that goes on with `rest`, after a part that could be read.
static const char *unsupported_feature(const char *text, const char *rest) {
    if (rest == text || (rest == text + 1 && isalpha((unsigned char)*text))) {
        return "rule tables and other named rules";
    }
    if (*rest == '/' && strspn(rest + 1, "cg0123456789") > 0) {
        return "Generations rules";
    }
    if (strcmp(rest, "h") == 0 || strcmp(rest, "v") == 0) {
        return *rest == 'h' ? "hexagonal rules" : "four-neighbour rules";
    }
    return strchr("-cekainyqjrtwzomp", *rest) ? "non-totalistic rules" : "rules in this notation";
}

static const char *parse_board(LifeRule *rule, char *text) {
    const char kind = *text;
    if (kind != 'p') {
        return kind == 't'   ? "tori"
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
    return NULL;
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
    *rule = (LifeRule){0};
    const char *rest = take_birth_and_survival(rule, counts);
    const char *feature = *rest             ? unsupported_feature(counts, rest)
                          : rule->birth & 1 ? "rules with B0"
                          : board           ? parse_board(rule, board)
                                            : NULL;
    return !feature || FAIL(error, "rule '%.100s': %s are not supported", text, feature);
}

void life_rule_format(const LifeRule *rule, char text[LIFE_RULE_TEXT_SIZE]) {
    text[0] = '\0';
    for (int part = 0; part < 2; part++) {
        text_append(text, LIFE_RULE_TEXT_SIZE, part ? "/S" : "B");
        for (int count = 0; count <= 8; count++) {
            if ((part ? rule->survival : rule->birth) >> count & 1) {
                text_append(text, LIFE_RULE_TEXT_SIZE, "%d", count);
            }
        }
    }
    if (rule->board[0] || rule->board[1]) {
        text_append(text, LIFE_RULE_TEXT_SIZE, ":P%d,%d", rule->board[0], rule->board[1]);
    }
}
