// Which theme a dungeon wears, where that comes from, and whether it brings furniture.
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "format/theme/theme.h"
#include "sim/dungeon/furnish/furnish.h"
#include "systems/dungeon/references.h"
#include "systems/dungeon/state.h"

static bool is_named(const Settings *settings) {
    return strcmp(dungeon_options(settings)->dressing.theme, "auto") != 0;
}

bool dungeon_gets_furniture(const Settings *settings) {
    return settings_are_generated(settings) || is_named(settings);
}

static const char *usual_theme(const Settings *settings, const Dungeon *dungeon) {
    const int32_t style = dungeon_options(settings)->layout.style;
    if (settings_are_generated(settings) ? style == STYLE_CAVES : dungeon->is_cave) {
        return "grotto";
    }
    return settings_are_generated(settings) && style == STYLE_ADVENTURE ? "crypt" : "keep";
}

static uint8_t *fetch_beside(void *path, const char *name) {
    return references_read_beside(path, name, (size_t)THEME_MAX_MEGABYTES << 20);
}

// A save or a scene file holds a theme's files as one, and a name with no folder means that copy.
static Theme *read_users(Scene *scene, const char *path, bool may_read_disk, Error *error) {
    const char *name = path_name(path);
    Bytes held;
    const bool is_held = settings_find_held(&scene->settings, name, &held);
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", path);
    Theme *theme = nullptr;
    if (is_held && (name == path || !may_read_disk)) {
        theme = theme_read_copy(name, held, &scene->notice, error);
    } else if (may_read_disk && file_exists(path)) {
        theme = theme_read(name, (FileSource){fetch_beside, folder}, &scene->notice, error);
    } else {
        char names[256] = "";
        for (const char *const *bundled = EMBEDDED_THEMES_NAMES; *bundled; bundled++) {
            text_append_item(names, sizeof names, *bundled);
        }
        text_end_list(names, sizeof names, "or");
        error_set(error, "'%.200s' is no file, and is not %s", path, names);
    }
    if (theme) {
        settings_hold(&scene->references, name, (Bytes){theme->files, arrlenu(theme->files)});
    }
    return theme;
}

// A .dungeon file names its theme from its own folder.
static Theme *read_maps_own(Scene *scene, const Dungeon *dungeon, Error *error) {
    const char *name = dungeon->theme_name;
    if (dungeon->theme_files) {
        return theme_read_copy(name, (Bytes){dungeon->theme_files, arrlenu(dungeon->theme_files)},
                               &scene->notice, error);
    }
    if (theme_is_bundled(name)) {
        return theme_read_bundled(name, error);
    }
    char path[PATH_SIZE] = "";
    if (*name != '/') {
        path_folder(scene->settings.file, path);
    }
    text_append(path, sizeof path, "%s", name);
    return read_users(scene, path, !scene->settings.contents, error);
}

static Theme *read_theme(Scene *scene, const Dungeon *dungeon, Error *error) {
    const Settings *settings = &scene->settings;
    const char *name = dungeon_options(settings)->dressing.theme;
    if (!is_named(settings) && !dungeon->theme_name) {
        return theme_read_bundled(usual_theme(settings, dungeon), error);
    }
    Theme *theme = nullptr;
    if (!is_named(settings)) {
        theme = read_maps_own(scene, dungeon, error);
    } else if (theme_is_bundled(name)) {
        theme = theme_read_bundled(name, error);
    } else {
        theme = read_users(scene, name, !settings->resumes, error);
    }
    if (!theme) {
        error_prefix(error, "%s", is_named(settings) ? "dungeon.theme" : "theme");
    }
    return theme;
}

static void name_unknown_props(const Dungeon *dungeon, Notice *notice) {
    char names[200] = "";
    for (const PropName *prop = dungeon->prop_names; prop < arrend(dungeon->prop_names); prop++) {
        if (!theme_prop(dungeon->theme, prop->name)) {
            text_append_item(names, sizeof names, prop->name);
        }
    }
    text_mark_cut(names, sizeof names);
    if (*names) {
        notice_add(notice, "barrels stand in for the props that the theme lacks: %s", names);
    }
}

static void name_unknown_purpose(const Dungeon *dungeon, Notice *notice) {
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        if (room->purpose[0] && !room->kind) {
            notice_add(notice, "ignored the purposes that the theme lacks, such as '%s'",
                       room->purpose);
            return;
        }
    }
}

static bool furnish(Scene *scene, Dungeon *dungeon, Progress *progress, Error *error) {
    enum { FOR_FURNITURE = 0x6675726E };
    const Settings *settings = &scene->settings;
    const DungeonOptions *options = dungeon_options(settings);
    name_unknown_purpose(dungeon, &scene->notice);
    if (!dungeon_gets_furniture(settings) || (dungeon->stated & STATES_PROPS)) {
        dungeon_light_up(dungeon);
        name_unknown_props(dungeon, &scene->notice);
        return true;
    }
    const bool is_generated = settings_are_generated(settings);
    const Furnishing furnishing = {options->dressing.props, is_generated,
                                   is_generated && options->layout.style == STYLE_ADVENTURE,
                                   random_branch((Random){settings->seed}, FOR_FURNITURE)};
    return dungeon_furnish(dungeon, &furnishing, progress, error);
}

Theme *dungeon_dress(Scene *scene, Dungeon *dungeon, Progress *progress, Error *error) {
    Theme *theme = read_theme(scene, dungeon, error);
    if (!theme) {
        return nullptr;
    }
    dungeon_wear(dungeon, theme);
    if (!scene->settings.resumes && !furnish(scene, dungeon, progress, error)) {
        theme_destroy(theme);
        return nullptr;
    }
    return theme;
}
