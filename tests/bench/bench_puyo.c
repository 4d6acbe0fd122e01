// The computer's play over 100 seeds of 100 pairs, and the longest that a tick takes.
#include <stdio.h>

#include "sim/puyo/game.h"
#include "timing.h"

enum { SEEDS = 100, PAIRS = 100 };

int main(void) {
    PuyoSettings settings;
    params_init(&PUYO_PARAMS, &settings);
    double chains[SEEDS];
    double slowest[SEEDS] = {};
    int survived = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Game game = game_start(&settings, (uint64_t)seed + 1, nullptr);
        while (game.pairs <= PAIRS && game.games_lost == 0) {
            const double start = clock_seconds();
            game_tick(&game);
            slowest[seed] = MAX(slowest[seed], clock_seconds() - start);
        }
        chains[seed] = game.longest_chain;
        survived += game.games_lost == 0;
    }
    const double median = median_of(chains, SEEDS);
    const double usual = median_of(slowest, SEEDS);
    printf("longest chain: median %.0f, from %.0f to %.0f; survived %d of %d; a game's slowest "
           "tick: median %.1f ms, at most %.1f ms\n",
           median, chains[0], chains[SEEDS - 1], survived, SEEDS, 1000 * usual,
           1000 * slowest[SEEDS - 1]);
    return 0;
}
