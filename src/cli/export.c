#include "output/export.h"
#include "cli/options.h"

ExitStatus run_export(const Options *options) {
    Error error;
    if (!export_check_path(options->output, &error)) {
        return complain(EXIT_WRONG_CALL, &error);
    }
    Notice notice = {""};
    Scene *scene = options_load_scene(options, &error);
    const bool is_done =
        scene && export_scene(scene, options->output, interruption(), &notice, &error);
    scene_destroy(scene);
    if (is_done && notice.text[0]) {
        error_set(&error, "%s: %s", options->output, notice.text);
        return complain(EXIT_DONE, &error);
    }
    return is_done ? EXIT_DONE : complain(EXIT_FAILED, &error);
}
