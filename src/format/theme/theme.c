// Lays a theme's files over one another, and reads the result.
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "format/theme/parts.h"

enum { THEME_VERSION = 1 };

#define KEYS "diorama_theme extends walls mood materials props rooms uses passages titles words"

const char *theme_keep_text(Theme *theme, const char *text) {
    arrput(theme->texts, text_plain_copy(text));
    return arrlast(theme->texts);
}

bool theme_check_name(const char *name, Error *error) {
    return (*name && strlen(name) < THEME_NAME_SIZE) ||
           FAIL(error, "a name has from 1 to %d characters", THEME_NAME_SIZE - 1);
}

uint8_t *theme_fetch(const ThemeReader *reader, const char *name) {
    uint8_t **kept = &reader->theme->files;
    uint8_t *file = bundle_copy((Bytes){*kept, arrlenu(*kept)}, name);
    if (file) {
        return file;
    }
    file = reader->files.fetch(reader->files.context, name);
    if (!file) {
        error_set(reader->error, "the file is missing, empty or cannot be read");
    } else if (arrlenu(file) + arrlenu(*kept) > (size_t)THEME_MAX_MEGABYTES << 20) {
        error_set(reader->error, "a theme with its models is limited to %d MiB",
                  THEME_MAX_MEGABYTES);
        arrfree(file);
    } else {
        bundle_add(kept, name, (Bytes){file, arrlenu(file)});
    }
    return file;
}

// The members of one that `is_shallow` are replaced whole.
static void merge(json_object *below, const json_object *above, bool is_shallow) {
    json_object_object_foreach(above, key, value) {
        json_object *old = json_member(below, key);
        if (!value) {
            json_object_object_del(below, key);
        } else if (!is_shallow && json_object_is_type(old, json_type_object) &&
                   json_object_is_type(value, json_type_object)) {
            merge(old, value, strcmp(key, "props") == 0);
        } else {
            json_object_object_add(below, key, json_object_get(value));
        }
    }
}

static const EmbeddedFile *find_bundled(const char *name) {
    char file[64];
    snprintf(file, sizeof file, "%.40s.json", name);
    return embedded_find(EMBEDDED_THEMES, file);
}

bool theme_is_bundled(const char *name) {
    return find_bundled(name) != nullptr;
}

static bool check_version(const json_object *layer, Error *error) {
    int32_t version = 0;
    if (!json_take_integers(layer, "diorama_theme", 1, 1, INT32_MAX, &version, error)) {
        return false;
    }
    if (version == 0) {
        return FAIL(error, "a theme needs the key \"diorama_theme\": %d", THEME_VERSION);
    }
    return version == THEME_VERSION ||
           FAIL(error, "the theme is of version %d, and this program reads version %d", version,
                THEME_VERSION);
}

static bool add_layer(json_object *whole, Bytes bytes, Error *error) {
    json_object *layer = json_from_bytes(bytes, error);
    int32_t base = -1;
    const bool is_good = layer && check_version(layer, error) &&
                         json_check_keys(layer, KEYS, error) &&
                         json_take_choice(layer, "extends", EMBEDDED_THEMES_NAMES, &base, error) &&
                         (base < 0 || add_layer(whole, EMBEDDED_THEMES[base].bytes, error));
    if (is_good) {
        merge(whole, layer, false);
    }
    json_object_put(layer);
    return is_good;
}

static bool add_shared_layers(json_object *whole, Error *error) {
    for (const EmbeddedFile *file = EMBEDDED_THEME_PARTS; file->name; file++) {
        if (!add_layer(whole, file->bytes, error)) {
            return FAIL_AT(error, "%s", file->name);
        }
    }
    return true;
}

static bool read_mood(Theme *theme, const json_object *mood, Error *error) {
    return (json_check_keys(mood, "daylight ambient glimmer backdrop", error) &&
            json_take_flag(mood, "daylight", &theme->has_daylight, error) &&
            theme_take_colour(mood, "ambient", theme->mood.ambient, error) &&
            theme_take_colour(mood, "glimmer", theme->mood.glimmer, error) &&
            theme_take_colour(mood, "backdrop", theme->mood.backdrop, error)) ||
           FAIL_AT(error, "mood");
}

static bool uses_material(const Theme *theme, int32_t material) {
    bool is_used = false;
    for (const RoomKind *kind = theme->rooms; kind < arrend(theme->rooms); kind++) {
        is_used |= kind->floor == material;
    }
    for (const PropKind *kind = theme->props; kind < arrend(theme->props); kind++) {
        for (const PropPart *part = kind->parts; part < arrend(kind->parts); part++) {
            is_used |= memchr(part->materials, material, sizeof part->materials) != nullptr;
        }
    }
    return is_used;
}

// Says what a user's file defines in vain.
static void tell_of_unused(const ThemeReader *reader, Bytes top) {
    json_object *own = json_from_bytes(top, reader->error);
    const Theme *theme = reader->theme;
    for (const RoomKind *kind = theme->rooms; kind < arrend(theme->rooms); kind++) {
        if (kind->weight == 0 && json_member(json_member(own, "rooms"), kind->name) &&
            !json_member(json_member(own, "uses"), kind->name)) {
            notice_add(reader->notice, "%s: no room will be a '%s' until uses names it",
                       theme->name, kind->name);
            break;
        }
    }
    for (int32_t i = MATERIAL_FIRST_OWN; i < theme->material_count; i++) {
        const char *name = reader->material_names[i];
        if (name && json_member(json_member(own, "materials"), name) && !uses_material(theme, i)) {
            notice_add(reader->notice, "%s: nothing is made of the material '%s'", theme->name,
                       name);
            break;
        }
    }
    json_object_put(own);
}

static bool read_layers(ThemeReader *reader, Bytes top) {
    static const char *const WALLS[] = {"built", "hewn", "natural", nullptr};
    Error *error = reader->error;
    json_object *whole = json_object_new_object();
    int32_t walls = WALLS_BUILT;
    const bool is_good = add_shared_layers(whole, error) && add_layer(whole, top, error) &&
                         json_take_choice(whole, "walls", WALLS, &walls, error) &&
                         read_mood(reader->theme, json_member(whole, "mood"), error) &&
                         theme_read_materials(reader, whole) && theme_read_props(reader, whole) &&
                         theme_read_rooms(reader, whole);
    reader->theme->walls = (WallStyle)walls;
    if (is_good && reader->notice) {
        tell_of_unused(reader, top);
    }
    json_object_put(whole);
    return is_good;
}

static Theme *create(const char *name) {
    Theme *theme = NEW(Theme);
    text_copy_plain(theme->name, sizeof theme->name, name);
    return theme;
}

static Theme *finish(Theme *theme, bool is_good, Error *error) {
    if (is_good) {
        return theme;
    }
    error_prefix(error, "%s", theme->name);
    theme_destroy(theme);
    return nullptr;
}

static uint8_t *fetch_from_bundle(void *bundle, const char *name) {
    return bundle_copy(*(const Bytes *)bundle, name);
}

Theme *theme_read_bundled(const char *name, Error *error) {
    ThemeReader reader = {create(name), {fetch_from_bundle, &(Bytes){}}, .error = error};
    return finish(reader.theme, read_layers(&reader, find_bundled(name)->bytes), error);
}

Theme *theme_read(const char *name, FileSource files, Notice *notice, Error *error) {
    ThemeReader reader = {create(name), files, .notice = notice, .error = error};
    uint8_t *text = theme_fetch(&reader, name);
    const bool is_good = text && read_layers(&reader, (Bytes){text, arrlenu(text)});
    arrfree(text);
    return finish(reader.theme, is_good, error);
}

Theme *theme_read_copy(const char *name, Bytes files, Notice *notice, Error *error) {
    return theme_read(name, (FileSource){fetch_from_bundle, &files}, notice, error);
}
