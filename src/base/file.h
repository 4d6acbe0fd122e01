// Whole-file reads, and paths. Errors give the cause; the caller adds the path.
#pragma once

#include <stdio.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/stream.h"

enum { PATH_SIZE = 4096, FILE_MAX_MEGABYTES = 256 };

// The caller frees the result. Null on failure.
uint8_t *file_read(const char *path, size_t *size, Error *error);

// A link that leads nowhere exists too.
bool file_exists(const char *path);
bool file_is_same(const char *path, const char *other);
bool file_holds(const char *path, Bytes contents);

// Changes when the file does. 0 if there is none.
uint64_t file_stamp(const char *path);
uint64_t file_stamp_of(const struct stat *status);

// The part after the last slash.
const char *path_name(const char *path);
// The part up to and with the last slash, or "./".
void path_folder(const char *path, char folder[PATH_SIZE]);

// `extension` has no dot, and matches in any letter case.
bool path_has_extension(const char *path, const char *extension);

// Makes the folders that a file is to be in. Writing the file tells if that failed.
void path_make_folders(const char *path, mode_t mode);
