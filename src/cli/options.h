// The command line, taken apart.
#pragma once

#include "output/shot.h"
#include "runner/source.h"
#include "scene/unused.h"

typedef enum ExitStatus { EXIT_DONE, EXIT_FAILED, EXIT_WRONG_CALL } ExitStatus;

// What a command accepts, besides the options that shape a scene.
enum {
    TAKES_SOURCE = 1,
    TAKES_OUTPUT = 2,
    TAKES_JSON = 4,
    TAKES_PICTURE = 8,
    TAKES_TRANSPARENT = 16,
    TAKES_EVERY = 32,
    TAKES_SEEDS = 64,
    TAKES_FILM = 128,
};

typedef struct Options {
    Source source;
    Assignment *given; // those of its overrides that were given by name, and not through --view
    const char *output;
    const char **plugins; // stb_ds array
    int64_t ticks, every;
    int threads;
    Shot shot;
    uint64_t first_seed;
    int32_t seed_count; // 0 unless it is a contact sheet
    double seconds, fps;
    double rate; // NAN for the scene's
    bool has_size, has_view, has_quality, is_turntable, as_json, wants_help, wants_version;
} Options;

// `arguments[0]` is the command's name. The caller frees the options, on failure too.
bool options_parse(Options *options, int count, char **arguments, unsigned takes, Error *error);
void options_free(Options *options);

// Prints the error and returns the status.
ExitStatus complain(ExitStatus status, const Error *error);
// Prints the notice, unless it is empty.
void remark(const char *subject, const Notice *notice);

// Checks the output if there is one, makes the scene and runs its ticks. It prints any notice about
// its file, and names the options that have no effect on the `product` that the command makes.
Scene *options_load_scene(const Options *options, Use use, const char *product, Error *error);

// Those that have no effect whatever the scene is.
void options_note_overruled(const Options *options, Notice *notice);

// The output must be named, must be writable, and must not be the scene's own file.
bool options_check_output(const Options *options, const Settings *settings, Error *error);

// From then on, a signal to stop cancels this progress.
void interruption_catch(void);
Progress *interruption(void);

void print_help(void);
const char *default_scene(void);

// The commands.
ExitStatus run_view(const Options *options);
ExitStatus run_shot(const Options *options);
ExitStatus run_record(const Options *options);
ExitStatus run_export(const Options *options);
ExitStatus run_sim(const Options *options);
ExitStatus run_bench(const Options *options);
ExitStatus run_list(const Options *options);
ExitStatus run_params(const Options *options);

// Prints a report as one line of JSON, or as a line for each figure.
void print_report(json_object *report, bool as_json);
