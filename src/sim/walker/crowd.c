#include "sim/walker/crowd.h"

#include <string.h>

#include "sim/walker/parts.h"

#define LOOK_AHEAD 1.5
#define ELBOW_ROOM 0.75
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

// Two that meet head on both keep to their right.
static double urge_from(const double own[3], const float other[3], const double facing[2]) {
    const double ahead = (other[0] - own[0]) * facing[0] + (other[1] - own[1]) * facing[1];
    const double right = (other[1] - own[1]) * facing[0] - (other[0] - own[0]) * facing[1];
    if (ahead < -0.3 || ahead > LOOK_AHEAD || fabs(right) > ELBOW_ROOM ||
        fabs(other[2] - own[2]) > 1.1) {
        return 0;
    }
    return (right > 0.05 ? -4 : 4) * (1 - fabs(right) / ELBOW_ROOM) * (1 - ahead / LOOK_AHEAD);
}

double crowd_sidestep(const Walkers *walkers, const Walker *walker, const double facing[2]) {
    const Crowd *crowd = walkers->crowd;
    const double *own = walker->body.position;
    const double pitch = lattice_row_pitch(spans_lattice(walkers->ground.spans));
    // The four squares around a point a little ahead.
    const int32_t x = (int32_t)(own[0] + 0.5 * facing[0] + 1) - 2;
    const int32_t y = (int32_t)((own[1] + 0.5 * facing[1]) / pitch + 1) - 2;
    double urge = 0;
    int minded = 0;
    for (int32_t square = 0; square < 4; square++) {
        for (int32_t i =
                 crowd->first[crowd_bucket(crowd, x + 2 * (square % 2), y + 2 * (square / 2))];
             i >= 0 && minded++ < MOST_MINDED; i = crowd->entries[i].next) {
            urge +=
                &walkers->all[i] == walker ? 0 : urge_from(own, crowd->entries[i].position, facing);
        }
    }
    return CLAMP(urge, -1, 1);
}
