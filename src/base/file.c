#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

#include "base/memory.h"

uint8_t *file_read(const char *path, size_t *size, Error *error) {
    const size_t limit = (size_t)FILE_MAX_MEGABYTES << 20;
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        error_set(error, "%s", strerror(errno));
        return nullptr;
    }
    struct stat status = {};
    fstat(fileno(stream), &status);
    uint8_t *data = nullptr;
    *size = 0;
    bool too_large = (size_t)status.st_size > limit;
    // A pipe has no size to ask for, so the buffer grows until the end is met.
    for (size_t capacity = (size_t)status.st_size + 4096; !too_large; capacity *= 2) {
        capacity = MIN(capacity, limit + 1);
        data = memory_resize(data, capacity);
        *size += fread(data + *size, 1, capacity - *size, stream);
        too_large = *size > limit;
        if (feof(stream) || ferror(stream)) {
            break;
        }
    }
    const int cause = ferror(stream) ? errno : 0;
    fclose(stream);
    if (!too_large && cause == 0) {
        return data;
    }
    if (too_large) {
        error_set(error, "the file is larger than the limit of %d MiB", FILE_MAX_MEGABYTES);
    } else {
        error_set(error, "%s", strerror(cause));
    }
    free(data);
    return nullptr;
}

bool file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

uint64_t file_stamp_of(const struct stat *status) {
    const int64_t facts[] = {status->st_mtim.tv_sec, status->st_mtim.tv_nsec, status->st_size,
                             (int64_t)status->st_ino};
    return XXH3_64bits(facts, sizeof facts) | 1;
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? file_stamp_of(&status) : 0;
}

bool file_is_same(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool file_holds(const char *path, Bytes contents) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size != contents.size) {
        return false;
    }
    size_t size;
    Error error;
    uint8_t *data = file_read(path, &size, &error);
    const bool is_equal =
        data && size == contents.size && (size == 0 || memcmp(data, contents.data, size) == 0);
    free(data);
    return is_equal;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void path_folder(const char *path, char folder[PATH_SIZE]) {
    const int length = (int)(path_name(path) - path);
    snprintf(folder, PATH_SIZE, "%.*s%s", length, path, length ? "" : "./");
}

void path_make_folders(const char *path, mode_t mode) {
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        char folder[PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, mode);
    }
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}
