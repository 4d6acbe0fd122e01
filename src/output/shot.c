#include "output/shot.h"

#include "base/memory.h"

Frame frame_of_scene(Scene *scene, int32_t width, int32_t height, Quality quality, Stage *stage) {
    const Viewpoint viewpoint = {scene_first_camera(scene, (double)width / height),
                                 scene_settings(scene)->look, width, height, quality};
    *stage = scene_draw(scene, &viewpoint, NULL);
    return (Frame){stage, viewpoint, .blend = 1,
                   .seconds = (double)scene_tick_count(scene) / TICKS_PER_SECOND};
}

bool shot_take(Renderer *renderer, const Frame *frame, Quality quality, Image *image,
               Error *error) {
    for (int pass = 0; pass < quality_passes(quality); pass++) {
        if (!renderer_draw(renderer, frame, pass, error)) {
            return false;
        }
    }
    *image = (Image){frame->viewpoint.width, frame->viewpoint.height, frame->transparent, NULL};
    image->pixels = memory_resize(NULL, 4 * (size_t)image->width * (size_t)image->height);
    renderer_read(renderer, image->pixels);
    return true;
}

static bool save_image(const Image *image, const char *path, Error *error) {
    FileWriter writer;
    if (!file_begin(&writer, path, error)) {
        return false;
    }
    if (!png_write_picture(image, file_sink(&writer), error)) {
        file_abandon(&writer);
        return false;
    }
    return file_commit(&writer, error);
}

bool shot_save(Renderer *renderer, const Frame *frame, Quality quality, const char *path,
               Error *error) {
    Image image;
    if (!shot_take(renderer, frame, quality, &image, error)) {
        return false;
    }
    const bool is_saved = save_image(&image, path, error);
    free(image.pixels);
    return is_saved || FAIL_AT(error, "%s", path);
}
