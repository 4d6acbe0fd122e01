#include "systems/puyo/mesh/board.h"

#include <stdio.h>

#include "mesh/lettering.h"

constexpr double POST = 0.5;        // the frame's width
constexpr double BOARD_WIDTH = 4.0; // of the boards at its sides
constexpr double CHART_PITCH = 1.5;
constexpr double BACK = -0.125;
constexpr double FRONT = 1.125;
constexpr double LEFT_BOARD = -POST - BOARD_WIDTH / 2;
constexpr double RIGHT_BOARD = FIELD_COLUMNS + POST + BOARD_WIDTH / 2;
constexpr double FINE = 0.25; // the size of the captions' cell

Point puyo_coming_place(int ahead) {
    return (Point){RIGHT_BOARD - 0.7 + 1.5 * ahead, 0.5, 8.6 - 0.3 * ahead};
}

Point puyo_chart_place(LinkMask links) {
    const int row = 1 - links / 8;
    return (Point){(links % 8 + 0.5) * CHART_PITCH, 0.5, 1.3 + 2.1 * row};
}

Box puyo_board_bounds(bool is_chart) {
    return is_chart ? (Box){{-1, -0.75, -1}, {8 * CHART_PITCH + 1, 2, 5}}
                    : (Box){{LEFT_BOARD - BOARD_WIDTH / 2 - 1, -0.75, -1},
                            {RIGHT_BOARD + BOARD_WIDTH / 2 + 1, 2, FIELD_ROWS}};
}

// It has no back, so that the game can be watched from behind.
static void add_panel(Brush brush, double left, double right, double bottom, double top) {
    shape_face(brush_of(brush, PAINT_BACK), (Point[]){{left, BACK, top},
                                                      {right, BACK, top},
                                                      {right, BACK, bottom},
                                                      {left, BACK, bottom}});
}

static void add_post(Brush brush, double left, double top) {
    shape_box(brush_of(brush, PAINT_FRAME), (Point){left, BACK - 0.25, 0},
              (Point){left + POST, FRONT - 0.5, top});
    shape_box(brush_of(brush, PAINT_TRIM), (Point){left - 0.06, BACK - 0.31, top},
              (Point){left + POST + 0.06, FRONT - 0.44, top + 0.3});
}

Mesh *mesh_puyo_board(MeshBuilder *builder, bool is_chart) {
    const Box bounds = puyo_board_bounds(is_chart);
    const Brush brush = {builder, PAINT_BASE};
    shape_box(brush, bounds.low, (Point){bounds.high.x, bounds.high.y, 0});
    if (is_chart) {
        add_panel(brush, -0.4, 8 * CHART_PITCH + 0.4, 0, 4.5);
        add_post(brush, -POST - 0.4, 4.5);
        add_post(brush, 8 * CHART_PITCH + 0.4, 4.5);
    } else {
        add_panel(brush, 0, FIELD_COLUMNS, 0, FIELD_POPPING_ROWS);
        for (int side = 0; side < 2; side++) {
            const double middle = side ? RIGHT_BOARD : LEFT_BOARD;
            add_post(brush, side ? FIELD_COLUMNS : -POST, FIELD_POPPING_ROWS);
            shape_box(brush_of(brush, PAINT_SHADE),
                      (Point){middle - BOARD_WIDTH / 2, BACK - 0.2, 7.25},
                      (Point){middle + BOARD_WIDTH / 2, BACK, 11.5});
            shape_box(brush_of(brush, PAINT_TRIM),
                      (Point){middle - BOARD_WIDTH / 2, BACK - 0.25, 7},
                      (Point){middle + BOARD_WIDTH / 2, BACK + 0.3, 7.25});
        }
    }
    return builder_finish(builder, (MeshPlace){SURFACE_SMOOTH, {}, UNIT_CELL, false, "board"});
}

static void write(MeshBuilder *builder, const char *text, Point middle, double height,
                  uint8_t paint) {
    shape_text((Brush){builder, paint}, text, point_scale(middle, 1 / FINE), (Point){1, 0, 0},
               (Point){0, 0, -1}, height / FINE);
}

// Over the puyos, with an outline to set it off from them.
static void write_boldly(MeshBuilder *builder, const char *text, Point middle, double height,
                         uint8_t paint) {
    const double width = 0.03 + 0.045 * height;
    for (int i = 0; i < 8; i++) {
        write(builder, text,
              (Point){middle.x + width * cos(i * M_PI_4), middle.y,
                      middle.z + width * sin(i * M_PI_4)},
              height, PAINT_SHADE);
    }
    write(builder, text, (Point){middle.x, middle.y + 0.02, middle.z}, height, paint);
}

static void write_figure(MeshBuilder *builder, const char *title, int64_t figure, double height) {
    char text[24];
    const int digits = snprintf(text, sizeof text, "%lld", (long long)figure);
    write(builder, title, (Point){LEFT_BOARD, BACK + 0.02, height}, 0.3, PAINT_DIM_INK);
    write(builder, text, (Point){LEFT_BOARD, BACK + 0.02, height - 0.75}, fmin(0.65, 4.4 / digits),
          PAINT_INK);
}

static void write_game(MeshBuilder *builder, const PuyoCaptions *captions) {
    write_figure(builder, "SCORE", captions->score, 10.8);
    write_figure(builder, "BEST CHAIN", captions->longest_chain, 8.85);
    write(builder, "NEXT", (Point){RIGHT_BOARD, BACK + 0.02, 10.8}, 0.3, PAINT_DIM_INK);
    write(builder, "X", (Point){SPAWN_COLUMN + 0.5, BACK + 0.02, SPAWN_ROW + 0.5}, 0.55,
          PAINT_DANGER);
    const char *hint = captions->is_over && captions->player == PLAYER_PERSON
                           ? "N starts a new game"
                       : captions->player == PLAYER_PERSON ? "Arrows move and turn. Enter drops."
                                                           : "Press an arrow key to play";
    write(builder, hint, (Point){FIELD_COLUMNS / 2.0, 2.02, -0.48}, 0.34, PAINT_DIM_INK);
    if (captions->is_over) {
        shape_box((Brush){builder, PAINT_SHADE},
                  point_scale((Point){-POST, FRONT - 0.1, 6.2}, 1 / FINE),
                  point_scale((Point){FIELD_COLUMNS + POST, FRONT - 0.02, 7.8}, 1 / FINE));
        write(builder, "GAME OVER", (Point){FIELD_COLUMNS / 2.0, FRONT, 7}, 0.72, PAINT_INK);
    } else if (captions->step > 0) {
        char text[24];
        snprintf(text, sizeof text, "%d", captions->step);
        write_boldly(builder, text, (Point){RIGHT_BOARD, FRONT, 4.4},
                     1.2 + 0.045 * MIN(captions->step, 19), PAINT_GOLD);
        write_boldly(builder, "CHAIN", (Point){RIGHT_BOARD, FRONT, 2.7}, 0.6, PAINT_INK);
    }
}

Mesh *mesh_puyo_captions(MeshBuilder *builder, const PuyoCaptions *captions) {
    char text[8];
    if (!captions->is_chart) {
        write_game(builder, captions);
    }
    for (int links = 0; captions->is_chart && links < PUYO_SHAPES; links++) {
        snprintf(text, sizeof text, "%d", links);
        write(builder, text, point_add(puyo_chart_place((LinkMask)links), (Point){0, 0.3, -0.9}),
              0.32, PAINT_INK);
    }
    for (int row = 0; row < FIELD_ROWS; row++) {
        for (int column = 0; column < FIELD_COLUMNS; column++) {
            const int8_t mask = captions->masks[row * FIELD_COLUMNS + column];
            if (mask < 0) {
                continue;
            }
            const Point middle = point_add(puyo_place(column, row), (Point){0, 0.46, -0.25});
            snprintf(text, sizeof text, "%d", mask);
            const Point low =
                point_scale(point_add(middle, (Point){-0.22, -0.02, -0.16}), 1 / FINE);
            shape_box((Brush){builder, PAINT_SHADE}, low,
                      point_along(low, (Point){0.44, 0.01, 0.32}, 1 / FINE));
            write(builder, text, middle, 0.24, PAINT_INK);
        }
    }
    return builder_finish(builder,
                          (MeshPlace){SURFACE_UNLIT, {}, {FINE, FINE, FINE}, false, "marks"});
}
