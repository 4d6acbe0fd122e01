#include "cli/options.h"
#include "viewer/viewer.h"

#define DEFAULT_SCENE "dungeon"

const char *default_scene(void) {
    return DEFAULT_SCENE;
}

ExitStatus run_view(const Options *options) {
    ViewerStart start = {options->source,      options->ticks,       options->threads,
                         options->shot.width,  options->shot.height, options->has_size,
                         options->shot.quality};
    if (!start.source.name[0]) {
        snprintf(start.source.name, sizeof start.source.name, DEFAULT_SCENE);
    }
    Error error;
    Settings settings; // a wrong name or key needs no window to be told
    if (!source_resolve(&start.source, &settings, &error)) {
        return complain(EXIT_FAILED, &error);
    }
    Notice notice = {""};
    options_note_overruled(options, &notice);
    remark(start.source.name, &notice);
    settings_free(&settings);
    return viewer_run(&start, &error) ? EXIT_DONE : complain(EXIT_FAILED, &error);
}
