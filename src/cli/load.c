// From the options to a scene that is ready for its command.
#include <string.h>

#include "base/file_writer.h"
#include "cli/options.h"
#include "output/export.h"
#include "output/record.h"
#include "runner/load.h"

ExitStatus complain(ExitStatus status, const Error *error) {
    fprintf(stderr, "diorama: %s\n", error->message);
    return status;
}

void remark(const char *subject, const Notice *notice) {
    if (notice->text[0]) {
        char name[PATH_SIZE];
        text_copy_plain(name, sizeof name, subject);
        fprintf(stderr, "diorama: %s: %s\n", name, notice->text);
    }
}

void options_note_overruled(const Options *options, Notice *notice) {
    for (const Assignment *given = options->given; given < arrend(options->given); given++) {
        const char *last = assignments_find(options->source.overrides, given->key);
        if (strcmp(last, given->value) != 0) {
            notice_add(notice, "%s=%.40s has no effect, since a later option makes it %.40s",
                       given->key, given->value, last);
        }
    }
    if (options->seed_count && assignments_find(options->given, "seed")) {
        note_no_effect(notice, "--seed", "beside --seeds");
    }
}

static void note_unused_options(const Options *options, const Scene *scene, Use use,
                                const char *product, Notice *notice) {
    const Settings *settings = scene_settings(scene);
    char unused[64] = "";
    if (options->has_view && !(use & (USE_PICTURE | USE_VIDEO | USE_SETTINGS))) {
        text_append_item(unused, sizeof unused, "--view");
    }
    Error error;
    const Exporter *exporter = options->output ? export_find(options->output, &error) : nullptr;
    if (options->ticks && exporter && export_ignores_ticks(scene, exporter)) {
        text_append_item(unused, sizeof unused, "--ticks");
    }
    char where[64];
    snprintf(where, sizeof where, "on %s", product);
    note_no_effect(notice, unused, where);
    if (options->plugins && !settings_world(settings)->is_of_blocks) {
        note_no_effect(notice, "--plugin", "here (only for block worlds)");
    }
    note_keys_unused_by(scene, use, product, options->given, notice);
    options_note_overruled(options, notice);
}

Scene *options_load_scene(const Options *options, Use use, const char *product, Error *error) {
    Settings settings;
    if (!source_resolve(&options->source, &settings, error)) {
        return nullptr;
    }
    if (options->output && !options_check_output(options, &settings, error)) {
        settings_free(&settings);
        return nullptr;
    }
    Scene *scene = scene_load(&settings, interruption(), error);
    const bool is_good =
        scene && scene_advance(scene, options->every ? 0 : options->ticks, interruption(), error);
    if (!is_good && (scene || strcmp(settings_source_file(&settings), options->source.name) != 0)) {
        error_prefix(error, "%s", options->source.name);
    }
    settings_free(&settings);
    if (!is_good) {
        scene_destroy(scene);
        return nullptr;
    }
    Notice notice = scene_take_notice(scene);
    note_unused_options(options, scene, use, product, &notice);
    remark(options->source.name, &notice);
    return scene;
}

bool options_check_output(const Options *options, const Settings *settings, Error *error) {
    const int32_t frames =
        film_frame_count(&(Film){.seconds = options->seconds, .fps = options->fps});
    const bool is_source =
        (!is_bundled_scene(options->source.name) &&
         video_would_replace(options->output, frames, options->source.name)) ||
        video_would_replace(options->output, frames, settings_source_file(settings));
    if (is_source) {
        return FAIL(error, "%s: this is the source itself; choose another name", options->output);
    }
    return video_is_numbered(options->output) || file_check_writable(options->output, error) ||
           FAIL_AT(error, "%s", options->output);
}
