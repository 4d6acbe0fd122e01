// Films a scene frame by frame. The clock plays no part, so no frame is ever dropped.
#pragma once

#include "output/video.h"

typedef struct Film {
    Shot shot;
    double seconds, fps;
    double rate; // ticks a second
    bool is_turntable;
    void (*on_frame)(int32_t done, int32_t total); // may be null
} Film;

static inline int32_t film_frame_count(const Film *film) {
    return (int32_t)fmax(round(film->seconds * film->fps), 1);
}

// How many ticks are due by a frame, and how far the last of them has played out by then.
int64_t film_ticks_due(double ticks, double *blend);

bool record_scene(Scene *scene, const Film *film, const char *path, Progress *progress,
                  Error *error);
