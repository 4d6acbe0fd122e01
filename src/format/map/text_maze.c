// Mazes with thin walls: `-` or `_` along the rows, `|` between the columns, and any posts.
#include <string.h>

#include "base/memory.h"
#include "format/map/text_parts.h"

enum { WIDEST_CELL = 8, TALLEST_CELL = 4 }; // in signs, where no posts show the grid

static int32_t common_divisor(int32_t a, int32_t b) {
    while (b != 0) {
        const int32_t rest = a % b;
        a = b;
        b = rest;
    }
    return abs(a);
}

static bool is_post(const MazeGrid *grid, Sign sign) {
    return sign == '+' || sign == grid->post;
}

// The sign between the dashes of the top row.
static Sign find_post(const Drawing *drawing) {
    for (int32_t x = 0; x < drawing->width; x++) {
        const Sign sign = drawing_sign(drawing, x, 0);
        if (sign_is_one_of(sign, "+oO0.*#:") && drawing_sign(drawing, x + 1, 0) == '-') {
            return sign;
        }
    }
    return '+';
}

// A post of another sign is trusted only on the rim, since the same sign may draw a solution.
static bool marks_corner(const Drawing *drawing, const MazeGrid *grid, int32_t x, int32_t y) {
    const Sign sign = drawing_sign(drawing, x, y);
    return sign == '+' || (sign == grid->post && (y == 0 || x == grid->left));
}

static void measure(const Drawing *drawing, MazeGrid *grid, bool counts_walls) {
    int32_t right = 0;
    grid->pitch[0] = grid->pitch[1] = 0;
    FOR_EACH_SIGN(drawing, x, y) {
        const Sign sign = drawing_sign(drawing, x, y);
        const bool is_corner = marks_corner(drawing, grid, x, y);
        if (is_corner || (counts_walls && sign == '|')) {
            grid->pitch[0] = common_divisor(x - grid->left, grid->pitch[0]);
            right = MAX(right, x);
        }
        if (is_corner || (counts_walls && sign == '-')) {
            grid->pitch[1] = common_divisor(y, grid->pitch[1]);
        }
    }
    if (grid->has_underscores) {
        grid->pitch[1] = 1;
    }
    grid->size = (Cell){(right - grid->left) / MAX(grid->pitch[0], 1),
                        (drawing->height - 1) / MAX(grid->pitch[1], 1), 1};
}

static bool has_room_for_cells(const MazeGrid *grid) {
    return grid->pitch[0] >= 2 && (grid->pitch[1] >= 2 || grid->has_underscores) &&
           MIN(grid->size.x, grid->size.y) > 0;
}

static bool has_posts_throughout(const Drawing *drawing, const MazeGrid *grid) {
    int64_t posts = 0;
    for (int32_t y = 0; y <= grid->size.y; y++) {
        for (int32_t x = 0; x <= grid->size.x; x++) {
            posts += is_post(
                grid, drawing_sign(drawing, grid->left + x * grid->pitch[0], y * grid->pitch[1]));
        }
    }
    return 10 * posts >= 9 * (int64_t)(grid->size.x + 1) * (grid->size.y + 1);
}

bool maze_find_grid(const Drawing *drawing, bool is_named, MazeGrid *grid) {
    *grid = (MazeGrid){drawing->width, .post = find_post(drawing),
                       .has_underscores = drawing->counts['_'] > drawing_count(drawing, "-+")};
    FOR_EACH_SIGN(drawing, x, y) {
        const Sign sign = drawing_sign(drawing, x, y);
        if (sign == '|' || sign == '+' || (sign == grid->post && y == 0)) {
            grid->left = MIN(grid->left, x);
        }
    }
    const int64_t walls = drawing_count(drawing, "-_|");
    if (!is_named && (drawing_count(drawing, "-_") == 0 ||
                      (grid->post != '#' && drawing->counts['#'] > walls))) {
        return false;
    }
    const bool is_bare =
        20 * drawing_count(drawing, " .-_|+") >= 17 * (int64_t)drawing_area(drawing);
    const bool is_dotted = drawing->counts['.'] > drawing->counts[' '];
    measure(drawing, grid, false);
    if (has_room_for_cells(grid) && has_posts_throughout(drawing, grid)) {
        // A lone room, or a few, may have '+' at their corners too.
        const bool is_frame = grid->size.x == 1 && grid->size.y == 1 && !is_bare;
        return is_named || (!is_frame && !is_dotted) || (grid->pitch[1] == 2 && grid->size.y > 1);
    }
    measure(drawing, grid, true);
    const bool has_small_cells =
        grid->size.x > 1 && grid->pitch[0] <= WIDEST_CELL && grid->pitch[1] <= TALLEST_CELL;
    return has_room_for_cells(grid) &&
           (is_named || (drawing->counts['#'] == 0 && is_bare && has_small_cells &&
                         2 * drawing->counts[' '] > drawing->counts['.']));
}

typedef struct Maze {
    const Drawing *drawing;
    const MazeGrid *grid;
    Dungeon *dungeon;
    uint8_t meanings[SIGN_COUNT];
    int64_t left_out;
    int64_t strays; // walls that are out of line
    Cell first_stray;
} Maze;

// False if it lies on no edge.
static bool place_wall(const Maze *maze, Sign sign, int32_t along, int32_t y) {
    const MazeGrid *grid = maze->grid;
    const bool on_upright = along % grid->pitch[0] == 0;
    const bool on_level = y % grid->pitch[1] == 0;
    if (on_upright && (grid->has_underscores ? sign != '|' : on_level)) {
        return true; // it runs through a corner
    }
    const bool is_upright = sign == '|';
    const Cell cell = {along / grid->pitch[0],
                       y / grid->pitch[1] - (is_upright && grid->has_underscores), 0};
    const Cell reach = {grid->size.x + is_upright, grid->size.y + !is_upright, 1};
    if (along < 0 || !cell_within(cell, reach) || !(is_upright ? on_upright : on_level)) {
        return cell.y < 0;
    }
    dungeon_set_edge(maze->dungeon, cell, is_upright ? SIDE_LEFT : SIDE_UP, EDGE_WALL);
    return true;
}

static void place_sign(Maze *maze, int32_t x, int32_t y) {
    const MazeGrid *grid = maze->grid;
    const Sign sign = drawing_sign(maze->drawing, x, y);
    const int32_t along = x - grid->left;
    const bool on_corner = along % grid->pitch[0] == 0 && y % grid->pitch[1] == 0;
    const uint8_t meaning = maze->meanings[sign];
    if (sign == ' ' || meaning == MEANS_FLOOR ||
        (on_corner && (is_post(grid, sign) || sign == '.'))) {
        return;
    }
    if (sign == '|' || sign == (grid->has_underscores ? '_' : '-')) {
        if (!place_wall(maze, sign, along, y) && maze->strays++ == 0) {
            maze->first_stray = (Cell){x, y, 0};
        }
    } else if (meaning == MEANS_UP || meaning == MEANS_START || meaning == MEANS_DOWN) {
        // A mark may stand in the gap of the outer wall, or outside it.
        const Cell cell = {CLAMP(along / grid->pitch[0], 0, grid->size.x - 1),
                           CLAMP(y / grid->pitch[1] - grid->has_underscores, 0, grid->size.y - 1),
                           0};
        map_add_way(maze->dungeon, cell, meaning == MEANS_DOWN ? FEATURE_WAY_DOWN : FEATURE_WAY_UP);
    } else {
        maze->left_out++;
    }
}

static void describe(const Maze *maze, Notice *notice) {
    char ends[128] = "";
    for (int sign = 0; sign < SIGN_COUNT; sign++) {
        const uint8_t meaning = maze->meanings[sign];
        if (maze->drawing->counts[sign] > 0 && (meaning == MEANS_UP || meaning == MEANS_DOWN)) {
            text_append(ends, sizeof ends, ", '%s' as the way %s", maze->drawing->names[sign],
                        meaning == MEANS_UP ? "in" : "out");
        }
    }
    notice_add(notice,
               "read as a maze of %d by %d cells with thin walls%s (map.dialect and map.legend "
               "change that)",
               maze->grid->size.x, maze->grid->size.y, ends);
    const int64_t others = maze->left_out + maze->strays;
    if (others > 0) {
        notice_add(notice, "left out %lld other sign%s in the maze", (long long)others,
                   others > 1 ? "s" : "");
    }
}

Dungeon *maze_read(const Drawing *drawing, const MazeGrid *grid, Notice *notice, Error *error) {
    Maze maze = {drawing,
                 grid,
                 dungeon_create(grid->size.x, grid->size.y, 1, error),
                 {['@'] = MEANS_UP,
                  ['<'] = MEANS_UP,
                  ['>'] = MEANS_DOWN,
                  ['S'] = MEANS_UP,
                  ['E'] = MEANS_DOWN}};
    if (!maze.dungeon) {
        return nullptr;
    }
    for (int sign = 0; sign < SIGN_COUNT; sign++) {
        if (drawing->legend[sign]) {
            maze.meanings[sign] = drawing->legend[sign];
        }
    }
    key_find_ends(drawing, maze.meanings);
    FOR_EACH_SIGN(drawing, x, y) {
        place_sign(&maze, x, y);
    }
    for (int32_t y = 0; y < grid->size.y; y++) {
        for (int32_t x = 0; x < grid->size.x; x++) {
            map_set_ground(maze.dungeon, (Cell){x, y, 0}, GROUND_FLOOR);
        }
    }
    // Many are a solution that is drawn in, but a few are slips that would change the maze.
    if (maze.strays > 0 && maze.strays < MAX(grid->size.x, grid->size.y)) {
        const Cell at = maze.first_stray;
        error_set(error, "'%c' is out of line with the maze's corners",
                  drawing_sign(drawing, at.x, at.y));
        return map_finish(maze.dungeon, drawing_fail_at(drawing, at.x, at.y, error));
    }
    describe(&maze, notice);
    return maze.dungeon;
}
