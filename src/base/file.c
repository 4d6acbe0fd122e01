#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

uint8_t *file_read(const char *path, size_t *size, Error *error) {
    const size_t limit = (size_t)FILE_MAX_MEGABYTES << 20;
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        error_set(error, "%s", strerror(errno));
        return NULL;
    }
    struct stat status = {0};
    fstat(fileno(stream), &status);
    uint8_t *data = NULL;
    *size = 0;
    bool too_large = (size_t)status.st_size > limit;
    // A pipe has no size to ask for, so the buffer grows until a read comes up short.
    for (size_t capacity = (size_t)status.st_size + 4096; !too_large; capacity *= 2) {
        capacity = MIN(capacity, limit + 1);
        data = memory_resize(data, capacity);
        *size += fread(data + *size, 1, capacity - *size, stream);
        too_large = *size > limit;
        if (*size < capacity) {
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
    return NULL;
}

static bool fail_to_write(Error *error, int cause) {
    return FAIL(error, "cannot write: %s", strerror(cause));
}

bool file_begin(FileWriter *writer, const char *path, Error *error) {
    if (strlen(path) >= PATH_SIZE) {
        return fail_to_write(error, ENAMETOOLONG);
    }
    if (!realpath(path, writer->path)) { // a link keeps pointing at the file it names
        snprintf(writer->path, sizeof writer->path, "%s", path);
    }
    struct stat old;
    const bool replaces = stat(writer->path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        return FAIL(error, "cannot write: it is a folder or a device, not a file");
    }
    if (replaces && access(writer->path, W_OK) != 0) {
        return fail_to_write(error, errno);
    }
    const int folder_length = (int)(path_name(writer->path) - writer->path);
    int attempt = 0;
    do {
        snprintf(writer->temporary, sizeof writer->temporary, "%.*s.diorama-%d-%d", folder_length,
                 writer->path, (int)getpid(), attempt++);
        writer->stream = fopen(writer->temporary, "wbxe");
    } while (!writer->stream && errno == EEXIST);
    if (!writer->stream) {
        return fail_to_write(error, errno);
    }
    if (replaces) {
        fchmod(fileno(writer->stream), old.st_mode & 0777);
    }
    return true;
}

static void write_to_stream(void *stream, const void *data, size_t size) {
    fwrite(data, 1, size, stream);
}

Sink file_sink(FileWriter *writer) {
    return (Sink){write_to_stream, writer->stream};
}

bool file_sink_is_good(Sink sink, Error *error) {
    return (fflush(sink.context) == 0 && !ferror(sink.context)) || fail_to_write(error, errno);
}

bool file_end(FileWriter *writer, bool is_good, Error *error) {
    is_good =
        is_good && file_sink_is_good(file_sink(writer), error) &&
        ((fsync(fileno(writer->stream)) == 0 && rename(writer->temporary, writer->path) == 0) ||
         fail_to_write(error, errno));
    fclose(writer->stream);
    if (!is_good) {
        unlink(writer->temporary);
    }
    return is_good;
}

bool file_check_writable(const char *path, Error *error) {
    FileWriter writer;
    return file_begin(&writer, path, error) && !file_end(&writer, false, error);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_same(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void path_relative_to(const char *path, const char *from, char result[PATH_SIZE]) {
    char target[PATH_SIZE];
    char folder[PATH_SIZE + 1];
    snprintf(result, PATH_SIZE, "%.*s.", (int)(path_name(from) - from), from);
    if (!realpath(path, target) || !realpath(result, folder)) {
        snprintf(result, PATH_SIZE, "%s", path);
        return;
    }
    text_append(folder, sizeof folder, "%s", folder[1] ? "/" : "");
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == target[i]; i++) {
        shared = folder[i] == '/' ? i + 1 : shared;
    }
    result[0] = '\0';
    for (const char *at = folder + shared; *at; at++) {
        text_append(result, PATH_SIZE, "%s", *at == '/' ? "../" : "");
    }
    text_append(result, PATH_SIZE, "%s", target + shared);
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}
