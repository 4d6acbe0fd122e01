#include "output/bench.h"
#include "cli/options.h"
#include "output/headless.h"

static void print_result(const BenchResult *result, bool as_json) {
    json_object *report = json_object_new_object();
    json_put_number(report, "frame_ms", round(100 * result->frame_ms) / 100);
    json_put_number(report, "frame_ms_p99", round(100 * result->frame_ms_p99) / 100);
    json_put_integer(report, "frames", result->frames);
    json_put_number(report, "ticks_per_second", round(10 * result->ticks_a_second) / 10);
    json_put_integer(report, "triangles", result->most.triangles);
    json_put_integer(report, "draw_calls", result->most.draw_calls);
    json_put_text(report, "device", renderer_device());
    print_report(report, as_json);
    json_object_put(report);
}

ExitStatus run_bench(const Options *options) {
    Error error;
    Scene *scene = options_load_scene(options, USE_VIDEO, "a benchmark", &error);
    Headless *headless = scene ? headless_open(&error) : nullptr;
    if (!headless) {
        scene_destroy(scene);
        return complain(EXIT_FAILED, &error);
    }
    // A camera that moves gets one pass a frame, unless more are asked for.
    const Viewpoint viewpoint = {.camera.distance = 1,
                                 .width = options->shot.width,
                                 .height = options->shot.height,
                                 .quality =
                                     options->has_quality ? options->shot.quality : QUALITY_DRAFT};
    BenchResult result;
    const bool is_done =
        bench_run(headless_renderer(headless), scene, viewpoint, options->threads, &result, &error);
    if (is_done) {
        print_result(&result, options->as_json);
    }
    headless_close(headless);
    return is_done ? EXIT_DONE : complain(EXIT_FAILED, &error);
}
