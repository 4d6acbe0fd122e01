#include "cli/options.h"

#include <getopt.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/threads.h"
#include "output/sheet.h"
#include "output/video.h"

enum {
    SEED = 256,
    SEEDS,
    SECONDS,
    FPS,
    RATE,
    TURNTABLE,
    TICKS,
    EVERY,
    SET,
    THREADS,
    FORMAT,
    SIZE,
    VIEW,
    QUALITY,
    TRANSPARENT,
    JSON,
    PLUGIN,
    VERSION
};

static const struct option OPTIONS[] = {
    {"output", required_argument, nullptr, 'o'},
    {"seed", required_argument, nullptr, SEED},
    {"seeds", required_argument, nullptr, SEEDS},
    {"seconds", required_argument, nullptr, SECONDS},
    {"fps", required_argument, nullptr, FPS},
    {"rate", required_argument, nullptr, RATE},
    {"turntable", no_argument, nullptr, TURNTABLE},
    {"ticks", required_argument, nullptr, TICKS},
    {"every", required_argument, nullptr, EVERY},
    {"set", required_argument, nullptr, SET},
    {"threads", required_argument, nullptr, THREADS},
    {"format", required_argument, nullptr, FORMAT},
    {"size", required_argument, nullptr, SIZE},
    {"view", required_argument, nullptr, VIEW},
    {"quality", required_argument, nullptr, QUALITY},
    {"transparent", no_argument, nullptr, TRANSPARENT},
    {"json", no_argument, nullptr, JSON},
    {"help", no_argument, nullptr, 'h'},
    {"plugin", required_argument, nullptr, PLUGIN},
    {"version", no_argument, nullptr, VERSION},
    {},
};

static unsigned needs_of(int option) {
    switch (option) {
    case 'o':
        return TAKES_OUTPUT;
    case EVERY:
        return TAKES_EVERY;
    case SEEDS:
        return TAKES_SEEDS;
    case SECONDS:
    case FPS:
    case RATE:
    case TURNTABLE:
        return TAKES_FILM;
    case JSON:
        return TAKES_JSON;
    case TRANSPARENT:
        return TAKES_TRANSPARENT;
    case SIZE:
    case QUALITY:
        return TAKES_PICTURE;
    case 'h':
    case VERSION:
        return 0;
    default:
        return TAKES_SOURCE;
    }
}

static const char *name_of(int option) {
    const struct option *entry = OPTIONS;
    while (entry->name && entry->val != option) {
        entry++;
    }
    return entry->name ? entry->name : "";
}

static bool parse_count(const char *text, int64_t least, int64_t most, int64_t *count,
                        Error *error) {
    return text_to_integer(text, least, most, count) ||
           FAIL(error, "'%s' is not a whole number from %lld to %lld", text, (long long)least,
                (long long)most);
}

static bool parse_size(Options *options, const char *text, Error *error) {
    char copy[64];
    snprintf(copy, sizeof copy, "%s", text);
    char *height = copy;
    const char *width = strsep(&height, "xX");
    int64_t sides[2];
    if (!height || !text_to_integer(width, 1, SHOT_MAX_SIDE, &sides[0]) ||
        !text_to_integer(height, 1, SHOT_MAX_SIDE, &sides[1])) {
        return FAIL(error, "'%s' is not WIDTHxHEIGHT, each from 1 to %d", text, SHOT_MAX_SIDE);
    }
    options->shot.width = (int32_t)sides[0];
    options->shot.height = (int32_t)sides[1];
    options->has_size = true;
    return true;
}

static bool parse_quality(Options *options, const char *text, Error *error) {
    static const Param PARAM = {.type = PARAM_CHOICE, .choices = QUALITY_NAMES};
    int32_t quality = QUALITY_GOOD;
    options->has_quality = param_parse(&PARAM, &quality, text, error);
    options->shot.quality = (Quality)quality;
    return options->has_quality;
}

static bool parse_view(Options *options, const char *text, Error *error) {
    CameraSettings camera = {.projection = -1};
    if (!camera_settings_choose_view(&camera, text, error)) {
        return false;
    }
    for (size_t i = 0; i < (camera.projection < 0 ? 2 : 3); i++) { // yaw, pitch and projection
        char value[64];
        param_format(&CAMERA_PARAMS.params[i], &camera, value, sizeof value);
        assignments_add(&options->source.overrides, CAMERA_PARAMS.params[i].name, value);
    }
    options->has_view = true;
    return true;
}

static void give(Options *options, const char *key, const char *value) {
    assignments_add(&options->source.overrides, key, value);
    assignments_add(&options->given, key, value);
}

static bool parse_seed(Options *options, const char *text, Error *error) {
    int64_t seed;
    give(options, "seed", text);
    return parse_count(text, 0, INT64_MAX, &seed, error);
}

static bool parse_seeds(Options *options, const char *text, Error *error) {
    const char *dots = strstr(text, "..");
    char first[32];
    snprintf(first, sizeof first, "%.*s", dots ? (int)(dots - text) : 0, text);
    int64_t ends[2];
    if (!dots || !text_to_integer(first, 0, INT64_MAX, &ends[0]) ||
        !text_to_integer(dots + 2, ends[0], INT64_MAX, &ends[1])) {
        return FAIL(error, "'%s' is not FIRST..LAST, as in 1..24", text);
    }
    options->first_seed = (uint64_t)ends[0];
    options->seed_count = (int32_t)MIN(ends[1] - ends[0], SHEET_MAX_SEEDS) + 1;
    return options->seed_count <= SHEET_MAX_SEEDS ||
           FAIL(error, "a sheet is limited to %d seeds", SHEET_MAX_SEEDS);
}

static bool parse_number(const char *text, double least, double most, double *number,
                         Error *error) {
    return param_parse(&(Param){.type = PARAM_NUMBER, .initial = "", .min = least, .max = most},
                       number, text, error);
}

static bool parse_assignment(Options *options, char *text, Error *error) {
    char *equals = strchr(text, '=');
    if (!equals) {
        return FAIL(error, "'%s' is not KEY=VALUE", text);
    }
    *equals = '\0';
    give(options, text_trim(text), equals + 1);
    return true;
}

static bool parse_option(Options *options, int option, char *value, Error *error) {
    int64_t threads;
    switch (option) {
    case 'o':
        options->output = value;
        return true;
    case SEED:
        return parse_seed(options, value, error);
    case SEEDS:
        return parse_seeds(options, value, error);
    case SECONDS:
        return parse_number(value, 0.001, VIDEO_MAX_FRAMES, &options->seconds, error);
    case FPS:
        return parse_number(value, 0.1, VIDEO_MAX_FPS, &options->fps, error);
    case RATE:
        return parse_number(value, 0, 1e6, &options->rate, error);
    case TICKS:
        return parse_count(value, 0, INT64_C(1000000000000), &options->ticks, error);
    case EVERY:
        return parse_count(value, 1, INT64_C(1000000000000), &options->every, error);
    case SET:
        return parse_assignment(options, value, error);
    case THREADS:
        options->threads = parse_count(value, 1, THREADS_MAX, &threads, error) ? (int)threads : 0;
        return options->threads > 0;
    case PLUGIN:
        arrput(options->plugins, value);
        return true;
    case FORMAT:
        snprintf(options->source.format, sizeof options->source.format, "%s", value);
        return true;
    case SIZE:
        return parse_size(options, value, error);
    case VIEW:
        return parse_view(options, value, error);
    case QUALITY:
        return parse_quality(options, value, error);
    default:
        options->is_turntable |= option == TURNTABLE;
        options->shot.is_transparent |= option == TRANSPARENT;
        options->as_json |= option == JSON;
        options->wants_help |= option == 'h';
        options->wants_version |= option == VERSION;
        return true;
    }
}

static bool fail_as_unknown(const char *typed, Error *error) {
    Suggestion suggestion = {.typed = typed + strspn(typed, "-")};
    for (const struct option *entry = OPTIONS; entry->name; entry++) {
        suggestion_offer(&suggestion, entry->name);
    }
    return FAIL(error, "unknown option '%s'; did you mean '--%s'?", typed, suggestion.nearest);
}

void options_free(Options *options) {
    source_free(&options->source);
    assignments_free(&options->given);
    arrfree(options->plugins);
}

bool options_parse(Options *options, int count, char **arguments, unsigned takes, Error *error) {
    *options = (Options){.shot = {1280, 720, QUALITY_GOOD}, .seconds = 6, .fps = 30, .rate = NAN};
    opterr = 0;
    for (int option; (option = getopt_long(count, arguments, ":o:h", OPTIONS, nullptr)) != -1;) {
        if (option == '?') {
            return fail_as_unknown(optopt > 0 && optopt < SEED ? (char[]){'-', (char)optopt, 0}
                                                               : arguments[optind - 1],
                                   error);
        }
        if (option == ':') {
            return FAIL(error, "--%s needs a value", name_of(optopt));
        }
        if (needs_of(option) & ~takes) {
            return FAIL(error, "--%s does not go with this command; see 'diorama --help'",
                        name_of(option));
        }
        if (!parse_option(options, option, optarg, error)) {
            return FAIL_AT(error, "--%s", name_of(option));
        }
    }
    if (count - optind > (takes & TAKES_SOURCE ? 1 : 0)) {
        return FAIL(error, "unexpected argument '%s'; see 'diorama --help'", arguments[count - 1]);
    }
    // A view is framed to fit, even where a save or a scene file has placed its camera.
    for (int i = 0; i < 2 && options->has_view; i++) {
        const char *key = i ? "camera.target" : "camera.distance";
        if (!assignments_find(options->source.overrides, key)) {
            assignments_add(&options->source.overrides, key, "auto");
        }
    }
    snprintf(options->source.name, sizeof options->source.name, "%s",
             optind < count ? arguments[optind] : "");
    return true;
}
