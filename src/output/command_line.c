#include "output/command_line.h"

#include <string.h>

#include "scene/plugins.h"

bool command_line_can_rebuild(const Scene *scene) {
    return !scene_is_edited(scene) && !scene_settings(scene)->save[0] &&
           !scene_shows_its_past(scene);
}

static void write_word(Sink sink, const char *first, const char *second) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    const bool is_plain =
        !first[strspn(first, PLAIN)] && !second[strspn(second, PLAIN)] && (*first || *second);
    sink_print(sink, is_plain ? " " : " '");
    for (int part = 0; part < 2; part++) {
        for (const char *at = part ? second : first; *at; at++) {
            sink_print(sink, *at == '\'' ? "'\\''" : "%c", *at);
        }
    }
    sink_print(sink, "%s", is_plain ? "" : "'");
}

static void write_changes(const Settings *from, const Settings *to, Sink sink) {
    Assignment *before = settings_list(from);
    Assignment *now = settings_list(to);
    for (ptrdiff_t i = 0; i < arrlen(now); i++) {
        const char *old = assignments_find(before, now[i].key);
        if (!old || strcmp(old, now[i].value) != 0) {
            char key[64];
            snprintf(key, sizeof key, "%s=", now[i].key);
            sink_print(sink, " --set");
            write_word(sink, key, now[i].value);
        }
    }
    assignments_free(&before);
    assignments_free(&now);
}

bool command_line_write(const Scene *scene, const Source *source, int64_t ticks, const Shot *shot,
                        const char *output, Sink sink, Error *error) {
    Source plain = *source;
    plain.overrides = nullptr;
    Settings settings;
    if (!source_resolve(&plain, &settings, error)) {
        return false;
    }
    sink_print(sink, "diorama shot");
    write_word(sink, source->name[0] == '-' ? "./" : "", source->name);
    if (source->format[0]) {
        sink_print(sink, " --format");
        write_word(sink, source->format, "");
    }
    for (int i = 0; plugin_path(i); i++) {
        sink_print(sink, " --plugin");
        write_word(sink, plugin_path(i), "");
    }
    if (!settings.save[0]) {
        write_changes(&settings, scene_settings(scene), sink);
    }
    if (ticks > 0) {
        sink_print(sink, " --ticks %lld", (long long)ticks);
    }
    sink_print(sink, " --size %dx%d --quality %s%s -o", shot->width, shot->height,
               QUALITY_NAMES[shot->quality], shot->is_transparent ? " --transparent" : "");
    write_word(sink, output, "");
    settings_free(&settings);
    return true;
}
