// Writes that happen whole or not at all. Until it is committed a file has no name, so nothing is
// left of it however the program ends. Errors give the cause; the caller adds the path.
#pragma once

#include "base/file.h"

typedef struct FileWriter {
    FILE *stream;
    char path[PATH_SIZE];
    char temporary[PATH_SIZE + 32]; // by which a child process can write to it too
    bool is_hidden;                 // under that name, on a file system that has no nameless files
    uint64_t stamp;                 // of the file, once it is committed
} FileWriter;

bool file_begin(FileWriter *writer, const char *path, Error *error);
Sink file_sink(FileWriter *writer);
// Whether all that it was given so far has been written.
bool file_flush(FileWriter *writer, Error *error);
// Commits if `is_good`, and else drops what was written and leaves the error as it is.
bool file_end(FileWriter *writer, bool is_good, Error *error);

// All three steps.
bool file_write(const char *path, Bytes contents, Error *error);

// Whether `file_begin` would work, so that a long job can fail before it starts.
bool file_check_writable(const char *path, Error *error);
