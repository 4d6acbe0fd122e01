// A game of Puyo, tick by tick.
#pragma once

#include "base/error.h"
#include "base/param.h"
#include "base/random.h"
#include "base/stream.h"
#include "sim/puyo/pair.h"

// In ticks.
enum { ROW_FALL_TICKS = 2, WOBBLE_TICKS = 8, FLASH_TICKS = 16, BURST_TICKS = 10 };

typedef struct PuyoSettings {
    int32_t colours;
    double fall_speed;
    int32_t garbage, garbage_interval;
    int32_t goal, head_start;
} PuyoSettings;

extern const ParamTable PUYO_PARAMS;

typedef enum Phase {
    PHASE_WAIT, // for somebody to play, or to run what was painted
    PHASE_PAIR,
    PHASE_FALL,
    PHASE_FLASH, // the groups that are about to pop
    PHASE_BURST,
    PHASE_OVER,
    PHASE_COUNT,
} Phase;

typedef enum Player { PLAYER_NOBODY, PLAYER_COMPUTER, PLAYER_PERSON, PLAYER_COUNT } Player;

typedef enum PuyoAction {
    ACTION_NONE,
    ACTION_LEFT, // these three go on until they are released
    ACTION_RIGHT,
    ACTION_SOFT_DROP,
    ACTION_TURN_LEFT,
    ACTION_TURN_RIGHT,
    ACTION_HARD_DROP,
    ACTION_RUN, // the chain of a painted field
    ACTION_CLEAR,
    ACTION_SELF_PLAY,
    ACTION_NEW_GAME,
} PuyoAction;

// Where the pair is drawn, which lags a little behind where it is.
typedef struct PairLook {
    double column, row;
    double side;
} PairLook;

typedef struct Game {
    const PuyoSettings *settings;
    Random random;
    Field field;
    Field burst;                  // what popped last
    CellSet moving;               // the cells that are falling, or flashing
    uint8_t wobbles[FIELD_CELLS]; // ticks left, by row and then column
    int32_t phase, player;
    int32_t timer; // ticks into the phase; for a pair, into its row
    Pair pair;
    PairLook look, last_look;
    Move move;          // that the computer has chosen
    int32_t pair_ticks; // since the pair appeared
    int32_t held, held_ticks;
    int32_t is_dropping;
    int32_t has_moved; // 0 while a field that floats has yet to start falling
    int32_t step;      // of the chain under way, or of the last one
    int32_t longest_chain;
    int32_t garbage_due;
    int64_t score;
    uint32_t pairs; // dealt since this game was started by hand, or since the computer began
    uint32_t deal;  // counts those starts, so that each game has other pairs
    int64_t games_lost;
} Game;

// With no field, the computer starts to play. A given one runs its chain, and then waits.
Game game_start(const PuyoSettings *settings, uint64_t seed, const Field *field);
void game_tick(Game *game);

// A key ends the computer's game, and starts a person's.
void game_press(Game *game, PuyoAction action);
void game_release(Game *game, PuyoAction action);

// Stops the game, so that nothing falls until it is run.
void game_paint(Game *game, int column, int row, Puyo puyo);

// 0 is the next to come.
PairColours game_coming_pair(const Game *game, int ahead);
// The two puyos of the pair alone, where they would come to rest.
Field game_ghost(const Game *game);

void game_write(const Game *game, Sink sink);
bool game_read(Game *game, Reader *reader, Error *error);
