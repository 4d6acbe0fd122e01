// The text of --help. Its lists of formats come from the systems' tables.
#include <string.h>

#include "cli/options.h"
#include "output/export.h"
#include "scene/registry.h"

static const char COMMANDS[] =
    "  diorama shot   SOURCE -o FILE.png  a picture; needs no display\n"
    "  diorama record SOURCE -o FILE      a video: .gif, .mp4, .webm, frames/%04d.png\n"
    "  diorama export SOURCE -o FILE      a save, a model or a map, by its extension\n"
    "  diorama sim    SOURCE [--json]     simulate and report; touches no GL\n"
    "  diorama bench  SOURCE [--json]     orbit once and time the frames\n"
    "  diorama list                       the bundled scenes\n"
    "  diorama params SOURCE              every parameter: value, range, help\n";

static const char OPTIONS[] =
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

// Those of one kind are together in the list. Returns the first of the next kind.
static const Format *print_kind(const Format *first) {
    char json[128] = "";
    const Format *format = first;
    printf("  %-18s", first->kind);
    for (; format->name && strcmp(format->kind, first->kind) == 0; format++) {
        if (format->extension) {
            printf(" .%s", format->extension);
        } else if (format->json_name) {
            text_append_item(json, sizeof json, format->json_name);
        } else {
            printf(" .json");
        }
    }
    text_end_list(json, sizeof json, "or");
    if (*json) {
        printf(",\n  %-18s or .json from %s", "", json);
    }
    printf("\n");
    return format;
}

void print_help(void) {
    puts("Diorama shows small living worlds in 3D: dungeons, water, trolls, Life and Puyo.\n");
    printf("  diorama [SOURCE]                   open the window (default: %s)\n%s\n",
           default_scene(), COMMANDS);
    puts("SOURCE is a bundled scene, or a file:");
    for (const Format *format = registry_formats(); format->name;) {
        format = print_kind(format);
    }
    puts("\nexport writes:");
    for (size_t i = 0; export_format(nullptr, i); i++) {
        printf("  .%-17s %s\n", export_format(nullptr, i)->extension,
               export_format(nullptr, i)->title);
    }
    printf("\n%s", OPTIONS);
}
