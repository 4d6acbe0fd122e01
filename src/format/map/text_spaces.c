// Which spaces of a text map are floor. In a closed map they are those that the walls shut in. A
// maze has gaps in its outer wall, so there the spaces that reach the outside are floor too.
#include "base/memory.h"
#include "format/map/text_parts.h"

typedef struct Stretch {
    int32_t first, last;
} Stretch;

// From the first wall to the last, in each row and column.
typedef struct Extents {
    Stretch *rows, *columns;
} Extents;

static void widen(Stretch *stretch, int32_t place) {
    stretch->first = stretch->last > 0 ? MIN(stretch->first, place) : place;
    stretch->last = place + 1;
}

static Extents measure_walls(const Drawing *drawing, const uint8_t meanings[SIGN_COUNT]) {
    const Extents extents = {NEW_ARRAY(Stretch, (size_t)drawing->height),
                             NEW_ARRAY(Stretch, (size_t)drawing->width)};
    FOR_EACH_SIGN(drawing, x, y) {
        if (meanings[drawing_sign(drawing, x, y)] == MEANS_ROCK) {
            widen(&extents.rows[y], x);
            widen(&extents.columns[x], y);
        }
    }
    return extents;
}

static void extents_free(Extents extents) {
    free(extents.rows);
    free(extents.columns);
}

// Along how many of the two axes a cell has walls on both sides.
static int walled_axes(Extents extents, int32_t x, int32_t y) {
    return (x > extents.rows[y].first && x < extents.rows[y].last) +
           (y > extents.columns[x].first && y < extents.columns[x].last);
}

bool spaces_mingle_with_dots(const Drawing *drawing, const uint8_t meanings[SIGN_COUNT]) {
    const Extents extents = measure_walls(drawing, meanings);
    bool mingle = false;
    FOR_EACH_SIGN(drawing, x, y) {
        if (drawing_sign(drawing, x, y) == ' ' && walled_axes(extents, x, y) == 2) {
            mingle |=
                drawing_sign(drawing, x - 1, y) == '.' || drawing_sign(drawing, x + 1, y) == '.' ||
                drawing_sign(drawing, x, y - 1) == '.' || drawing_sign(drawing, x, y + 1) == '.';
        }
    }
    extents_free(extents);
    return mingle;
}

// A Sokoban level's floor is where its pusher could go.
static void keep_what_is_reached(const Drawing *drawing, uint8_t *cells) {
    bool *is_unreached = NEW_ARRAY(bool, drawing_area(drawing));
    for (size_t i = 0; i < drawing_area(drawing); i++) {
        is_unreached[i] = cells[i] != MEANS_ROCK;
    }
    FOR_EACH_SIGN(drawing, x, y) {
        if (cells[(size_t)y * (size_t)drawing->width + (size_t)x] == MEANS_START) {
            drawing_flood(drawing, is_unreached, x, y);
        }
    }
    for (size_t i = 0; i < drawing_area(drawing); i++) {
        if (cells[i] == MEANS_NOTHING_YET || cells[i] == MEANS_FLOOR) {
            cells[i] = is_unreached[i] ? MEANS_ROCK : MEANS_FLOOR;
        }
    }
    free(is_unreached);
}

// For each cell, whether it is a space that none outside the drawing leads to. The caller frees it.
static bool *find_shut_in(const Drawing *drawing, const uint8_t *cells) {
    bool *is_shut_in = NEW_ARRAY(bool, drawing_area(drawing));
    for (size_t i = 0; i < drawing_area(drawing); i++) {
        is_shut_in[i] = cells[i] == MEANS_NOTHING_YET;
    }
    FOR_EACH_SIGN(drawing, x, y) {
        if (x == 0 || y == 0 || x == drawing->width - 1 || y == drawing->height - 1) {
            drawing_flood(drawing, is_shut_in, x, y);
        }
    }
    return is_shut_in;
}

static void settle_by_walls(const Drawing *drawing, const Key *key, uint8_t *cells) {
    const Extents extents = measure_walls(drawing, key->meanings);
    bool *is_shut_in = find_shut_in(drawing, cells);
    int64_t shut_in = 0;
    int64_t leaking = 0;
    bool has_end_outside = false;
    FOR_EACH_SIGN(drawing, x, y) {
        const size_t i = (size_t)y * (size_t)drawing->width + (size_t)x;
        const int axes = walled_axes(extents, x, y);
        shut_in += is_shut_in[i] || cells[i] == MEANS_FLOOR;
        leaking += cells[i] == MEANS_NOTHING_YET && !is_shut_in[i] && axes == 2;
        has_end_outside |= (cells[i] == MEANS_UP || cells[i] == MEANS_DOWN) && axes == 0;
    }
    // A maze that is cut in pieces may leak only a little. Its shape gives it away.
    int32_t whole_rows = 0;
    for (int32_t y = 0; y < drawing->height; y++) {
        whole_rows += extents.rows[y].first == 0 && extents.rows[y].last == drawing->width;
    }
    const bool is_open = leaking >= shut_in;
    const bool is_rectangle = 4 * whole_rows >= 3 * drawing->height;
    FOR_EACH_SIGN(drawing, x, y) {
        const size_t i = (size_t)y * (size_t)drawing->width + (size_t)x;
        const int axes = walled_axes(extents, x, y);
        const bool is_floor = is_shut_in[i] || ((is_open || is_rectangle) && axes > 0) ||
                              (is_open && (is_rectangle || has_end_outside));
        if (cells[i] == MEANS_NOTHING_YET) {
            cells[i] = is_floor ? MEANS_FLOOR : MEANS_ROCK;
        }
    }
    free(is_shut_in);
    extents_free(extents);
}

void spaces_settle(const Drawing *drawing, const Key *key, uint8_t *cells) {
    if (key->dialect == DIALECT_SOKOBAN && drawing_count(drawing, "@+pP") > 0) {
        keep_what_is_reached(drawing, cells);
    } else if (key->dialect == DIALECT_SPACES || key->dialect == DIALECT_SOKOBAN ||
               (key->dialect == DIALECT_NETHACK && drawing->counts['.'] == 0)) {
        settle_by_walls(drawing, key, cells);
    }
    for (size_t i = 0; i < drawing_area(drawing); i++) {
        if (cells[i] == MEANS_NOTHING_YET) {
            cells[i] = MEANS_ROCK;
        }
    }
}
