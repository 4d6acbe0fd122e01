#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "sim/life/space.h"

enum { MOST_NEIGHBOURS = 26 };

static uint32_t counts_between(long low, long high) {
    return low <= high ? (2U << high) - (1U << low) : 0;
}

// A list such as 4,6-8 or 5..7.
static bool take_counts(const char **text, uint32_t *counts) {
    for (char *end; isdigit((unsigned char)**text); *text = end + (*end == ',')) {
        const long low = strtol(*text, &end, 10);
        const size_t gap = *end == '-' ? 1 : strncmp(end, "..", 2) == 0 ? 2 : 0;
        const long high =
            gap && isdigit((unsigned char)end[gap]) ? strtol(end + gap, &end, 10) : low;
        if (low > high || high > MOST_NEIGHBOURS) {
            return false;
        }
        *counts |= counts_between(low, high);
    }
    return true;
}

// Returns what is wrong, or null.
static const char *read_rule(SpaceRule *rule, const char *text) {
    if (strlen(text) == 4 && strspn(text, "0123456789") == 4) { // Bays's two ranges
        rule->survival = counts_between(text[0] - '0', text[1] - '0');
        rule->birth = counts_between(text[2] - '0', text[3] - '0');
        return nullptr;
    }
    text += strncmp(text, "3d", 2) == 0 ? 2 : 0;
    const bool has_survival = take_counts(&text, &rule->survival) && *text == '/';
    text += has_survival;
    if (!has_survival || !take_counts(&text, &rule->birth)) {
        return "write survival first, with counts up to 26, as in 4555, 4,5/5, 4/4/5/M or 3D5..7/6";
    }
    if (*text == '/' && isdigit((unsigned char)text[1])) {
        char *end;
        rule->states = (int32_t)MIN(strtol(text + 1, &end, 10), 1000L);
        text = end;
    }
    text += *text == '/';
    rule->has_six_neighbours =
        !strcmp(text, "n") || !strcmp(text, "v") || !strcmp(text, "vn") || !strcmp(text, "f");
    return *text && !rule->has_six_neighbours && strcmp(text, "m") != 0
               ? "only the neighbourhoods M, of 26, and N, of 6, are supported"
           : rule->states < 2 || rule->states > 255 ? "there must be 2 to 255 states"
                                                    : nullptr;
}

bool space_rule_parse(SpaceRule *rule, const char *text, Error *error) {
    char plain[SPACE_RULE_TEXT_SIZE] = "";
    for (const char *at = text; *at; at++) {
        text_append(plain, sizeof plain, "%.*s", !isspace((unsigned char)*at),
                    (char[]){(char)tolower((unsigned char)*at)});
    }
    *rule = (SpaceRule){.states = 2};
    const char *fault = read_rule(rule, plain);
    if (!fault && (rule->birth & 1)) {
        fault = "birth with no neighbours is not supported";
    }
    return !fault || FAIL(error, "rule '%.100s': %s", text, fault);
}

void space_rule_format(const SpaceRule *rule, char text[SPACE_RULE_TEXT_SIZE]) {
    text[0] = '\0';
    for (int part = 0; part < 2; part++) {
        for (uint32_t left = part ? rule->birth : rule->survival; left;) {
            const int low = lowest_bit(left);
            const int high = low + lowest_bit(~(left >> low)) - 1;
            left &= ~counts_between(low, high);
            text_append(text, SPACE_RULE_TEXT_SIZE, "%d%s%.0d%s", low, high > low ? "-" : "",
                        high > low ? high : 0, left ? "," : "");
        }
        text_append(text, SPACE_RULE_TEXT_SIZE, "/");
    }
    text_append(text, SPACE_RULE_TEXT_SIZE, "%d/%c", rule->states,
                rule->has_six_neighbours ? 'N' : 'M');
}
