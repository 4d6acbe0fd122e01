// The last generations of the tiles that someone is looking at, for ages, trails and the tower.
// They are no part of the state.
#pragma once

#include "sim/life/life.h"

enum { TRACKS_MAX_PLANES = 1 << 20 }; // 512 MiB, which holds the tallest tower that voxels can

typedef struct LifeTrack {
    struct TrackKey {
        int32_t x, y;
    } key;
    int64_t last_alive;
    uint64_t *planes; // of live cells, by the generation modulo the depth
} LifeTrack;

typedef struct LifeTracks {
    int32_t depth;
    int32_t most_planes;
    LifeArea watched;
    int64_t first, last; // the generations recorded
    int64_t whole_since; // from this generation on, no tile was left out
    LifeTrack *tiles;    // stb_ds map
} LifeTracks;

void tracks_clear(LifeTracks *tracks);

// Call at each generation, and again after an edit. After a gap it starts afresh.
void tracks_record(LifeTracks *tracks, const Life *life);

// Reading keeps the tracks as they are if those written were of another depth or generation.
void tracks_write(const LifeTracks *tracks, Sink sink);
void tracks_read(LifeTracks *tracks, const Life *life, Reader *reader);

// Null for a tile or a generation that was not recorded.
const uint64_t *tracks_plane(const LifeTracks *tracks, int32_t x, int32_t y, int64_t generation);
