#include "mesh/lettering.h"

#include <stb_truetype.h>

#include "base/embedded.h"
#include "base/memory.h"

enum { CURVE_PIECES = 3 };

typedef struct Pen {
    Brush brush;
    Point at;        // on the baseline
    Point right, up; // one unit of the typeface each
} Pen;

typedef struct Edge {
    Point from, to;
} Edge;

// Where an edge passes through a level band.
typedef struct Crossing {
    double low_x, high_x;
    int winding;
} Crossing;

static Point pen_point(const Pen *pen, double x, double y) {
    return point_along(point_along(pen->at, pen->right, x), pen->up, y);
}

static Point between(Point from, Point to, double share) {
    return point_along(from, point_sub(to, from), share);
}

// An stb_ds array. TrueType has only lines and quadratic curves.
static Edge *outline_of(const stbtt_fontinfo *font, int character) {
    stbtt_vertex *steps;
    const int count = stbtt_GetCodepointShape(font, character, &steps);
    Edge *edges = nullptr;
    for (int i = 1; i < count; i++) {
        const Point start = {steps[i - 1].x, steps[i - 1].y, 0};
        const Point pull = {steps[i].cx, steps[i].cy, 0};
        const Point end = {steps[i].x, steps[i].y, 0};
        Point from = start;
        for (int piece = 1; steps[i].type == STBTT_vcurve && piece < CURVE_PIECES; piece++) {
            const double share = (double)piece / CURVE_PIECES;
            const Point to = between(between(start, pull, share), between(pull, end, share), share);
            arrput(edges, ((Edge){from, to}));
            from = to;
        }
        if (steps[i].type != STBTT_vmove) {
            arrput(edges, ((Edge){from, end}));
        }
    }
    stbtt_FreeShape(font, steps);
    return edges;
}

static double x_at(Edge edge, double y) {
    return between(edge.from, edge.to, (y - edge.from.y) / (edge.to.y - edge.from.y)).x;
}

static int leftmost_first(const void *a, const void *b) {
    const Crossing *first = a;
    const Crossing *second = b;
    const double gap = first->low_x + first->high_x - second->low_x - second->high_x;
    return (gap > 0) - (gap < 0);
}

static int lowest_start_first(const void *a, const void *b) {
    const double gap = ((const Edge *)a)->from.y - ((const Edge *)b)->from.y;
    return (gap > 0) - (gap < 0);
}

// No edge ends inside the band, so its ink is a row of trapezoids.
static void stamp_band(const Pen *pen, const Edge *edges, double low, double high) {
    Crossing *crossings = nullptr;
    for (const Edge *edge = edges; edge < arrend(edges); edge++) {
        if (fmin(edge->from.y, edge->to.y) <= low && fmax(edge->from.y, edge->to.y) >= high) {
            const int winding = edge->to.y > edge->from.y ? 1 : -1;
            arrput(crossings, ((Crossing){x_at(*edge, low), x_at(*edge, high), winding}));
        }
    }
    arrsort(crossings, leftmost_first);
    int winding = 0;
    for (ptrdiff_t i = 1; i < arrlen(crossings); i++) {
        const Crossing left = crossings[i - 1];
        const Crossing right = crossings[i];
        winding += left.winding;
        if (winding != 0) {
            shape_face(pen->brush, (Point[]){pen_point(pen, left.high_x, high),
                                             pen_point(pen, right.high_x, high),
                                             pen_point(pen, right.low_x, low),
                                             pen_point(pen, left.low_x, low)});
        }
    }
    arrfree(crossings);
}

static void stamp_glyph(const Pen *pen, const stbtt_fontinfo *font, int character) {
    Edge *edges = outline_of(font, character);
    arrsort(edges, lowest_start_first);
    for (ptrdiff_t i = 1; i < arrlen(edges); i++) {
        if (edges[i].from.y > edges[i - 1].from.y) {
            stamp_band(pen, edges, edges[i - 1].from.y, edges[i].from.y);
        }
    }
    arrfree(edges);
}

static double advance_of(const stbtt_fontinfo *font, int character) {
    int advance;
    stbtt_GetCodepointHMetrics(font, character, &advance, nullptr);
    return advance;
}

void shape_text(Brush brush, const char *text, Point middle, Point right, Point down,
                double height) {
    stbtt_fontinfo font;
    stbtt_InitFont(&font, EMBEDDED_FONTS[0].bytes.data, 0);
    int digit_height;
    stbtt_GetCodepointBox(&font, '1', nullptr, nullptr, nullptr, &digit_height);
    Pen pen = {brush, point_along(middle, down, height / 2),
               point_scale(right, height / digit_height),
               point_scale(down, -height / digit_height)};
    for (const char *at = text; *at; at++) {
        pen.at = pen_point(&pen, -advance_of(&font, *at) / 2, 0);
    }
    for (const char *at = text; *at; at++) {
        stamp_glyph(&pen, &font, *at);
        pen.at = pen_point(&pen, advance_of(&font, *at), 0);
    }
}
