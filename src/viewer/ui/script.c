#include "viewer/ui/script.h"

#include <string.h>

#include "base/memory.h"
#include "render/texture.h"

// After our own headers, since GLib replaces MIN, MAX and CLAMP with equal ones.
#include <pango/pangocairo.h>

enum { LARGEST_SIDE = 4096 };
constexpr double SIZE_IN_A_LINE = 0.85; // Roboto's own, so that both kinds of text look alike

const uint16_t SCRIPT_OWN_RANGES[] = {0x20, 0x17F, 0x384, 0x3CE, 0x400, 0x45F, 0x2010, 0x2026, 0};

typedef struct Entry {
    char *text;
    int32_t line_height, width;
    ScriptPicture picture;
    bool is_used;
} Entry;

static Entry *entries; // stb_ds array; the window has one context, as ImGui has

static bool is_own(gunichar character) {
    for (const uint16_t *range = SCRIPT_OWN_RANGES; *range; range += 2) {
        if (character >= range[0] && character <= range[1]) {
            return true;
        }
    }
    return character == '\n';
}

bool script_is_foreign(const char *text) {
    if (!g_utf8_validate(text, -1, nullptr)) {
        return true;
    }
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (!is_own(g_utf8_get_char(at))) {
            return true;
        }
    }
    return false;
}

static PangoLayout *lay_out(const Entry *entry) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    PangoFontDescription *font = pango_font_description_from_string("Roboto,sans-serif Medium");
    pango_font_description_set_absolute_size(font,
                                             SIZE_IN_A_LINE * entry->line_height * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, entry->width > 0 ? entry->width * PANGO_SCALE : -1);
    char *valid = g_utf8_make_valid(entry->text, -1);
    pango_layout_set_text(layout, valid, -1);
    g_free(valid);
    return layout;
}

static uint32_t upload(cairo_surface_t *surface, int32_t width, int32_t height) {
    cairo_surface_flush(surface);
    const uint8_t *ink = cairo_image_surface_get_data(surface);
    const ptrdiff_t stride = cairo_image_surface_get_stride(surface);
    uint8_t *pixels = NEW_ARRAY(uint8_t, 4 * (size_t)width * (size_t)height);
    uint8_t *pixel = pixels;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++, pixel += 4) {
            memset(pixel, 255, 3);
            pixel[3] = ink[y * stride + x];
        }
    }
    const uint32_t texture = texture_create(pixels, width, height);
    free(pixels);
    return texture;
}

static ScriptPicture draw(const Entry *entry) {
    PangoLayout *layout = lay_out(entry);
    PangoRectangle extent;
    pango_layout_get_pixel_extents(layout, nullptr, &extent);
    ScriptPicture picture = {0, CLAMP(extent.width, 1, LARGEST_SIDE),
                             CLAMP(extent.height, 1, LARGEST_SIDE)};
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_A8, picture.width, picture.height);
    cairo_t *cairo = cairo_create(surface);
    cairo_move_to(cairo, -extent.x, -extent.y); // text that runs to the left starts further in
    pango_cairo_show_layout(cairo, layout);
    picture.texture = upload(surface, picture.width, picture.height);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    g_object_unref(layout);
    return picture;
}

ScriptPicture script_picture(const char *text, int32_t line_height, int32_t width) {
    for (Entry *entry = entries; entry < arrend(entries); entry++) {
        if (entry->line_height == line_height && entry->width == width &&
            strcmp(entry->text, text) == 0) {
            entry->is_used = true;
            return entry->picture;
        }
    }
    Entry entry = {memory_checked(strdup(text)), line_height, width, .is_used = true};
    entry.picture = draw(&entry);
    arrput(entries, entry);
    return entry.picture;
}

void script_end_frame(void) {
    for (ptrdiff_t i = arrlen(entries) - 1; i >= 0; i--) {
        if (entries[i].is_used) {
            entries[i].is_used = false;
        } else {
            texture_destroy(entries[i].picture.texture);
            free(entries[i].text);
            arrdelswap(entries, (size_t)i);
        }
    }
}

void script_close(void) {
    while (arrlen(entries) > 0) {
        script_end_frame();
    }
    arrfree(entries);
}
