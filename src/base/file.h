// Whole-file reads, and writes that happen whole or not at all. Errors give the cause; the caller
// adds the path.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/stream.h"

enum { PATH_SIZE = 4096, FILE_MAX_MEGABYTES = 256 };

// The caller frees the result. NULL on failure.
uint8_t *file_read(const char *path, size_t *size, Error *error);

// Writes go to a temporary file beside `path`, which a commit renames into place.
typedef struct FileWriter {
    FILE *stream;
    char path[PATH_SIZE];
    char temporary[PATH_SIZE + 32];
} FileWriter;

bool file_begin(FileWriter *writer, const char *path, Error *error);
Sink file_sink(FileWriter *writer);
// Whether all that such a sink was given so far has been written.
bool file_sink_is_good(Sink sink, Error *error);
// Commits if `is_good`, and else removes the temporary file and leaves the error as it is.
bool file_end(FileWriter *writer, bool is_good, Error *error);

// Whether `file_begin` would work, so that a long job can fail before it starts.
bool file_check_writable(const char *path, Error *error);

bool file_exists(const char *path);
bool file_is_same(const char *path, const char *other);

// The part after the last slash.
const char *path_name(const char *path);

// The way to `path` from the folder that the file `from` is in, or will be.
void path_relative_to(const char *path, const char *from, char result[PATH_SIZE]);
// `extension` has no dot, and matches in any letter case.
bool path_has_extension(const char *path, const char *extension);
