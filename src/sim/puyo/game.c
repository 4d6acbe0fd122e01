#include "sim/puyo/game.h"

#include <math.h>
#include <string.h>

#include "sim/tick.h"

// In ticks.
enum {
    LOCK_TICKS = 15,
    REPEAT_DELAY = 6,
    REPEAT_TICKS = 2,
    COMPUTER_KEY_TICKS = 3,
    RESTART_TICKS = 120
};
enum { POINTS_A_GARBAGE = 70 }; // that a chain cancels
constexpr double LOOK_EASING = 0.6;

#define FIELD(name) offsetof(PuyoSettings, name)
static const Param PARAMS[] = {
    {"puyo.colours", PARAM_INT, FIELD(colours), "4", "How many colours the pairs come in", 2,
     PUYO_GARBAGE - PUYO_RED},
    {"puyo.fall_speed", PARAM_NUMBER, FIELD(fall_speed), "1.5",
     "Rows a second that your pair falls", 0.1, 15, .effect = PARAM_LIVE},
    {"puyo.garbage", PARAM_INT, FIELD(garbage), "2", "How many garbage puyos come at a time", 0, 30,
     .effect = PARAM_LIVE},
    {"puyo.garbage_every", PARAM_INT, FIELD(garbage_interval), "16",
     "After how many pairs they come", 2, 100, .effect = PARAM_LIVE},
    {"puyo.goal", PARAM_INT, FIELD(goal), "10",
     "The length of chain that the computer builds before it sets one off", 2, 19,
     .effect = PARAM_LIVE},
    {"puyo.head_start", PARAM_INT, FIELD(head_start), "0",
     "How many pairs the computer has played before the first tick", 0, 100},
};
const ParamTable PUYO_PARAMS = PARAM_TABLE(PARAMS);

static PairColours pair_numbered(const Game *game, uint32_t number) {
    Random random = random_branch(game->random, (uint64_t)game->deal << 32 | number);
    const uint8_t pivot = (uint8_t)(PUYO_RED + random_below(&random, game->settings->colours));
    return (PairColours){pivot,
                         (uint8_t)(PUYO_RED + random_below(&random, game->settings->colours))};
}

PairColours game_coming_pair(const Game *game, int ahead) {
    return pair_numbered(game, game->pairs + (uint32_t)ahead);
}

static void enter(Game *game, Phase phase, CellSet moving) {
    game->phase = (int32_t)phase;
    game->moving = moving;
    game->timer = phase == PHASE_PAIR ? 0 : 1;
}

static void start_wobbling(Game *game, CellSet cells) {
    for (int i = 0; i < FIELD_CELLS; i++) {
        if (cells & cell_set_of(i % FIELD_COLUMNS, i / FIELD_COLUMNS)) {
            game->wobbles[i] = WOBBLE_TICKS;
        }
    }
}

// Of those that have just come down, the ones that can go no further land.
static void fall_a_row(Game *game, CellSet arrivals) {
    const CellSet moving = field_fall(&game->field);
    start_wobbling(game, arrivals & ~(moving << 1));
    enter(game, PHASE_FALL, moving);
    game->has_moved = true;
}

// A row at a time, from the highest row that falls.
static void drop_garbage(Game *game) {
    Random random = random_at(game->random, (int32_t)game->pairs, -1 - game->garbage_due);
    CellSet cells = 0;
    for (int column = 0, wanted = MIN(game->garbage_due, FIELD_COLUMNS); column < FIELD_COLUMNS;
         column++) {
        if (random_below(&random, FIELD_COLUMNS - column) < wanted) {
            cells |= cell_set_of(column, FIELD_ROWS - 2) & ~field_filled(&game->field);
            wanted--;
            game->garbage_due--;
        }
    }
    field_set(&game->field, cells, PUYO_GARBAGE);
    fall_a_row(game, cells);
}

static void plan(Game *game) {
    const PairColours known[PAIRS_KNOWN] = {game->pair.colours, game_coming_pair(game, 0),
                                            game_coming_pair(game, 1)};
    game->move = player_choose(&game->field, known, game->settings->goal);
}

static void deal(Game *game) {
    if (field_get(&game->field, SPAWN_COLUMN, SPAWN_ROW) != PUYO_NONE) {
        game->games_lost++;
        enter(game, PHASE_OVER, 0);
        return;
    }
    game->pair = (Pair){pair_numbered(game, game->pairs++), SPAWN_COLUMN, SPAWN_ROW, SIDE_UP};
    game->look = game->last_look = (PairLook){SPAWN_COLUMN, SPAWN_ROW + 1, SIDE_UP};
    game->pair_ticks = game->step = 0;
    if (game->pairs % (uint32_t)game->settings->garbage_interval == 0) {
        game->garbage_due += game->settings->garbage;
    }
    enter(game, PHASE_PAIR, 0);
    if (game->player == PLAYER_COMPUTER) {
        plan(game);
    }
}

static void come_to_rest(Game *game) {
    const Pop pop = field_find_pop(&game->field, game->step + 1);
    if (pop.cells) {
        game->step++;
        game->longest_chain = MAX(game->longest_chain, game->step);
        game->score += pop.score;
        game->garbage_due = MAX(game->garbage_due - pop.score / POINTS_A_GARBAGE, 0);
        enter(game, PHASE_FLASH, pop.cells);
    } else if (game->player == PLAYER_NOBODY) {
        enter(game, PHASE_WAIT, 0);
    } else if (game->garbage_due > 0) {
        drop_garbage(game);
    } else {
        deal(game);
    }
}

static void tick_fall(Game *game) {
    static const uint8_t STILL[FIELD_CELLS];
    if (!game->has_moved || (game->moving && game->timer > ROW_FALL_TICKS)) {
        fall_a_row(game, game->moving);
    } else if (!game->moving && memcmp(game->wobbles, STILL, sizeof STILL) == 0) {
        come_to_rest(game);
    }
}

static void burst(Game *game) {
    game->burst = game->field;
    field_set(&game->burst, ~game->moving, PUYO_NONE);
    field_set(&game->field, game->moving, PUYO_NONE);
    enter(game, PHASE_BURST, 0);
}

static void lock(Game *game) {
    const CellSet before = field_filled(&game->field);
    pair_place(&game->pair, &game->field);
    fall_a_row(game, field_filled(&game->field) & ~before);
}

static bool pair_can_fall(const Game *game) {
    Pair pair = game->pair;
    return pair_shift(&pair, &game->field, 0, -1);
}

static int32_t ticks_a_row(const Game *game) {
    return (int32_t)(TICKS_PER_SECOND / game->settings->fall_speed);
}

static void ease_look(Game *game) {
    const double sinking =
        pair_can_fall(game) ? MIN((double)game->timer / ticks_a_row(game), 1) : 0;
    game->look.column += (game->pair.column - game->look.column) * LOOK_EASING;
    game->look.row += (game->pair.row - sinking - game->look.row) * LOOK_EASING;
    game->look.side = remainder(
        game->look.side + remainder(game->pair.side - game->look.side, SQUARE_SIDES) * LOOK_EASING,
        SQUARE_SIDES);
}

static bool steer(Game *game, PuyoAction action) {
    const bool is_shift = action == ACTION_LEFT || action == ACTION_RIGHT;
    return is_shift ? pair_shift(&game->pair, &game->field, action == ACTION_LEFT ? -1 : 1, 0)
                    : pair_turn(&game->pair, &game->field, action == ACTION_TURN_LEFT ? -1 : 1);
}

// It has only a person's keys. Returns whether it is done, or can get no nearer.
static bool computer_steers(Game *game) {
    const int turns = (game->move.side - game->pair.side + SQUARE_SIDES) % SQUARE_SIDES;
    const int gap = game->move.column - game->pair.column;
    if ((turns || gap) && game->pair_ticks % COMPUTER_KEY_TICKS == 0) {
        // It turns over by way of the middle, where no wall kicks it aside.
        const bool turns_left = turns == 3 || (turns == 2 && game->pair.column > SPAWN_COLUMN);
        const bool has_moved =
            (gap && steer(game, gap < 0 ? ACTION_LEFT : ACTION_RIGHT)) ||
            (turns && steer(game, turns_left ? ACTION_TURN_LEFT : ACTION_TURN_RIGHT));
        return !has_moved;
    }
    return (!turns && !gap) || game->pair_ticks > 10 * COMPUTER_KEY_TICKS;
}

static void tick_pair(Game *game) {
    game->pair_ticks++;
    const bool is_computer = game->player == PLAYER_COMPUTER;
    const bool is_dropping = is_computer ? computer_steers(game) : game->is_dropping;
    if (game->held && game->held_ticks >= REPEAT_DELAY && game->held_ticks % REPEAT_TICKS == 0) {
        steer(game, (PuyoAction)game->held);
    }
    if (is_computer && !is_dropping) {
        game->timer = 0;
    } else if (pair_can_fall(game) && (is_dropping || game->timer >= ticks_a_row(game))) {
        game->pair.row--;
        game->timer = 0;
    } else if (!pair_can_fall(game) && game->timer >= (is_dropping ? 2 : LOCK_TICKS)) {
        lock(game);
        return;
    }
    ease_look(game);
}

static void clear(Game *game) {
    *game = (Game){game->settings,
                   game->random,
                   .player = game->player,
                   .longest_chain = game->longest_chain,
                   .pairs = game->pairs,
                   .deal = game->deal,
                   .games_lost = game->games_lost};
}

// A person's records carry over from one of their games to the next, and nobody else's do.
static void start_afresh(Game *game, Player player) {
    clear(game);
    if (player != PLAYER_PERSON || game->player != PLAYER_PERSON) {
        game->longest_chain = 0;
        game->games_lost = 0;
    }
    game->deal += game->pairs > 0;
    game->pairs = 0;
    game->player = (int32_t)player;
}

void game_tick(Game *game) {
    game->timer = MIN(game->timer + 1, 1000);
    game->held_ticks = game->held_ticks < 1000 ? game->held_ticks + 1 : REPEAT_DELAY;
    game->last_look = game->look;
    for (int i = 0; i < FIELD_CELLS; i++) {
        game->wobbles[i] = (uint8_t)MAX(game->wobbles[i] - 1, 0);
    }
    if (game->phase == PHASE_PAIR) {
        tick_pair(game);
    } else if (game->phase == PHASE_FALL) {
        tick_fall(game);
    } else if (game->phase == PHASE_FLASH && game->timer > FLASH_TICKS) {
        burst(game);
    } else if (game->phase == PHASE_BURST && game->timer > BURST_TICKS) {
        fall_a_row(game, 0);
    } else if (game->phase == PHASE_OVER && game->player == PLAYER_COMPUTER &&
               game->timer > RESTART_TICKS) {
        clear(game);
        deal(game);
    }
}

// What floats is still where it was, so that a field shows at first as it was written.
static void run(Game *game) {
    game->step = 0;
    game->has_moved = false;
    enter(game, PHASE_FALL, 0);
}

Game game_start(const PuyoSettings *settings, uint64_t seed, const Field *field) {
    Game game = {settings, {seed}, .player = field ? PLAYER_NOBODY : PLAYER_COMPUTER};
    if (field) {
        game.field = *field;
        run(&game);
    } else {
        deal(&game);
    }
    while (!field && game.pairs <= (uint32_t)settings->head_start) {
        game_tick(&game);
    }
    return game;
}

static void hand_over(Game *game, Player player) {
    game->player = (int32_t)player;
    game->held = game->is_dropping = 0;
    if (game->phase == PHASE_WAIT) {
        run(game);
    } else if (game->phase == PHASE_PAIR && player == PLAYER_COMPUTER) {
        game->pair_ticks = 0;
        plan(game);
    }
}

static void stop(Game *game) {
    const Field field = game->field;
    start_afresh(game, PLAYER_NOBODY);
    game->field = field;
}

static void press_key(Game *game, PuyoAction action) {
    if (game->player == PLAYER_COMPUTER) { // whose field would be close to the top
        game_press(game, ACTION_NEW_GAME);
        return;
    }
    if (game->player == PLAYER_NOBODY) {
        hand_over(game, PLAYER_PERSON);
    }
    game->is_dropping |= action == ACTION_SOFT_DROP;
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        game->held = (int32_t)action;
        game->held_ticks = 0;
    }
    if (game->phase == PHASE_PAIR && action == ACTION_HARD_DROP) {
        while (pair_shift(&game->pair, &game->field, 0, -1)) {
        }
        lock(game);
    } else if (game->phase == PHASE_PAIR && action != ACTION_SOFT_DROP) {
        steer(game, action);
        ease_look(game); // so that it shows at once, however slow the ticks
        game->last_look = game->look;
    }
}

void game_press(Game *game, PuyoAction action) {
    if (action == ACTION_SELF_PLAY) {
        hand_over(game, PLAYER_COMPUTER);
    } else if (action == ACTION_RUN) {
        stop(game);
        run(game);
    } else if (action == ACTION_NEW_GAME) {
        start_afresh(game, PLAYER_PERSON);
        deal(game);
    } else if (action == ACTION_CLEAR) {
        stop(game);
        game->field = (Field){};
    } else {
        press_key(game, action);
    }
}

void game_release(Game *game, PuyoAction action) {
    game->is_dropping &= action != ACTION_SOFT_DROP;
    if (game->held == (int32_t)action) {
        game->held = ACTION_NONE;
    }
}

void game_paint(Game *game, int column, int row, Puyo puyo) {
    if (cell_set_of(column, row)) {
        stop(game);
        field_set(&game->field, cell_set_of(column, row), puyo);
    }
}

Field game_ghost(const Game *game) {
    Field field = game->field;
    pair_place(&game->pair, &field);
    while (field_fall(&field)) {
    }
    field_set(&field, field_filled(&game->field), PUYO_NONE);
    return field;
}
