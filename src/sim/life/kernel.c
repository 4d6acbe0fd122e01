#include "sim/life/kernel.h"

// A two-bit number for each of 64 cells.
typedef struct Sum {
    uint64_t ones, twos;
} Sum;

static Sum add_three(uint64_t a, uint64_t b, uint64_t c) {
    return (Sum){a ^ b ^ c, (a & b) | (c & (a ^ b))};
}

static Sum sum_across(const uint64_t *const three[3], int y) {
    const uint64_t row = three[1][y];
    return add_three(row << 1 | three[0][y] >> 63, row, row >> 1 | three[2][y] << 63);
}

void life_kernel(const LifeRule *rule, const uint64_t *const around[9], uint64_t next[LIFE_TILE]) {
    Sum across[LIFE_TILE + 2];
    across[0] = sum_across(around, LIFE_TILE - 1);
    across[LIFE_TILE + 1] = sum_across(around + 6, 0);
    for (int y = 0; y < LIFE_TILE; y++) {
        across[y + 1] = sum_across(around + 3, y);
    }
    uint64_t total[4][LIFE_TILE]; // the live cells of each 3×3 block, its middle included
    for (int y = 0; y < LIFE_TILE; y++) {
        const Sum ones = add_three(across[y].ones, across[y + 1].ones, across[y + 2].ones);
        const Sum twos = add_three(across[y].twos, across[y + 1].twos, across[y + 2].twos);
        const uint64_t carry = ones.twos & twos.ones;
        total[0][y] = ones.ones;
        total[1][y] = ones.twos ^ twos.ones;
        total[2][y] = twos.twos ^ carry;
        total[3][y] = twos.twos & carry;
        next[y] = 0;
    }
    for (int count = 1; count <= 9; count++) {
        const uint64_t if_dead = -(uint64_t)(rule->birth >> count & 1);
        const uint64_t if_alive = -(uint64_t)(rule->survival >> (count - 1) & 1);
        for (int y = 0; (if_dead | if_alive) && y < LIFE_TILE; y++) {
            uint64_t lives = (around[4][y] & if_alive) | (~around[4][y] & if_dead);
            for (int bit = 0; bit < 4; bit++) {
                lives &= total[bit][y] ^ ((uint64_t)(count >> bit & 1) - 1);
            }
            next[y] |= lives;
        }
    }
}
