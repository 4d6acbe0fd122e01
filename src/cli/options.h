// The command line, taken apart.
#pragma once

#include "scene/scene.h"
#include "scene/source.h"

typedef enum ExitStatus { EXIT_DONE, EXIT_FAILED, EXIT_WRONG_CALL } ExitStatus;

// What a command accepts, besides the options that shape a scene.
enum {
    TAKES_SOURCE = 1,
    TAKES_OUTPUT = 2,
    TAKES_JSON = 4,
    TAKES_PICTURE = 8,
    TAKES_TRANSPARENT = 16,
    TAKES_EVERY = 32,
};

typedef struct Options {
    Source source;
    const char *output;
    const char **plugins; // stb_ds array
    int64_t ticks, every;
    int threads;
    int32_t width, height;
    Quality quality;
    bool has_size, has_quality, is_transparent, as_json, wants_help, wants_version;
} Options;

// `arguments[0]` is the command's name. The caller frees the source and the plugins, on failure
// too.
bool options_parse(Options *options, int count, char **arguments, unsigned takes, Error *error);

// Prints the error and returns the status.
ExitStatus complain(ExitStatus status, const Error *error);

// Makes the scene, runs its ticks, and prints any notice about its file.
Scene *options_load_scene(const Options *options, Error *error);

// The output must be named, must be writable, and must not be the scene's own file.
bool options_check_output(const Options *options, const Scene *scene, Error *error);

// The commands.
ExitStatus run_view(const Options *options);
ExitStatus run_shot(const Options *options);
ExitStatus run_export(const Options *options);
ExitStatus run_sim(const Options *options);
ExitStatus run_bench(const Options *options);
ExitStatus run_list(const Options *options);
ExitStatus run_params(const Options *options);

// Prints a report as one line of JSON, or as a line for each figure.
void print_report(json_object *report, bool as_json);
