#include <inttypes.h>

#include "cli/options.h"

static void print_figures(json_object *object, const char *section) {
    json_object_object_foreach(object, key, value) {
        char name[64];
        snprintf(name, sizeof name, "%s%s%s", section, *section ? "." : "", key);
        if (json_object_is_type(value, json_type_object)) {
            print_figures(value, name);
        } else {
            printf("%-22s %s\n", name, value ? json_object_get_string(value) : "none");
        }
    }
}

void print_report(json_object *report, bool as_json) {
    if (as_json) {
        puts(json_object_to_json_string_ext(report, JSON_C_TO_STRING_SPACED |
                                                        JSON_C_TO_STRING_NOSLASHESCAPE));
    } else {
        print_figures(report, "");
    }
}

ExitStatus run_sim(const Options *options) {
    Error error;
    Scene *scene = options_load_scene(options, &error);
    if (!scene) {
        return complain(EXIT_FAILED, &error);
    }
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, scene_hash(scene));
    json_object *report = json_object_new_object();
    json_put_integer(report, "tick", scene_tick_count(scene));
    json_put_text(report, "hash", hash);
    scene_report(scene, report);
    print_report(report, options->as_json);
    json_object_put(report);
    scene_destroy(scene);
    return EXIT_DONE;
}
