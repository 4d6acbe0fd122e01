// Finds the sign that a text map draws its walls with.
#include <string.h>

#include "base/memory.h"
#include "format/map/text_parts.h"

// Where the rim does not tell, the first of these that is common is the wall.
static const char *const WALL_LIKE[] = {"#", "█", "▓", "■",  "⬛", "X", "x", "%", "W",
                                        "w", "*", "▒", "-1", "1",  "@", "H", "O"};

void drawing_measure_rim(const Drawing *drawing, double shares[SIGN_COUNT]) {
    const int32_t lengths[2] = {drawing->width, drawing->height};
    double total = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (int32_t line = 0; line < 2 * lengths[!axis]; line++) {
            Sign sign = ' ';
            for (int32_t step = 0; step < lengths[axis] && sign == ' '; step++) {
                const int32_t along = line % 2 ? lengths[axis] - 1 - step : step;
                sign = axis ? drawing_sign(drawing, line / 2, along)
                            : drawing_sign(drawing, along, line / 2);
            }
            shares[sign] += sign != ' ';
            total += sign != ' ';
        }
    }
    for (int sign = 0; sign < SIGN_COUNT; sign++) {
        shares[sign] /= MAX(total, 1);
    }
}

// If this sign were the wall, the share of the floor that would lie in its largest piece.
static double share_in_one_piece(const Drawing *drawing, Sign wall) {
    bool *is_open = NEW_ARRAY(bool, drawing_area(drawing));
    int64_t total = 0;
    for (size_t i = 0; i < drawing_area(drawing); i++) {
        is_open[i] = drawing->signs[i] != wall;
        total += is_open[i];
    }
    int64_t largest = 0;
    FOR_EACH_SIGN(drawing, x, y) {
        const int64_t size = drawing_flood(drawing, is_open, x, y);
        largest = MAX(largest, size);
    }
    free(is_open);
    return (double)largest / (double)MAX(total, 1);
}

bool drawing_has_plain_floor(const Drawing *drawing) {
    return drawing->counts['.'] > 0 || drawing->has_inner_spaces;
}

static bool is_common(const Drawing *drawing, int sign) {
    return drawing->counts[sign] >= MAX(2, (int64_t)drawing_area(drawing) / 20);
}

static Sign most_wall_like(const Drawing *drawing) {
    for (size_t i = 0; i < COUNT_OF(WALL_LIKE); i++) {
        for (int sign = 1; sign < drawing->sign_count; sign++) {
            if (strcmp(drawing->names[sign], WALL_LIKE[i]) == 0 && is_common(drawing, sign) &&
                !drawing->legend[sign]) {
                return (Sign)sign;
            }
        }
    }
    return drawing->counts['#'] > 0 ? '#' : 0;
}

Sign drawing_commonest_sign(const Drawing *drawing, const uint8_t meanings[SIGN_COUNT],
                            Sign other) {
    Sign commonest = 0;
    for (int sign = '!'; sign < drawing->sign_count; sign++) {
        const bool has_own_meaning =
            sign_is_one_of((Sign)sign, "#~<>@^") ||
            (sign == '+' && 5 * drawing->counts['+'] < (int64_t)drawing_area(drawing));
        if (sign != other && !meanings[sign] && !has_own_meaning &&
            drawing->counts[sign] > drawing->counts[commonest]) {
            commonest = (Sign)sign;
        }
    }
    return commonest;
}

// With no wall round it, a maze's walls are in pieces and its paths are in one. 0 if that does not
// tell.
static Sign find_broken_sign(const Drawing *drawing) {
    const Sign first = drawing_commonest_sign(drawing, drawing->legend, 0);
    const Sign second = drawing_commonest_sign(drawing, drawing->legend, first);
    if (!is_common(drawing, second)) {
        return 0;
    }
    const double lead = share_in_one_piece(drawing, first) - share_in_one_piece(drawing, second);
    return lead > 0.35 ? first : lead < -0.35 ? second : 0;
}

Sign drawing_find_wall(const Drawing *drawing, const double rim[SIGN_COUNT]) {
    const Sign likely = most_wall_like(drawing);
    Sign around = 0;
    for (int sign = 1; sign < SIGN_COUNT; sign++) {
        if (rim[sign] > (sign == likely ? 0.5 : 0.85) && !sign_is_one_of((Sign)sign, ".~}") &&
            !drawing->legend[sign]) {
            around = (Sign)sign;
        }
    }
    if (around && (around == likely || drawing_has_plain_floor(drawing))) {
        return around;
    }
    // With no sign that is plainly floor, the floor is what hangs together.
    if (around) {
        const bool is_open_field =
            10 * drawing->counts[around] > 8 * (int64_t)drawing_area(drawing) ||
            share_in_one_piece(drawing, around) < 0.8;
        return is_open_field ? likely : around;
    }
    const bool is_unclear = !drawing_has_plain_floor(drawing) && (!likely || likely == '1');
    const Sign broken = is_unclear ? find_broken_sign(drawing) : 0;
    return broken ? broken : likely;
}
