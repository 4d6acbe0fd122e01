#include "output/video.h"

#include <string.h>

#include "base/file_writer.h"

#include "output/ffmpeg.h"

enum { GIF_MAX_FPS = 50 }; // browsers slow a faster one down

typedef enum Kind { KIND_GIF, KIND_MP4, KIND_WEBM, KIND_PNG, KIND_COUNT } Kind;
static const char *const EXTENSIONS[KIND_COUNT] = {"gif", "mp4", "webm", "png"};

struct Video {
    Kind kind;
    char path[PATH_SIZE];
    int32_t frames;
    Ffmpeg ffmpeg;
    // A GIF's palette needs all its frames, so they wait on disk: the result, the frames, the
    // palette.
    FileWriter files[3];
    int file_count;
};

static Kind kind_of(const char *path) {
    Kind kind = KIND_GIF;
    while (kind < KIND_COUNT && !path_has_extension(path, EXTENSIONS[kind])) {
        kind++;
    }
    return kind;
}

// The last %d or %04d in the file's name becomes the number. False if it has none.
static bool number_path(const char *pattern, int32_t number, char path[PATH_SIZE]) {
    const char *mark = nullptr;
    for (const char *at = path_name(pattern); (at = strchr(at, '%')); at++) {
        const size_t digits = strspn(at + 1, "0123456789");
        if (digits <= 2 && at[1 + digits] == 'd') {
            mark = at;
        }
    }
    if (mark) {
        char *rest;
        const int width = (int)strtol(mark + 1, &rest, 10);
        snprintf(path, PATH_SIZE, "%.*s%0*d%s", (int)(mark - pattern), pattern, width, number,
                 rest + 1);
    }
    return mark;
}

bool video_is_numbered(const char *path) {
    char numbered[PATH_SIZE];
    return kind_of(path) == KIND_PNG && number_path(path, 0, numbered);
}

bool video_would_replace(const char *path, int32_t frames, const char *file) {
    char frame[PATH_SIZE];
    for (int32_t i = 1; i <= frames && file_exists(file) && video_is_numbered(path); i++) {
        if (number_path(path, i, frame) && file_is_same(frame, file)) {
            return true;
        }
    }
    return file_is_same(path, file);
}

bool video_has_stale_frames(const char *path, int32_t frames) {
    char next[PATH_SIZE];
    return kind_of(path) == KIND_PNG && number_path(path, frames + 1, next) && file_exists(next);
}

bool video_check(const char *path, const Shot *shot, double fps, Error *error) {
    const Kind kind = kind_of(path);
    if (kind == KIND_COUNT || (kind == KIND_PNG && !video_is_numbered(path))) {
        return FAIL(
            error,
            "%s: the name must end in .gif, .mp4 or .webm, or be numbered like frames/%%04d.png",
            path);
    }
    if (MAX(shot->width, shot->height) > VIDEO_MAX_SIDE) {
        return FAIL(error, "%s: a video is limited to %d pixels a side", path, VIDEO_MAX_SIDE);
    }
    if (kind == KIND_GIF && fps > GIF_MAX_FPS) {
        return FAIL(error, "%s: a GIF is limited to %d frames a second", path, GIF_MAX_FPS);
    }
    return kind != KIND_MP4 || !shot->is_transparent ||
           FAIL(error, "%s: an MP4 cannot be transparent; the other kinds can", path);
}

// With the protocol named, no colon or dash in a path means anything to ffmpeg.
typedef struct Address {
    char text[sizeof "file:" + MEMBER_SIZE(FileWriter, temporary)];
} Address;

static Address address_of(const FileWriter *file) {
    Address address;
    snprintf(address.text, sizeof address.text, "file:%s", file->temporary);
    return address;
}

#define EVEN_BT709 "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709"
#define TAGS "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"

static bool start_encoder(Video *video, const Shot *shot, double fps, Error *error) {
    for (; video->file_count < (video->kind == KIND_GIF ? 3 : 1); video->file_count++) {
        if (!file_begin(&video->files[video->file_count], video->path, error)) {
            return false;
        }
    }
    char size[32];
    char rate[32];
    snprintf(size, sizeof size, "%dx%d", shot->width, shot->height);
    snprintf(rate, sizeof rate, "%.6f", fps);
    const Address out[] = {address_of(&video->files[0]), address_of(&video->files[1]),
                           address_of(&video->files[2])};
#define FROM_FRAMES                                                                                \
    "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate, "-i",      \
        "pipe:0"
    const char *const *arguments[] = {
        [KIND_GIF] =
            (const char *[]){FROM_FRAMES, "-c:v", "ffv1", "-f", "nut", out[1].text, "-vf",
                             "palettegen", "-c:v", "png", "-f", "image2pipe", out[2].text, nullptr},
        [KIND_MP4] = (const char *[]){FROM_FRAMES, "-vf", EVEN_BT709, TAGS, "-pix_fmt", "yuv420p",
                                      "-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
                                      "-movflags", "+faststart", "-f", "mp4", out[0].text, nullptr},
        [KIND_WEBM] =
            (const char *[]){
                FROM_FRAMES, "-vf",        EVEN_BT709,
                TAGS,        "-pix_fmt",   shot->is_transparent ? "yuva420p" : "yuv420p",
                "-c:v",      "libvpx-vp9", "-crf",
                "26",        "-b:v",       "0",
                "-deadline", "realtime",   "-cpu-used",
                "6",         "-row-mt",    "1",
                "-f",        "webm",       out[0].text,
                nullptr},
    };
    return ffmpeg_start(&video->ffmpeg, arguments[video->kind], error);
}

static bool make_gif(Video *video, Progress *progress, Error *error) {
    const Address out[] = {address_of(&video->files[0]), address_of(&video->files[1]),
                           address_of(&video->files[2])};
    const char *const arguments[] = {
        "-f",        "nut",
        "-i",        out[1].text,
        "-f",        "png_pipe",
        "-i",        out[2].text,
        "-lavfi",    "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle",
        "-f",        "gif",
        out[0].text, nullptr};
    return ffmpeg_start(&video->ffmpeg, arguments, error) &&
           ffmpeg_finish(&video->ffmpeg, progress, error);
}

Video *video_open(const char *path, const Shot *shot, double fps, Error *error) {
    if (!video_check(path, shot, fps, error)) {
        return nullptr;
    }
    Video *video = NEW(Video);
    video->kind = kind_of(path);
    if (video->kind == KIND_PNG) {
        path_make_folders(path, 0777);
    }
    snprintf(video->path, sizeof video->path, "%s", path);
    if (video->kind == KIND_PNG || start_encoder(video, shot, fps, error)) {
        return video;
    }
    video_close(video, false, nullptr, error);
    return nullptr;
}

static bool add_png(const Video *video, const Image *frame, Error *error) {
    char path[PATH_SIZE];
    number_path(video->path, video->frames + 1, path);
    FileWriter file;
    if (!file_begin(&file, path, error)) {
        return false;
    }
    PngWriter *writer = png_begin(frame->width, frame->height, frame->has_alpha, file_sink(&file));
    png_add_rows(writer, frame);
    png_end(writer);
    return file_end(&file, true, error);
}

bool video_add(Video *video, const Image *frame, Error *error) {
    const size_t size = 4 * (size_t)frame->width * (size_t)frame->height;
    const bool is_added = video->kind == KIND_PNG
                              ? add_png(video, frame, error)
                              : fwrite(frame->pixels, 1, size, video->ffmpeg.input) == size ||
                                    ffmpeg_finish(&video->ffmpeg, nullptr, error);
    video->frames += is_added;
    return is_added;
}

bool video_close(Video *video, bool is_good, Progress *progress, Error *error) {
    if (video->kind != KIND_PNG) {
        is_good = is_good && ffmpeg_finish(&video->ffmpeg, progress, error) &&
                  (video->kind != KIND_GIF || make_gif(video, progress, error));
        ffmpeg_kill(&video->ffmpeg);
    }
    for (int i = video->file_count - 1; i >= 0; i--) {
        is_good = file_end(&video->files[i], is_good && i == 0, error) || (is_good && i > 0);
    }
    if (!is_good) {
        if (video->kind == KIND_PNG && video->frames > 0) {
            text_append(error->message, sizeof error->message, "; the first %d frames are whole",
                        video->frames);
        }
        error_prefix(error, "%s", video->path);
    }
    free(video);
    return is_good;
}
