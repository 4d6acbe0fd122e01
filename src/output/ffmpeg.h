// Runs ffmpeg, without a shell.
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "base/progress.h"

typedef struct Ffmpeg {
    pid_t process;
    FILE *input; // its standard input
    FILE *log;
} Ffmpeg;

// `arguments` ends with null.
bool ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, Error *error);

// Closes its input and waits for it. If it fails, the error has its last words.
bool ffmpeg_finish(Ffmpeg *ffmpeg, Progress *progress, Error *error);
// Does nothing once it has finished.
void ffmpeg_kill(Ffmpeg *ffmpeg);
