#include "output/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/signals.h"
#include "base/text.h"

// In a group of its own and deaf to requests to stop, such as a logout sends to every process. We
// alone decide whether its file is finished or dropped.
static int spawn(Ffmpeg *ffmpeg, const char *const *arguments, int input) {
    static const char *const FIRST[] = {"ffmpeg",    "-nostdin", "-hide_banner",
                                        "-loglevel", "error",    "-y"};
    const char **all = nullptr;
    memcpy(arraddnptr(all, COUNT_OF(FIRST)), FIRST, sizeof FIRST);
    do {
        arrput(all, *arguments);
    } while (*arguments++);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(ffmpeg->log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(ffmpeg->log), STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        sigaddset(&blocked, STOP_SIGNALS[i]);
    }
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int cause =
        posix_spawnp(&ffmpeg->process, all[0], &actions, &attributes, (char *const *)all, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    arrfree(all);
    return cause;
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, Error *error) {
    *ffmpeg = (Ffmpeg){.log = tmpfile()};
    int ends[2] = {-1, -1};
    const int cause =
        ffmpeg->log && pipe2(ends, O_CLOEXEC) == 0 ? spawn(ffmpeg, arguments, ends[0]) : errno;
    close(ends[0]);
    if (cause == 0) {
        ffmpeg->input = memory_checked(fdopen(ends[1], "wb"));
        return true;
    }
    close(ends[1]);
    if (ffmpeg->log) {
        fclose(ffmpeg->log);
    }
    *ffmpeg = (Ffmpeg){};
    return cause == ENOENT
               ? FAIL(error,
                      "ffmpeg is not installed; numbered PNGs, as in frames/%%04d.png, need none")
               : FAIL(error, "cannot start ffmpeg: %s", strerror(cause));
}

bool ffmpeg_finish(Ffmpeg *ffmpeg, Progress *progress, Error *error) {
    const bool has_read_all = fflush(ffmpeg->input) == 0 && !ferror(ffmpeg->input);
    fclose(ffmpeg->input);
    int status = 0;
    while (waitpid(ffmpeg->process, &status, WNOHANG) == 0) {
        if (progress && progress->cancelled) {
            kill(ffmpeg->process, SIGKILL);
        }
        usleep(5000);
    }
    // A full disk can leave its status at 0, but at this level it says nothing unless it fails.
    char said[300] = "";
    const bool is_silent =
        fseek(ffmpeg->log, 0, SEEK_SET) != 0 || !fgets(said, sizeof said, ffmpeg->log);
    fclose(ffmpeg->log);
    *ffmpeg = (Ffmpeg){};
    return progress_check(progress, 1, 1, error) &&
           ((status == 0 && is_silent && has_read_all) ||
            FAIL(error, "ffmpeg failed: %s",
                 is_silent ? "it stopped without a word" : text_trim(said)));
}

void ffmpeg_kill(Ffmpeg *ffmpeg) {
    if (ffmpeg->process) {
        Error error;
        kill(ffmpeg->process, SIGKILL);
        ffmpeg_finish(ffmpeg, nullptr, &error);
    }
}
