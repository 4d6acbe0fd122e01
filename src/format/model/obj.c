#include <string.h>

#include "base/memory.h"
#include "format/model/models.h"

// Millions of numbers go through here, and printf would take most of the time. They are put
// together from their ends.
static char *prepend_digits(char *at, uint64_t number, int least) {
    for (; number > 0 || least > 0; number /= 10, least--) {
        *--at = (char)('0' + number % 10);
    }
    return at;
}

static void write_vector(Sink sink, const char *keyword, const float vector[3]) {
    enum { DECIMALS = 4, UNIT = 10000 };
    char line[64];
    char *at = line + sizeof line;
    *--at = '\n';
    for (int axis = 2; axis >= 0; axis--) {
        const uint64_t size = (uint64_t)(fabsf(vector[axis]) * (double)UNIT + 0.5);
        if (size % UNIT) {
            at = prepend_digits(at, size % UNIT, DECIMALS);
            *--at = '.';
        }
        at = prepend_digits(at, size / UNIT, 1);
        if (vector[axis] < 0 && size > 0) {
            *--at = '-';
        }
        *--at = ' ';
    }
    sink_bytes(sink, keyword, strlen(keyword));
    sink_bytes(sink, at, (size_t)(line + sizeof line - at));
}

static void write_element(Sink sink, const uint32_t *indices, bool is_line, size_t first) {
    char line[96];
    char *at = line + sizeof line;
    *--at = '\n';
    for (int i = is_line ? 1 : 2; i >= 0; i--) {
        if (!is_line) {
            at = prepend_digits(at, first + indices[i], 1) - 2;
            at[0] = at[1] = '/';
        }
        at = prepend_digits(at, first + indices[i], 1);
        *--at = ' ';
    }
    *--at = is_line ? 'l' : 'f';
    sink_bytes(sink, at, (size_t)(line + sizeof line - at));
}

void obj_write(const Model *model, Sink sink) {
    size_t first = 1;
    for (const Primitive *primitive = model->primitives; primitive < arrend(model->primitives);
         primitive++) {
        if (primitive == model->primitives || strcmp(primitive[-1].part, primitive->part) != 0) {
            sink_print(sink, "o %s\n", primitive->part);
        }
        for (ptrdiff_t i = 0; i < arrlen(primitive->vertices); i++) {
            write_vector(sink, "v", primitive->vertices[i].position);
            write_vector(sink, "vn", primitive->vertices[i].normal);
        }
        sink_print(sink, "usemtl paint%d\n", primitive->paint + 1);
        for (ptrdiff_t i = 0; i < arrlen(primitive->indices); i += primitive->is_lines ? 2 : 3) {
            write_element(sink, primitive->indices + i, primitive->is_lines, first);
        }
        first += arrlenu(primitive->vertices);
    }
}

// The format names no colour space, and most programs take it as sRGB.
void mtl_write(const Model *model, Sink sink) {
    for (const Paint *paint = model->paints; paint < arrend(model->paints); paint++) {
        const uint32_t srgb = colour_to_srgb(paint->colour);
        const float colour[3] = {(float)(srgb >> 16) / 255, (float)(srgb >> 8 & 0xFF) / 255,
                                 (float)(srgb & 0xFF) / 255};
        const float glow = fminf(paint->glow, 1);
        sink_print(sink, "newmtl paint%td\nillum 1\nd %.2f\n", paint - model->paints + 1,
                   (double)paint->opacity);
        write_vector(sink, "Kd", colour);
        write_vector(sink, "Ke", (float[]){glow * colour[0], glow * colour[1], glow * colour[2]});
        sink_print(sink, "\n");
    }
}
