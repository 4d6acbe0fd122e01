#include "sim/dungeon/theme.h"

#include <string.h>

#include "base/memory.h"

const char *const ROOM_ROLE_NAMES[ROOM_ROLE_COUNT + 1] = {
    "plain", "entrance", "hub", "way", "guard", "key", "treasure", "goal", "cell", nullptr};

void theme_destroy(Theme *theme) {
    if (!theme) {
        return;
    }
    for (PropKind *prop = theme->props; prop < arrend(theme->props); prop++) {
        arrfree(prop->parts);
    }
    for (RoomKind *room = theme->rooms; room < arrend(theme->rooms); room++) {
        arrfree(room->names);
        arrfree(room->notes);
        arrfree(room->rules);
    }
    for (WordList *list = theme->words; list < arrend(theme->words); list++) {
        arrfree(list->words);
    }
    for (char **text = theme->texts; text < arrend(theme->texts); text++) {
        free(*text);
    }
    arrfree(theme->props);
    arrfree(theme->rooms);
    arrfree(theme->passage_rules);
    arrfree(theme->titles);
    arrfree(theme->words);
    arrfree(theme->texts);
    arrfree(theme->files);
    free(theme);
}

const PropKind *theme_prop(const Theme *theme, const char *name) {
    for (const PropKind *prop = theme->props; prop < arrend(theme->props); prop++) {
        if (strcmp(prop->name, name) == 0) {
            return prop;
        }
    }
    return nullptr;
}

const RoomKind *theme_room(const Theme *theme, const char *name) {
    for (const RoomKind *room = theme->rooms; room < arrend(theme->rooms); room++) {
        if (strcmp(room->name, name) == 0) {
            return room;
        }
    }
    return nullptr;
}

const WordList *theme_words(const Theme *theme, const char *name, size_t length) {
    for (const WordList *list = theme->words; list < arrend(theme->words); list++) {
        if (strlen(list->name) == length && strncmp(list->name, name, length) == 0) {
            return list;
        }
    }
    return nullptr;
}
