// What the tests share: cmocka, and short ways to a scene and its report.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"
#include "scene/system.h"

#define TEST(name) static void name(void **)
#define CASE cmocka_unit_test
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);          \
    }

#define assert_near(value, wanted, tolerance)                                                      \
    check_near((double)(value), (double)(wanted), (double)(tolerance), __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

// NAN is near nothing. cmocka's own comparison takes it as equal to everything.
bool is_near(double value, double wanted, double tolerance);
void check_near(double value, double wanted, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// Each test program works in an empty folder of its own.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

// Each returns the name.
const char *write_bytes(const char *name, const void *data, size_t size);
const char *write_text(const char *name, const char *text);

// Of those in a folder.
int count_files(const char *path);

// The options are KEY=VALUE words between spaces, after formatting.
Scene *open_scene(const char *source, const char *options, ...) PRINTF_LIKE(2, 3);
#define PLAIN "%s", ""

// Null if it is refused. Here the options are not formatted.
Scene *try_scene(const char *source, const char *options, Progress *progress, Error *error);

// The message that opening it fails with; good until the next call.
const char *refusal_of(const char *source, const char *options);

void advance(Scene *scene, int64_t ticks);

// Changes a parameter of a running scene.
void set(Scene *scene, const char *key, const char *value);

// A figure of the report by its JSON pointer, such as "/life/size/0". NAN for null.
double figure(Scene *scene, const char *pointer);

// The whole state, as an stb_ds array.
uint8_t *state_of(const Scene *scene);

// The same hash and the same report.
void assert_same(Scene *scene, Scene *other);

// From the camera that the settings ask for. The caller frees it.
Stage stage_of(Scene *scene);
