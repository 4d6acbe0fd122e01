// Times frames as the window makes them: the simulation runs on its own thread at the scene's rate
// while the camera goes once round, or on foot walks on.
#pragma once

#include "render/renderer.h"
#include "scene/scene.h"

typedef struct BenchResult {
    int frames;
    double frame_ms, frame_ms_p99; // the median, and the 99th percentile
    double ticks_a_second;
    RenderStats most;
} BenchResult;

// Takes the scene over. Each frame has as many passes as the viewpoint's quality asks for; only its
// size and quality are used.
bool bench_run(Renderer *renderer, Scene *scene, Viewpoint viewpoint, int threads,
               BenchResult *result, Error *error);
