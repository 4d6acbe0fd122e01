#include "mesh/lettering.h"

#include <stb_truetype.h>

#include "base/embedded.h"

enum { DIGIT_PIXELS = 32 };

typedef struct Pen {
    Brush brush;
    Point at;          // on the baseline
    Point right, down; // one pixel each
} Pen;

static Point pen_point(const Pen *pen, int x, int y) {
    return point_along(point_along(pen->at, pen->right, x), pen->down, y);
}

// One quad for each run of inked pixels.
static void stamp_glyph(const Pen *pen, const stbtt_fontinfo *font, float scale, int character) {
    int width;
    int height;
    int left;
    int top;
    uint8_t *ink =
        stbtt_GetCodepointBitmap(font, scale, scale, character, &width, &height, &left, &top);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int start = x;
            while (x < width && ink[y * width + x] >= 64) {
                x++;
            }
            shape_face(pen->brush, (Point[]){pen_point(pen, left + start, top + y),
                                             pen_point(pen, left + x, top + y),
                                             pen_point(pen, left + x, top + y + 1),
                                             pen_point(pen, left + start, top + y + 1)});
        }
    }
    stbtt_FreeBitmap(ink, NULL);
}

static double advance_of(const stbtt_fontinfo *font, int character) {
    int advance;
    stbtt_GetCodepointHMetrics(font, character, &advance, NULL);
    return advance;
}

void shape_text(Brush brush, const char *text, Point middle, Point right, Point down,
                double height) {
    stbtt_fontinfo font;
    stbtt_InitFont(&font, EMBEDDED_FONTS[0].bytes.data, 0);
    int digit_height;
    stbtt_GetCodepointBox(&font, '1', NULL, NULL, NULL, &digit_height);
    const float scale = (float)DIGIT_PIXELS / (float)digit_height;
    Pen pen = {brush, middle, point_scale(right, height / DIGIT_PIXELS),
               point_scale(down, height / DIGIT_PIXELS)};
    pen.at = pen_point(&pen, 0, DIGIT_PIXELS / 2);
    for (const char *at = text; *at; at++) {
        pen.at = point_along(pen.at, pen.right, -advance_of(&font, *at) * scale / 2);
    }
    for (const char *at = text; *at; at++) {
        stamp_glyph(&pen, &font, scale, *at);
        pen.at = point_along(pen.at, pen.right, advance_of(&font, *at) * scale);
    }
}
