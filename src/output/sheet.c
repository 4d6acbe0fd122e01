#include "output/sheet.h"

#include <inttypes.h>
#include <stb_truetype.h>
#include <string.h>

#include "base/embedded.h"
#include "base/file_writer.h"
#include "output/headless.h"
#include "runner/load.h"
#include "scene/unused.h"

enum { USUAL_WIDTH = 480, USUAL_HEIGHT = 320, SMALLEST = 16, GAP = 2 };
enum { MOST_PIXELS_IN_A_ROW = 20000000 }; // as a row is held whole
static const uint8_t DARK[4] = {0x14, 0x17, 0x1F, 0xFF};

static void paint(const Image *image, int32_t x, int32_t y, const uint8_t colour[4], int opacity) {
    if (x >= 0 && y >= 0 && x < image->width && y < image->height) {
        uint8_t *pixel = image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
        for (int channel = 0; channel < 4; channel++) {
            pixel[channel] =
                (uint8_t)(pixel[channel] + (colour[channel] - pixel[channel]) * opacity / 255);
        }
    }
}

static int32_t advance_of(const stbtt_fontinfo *font, float scale, int character) {
    int advance;
    stbtt_GetCodepointHMetrics(font, character, &advance, nullptr);
    return (int32_t)lroundf((float)advance * scale);
}

// White on a dark tab in the top left corner.
static void label(const Image *image, const char *text) {
    stbtt_fontinfo font;
    stbtt_InitFont(&font, EMBEDDED_FONTS[0].bytes.data, 0);
    const int32_t size = CLAMP(image->height / 13, 11, 96);
    const float scale = stbtt_ScaleForPixelHeight(&font, (float)size);
    int32_t tab = size / 2 * 2;
    for (const char *at = text; *at; at++) {
        tab += advance_of(&font, scale, *at);
    }
    for (int32_t y = 0; y < size * 3 / 2; y++) {
        for (int32_t x = 0; x < tab; x++) {
            paint(image, x, y, DARK, 255);
        }
    }
    int32_t pen = size / 2;
    for (const char *at = text; *at; at++) {
        int width;
        int height;
        int left;
        int top;
        uint8_t *ink =
            stbtt_GetCodepointBitmap(&font, scale, scale, *at, &width, &height, &left, &top);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                paint(image, pen + left + x, size + top + y, (uint8_t[]){255, 255, 255, 255},
                      ink[y * width + x]);
            }
        }
        stbtt_FreeBitmap(ink, nullptr);
        pen += advance_of(&font, scale, *at);
    }
}

typedef struct Job {
    const Sheet *sheet;
    Settings settings; // with the seed that is being drawn
    Renderer *renderer;
    Progress *progress;
    Notice *notice;
    Error *error;
} Job;

static bool draw_seed(const Job *job, const Shot *shot, Image *image) {
    const Settings *settings = &job->settings;
    Progress *progress = job->progress;
    Error *error = job->error;
    Scene *scene = scene_load(settings, progress, error);
    bool is_good = scene && scene_advance(scene, job->sheet->ticks, progress, error);
    if (is_good) {
        Stage stage;
        const Frame frame = frame_of_scene(scene, shot, progress, &stage);
        is_good =
            shot_take(job->renderer, &frame, image, error) && progress_check(progress, 1, 1, error);
        stage_free(&stage);
        Notice notice = scene_take_notice(scene);
        note_keys_unused_by(scene, USE_PICTURE, "a picture", job->sheet->given, &notice);
        notice_join(job->notice, &notice);
    }
    scene_destroy(scene);
    char text[32];
    snprintf(text, sizeof text, "seed %" PRIu64, settings->seed);
    if (is_good) {
        label(image, text);
    }
    return is_good || FAIL_AT(error, "%s", text);
}

// The number of columns that makes the pictures largest.
static int32_t count_columns(int32_t count, double aspect) {
    int32_t best = 1;
    double largest = 0;
    for (int32_t columns = 1; columns <= count; columns++) {
        const int32_t rows = (count + columns - 1) / columns;
        const double size = fmin(aspect / columns / USUAL_WIDTH, 1.0 / rows / USUAL_HEIGHT);
        if (size > largest) {
            best = columns;
            largest = size;
        }
    }
    return best;
}

typedef struct Layout {
    int32_t columns, rows, width, height;
} Layout;

static bool write_row(Job *job, Layout layout, int32_t row, PngWriter *writer) {
    const Sheet *sheet = job->sheet;
    Image strip = {layout.width,
                   (row + 1) * layout.height / layout.rows - row * layout.height / layout.rows};
    strip.pixels = NEW_ARRAY(uint8_t, 4 * (size_t)strip.width * (size_t)strip.height);
    for (size_t i = 0;
         !sheet->shot.is_transparent && i < (size_t)strip.width * (size_t)strip.height; i++) {
        memcpy(strip.pixels + 4 * i, DARK, sizeof DARK);
    }
    const Shot shot = {layout.width / layout.columns - 2 * GAP,
                       layout.height / layout.rows - 2 * GAP, sheet->shot.quality,
                       sheet->shot.is_transparent};
    bool is_good = true;
    for (int32_t column = 0;
         is_good && column < MIN(layout.columns, sheet->count - row * layout.columns); column++) {
        Image image = {};
        job->settings.seed =
            sheet->first_seed + (uint64_t)(row * layout.columns) + (uint64_t)column;
        is_good = draw_seed(job, &shot, &image);
        for (int32_t y = 0; is_good && y < image.height; y++) {
            const size_t start = (size_t)(y + GAP) * (size_t)strip.width +
                                 (size_t)(column * layout.width / layout.columns + GAP);
            memcpy(strip.pixels + 4 * start, image.pixels + 4 * (size_t)y * (size_t)image.width,
                   4 * (size_t)image.width);
        }
        free(image.pixels);
    }
    png_add_rows(writer, &strip);
    free(strip.pixels);
    return is_good;
}

static bool write_sheet(Job *job, Sink sink) {
    const Sheet *sheet = job->sheet;
    Error *error = job->error;
    const Shot *whole = &sheet->shot;
    Layout layout = {
        count_columns(sheet->count, whole->width ? (double)whole->width / whole->height : 2.25), 0,
        whole->width, whole->height};
    if (!whole->width) {
        layout.columns = MIN(layout.columns, SHOT_MAX_SIDE / USUAL_WIDTH);
    }
    layout.rows = (sheet->count + layout.columns - 1) / layout.columns;
    layout.width = whole->width ? whole->width : layout.columns * USUAL_WIDTH;
    layout.height = whole->width ? whole->height : layout.rows * USUAL_HEIGHT;
    if (MIN(layout.width / layout.columns, layout.height / layout.rows) < SMALLEST) {
        return FAIL(error, "a sheet of %dx%d is too small for %d seeds", layout.width,
                    layout.height, sheet->count);
    }
    if (layout.width * (layout.height / layout.rows) > MOST_PIXELS_IN_A_ROW) {
        return FAIL(error, "a row of this sheet is past the limit of %d pixels",
                    MOST_PIXELS_IN_A_ROW);
    }
    PngWriter *writer = png_begin(layout.width, layout.height, whole->is_transparent, sink);
    bool is_good = true;
    for (int32_t row = 0; is_good && row < layout.rows; row++) {
        is_good = write_row(job, layout, row, writer);
    }
    png_end(writer);
    return is_good;
}

bool sheet_save(const Settings *settings, const Sheet *sheet, const char *path, Progress *progress,
                Notice *notice, Error *error) {
    if (settings->resumes) {
        return FAIL(error, "%s: a save has only the seed that it was made with", settings->save);
    }
    Headless *headless = headless_open(error);
    Job job = {sheet,
               settings_copy(settings),
               headless ? headless_renderer(headless) : nullptr,
               progress,
               notice,
               error};
    FileWriter writer;
    const bool is_saved = headless && file_begin(&writer, path, error) &&
                          file_end(&writer, write_sheet(&job, file_sink(&writer)), error);
    settings_free(&job.settings);
    headless_close(headless);
    return is_saved || FAIL_AT(error, "%s", path);
}
