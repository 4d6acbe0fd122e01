#include <signal.h>
#include <string.h>

#include "base/memory.h"
#include "base/threads.h"
#include "cli/options.h"
#include "scene/plugins.h"

typedef struct CliCommand {
    const char *name;
    ExitStatus (*run)(const Options *options);
    unsigned takes;
} CliCommand;

static const CliCommand WINDOW = {"", run_view, TAKES_SOURCE | TAKES_PICTURE};
static const CliCommand COMMANDS[] = {
    {"shot", run_shot,
     TAKES_SOURCE | TAKES_OUTPUT | TAKES_PICTURE | TAKES_TRANSPARENT | TAKES_SEEDS},
    {"record", run_record,
     TAKES_SOURCE | TAKES_OUTPUT | TAKES_PICTURE | TAKES_TRANSPARENT | TAKES_FILM},
    {"export", run_export, TAKES_SOURCE | TAKES_OUTPUT},
    {"sim", run_sim, TAKES_SOURCE | TAKES_JSON | TAKES_EVERY},
    {"bench", run_bench, TAKES_SOURCE | TAKES_JSON | TAKES_PICTURE},
    {"list", run_list, 0},
    {"params", run_params, TAKES_SOURCE},
};

// A bare word that is no scene and no file was meant as a command, or as a scene.
static bool check_first_word(const char *word, Error *error) {
    if (*word == '-' || strpbrk(word, "./") || is_bundled_scene(word) || file_exists(word)) {
        return true;
    }
    BundledScene scenes[64];
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        suggestion_offer(&suggestion, COMMANDS[i].name);
    }
    for (size_t i = 0; i < COUNT_OF(scenes) && bundled_scene(i, &scenes[i]); i++) {
        suggestion_offer(&suggestion, scenes[i].name);
    }
    return FAIL(error, "unknown command or scene '%s'; did you mean '%s'?", word,
                suggestion.nearest);
}

static bool check_call(const CliCommand *command, const Options *options, Error *error) {
    if (command != &WINDOW && (command->takes & TAKES_SOURCE) && !options->source.name[0]) {
        return FAIL(error, "%s needs a scene or a file; 'diorama list' names the scenes",
                    command->name);
    }
    return !(command->takes & TAKES_OUTPUT) || options->output ||
           FAIL(error, "%s needs -o FILE", command->name);
}

static ExitStatus dispatch(int count, char **arguments, Options *options) {
    const CliCommand *command = &WINDOW;
    for (size_t i = 0; count > 1 && i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(arguments[1], COMMANDS[i].name) == 0) {
            command = &COMMANDS[i];
        }
    }
    if (count > 1 && strcmp(arguments[1], "help") == 0) {
        print_help();
        return EXIT_DONE;
    }
    const int skipped = command != &WINDOW;
    Error error;
    if ((!skipped && count > 1 && !check_first_word(arguments[1], &error)) ||
        !options_parse(options, count - skipped, arguments + skipped, command->takes, &error)) {
        return complain(EXIT_WRONG_CALL, &error);
    }
    if (options->wants_help) {
        print_help();
        return EXIT_DONE;
    }
    if (options->wants_version) {
        puts("diorama " DIORAMA_VERSION);
        return EXIT_DONE;
    }
    if (!check_call(command, options, &error)) {
        return complain(EXIT_WRONG_CALL, &error);
    }
    for (ptrdiff_t i = 0; i < arrlen(options->plugins); i++) {
        if (!plugin_load(options->plugins[i], &error)) {
            return complain(EXIT_FAILED, &error);
        }
    }
    threads_use(options->threads);
    if (command->takes & TAKES_OUTPUT) {
        interruption_catch();
    }
    if (command->takes & TAKES_PICTURE) {
        signal(SIGPIPE, SIG_IGN); // so that an ffmpeg that dies fails the write
    }
    return command->run(options);
}

int main(int count, char **arguments) {
    signal(SIGXFSZ, SIG_IGN); // so that a size limit fails the write, which is then cleaned up
    Options options = {};
    const ExitStatus status = dispatch(count, arguments, &options);
    options_free(&options);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return (int)complain(EXIT_FAILED, &(Error){"cannot write to standard output"});
    }
    return (int)status;
}
