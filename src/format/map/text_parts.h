// The steps from a drawing to a dungeon. A maze has thin walls between its cells; in any other map
// a sign is a cell.
#pragma once

#include "format/map/drawing.h"

// Where the corners of a maze's cells are.
typedef struct MazeGrid {
    int32_t left;
    int32_t pitch[2];
    Cell size;
    Sign post;            // besides '+'
    bool has_underscores; // for its level walls, so that a row takes one line
} MazeGrid;

// text_maze.c. `is_named` is whether the user has said that it is a maze.
bool maze_find_grid(const Drawing *drawing, bool is_named, MazeGrid *grid);
Dungeon *maze_read(const Drawing *drawing, const MazeGrid *grid, Notice *notice, Error *error);

// What each sign means. Those of a few cells depend on their neighbours too.
typedef struct Key {
    MapDialect dialect; // never DIALECT_AUTO or DIALECT_MAZE
    uint8_t meanings[SIGN_COUNT];
} Key;

// text_kind.c. It fails on a text that is plainly something else, and says what.
bool text_check_kind(const char *text, Error *error);

// text_wall.c
// The share of each sign among the first and last of each row and column, added to `shares`.
void drawing_measure_rim(const Drawing *drawing, double shares[SIGN_COUNT]);
bool drawing_has_plain_floor(const Drawing *drawing); // of dots or spaces
// Of those that have no meaning yet, besides `other`; or 0.
Sign drawing_commonest_sign(const Drawing *drawing, const uint8_t meanings[SIGN_COUNT], Sign other);
// 0 if no sign seems to be one.
Sign drawing_find_wall(const Drawing *drawing, const double rim[SIGN_COUNT]);

// text_key.c
bool key_guess(const Drawing *drawing, MapDialect dialect, Key *key, Error *error);
// The signs that mark the two ends of a maze, where the legend and the walls leave any.
void key_find_ends(const Drawing *drawing, uint8_t meanings[SIGN_COUNT]);

// text_spaces.c. Each cell has its Meaning, which for a space is MEANS_NOTHING_YET until this.
void spaces_settle(const Drawing *drawing, const Key *key, uint8_t *cells);
// Whether any space lies among the walls and beside a dot.
bool spaces_mingle_with_dots(const Drawing *drawing, const uint8_t meanings[SIGN_COUNT]);
