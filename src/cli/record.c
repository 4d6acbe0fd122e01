#include "output/record.h"

#include <unistd.h>

#include "base/clock.h"
#include "cli/options.h"

#define CLEAR_LINE "\r\033[K"

static void draw_bar(int32_t done, int32_t total) {
    enum { WIDTH = 30 };
    static double start;
    if (done == 1) { // the first frame pays for starting up
        start = clock_seconds();
    }
    fputs(CLEAR_LINE "[", stderr);
    for (int i = 0; i < WIDTH; i++) {
        fputc(i < WIDTH * done / total ? '#' : '.', stderr);
    }
    fprintf(stderr, "] frame %d of %d", done, total);
    if (done > 1) {
        const int left = (int)ceil((clock_seconds() - start) / (done - 1) * (total - done));
        fprintf(stderr, ", %d:%02d left", left / 60, left % 60);
    }
}

ExitStatus run_record(const Options *options) {
    Error error;
    if (!video_check(options->output, &options->shot, options->fps, &error) ||
        (options->seconds * options->fps > VIDEO_MAX_FRAMES &&
         !FAIL(&error, "--seconds: a video is limited to %d frames", VIDEO_MAX_FRAMES))) {
        return complain(EXIT_WRONG_CALL, &error);
    }
    Scene *scene = options_load_scene(options, USE_VIDEO, "a video", &error);
    if (!scene) {
        return complain(EXIT_FAILED, &error);
    }
    const Film film = {
        options->shot,         options->seconds,
        options->fps,          isnan(options->rate) ? scene_settings(scene)->rate : options->rate,
        options->is_turntable, isatty(STDERR_FILENO) ? draw_bar : nullptr};
    const bool is_done = record_scene(scene, &film, options->output, interruption(), &error);
    fputs(film.on_frame ? CLEAR_LINE : "", stderr);
    Notice notice = scene_take_notice(scene);
    scene_destroy(scene);
    if (!isnan(options->rate) && assignments_find(options->given, "rate")) {
        note_no_effect(&notice, "rate", "beside --rate");
    }
    if (video_has_stale_frames(options->output, film_frame_count(&film))) {
        notice_add(&notice, "the frames after number %d were there before, and are left",
                   film_frame_count(&film));
    }
    if (is_done) {
        remark(options->output, &notice);
    }
    return is_done ? EXIT_DONE : complain(EXIT_FAILED, &error);
}
