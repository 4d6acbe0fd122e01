#include "base/file_writer.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/memory.h"

#define HIDDEN_PREFIX ".diorama-"

static bool fail_to_write(Error *error, int cause) {
    return FAIL(error, "cannot write: %s", strerror(cause));
}

static void name_hidden(const FileWriter *writer, char name[sizeof writer->temporary]) {
    static _Atomic unsigned count;
    char folder[PATH_SIZE];
    path_folder(writer->path, folder);
    do {
        snprintf(name, sizeof writer->temporary, "%s" HIDDEN_PREFIX "%d-%u", folder, (int)getpid(),
                 count++);
    } while (file_exists(name));
}

static int open_nameless(FileWriter *writer, const char *folder) {
    const int file = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    snprintf(writer->temporary, sizeof writer->temporary, "/proc/%d/fd/%d", (int)getpid(), file);
    if (file >= 0 && !file_exists(writer->temporary)) { // it could never be given a name
        close(file);
        return -1;
    }
    return file;
}

// A hidden file is locked while it is being written, so one that is not was left by a kill.
static void remove_abandoned(const char *folder) {
    char pattern[2 * PATH_SIZE + 32];
    size_t length = 0;
    for (const char *at = folder; *at; at++) {
        length += (size_t)sprintf(pattern + length, strchr("*?[\\", *at) ? "\\%c" : "%c", *at);
    }
    sprintf(pattern + length, HIDDEN_PREFIX "[0-9]*-*[0-9]");
    glob_t found = {};
    glob(pattern, GLOB_NOSORT, nullptr, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const int file = open(found.gl_pathv[i], O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0) {
            unlink(found.gl_pathv[i]);
        }
        close(file);
    }
    globfree(&found);
}

// FAT and most network file systems have no nameless files.
static int open_hidden(FileWriter *writer, const char *folder) {
    remove_abandoned(folder);
    name_hidden(writer, writer->temporary);
    const int file = open(writer->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (file >= 0) {
        flock(file, LOCK_EX);
    }
    return file;
}

bool file_begin(FileWriter *writer, const char *path, Error *error) {
    if (strlen(path) >= PATH_SIZE || strlen(path_name(path)) > NAME_MAX) {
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
    if (replaces && (access(writer->path, W_OK) != 0 || !(old.st_mode & 0222))) {
        return FAIL(error, "cannot write: it is read-only");
    }
    char folder[PATH_SIZE];
    path_folder(writer->path, folder);
    int file = open_nameless(writer, folder);
    writer->is_hidden = file < 0;
    if (writer->is_hidden) {
        file = open_hidden(writer, folder);
    }
    if (file < 0) {
        return fail_to_write(error, errno);
    }
    if (replaces) {
        fchmod(file, old.st_mode & 0777);
    }
    writer->stream = memory_checked(fdopen(file, "wb"));
    return true;
}

static void write_to_stream(void *stream, const void *data, size_t size) {
    fwrite(data, 1, size, stream);
}

Sink file_sink(FileWriter *writer) {
    return (Sink){write_to_stream, writer->stream};
}

bool file_flush(FileWriter *writer, Error *error) {
    return (fflush(writer->stream) == 0 && !ferror(writer->stream)) || fail_to_write(error, errno);
}

static bool link_as(const FileWriter *writer, const char *name) {
    return linkat(AT_FDCWD, writer->temporary, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

// Only a rename replaces a file, so one that does is hidden for the moment between two calls.
static bool commit(FileWriter *writer) {
    struct stat status;
    if (fsync(fileno(writer->stream)) != 0 || fstat(fileno(writer->stream), &status) != 0) {
        return false;
    }
    writer->stamp = file_stamp_of(&status);
    if (!writer->is_hidden) {
        if (link_as(writer, writer->path)) {
            return true;
        }
        char hidden[sizeof writer->temporary];
        name_hidden(writer, hidden);
        if (!link_as(writer, hidden)) {
            return false;
        }
        memcpy(writer->temporary, hidden, sizeof hidden);
        writer->is_hidden = true;
    }
    return rename(writer->temporary, writer->path) == 0;
}

bool file_end(FileWriter *writer, bool is_good, Error *error) {
    is_good =
        is_good && file_flush(writer, error) && (commit(writer) || fail_to_write(error, errno));
    fclose(writer->stream);
    if (!is_good && writer->is_hidden) {
        unlink(writer->temporary);
    }
    return is_good;
}

bool file_write(const char *path, Bytes contents, Error *error) {
    FileWriter writer;
    if (!file_begin(&writer, path, error)) {
        return false;
    }
    sink_bytes(file_sink(&writer), contents.data, contents.size);
    return file_end(&writer, true, error);
}

bool file_check_writable(const char *path, Error *error) {
    FileWriter writer;
    return file_begin(&writer, path, error) && !file_end(&writer, false, error);
}
