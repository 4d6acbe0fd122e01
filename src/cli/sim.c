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

static void print_state(Scene *scene, bool as_json) {
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, scene_hash(scene));
    json_object *report = json_object_new_object();
    json_put_integer(report, "tick", scene_tick_count(scene));
    json_put_text(report, "hash", hash);
    scene_report(scene, report);
    scene_report_details(scene, report);
    print_report(report, as_json);
    json_object_put(report);
}

ExitStatus run_sim(const Options *options) {
    Error error;
    Scene *scene = options_load_scene(options, USE_REPORT, "a report", &error);
    bool is_good = scene;
    const int64_t end = options->every && scene ? scene_tick_count(scene) + options->ticks : 0;
    while (is_good) {
        print_state(scene, options->as_json || options->every);
        const int64_t left = end - scene_tick_count(scene);
        if (left <= 0 || fflush(stdout) != 0) {
            break;
        }
        is_good = scene_advance(scene, MIN(left, options->every), nullptr, &error) ||
                  FAIL_AT(&error, "%s", options->source.name);
    }
    scene_destroy(scene);
    return is_good ? EXIT_DONE : complain(EXIT_FAILED, &error);
}
