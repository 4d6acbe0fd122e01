// Takes frames one by one, and writes them as GIF, MP4 or WebM through ffmpeg, or as numbered PNGs.
// A file appears whole or not at all.
#pragma once

#include "base/progress.h"
#include "output/shot.h"

enum { VIDEO_MAX_SIDE = 4096, VIDEO_MAX_FPS = 240, VIDEO_MAX_FRAMES = 1000000 };

typedef struct Video Video;

// Whether the name is one for numbered PNGs, whose folder is made if need be.
bool video_is_numbered(const char *path);
// Whether a take of this many frames would write over `file`.
bool video_would_replace(const char *path, int32_t frames, const char *file);
// Whether a frame of an earlier, longer take follows the last of this many.
bool video_has_stale_frames(const char *path, int32_t frames);
// Whether the name and the settings make a video.
bool video_check(const char *path, const Shot *shot, double fps, Error *error);

// Null on failure.
Video *video_open(const char *path, const Shot *shot, double fps, Error *error);
bool video_add(Video *video, const Image *frame, Error *error);

// Frees the video. Unless `is_good` it only clears up, and adds to the error what became of the
// file.
bool video_close(Video *video, bool is_good, Progress *progress, Error *error);
