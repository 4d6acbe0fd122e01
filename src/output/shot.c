#include "output/shot.h"

#include <string.h>

#include "base/file_writer.h"
#include "output/headless.h"

// A tile takes 36 bytes a pixel to draw. A picture of up to twice that area is drawn whole.
enum { TILE_WIDTH = 4096, TILE_HEIGHT = 512 };

Frame frame_of_scene(Scene *scene, const Shot *shot, Progress *progress, Stage *stage) {
    if (shot->is_transparent) {
        scene_frame_whole(scene);
    }
    const Viewpoint viewpoint = {scene_first_camera(scene, (double)shot->width / shot->height),
                                 scene_settings(scene)->look, shot->width, shot->height,
                                 shot->quality};
    *stage = scene_draw(scene, &viewpoint, progress);
    return (Frame){stage, viewpoint, .blend = 1,
                   .seconds = (double)scene_tick_count(scene) / TICKS_PER_SECOND,
                   .transparent = shot->is_transparent};
}

typedef void StripTaker(void *context, const Image *strip);

// Hands on each strip of rows from the top down.
static bool shot_draw(Renderer *renderer, const Frame *frame, StripTaker *take, void *context,
                      Progress *progress, Error *error) {
    const int32_t width = frame->viewpoint.width;
    const int32_t height = frame->viewpoint.height;
    const bool is_whole =
        MAX(width, height) <= TILE_WIDTH && width * height <= 2 * TILE_WIDTH * TILE_HEIGHT;
    const int32_t across = (width + TILE_WIDTH - 1) / TILE_WIDTH;
    const Region shape = {0, 0, (width + across - 1) / across,
                          is_whole ? height : MIN(height, TILE_HEIGHT)};
    const int32_t down = (height + shape.height - 1) / shape.height;
    const int passes = quality_passes(frame->viewpoint.quality);
    Image strip = {width, 0, frame->transparent,
                   NEW_ARRAY(uint8_t, 4 * (size_t)width * (size_t)shape.height)};
    Frame tile = *frame;
    bool is_good = true;
    const size_t all_passes = (size_t)(across * down) * (size_t)passes;
    size_t passes_done = 0;
    // All have one size, so the last in a row overlaps the one before, and the last row overhangs.
    for (int32_t top = 0; is_good && top < height; top += shape.height) {
        for (int32_t column = 0; is_good && column < across; column++) {
            const int32_t left = MIN(column * shape.width, width - shape.width);
            tile.region = is_whole ? (Region){} : (Region){left, top, shape.width, shape.height};
            for (int pass = 0; is_good && pass < passes; pass++) {
                is_good = progress_check(progress, passes_done++, all_passes, error) &&
                          renderer_draw(renderer, &tile, pass, error);
            }
            if (is_good) {
                renderer_read(renderer, strip.pixels + 4 * (size_t)left, width);
            }
        }
        if (is_good) {
            strip.height = MIN(shape.height, height - top);
            take(context, &strip);
        }
    }
    free(strip.pixels);
    return is_good;
}

static void add_to_image(void *context, const Image *strip) {
    Image *image = context;
    const size_t stride = 4 * (size_t)strip->width;
    memcpy(image->pixels + stride * (size_t)image->height, strip->pixels,
           stride * (size_t)strip->height);
    image->height += strip->height;
}

bool shot_take(Renderer *renderer, const Frame *frame, Image *image, Error *error) {
    *image = (Image){
        frame->viewpoint.width, 0, frame->transparent,
        NEW_ARRAY(uint8_t, 4 * (size_t)frame->viewpoint.width * (size_t)frame->viewpoint.height)};
    return shot_draw(renderer, frame, add_to_image, image, nullptr, error);
}

static void add_to_png(void *writer, const Image *strip) {
    png_add_rows(writer, strip);
}

bool shot_write(Renderer *renderer, const Frame *frame, Sink sink, Progress *progress,
                Error *error) {
    PngWriter *writer =
        png_begin(frame->viewpoint.width, frame->viewpoint.height, frame->transparent, sink);
    const bool is_good = shot_draw(renderer, frame, add_to_png, writer, progress, error);
    png_end(writer);
    return is_good;
}

bool shot_write_headless(const Frame *frame, Sink sink, Progress *progress, Error *error) {
    Headless *headless = headless_open(error);
    const bool is_good =
        headless && shot_write(headless_renderer(headless), frame, sink, progress, error);
    headless_close(headless);
    return is_good;
}

bool shot_save(Scene *scene, const Shot *shot, const char *path, Progress *progress, Error *error) {
    Stage stage;
    const Frame frame = frame_of_scene(scene, shot, progress, &stage);
    FileWriter writer;
    const bool is_saved =
        file_begin(&writer, path, error) &&
        file_end(&writer, shot_write_headless(&frame, file_sink(&writer), progress, error), error);
    stage_free(&stage);
    return is_saved || FAIL_AT(error, "%s", path);
}
