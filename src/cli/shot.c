#include "cli/options.h"
#include "output/sheet.h"

static bool make_sheet(const Options *options, Error *error) {
    Sheet sheet = {options->first_seed, options->seed_count, options->ticks, options->given,
                   options->shot};
    sheet.shot.width *= options->has_size;
    Settings settings;
    if (!source_resolve(&options->source, &settings, error)) {
        return false;
    }
    assignments_add(&settings.given, "seed", "");
    Notice notice = {""};
    options_note_overruled(options, &notice);
    const bool is_done =
        options_check_output(options, &settings, error) &&
        sheet_save(&settings, &sheet, options->output, interruption(), &notice, error);
    if (is_done) {
        remark(options->source.name, &notice);
    }
    settings_free(&settings);
    return is_done;
}

static bool shoot(const Options *options, Error *error) {
    Scene *scene = options_load_scene(options, USE_PICTURE, "a picture", error);
    const bool is_done =
        scene && shot_save(scene, &options->shot, options->output, interruption(), error);
    if (is_done) {
        const Notice notice = scene_take_notice(scene);
        remark(options->source.name, &notice);
    }
    scene_destroy(scene);
    return is_done;
}

ExitStatus run_shot(const Options *options) {
    Error error;
    if (!path_has_extension(options->output, "png")) {
        error_set(&error, "%s: a shot is a PNG, so the name must end in .png", options->output);
        return complain(EXIT_WRONG_CALL, &error);
    }
    return (options->seed_count ? make_sheet : shoot)(options, &error)
               ? EXIT_DONE
               : complain(EXIT_FAILED, &error);
}
