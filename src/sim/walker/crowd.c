#include "sim/walker/crowd.h"

#include <string.h>

#include "sim/walker/parts.h"

constexpr double LOOK_AHEAD = 1.5;
constexpr double ELBOW_ROOM = 0.75;
constexpr double TOUCHING = 0.65;
enum { MOST_MINDED = 16 }; // in a crush, the rest make no difference

Crowd *crowd_create(int32_t count) {
    const uint32_t buckets = 8U << highest_bit((uint64_t)count + 64);
    Crowd *crowd = NEW(Crowd);
    *crowd =
        (Crowd){NEW_ARRAY(int32_t, buckets), NEW_ARRAY(CrowdEntry, (size_t)count), buckets - 1};
    return crowd;
}

void crowd_destroy(Crowd *crowd) {
    free(crowd->first);
    free(crowd->entries);
    free(crowd);
}

void crowd_file(Crowd *crowd, const Walker *walkers, int32_t count) {
    memset(crowd->first, -1, ((size_t)crowd->mask + 1) * sizeof *crowd->first);
    for (int32_t i = 0; i < count; i++) {
        int32_t *first =
            &crowd->first[crowd_bucket(crowd, walkers[i].body.span.x, walkers[i].body.span.y)];
        const double *at = walkers[i].body.position;
        crowd->entries[i] = (CrowdEntry){{(float)at[0], (float)at[1], (float)at[2]}, *first};
        *first = i;
    }
}

// Two that meet head on both keep to their right. Two on one spot part the way that they face.
static void mind(Jostle *jostle, const Walker *walker, const float other[3],
                 const double facing[2]) {
    const double *own = walker->body.position;
    const double dx = other[0] - own[0];
    const double dy = other[1] - own[1];
    if (dx * dx + dy * dy > LOOK_AHEAD * LOOK_AHEAD || fabs(other[2] - own[2]) > 1.1) {
        return;
    }
    const double ahead = dx * facing[0] + dy * facing[1];
    const double right = dy * facing[0] - dx * facing[1];
    if (ahead > -0.3 && fabs(right) < ELBOW_ROOM) {
        jostle->sidestep +=
            (right > 0.05 ? -4 : 4) * (1 - fabs(right) / ELBOW_ROOM) * (1 - ahead / LOOK_AHEAD);
    }
    const double distance = sqrt(dx * dx + dy * dy);
    if (distance < TOUCHING) {
        const double strength = 6 * (TOUCHING - distance);
        jostle->push[0] +=
            strength * (distance > 1e-3 ? -dx / distance : turns_cosine(walker->heading));
        jostle->push[1] +=
            strength * (distance > 1e-3 ? -dy / distance : turns_sine(walker->heading));
    }
}

Jostle crowd_jostle(const Walkers *walkers, const Walker *walker, const double facing[2]) {
    const Crowd *crowd = walkers->crowd;
    const double *own = walker->body.position;
    const double pitch = lattice_row_pitch(spans_lattice(walkers->ground.spans));
    // The four squares around a point a little ahead.
    const int32_t x = (int32_t)(own[0] + 0.5 * facing[0] + 1) - 2;
    const int32_t y = (int32_t)((own[1] + 0.5 * facing[1]) / pitch + 1) - 2;
    Jostle jostle = {};
    int minded = 0;
    for (int32_t square = 0; square < 4; square++) {
        for (int32_t i =
                 crowd->first[crowd_bucket(crowd, x + 2 * (square % 2), y + 2 * (square / 2))];
             i >= 0 && minded++ < MOST_MINDED; i = crowd->entries[i].next) {
            if (&walkers->all[i] != walker) {
                mind(&jostle, walker, crowd->entries[i].position, facing);
            }
        }
    }
    const double squared = jostle.push[0] * jostle.push[0] + jostle.push[1] * jostle.push[1];
    const double scale = squared > 1 ? 1 / sqrt(squared) : 1;
    return (Jostle){CLAMP(jostle.sidestep, -1, 1),
                    {scale * jostle.push[0], scale * jostle.push[1]}};
}
