#include "output/shot.h"
#include "cli/options.h"
#include "output/headless.h"

static bool shoot(const Options *options, Scene *scene, Error *error) {
    Stage stage;
    Frame frame = frame_of_scene(scene, options->width, options->height, options->quality, &stage);
    frame.transparent = options->is_transparent;
    Headless *headless = headless_open(error);
    const bool is_saved = headless && shot_save(headless_renderer(headless), &frame,
                                                options->quality, options->output, error);
    headless_close(headless);
    stage_free(&stage);
    return is_saved;
}

ExitStatus run_shot(const Options *options) {
    Error error;
    if (!path_has_extension(options->output, "png")) {
        error_set(&error, "%s: a shot is a PNG, so the name must end in .png", options->output);
        return complain(EXIT_WRONG_CALL, &error);
    }
    Scene *scene = options_load_scene(options, &error);
    const bool is_done =
        scene && options_check_output(options, scene, &error) && shoot(options, scene, &error);
    scene_destroy(scene);
    return is_done ? EXIT_DONE : complain(EXIT_FAILED, &error);
}
