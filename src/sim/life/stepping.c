#include <omp.h>
#include <sched.h>
#include <string.h>

#include "base/threads.h"
#include "grid/row_mask.h"
#include "sim/life/tiles.h"

// Waking a thread costs about as much as this many steps of a tile, and meeting it a generation
// later as much as the second.
enum { STEPS_WORTH_A_THREAD = 1500, TILES_WORTH_A_THREAD = 60 };

LifeKernel *life_best_kernel(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512f") ? life_kernel_8
           : __builtin_cpu_supports("avx2")  ? life_kernel_4
                                             : life_kernel_2;
#else
    return life_kernel_2;
#endif
}

// Steps a copy in which the cells from round the torus lie where a whole tile would have them.
static unsigned step_on_seam(const Life *life, const LifeTile *tile, const KernelJob *job) {
    const int width = life_tile_extent(life, 0, tile->x);
    const int height = life_tile_extent(life, 1, tile->y);
    const int west_width = life_tile_extent(life, 0, tile->around[3]->x);
    const int north_height = life_tile_extent(life, 1, tile->around[1]->y);
    uint64_t rows[3][3][LIFE_TILE];
    for (int column = 0; column < 3; column++) {
        memcpy(rows[1][column], job->around[3 + column], sizeof rows[1][column]);
        rows[0][column][LIFE_TILE - 1] = job->around[column][life_row(north_height - 1)];
        rows[2][column][0] = job->around[6 + column][0];
        if (height < LIFE_TILE) {
            rows[1][column][life_row(height)] = rows[2][column][0];
        }
    }
    KernelJob copy = *job;
    for (int band = 0; band < 3; band++) {
        for (int i = band == 0 ? LIFE_TILE - 1 : 0; i < (band == 2 ? 1 : LIFE_TILE); i++) {
            rows[band][0][i] <<= LIFE_TILE - west_width;
            rows[band][1][i] |= (rows[band][2][i] & 1) << 1 << (width - 1);
        }
        for (int column = 0; column < 3; column++) {
            copy.around[3 * band + column] = rows[band][column];
        }
    }
    uint64_t inside[LIFE_TILE];
    for (int i = 0; i < LIFE_TILE; i++) {
        inside[i] = life_row(i) < height ? row_mask_first(width) : 0;
    }
    copy.inside = inside;
    return life->kernel(&life->kernel_rule, &copy) ? (1U << AROUND) - 1 : 0;
}

// The tiles from `first` up to `end` in the order.
static void step_tiles(const Life *life, int64_t generation, size_t first, size_t end) {
    atomic_uchar *due = life->due[generation & 1];
    atomic_uchar *due_next = life->due[!(generation & 1)];
    const ptrdiff_t now = life_words_at(life, generation);
    const ptrdiff_t next = life_words_at(life, generation + 1);
    atomic_uchar unused;
    for (; first < end; first += 64) {
        const int length = (int)MIN(end - first, 64);
        uint64_t waiting = generation < life->unsettled_until
                               ? UINT64_MAX
                               : row_mask_in_range((const uint8_t *)due + first, length, 1, 1);
        for (waiting &= row_mask_first(length); waiting; waiting &= waiting - 1) {
            const size_t place = first + (size_t)lowest_bit(waiting);
            LifeTile *tile = life->order[place];
            KernelJob job = {.dying = tile->words + now + LIFE_TILE, .next = tile->words + next};
            for (int way = 0; way < AROUND; way++) {
                job.around[way] = tile->around[way]->words + now;
            }
            const unsigned stirs = tile->is_on_seam ? step_on_seam(life, tile, &job)
                                                    : life->kernel(&life->kernel_rule, &job);
            tile->has_been_stepped = true;
            atomic_store_explicit(&due[place], 0, memory_order_relaxed);
#pragma GCC unroll 9
            for (int way = 0; way < AROUND;
                 way++) { // without a branch, which could not be foreseen
                atomic_uchar *const flags[] = {&unused, &due_next[tile->places[way]]};
                atomic_store_explicit(flags[stirs >> way & 1], 1, memory_order_relaxed);
            }
        }
    }
}

// OpenMP's own barrier puts a thread to sleep, which takes longer than a generation.
static void meet(atomic_llong *arrivals, int64_t total) {
    atomic_fetch_add(arrivals, 1);
    for (int spins = 0; atomic_load(arrivals) < total; spins = MIN(spins + 1, 4000)) {
        if (spins == 4000) {
            sched_yield();
        }
    }
}

// Where the share of a thread begins, so that each has as many tiles that are due. Shares are whole
// groups of 16 flags.
static size_t share_start(const Life *life, size_t due_count, int thread, int threads) {
    const size_t wanted = due_count * (size_t)thread / (size_t)threads;
    const uint8_t *due = (const uint8_t *)life->due[life->generation & 1];
    size_t place = 0;
    for (size_t seen = 0; seen < wanted; place += 16) {
        seen += (size_t)count_bits(row_mask_in_range(due + place, 16, 1, 1));
    }
    return thread == threads ? life->ordered : MIN(place, life->ordered);
}

static int threads_for(size_t due_count, int64_t generations) {
    const size_t worth = MIN(due_count * (size_t)generations / STEPS_WORTH_A_THREAD,
                             due_count / TILES_WORTH_A_THREAD);
    return (int)CLAMP(worth, 1, (size_t)omp_get_max_threads());
}

static void run_leg(const Life *life, int64_t generations) {
    const uint8_t *due = (const uint8_t *)life->due[life->generation & 1];
    size_t due_count = 0;
    for (size_t i = 0; i < life->ordered; i++) {
        due_count += due[i];
    }
    atomic_llong arrivals = 0;
#pragma omp parallel num_threads(threads_for(due_count, generations))
    {
        const int threads = omp_get_num_threads();
        const size_t first = share_start(life, due_count, omp_get_thread_num(), threads);
        const size_t end = share_start(life, due_count, omp_get_thread_num() + 1, threads);
        for (int64_t done = 0; done < generations; done++) {
            meet(&arrivals, (done + 1) * threads);
            step_tiles(life, life->generation + done, first, end);
        }
    }
}

bool life_advance(Life *life, int64_t generations, Error *error) {
    for (const int64_t end = life->generation + generations; life->generation < end;) {
        if (life->generation >= life->leg_end && !life_plan_leg(life, error)) {
            return false;
        }
        const int64_t count = MIN(end, life->leg_end) - life->generation;
        run_leg(life, count);
        life->generation += count;
    }
    return true;
}
