#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "format/pattern/pattern.h"

enum { RLE_LINE = 70, PLAINTEXT_MOST_CELLS = 1 << 27 };

typedef struct Pen {
    Sink sink;
    bool has_states;
    int64_t left, x, y;
    size_t column;
} Pen;

static void put_run(Pen *pen, int64_t count, const char *sign) {
    char text[32] = "";
    if (count > 1) {
        snprintf(text, sizeof text, "%" PRId64, count);
    }
    strncat(text, count > 0 ? sign : "", 2);
    if (pen->column + strlen(text) > RLE_LINE) {
        sink_bytes(pen->sink, "\n", 1);
        pen->column = 0;
    }
    pen->column += strlen(text);
    sink_bytes(pen->sink, text, strlen(text));
}

static bool write_run(void *context, int64_t x, int64_t y, int64_t length, int state) {
    Pen *pen = context;
    const char letters[] = {(char)('p' + (state - 25) / 24), (char)('A' + (state - 1) % 24), '\0'};
    put_run(pen, y - pen->y, "$");
    put_run(pen, x - (y > pen->y ? pen->left : pen->x), pen->has_states ? "." : "b");
    put_run(pen, length, pen->has_states ? letters + (state <= 24) : "o");
    pen->x = x + length;
    pen->y = y;
    return true;
}

bool rle_check(const Life *life, Error *error) {
    const LifeArea area = life_census(life).bounds;
    return MAX(MAX(-area.low[0], -area.low[1]), MAX(area.end[0], area.end[1]) - 1) <=
               LIFE_MAX_COORDINATE ||
           FAIL(error,
                "the pattern is past the limit of %" PRId64 " cells from the origin for a file",
                LIFE_MAX_COORDINATE);
}

void rle_write(const Life *life, Sink sink) {
    const LifeArea area = life_census(life).bounds;
    char rule[LIFE_RULE_TEXT_SIZE];
    life_rule_format(life_rule(life), rule);
    sink_print(
        sink, "#CXRLE Pos=%" PRId64 ",%" PRId64 "\nx = %" PRId64 ", y = %" PRId64 ", rule = %s\n",
        area.low[0], area.low[1], area.end[0] - area.low[0], area.end[1] - area.low[1], rule);
    Pen pen = {sink, life_rule(life)->dying_states > 0, area.low[0], area.low[0], area.low[1], 0};
    life_visit_runs(life, write_run, &pen);
    put_run(&pen, 1, "!");
    sink_bytes(sink, "\n", 1);
}

bool plaintext_check(const Life *life, Notice *notice, Error *error) {
    const LifeArea area = life_census(life).bounds;
    char rule[LIFE_RULE_TEXT_SIZE];
    life_rule_format(life_rule(life), rule);
    if (life_rule(life)->dying_states) {
        return FAIL(error, "plaintext has only two states; write .rle");
    }
    if ((double)(area.end[0] - area.low[0]) * (double)(area.end[1] - area.low[1]) >
        PLAINTEXT_MOST_CELLS) {
        return FAIL(error, "the pattern's box is past plaintext's limit of %d cells; write .rle",
                    PLAINTEXT_MOST_CELLS);
    }
    if (strcmp(rule, "B3/S23") != 0) {
        notice_add(notice, "plaintext does not keep the rule, %s; .rle does", rule);
    }
    return true;
}

static bool draw_run(void *context, int64_t x, int64_t y, int64_t length, int) {
    Pen *pen = context;
    for (; pen->y < y; pen->y++, pen->x = pen->left) { // some readers skip an empty line
        sink_print(pen->sink, "%s\n", pen->x > pen->left ? "" : ".");
    }
    for (; pen->x < x + length; pen->x++) {
        sink_bytes(pen->sink, pen->x < x ? "." : "O", 1);
    }
    return true;
}

void plaintext_write(const Life *life, Sink sink) {
    const LifeArea area = life_census(life).bounds;
    Pen pen = {sink, false, area.low[0], area.low[0], area.low[1], 0};
    sink_print(sink, "!Generation %" PRId64 "\n", life_generation(life));
    life_visit_runs(life, draw_run, &pen);
    sink_print(sink, "%s\n", pen.x > pen.left ? "" : ".");
}
