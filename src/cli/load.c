// From the options to a scene that is ready for its command.
#include <string.h>

#include "cli/options.h"
#include "output/video.h"

ExitStatus complain(ExitStatus status, const Error *error) {
    fprintf(stderr, "diorama: %s\n", error->message);
    return status;
}

Scene *options_load_scene(const Options *options, Error *error) {
    Settings settings;
    if (!source_resolve(&options->source, &settings, error)) {
        return NULL;
    }
    if (options->output && !options_check_output(options, &settings, error)) {
        settings_free(&settings);
        return NULL;
    }
    Scene *scene = scene_create(&settings, interruption(), error);
    const bool is_good =
        scene && scene_advance(scene, options->every ? 0 : options->ticks, interruption(), error);
    if (!is_good && (scene || strcmp(settings_source_file(&settings), options->source.name) != 0)) {
        error_prefix(error, "%s", options->source.name);
    }
    settings_free(&settings);
    if (!is_good) {
        scene_destroy(scene);
        return NULL;
    }
    const Notice notice = scene_take_notice(scene);
    if (notice.text[0]) {
        Error line;
        error_set(&line, "%s: %s", options->source.name, notice.text);
        complain(EXIT_DONE, &line);
    }
    return scene;
}

bool options_check_output(const Options *options, const Settings *settings, Error *error) {
    const bool is_source = (!is_bundled_scene(options->source.name) &&
                            file_is_same(options->output, options->source.name)) ||
                           file_is_same(options->output, settings_source_file(settings));
    if (is_source) {
        return FAIL(error, "%s: this is the source itself; choose another name", options->output);
    }
    return video_is_numbered(options->output) || file_check_writable(options->output, error) ||
           FAIL_AT(error, "%s", options->output);
}
