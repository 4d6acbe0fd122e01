// A beam search over the known pairs. A field is worth the longest chain that a few more puyos
// would set off, less what is awkward about its shape.
#include "sim/puyo/player.h"

#include <string.h>

#include "grid/lattice.h"

enum { MOST_KEYS = 3, ROOMY = 41, FIRED = 1 << 24 };
enum { // what each is worth
    A_STEP = 1000,
    A_KEY = -250,
    A_ROW_OF_THE_KEY = 90,
    A_LINK = 110,
    A_LINK_LEFT_OVER = 90,
    A_ROW_OFF_THE_BOWL = -22,
    A_ROW_OF_A_WELL = -60,
    A_WASTED_PUYO = -120,
    A_ROW_NEAR_DEATH = -400,
};

typedef struct Line {
    Field field;
    Move first;
    int32_t toll; // paid on the way here
    int32_t worth;
} Line;

static int count_links(const Field *field) {
    CellSet upright = 0;
    CellSet level = 0;
    for (Puyo colour = PUYO_RED; colour < PUYO_GARBAGE; colour++) {
        const CellSet cells = field_cells_of(field, colour);
        upright |= cells & cells >> 1;
        level |= cells & cells >> 16;
    }
    return cell_set_count(upright) + cell_set_count(level);
}

// Of the chain that dropping a few puyos of one colour into a column would start.
static int32_t worth_of_key(const Field *field, int column, int height, Puyo colour) {
    const CellSet own = field_cells_of(field, colour);
    CellSet keys = cell_set_of(column, height);
    if (!(cell_set_grown(keys) & own)) {
        return 0;
    }
    int count = 1;
    for (; cell_set_count(cell_set_flood(keys, own | keys)) < POPPING_GROUP; count++) {
        if (count == MOST_KEYS || height + count >= FIELD_POPPING_ROWS) {
            return 0;
        }
        keys |= keys << 1;
    }
    Field after = *field;
    field_set(&after, keys, colour);
    const int steps = field_run_chain(&after);
    return steps < 2 ? 0
                     : steps * A_STEP + count * A_KEY + height * A_ROW_OF_THE_KEY +
                           count_links(&after) * A_LINK_LEFT_OVER;
}

// A pair can be carried over every column from `*first` to `*last`.
static void find_reach(const Field *field, int *first, int *last) {
    for (*first = SPAWN_COLUMN; *first > 0 && field_height(field, *first - 1) <= SPAWN_ROW;) {
        --*first;
    }
    for (*last = SPAWN_COLUMN;
         *last + 1 < FIELD_COLUMNS && field_height(field, *last + 1) <= SPAWN_ROW;) {
        ++*last;
    }
}

static int32_t worth_of(const Field *field) {
    static const int BOWL[FIELD_COLUMNS] = {2, 0, -2, -2, 0, 2};
    int heights[FIELD_COLUMNS];
    int total = 0;
    for (int column = 0; column < FIELD_COLUMNS; column++) {
        total += heights[column] = field_height(field, column);
    }
    int first;
    int last;
    find_reach(field, &first, &last);
    const int danger = MAX(heights[SPAWN_COLUMN] - 8, 0); // garbage may yet fall there
    int32_t best_key = 0;
    int32_t worth = count_links(field) * A_LINK + danger * danger * A_ROW_NEAR_DEATH;
    for (int column = 0; column < FIELD_COLUMNS; column++) {
        const int off = FIELD_COLUMNS * heights[column] - total - BOWL[column] * MIN(total, 36) / 8;
        const int beside = MIN(heights[column > 0 ? column - 1 : 1],
                               heights[column + 1 < FIELD_COLUMNS ? column + 1 : column - 1]);
        worth += off * off * A_ROW_OFF_THE_BOWL / 36 +
                 MAX(beside - heights[column] - 1, 0) * A_ROW_OF_A_WELL;
        for (Puyo colour = PUYO_RED; colour < PUYO_GARBAGE && column >= first && column <= last;
             colour++) {
            const int32_t key = worth_of_key(field, column, heights[column], colour);
            best_key = MAX(best_key, key);
        }
    }
    return worth + best_key;
}

static void drop(Field *field, int column, Puyo puyo) {
    field_set(field, cell_set_of(column, field_height(field, column)), puyo);
}

typedef struct Search {
    int goal;
    Line best_fired; // a line ends where it sets off a chain that is long enough
    Line kept[PLAYER_BEAM];
    int kept_count;
} Search;

static void keep(Search *search, const Line *line) {
    int place = search->kept_count;
    for (; place > 0 && search->kept[place - 1].worth <= line->worth; place--) {
        if (memcmp(&search->kept[place - 1].field, &line->field, sizeof(Field)) == 0) {
            return;
        }
    }
    if (place < PLAYER_BEAM) {
        search->kept_count = MIN(search->kept_count + 1, PLAYER_BEAM);
        memmove(&search->kept[place + 1], &search->kept[place],
                (size_t)(search->kept_count - 1 - place) * sizeof(Line));
        search->kept[place] = *line;
    }
}

static void try_move(Search *search, Line line, PairColours pair, Move move, int other_column,
                     int depth) {
    const bool other_lands_first = move.side == SIDE_DOWN;
    drop(&line.field, move.column, other_lands_first ? pair.other : pair.pivot);
    drop(&line.field, other_column, other_lands_first ? pair.pivot : pair.other);
    const int before = cell_set_count(field_filled(&line.field));
    const int steps = field_run_chain(&line.field);
    if (field_get(&line.field, SPAWN_COLUMN, SPAWN_ROW) != PUYO_NONE) {
        return;
    }
    if (depth == 0) {
        line.first = move;
    }
    line.toll += (before - cell_set_count(field_filled(&line.field))) * A_WASTED_PUYO;
    if (steps >= search->goal) {
        line.worth = FIRED + steps * PAIRS_KNOWN - depth;
        if (line.worth > search->best_fired.worth) {
            search->best_fired = line;
        }
    } else {
        line.worth = line.toll + worth_of(&line.field);
        keep(search, &line);
    }
}

static void try_moves(Search *search, const Line *line, PairColours pair, int depth) {
    int first;
    int last;
    find_reach(&line->field, &first, &last);
    for (Move move = {first, 0}; move.column <= last; move.column++) {
        for (move.side = 0; move.side < (pair.pivot == pair.other ? 2 : SQUARE_SIDES);
             move.side++) {
            const int other_column =
                lattice_neighbour(LATTICE_SQUARE, (Cell){move.column, 0, 0}, move.side).x;
            if (other_column >= first && other_column <= last) {
                try_move(search, *line, pair, move, other_column, depth);
            }
        }
    }
}

Move player_choose(const Field *field, const PairColours pairs[PAIRS_KNOWN], int goal) {
    const int crowding = MAX(cell_set_count(field_filled(field)) - ROOMY, 0);
    Search search = {MAX(goal - crowding * crowding / 40, 2),
                     .kept = {{*field, {SPAWN_COLUMN, SIDE_UP}}}, .kept_count = 1};
    Move best = search.kept[0].first;
    for (int depth = 0; depth < PAIRS_KNOWN; depth++) {
        const Search before = search;
        search.kept_count = 0;
        for (int i = 0; i < before.kept_count; i++) {
            try_moves(&search, &before.kept[i], pairs[depth], depth);
        }
        if (search.kept_count > 0) {
            best = search.kept[0].first;
        }
    }
    return search.best_fired.worth > 0 ? search.best_fired.first : best;
}
