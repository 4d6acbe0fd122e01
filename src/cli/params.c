#include "cli/options.h"
#include "scene/registry.h"

ExitStatus run_params(const Options *options) {
    Error error;
    Settings settings;
    if (!source_resolve(&options->source, &settings, &error)) {
        return complain(EXIT_FAILED, &error);
    }
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        for (size_t i = 0; group_applies(group, &settings) && i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            char value[PATH_SIZE];
            char range[256];
            param_format(param, group_settings(group, &settings), value, sizeof value);
            text_make_printable(value);
            param_format_range(param, range, sizeof range);
            printf("%s = %s\n    %s.\n    Takes %s.\n", param->name, value, param->help, range);
        }
    }
    options_note_overruled(options, &settings.notice);
    note_no_effect(&settings.notice, options->ticks ? "--ticks" : "", "on parameters");
    remark(options->source.name, &settings.notice);
    settings_free(&settings);
    return EXIT_DONE;
}
