#include "scene/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

void format_figure(char *text, size_t size, json_object *value) {
    const bool is_list = json_object_is_type(value, json_type_array);
    text[0] = '\0';
    for (size_t i = 0; i < (is_list ? json_length(value) : 1); i++) {
        json_object *item = is_list ? json_object_array_get_idx(value, i) : value;
        const bool has_room = strlen(text) + 32 < size;
        text_append(text, size, "%s", i ? ", " : "");
        if (!has_room) {
            text_append(text, size, "…");
            return;
        }
        if (json_object_is_type(item, json_type_double)) {
            text_append(text, size, "%.*f", is_list ? 2 : 1, json_object_get_double(item));
        } else {
            text_append(text, size, "%s", item ? json_object_get_string(item) : "none");
        }
    }
}

void status_add_swatch(Status *status, uint32_t srgb, const char *format, ...) {
    assert(status->swatch_count < (int)COUNT_OF(status->swatches));
    Swatch *swatch = &status->swatches[status->swatch_count++];
    swatch->srgb = srgb;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(swatch->text, sizeof swatch->text, format, arguments);
    va_end(arguments);
}
