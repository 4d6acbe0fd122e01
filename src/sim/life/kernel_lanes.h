// The kernel's body. Define LANES and KERNEL before including it.
#include <string.h>

#include "sim/life/kernel.h"

typedef uint64_t Lanes __attribute__((vector_size(8 * LANES)));

// A two-bit number for each cell.
typedef struct Sum {
    Lanes ones, twos;
} Sum;

typedef struct Row {
    Lanes west, own, east;
} Row;

ALWAYS_INLINE Lanes load(const uint64_t *words) {
    Lanes lanes;
    memcpy(&lanes, words, sizeof lanes);
    return lanes;
}

ALWAYS_INLINE Lanes choose(Lanes mask, Lanes if_set, Lanes if_clear) {
    return if_clear ^ (mask & (if_set ^ if_clear));
}

ALWAYS_INLINE Lanes spread(uint64_t word) {
    return (Lanes){} | word;
}

ALWAYS_INLINE Sum add_three(Lanes a, Lanes b, Lanes c) {
    return (Sum){a ^ b ^ c, choose(a ^ b, c, a)};
}

// Step k of each band of eight rows, from band `first`. Steps -1 and 8 belong to the bands beside.
ALWAYS_INLINE Lanes load_step(const KernelJob *job, int column, ptrdiff_t first, ptrdiff_t k) {
    static const uint64_t ENDS[] = {UINT64_MAX, 0, 0, 0, 0, 0, 0, 0, UINT64_MAX};
    const uint64_t *plane = job->around[3 + column];
    if (k < 0) {
        return choose(load(ENDS + first), spread(job->around[column][LIFE_TILE - 1]),
                      load(plane + 55 + first));
    }
    if (k == 8) {
        return choose(load(ENDS + 1 + first), spread(job->around[6 + column][0]),
                      load(plane + 1 + first));
    }
    return load(plane + 8 * k + first);
}

ALWAYS_INLINE Row load_row(const KernelJob *job, ptrdiff_t first, ptrdiff_t k) {
    const Lanes own = load_step(job, 1, first, k);
    return (Row){own << 1 | load_step(job, 0, first, k) >> 63, own,
                 own >> 1 | load_step(job, 2, first, k) << 63};
}

// Whether each cell of the middle row is to live.
ALWAYS_INLINE Lanes judge(const KernelRule *rule, LifeGrid grid, bool is_conway, Row above,
                          Row here, Row below) {
    const Lanes none = {};
    const Sum a = add_three(grid == GRID_FOUR ? none : above.west, above.own,
                            grid == GRID_EIGHT ? above.east : none);
    const Sum b = add_three(here.west, here.own, here.east);
    const Sum c = add_three(grid == GRID_EIGHT ? below.west : none, below.own,
                            grid == GRID_FOUR ? none : below.east);
    const Sum ones = add_three(a.ones, b.ones, c.ones);
    const Sum twos = add_three(a.twos, b.twos, c.twos);
    const Lanes carry = ones.twos & twos.ones;
    const Lanes total[4] = {ones.ones, ones.twos ^ twos.ones, twos.twos ^ carry, twos.twos & carry};
    if (is_conway) { // three with the cell itself, or four if that is alive
        return choose(total[2], here.own & ~(total[0] | total[1]), total[0] & total[1]);
    }
    Lanes pairs[5];
#pragma GCC unroll 5
    for (ptrdiff_t i = 0; i < 5; i++) {
        pairs[i] = choose(
            total[0],
            choose(here.own, spread(rule->if_alive[2 * i + 1]), spread(rule->if_dead[2 * i + 1])),
            choose(here.own, spread(rule->if_alive[2 * i]), spread(rule->if_dead[2 * i])));
    }
    const Lanes below_eight = choose(total[2], choose(total[1], pairs[3], pairs[2]),
                                     choose(total[1], pairs[1], pairs[0]));
    return grid == GRID_EIGHT ? choose(total[3], pairs[4], below_eight) : below_eight;
}

// Returns the cells that differ from those replaced.
ALWAYS_INLINE Lanes replace(uint64_t *words, Lanes lanes) {
    const Lanes changes = load(words) ^ lanes;
    memcpy(words, &lanes, sizeof lanes);
    return changes;
}

// Counts the dying cells on, and keeps them from being born. `count` planes hold their ages.
ALWAYS_INLINE Lanes age(const KernelRule *rule, ptrdiff_t count, const KernelJob *job, ptrdiff_t at,
                        Lanes alive, Lanes *lives) {
    Lanes ages[MOST_AGE_PLANES] = {{}};
    Lanes dying = {};
    Lanes goes_on = {};
#pragma GCC unroll 8
    for (ptrdiff_t bit = 0; bit < MOST_AGE_PLANES; bit++) {
        if (bit == count) {
            break;
        }
        ages[bit] = load(job->dying + bit * LIFE_TILE + at);
        dying |= ages[bit];
        goes_on |= ages[bit] ^ spread(rule->last_age[bit]);
    }
    *lives &= ~dying;
    Lanes carry = dying | (alive & ~*lives);
    Lanes changes = {};
#pragma GCC unroll 8
    for (ptrdiff_t bit = 0; bit < MOST_AGE_PLANES; bit++) {
        if (bit == count) {
            break;
        }
        changes |= replace(job->next + (bit + 1) * LIFE_TILE + at, (ages[bit] ^ carry) & goes_on);
        carry &= ages[bit];
    }
    return changes;
}

ALWAYS_INLINE unsigned touched_along(uint64_t cells) {
    return (unsigned)((cells & 1) | (uint64_t)(cells != 0) << 1 | cells >> 63 << 2);
}

ALWAYS_INLINE unsigned step(const KernelRule *rule, const KernelJob job, LifeGrid grid,
                            bool is_conway) {
    Lanes all = {};
    const ptrdiff_t age_planes = is_conway ? 0 : rule->planes - 1;
    uint64_t top = 0;
    uint64_t bottom = 0;
#pragma GCC unroll 4
    for (ptrdiff_t first = 0; first < 8; first += LANES) {
        Row above = load_row(&job, first, -1);
        Row here = load_row(&job, first, 0);
#pragma GCC unroll 8
        for (ptrdiff_t k = 0; k < 8; k++) {
            const Row below = load_row(&job, first, k + 1);
            const Lanes inside =
                !is_conway && job.inside ? load(job.inside + 8 * k + first) : spread(UINT64_MAX);
            Lanes lives = judge(rule, grid, is_conway, above, here, below) & inside;
            Lanes changes = age_planes > 0 ? age(rule, age_planes, &job, 8 * k + first,
                                                 here.own & inside, &lives)
                                           : spread(0);
            changes |= replace(job.next + 8 * k + first, lives);
            all |= changes;
            top = first + k == 0 ? changes[0] : top;
            bottom = changes[LANES - 1];
            above = here;
            here = below;
        }
    }
    uint64_t any = 0;
    for (int lane = 0; lane < LANES; lane++) {
        any |= all[lane];
    }
    return touched_along(top) | touched_along(any) << 3 | touched_along(bottom) << 6;
}

unsigned KERNEL(const KernelRule *rule, const KernelJob *job) {
    return rule->is_conway && !job->inside ? step(rule, *job, GRID_EIGHT, true)
           : rule->grid == GRID_EIGHT      ? step(rule, *job, GRID_EIGHT, false)
           : rule->grid == GRID_SIX        ? step(rule, *job, GRID_SIX, false)
                                           : step(rule, *job, GRID_FOUR, false);
}
