#include <signal.h>
#include <string.h>

#include "base/memory.h"
#include "base/threads.h"
#include "cli/options.h"
#include "scene/plugins.h"

static const char HELP[] =
    "Diorama shows small living worlds in 3D: dungeons, water, trolls, Life and Puyo.\n"
    "\n"
    "  diorama [SOURCE]                   open the window (default: dungeon)\n"
    "  diorama shot   SOURCE -o FILE.png  a picture; needs no display\n"
    "  diorama record SOURCE -o FILE      a video: .gif, .mp4, .webm, frames/%04d.png\n"
    "  diorama export SOURCE -o FILE      a save (.dio), a scene file (.json), a mesh\n"
    "                                     (.glb, .obj, .vox), a map (.dd2vtt, .tmj,\n"
    "                                     .txt, .map), .rle, .cells or .puyo\n"
    "  diorama sim    SOURCE [--json]     simulate and report; touches no GL\n"
    "  diorama bench  SOURCE [--json]     orbit once and time the frames\n"
    "  diorama list                       the bundled scenes\n"
    "  diorama params SOURCE              every parameter: value, range, help\n"
    "\n"
    "SOURCE is a bundled scene, or a file: a scene (.json), a save (.dio), a map\n"
    "(.txt, .xsb, .sok, .map, .tmx, .tmj, .dd2vtt, Watabou or donjon .json), a voxel\n"
    "model (.vox), a heightmap (.png), a Life pattern (.rle, .cells, .lif, .mc, .gz)\n"
    "or a .puyo field.\n"
    "\n"
    "Options:\n"
    "  --seed N              the seed; default: the scene's, else 1\n"
    "  --ticks N             advance N ticks first\n"
    "  --set KEY=VALUE       any parameter; repeatable; lists as 3,4\n"
    "  --format NAME         read the file as this format, whatever its name\n"
    "  --plugin FILE         load a shared library of block logics; repeatable\n"
    "  --threads N           default: all cores\n"
    "  --size WxH            default: 1280x720\n"
    "  --view VIEW           iso, top, front or YAW,PITCH, framed to fit\n"
    "  --quality QUALITY     draft, good (default) or best\n"
    "  --transparent         no backdrop\n"
    "  --seeds FIRST..LAST   with shot: a labelled contact sheet\n"
    "  --seconds N           with record: its length; default: 6\n"
    "  --fps N               with record: frames a second; default: 30\n"
    "  --rate N              with record: ticks a second; default: the scene's\n"
    "  --turntable           with record: go once round the scene\n"
    "  --every N             with sim: a line of JSON at the start and every N ticks\n"
    "  --json                with sim or bench: report as JSON\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 done, 1 bad input or a failure, 2 a wrong call.\n";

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
        command = strcmp(arguments[1], COMMANDS[i].name) == 0 ? &COMMANDS[i] : command;
    }
    if (count > 1 && strcmp(arguments[1], "help") == 0) {
        fputs(HELP, stdout);
        return EXIT_DONE;
    }
    const int skipped = command != &WINDOW;
    Error error;
    if ((!skipped && count > 1 && !check_first_word(arguments[1], &error)) ||
        !options_parse(options, count - skipped, arguments + skipped, command->takes, &error)) {
        return complain(EXIT_WRONG_CALL, &error);
    }
    if (options->wants_help || options->wants_version) {
        fputs(options->wants_help ? HELP : "diorama " DIORAMA_VERSION "\n", stdout);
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
    Options options = {0};
    const ExitStatus status = dispatch(count, arguments, &options);
    options_free(&options);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return (int)complain(EXIT_FAILED, &(Error){"cannot write to standard output"});
    }
    return (int)status;
}
