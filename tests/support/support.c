#include "support/support.h"

#include <dirent.h>
#include <ftw.h>
#include <inttypes.h>
#include <unistd.h>
#include <xxhash.h>

#include "runner/load.h"
#include "runner/source.h"

static char scratch[] = "/tmp/diorama-test-XXXXXX";

int enter_scratch_folder(void **) {
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

int leave_scratch_folder(void **) {
    return nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

bool is_near(double value, double wanted, double tolerance) {
    return fabs(value - wanted) <= tolerance;
}

void check_near(double value, double wanted, double tolerance, const char *file, int line) {
    if (!is_near(value, wanted, tolerance)) {
        print_error("%.17g is not within %g of %.17g\n", value, tolerance, wanted);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

static void write_file(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    // NOLINTNEXTLINE(clang-analyzer-unix.Stream): a failed assertion does not return
    assert_int_equal(fwrite(data, 1, size, file), size);
    fclose(file);
}

const char *write_bytes(const char *name, const void *data, size_t size) {
    write_file(name, data, size);
    if (getenv("DIORAMA_FIXTURES")) { // the fuzzers start from these
        char copy[PATH_SIZE];
        snprintf(copy, sizeof copy, "%s/%016" PRIx64 "-%s", getenv("DIORAMA_FIXTURES"),
                 XXH3_64bits(data, size), path_name(name));
        write_file(copy, data, size);
    }
    return name;
}

const char *write_text(const char *name, const char *text) {
    return write_bytes(name, text, strlen(text));
}

int count_files(const char *path) {
    DIR *folder = opendir(path);
    assert(folder);
    int count = -2; // . and ..
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count;
}

Scene *try_scene(const char *source, const char *options, Progress *progress, Error *error) {
    char text[2048];
    snprintf(text, sizeof text, "%s", options);
    Source wanted = {};
    snprintf(wanted.name, sizeof wanted.name, "%s", source);
    for (char *rest = text; rest && *rest;) {
        char *value = strsep(&rest, " ");
        const char *key = strsep(&value, "=");
        assignments_add(&wanted.overrides, key, value);
    }
    Settings settings;
    Scene *scene = nullptr;
    if (source_resolve(&wanted, &settings, error)) {
        scene = scene_load(&settings, progress, error);
        settings_free(&settings);
    }
    source_free(&wanted);
    return scene;
}

Scene *open_scene(const char *source, const char *options, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, options);
    vsnprintf(text, sizeof text, options, arguments);
    va_end(arguments);
    Error error;
    Scene *scene = try_scene(source, text, nullptr, &error);
    if (!scene) {
        fail_msg("%s", error.message);
    }
    return scene;
}

const char *refusal_of(const char *source, const char *options) {
    static Error error;
    if (try_scene(source, options, nullptr, &error)) {
        fail_msg("%s with '%s' was not refused", source, options);
    }
    assert_null(strchr(error.message, '\n'));
    return error.message;
}

void set(Scene *scene, const char *key, const char *value) {
    const Command command = command_to_set(key, value);
    scene_submit(scene, &command);
}

void advance(Scene *scene, int64_t ticks) {
    Error error;
    if (!scene_advance(scene, ticks, nullptr, &error)) {
        fail_msg("%s", error.message);
    }
}

double figure(Scene *scene, const char *pointer) {
    json_object *report = json_object_new_object();
    scene_report(scene, report);
    scene_report_details(scene, report);
    json_object *found = nullptr;
    if (json_pointer_get(report, pointer, &found) != 0) {
        fail_msg("the report has no %s", pointer);
    }
    const double value = found ? json_object_get_double(found) : NAN;
    json_object_put(report);
    return value;
}

uint8_t *state_of(const Scene *scene) {
    uint8_t *bytes = nullptr;
    scene_write(scene, sink_to_array(&bytes));
    return bytes;
}

// The caller frees it.
static char *report_of(Scene *scene) {
    json_object *report = json_object_new_object();
    scene_report(scene, report);
    scene_report_details(scene, report);
    char *text = strdup(json_object_to_json_string(report));
    json_object_put(report);
    return text;
}

void assert_same(Scene *scene, Scene *other) {
    assert_int_equal(scene_hash(scene), scene_hash(other));
    char *reports[] = {report_of(scene), report_of(other)};
    assert_string_equal(reports[0], reports[1]);
    free(reports[0]);
    free(reports[1]);
}

Stage stage_of(Scene *scene) {
    const Viewpoint viewpoint = {scene_first_camera(scene, 1.5), scene_settings(scene)->look, 1500,
                                 1000, QUALITY_DRAFT};
    return scene_draw(scene, &viewpoint, nullptr);
}
