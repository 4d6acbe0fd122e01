#include "output/export.h"
#include "cli/options.h"

ExitStatus run_export(const Options *options) {
    Error error;
    const Exporter *exporter = export_find(options->output, &error);
    if (!exporter) {
        return complain(EXIT_WRONG_CALL, &error);
    }
    Notice notice = {""};
    char product[32];
    snprintf(product, sizeof product, "a %s file", strrchr(options->output, '.'));
    Scene *scene = options_load_scene(options, exporter->use, product, &error);
    const bool is_done =
        scene && export_scene(scene, options->output, interruption(), &notice, &error);
    scene_destroy(scene);
    if (is_done) {
        remark(options->output, &notice);
    }
    return is_done ? EXIT_DONE : complain(EXIT_FAILED, &error);
}
