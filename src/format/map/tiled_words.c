// What the names and properties in a Tiled map say. Tiled itself has no walls, so each game has
// words of its own.
#include <string.h>
#include <strings.h>

#include "format/map/tiled_parts.h"

bool tiled_names_a_wall(const char *name) {
    static const char *const STEMS[] = {"wall",    "collid", "collis",  "colis",   "kollis",
                                        "solid",   "obstac", "blocked", "blocker", "blocking",
                                        "barrier", "impass", "unwalk",  "pared"};
    static const char *const DENIALS[] = {"non", "not", "no ", "no_", "no-", "nocol", "wallpaper"};
    for (size_t i = 0; i < COUNT_OF(DENIALS); i++) {
        if (strncasecmp(name, DENIALS[i], strlen(DENIALS[i])) == 0) {
            return false;
        }
    }
    if (strcasestr(name, "floor") || strcasestr(name, "door") || strcasestr(name, "gate")) {
        return false; // it holds a way through, too
    }
    for (size_t i = 0; i < COUNT_OF(STEMS); i++) {
        if (strcasestr(name, STEMS[i])) {
            return true;
        }
    }
    return strcasecmp(name, "mur") == 0 || strcasecmp(name, "murs") == 0 ||
           strcasecmp(name, "blocks") == 0;
}

// Before version 1.2, Tiled wrote properties as an object's members.
json_object *tiled_property(const json_object *owner, const char *name) {
    json_object *properties = json_member(owner, "properties");
    for (size_t i = 0; i < json_length(properties); i++) {
        const json_object *property = json_object_array_get_idx(properties, i);
        if (strcasecmp(json_text(property, "name"), name) == 0) {
            return json_member(property, "value");
        }
    }
    return json_member(properties, name);
}

// A property that is merely there, with no value, is true.
static int truth_of(json_object *value) {
    if (!value) {
        return 0;
    }
    const char *text = json_object_get_string(value);
    return strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0 || strcasecmp(text, "no") == 0
               ? -1
               : 1;
}

int tiled_solidity(const json_object *owner) {
    static const char *const SOLID[] = {
        "collides", "collide",  "collision", "collidable", "collider",  "ge_collide",
        "solid",    "issolid",  "is_solid",  "wall",       "iswall",    "is_wall",
        "blocked",  "blocking", "block",     "obstacle",   "impassable"};
    static const char *const OPEN[] = {"walkable", "iswalkable", "passable"};
    int solidity = 0;
    for (size_t i = 0; json_member(owner, "properties") && !solidity && i < COUNT_OF(SOLID); i++) {
        solidity = truth_of(tiled_property(owner, SOLID[i]));
    }
    for (size_t i = 0; json_member(owner, "properties") && !solidity && i < COUNT_OF(OPEN); i++) {
        solidity = -truth_of(tiled_property(owner, OPEN[i]));
    }
    return solidity;
}

// Version 1.9 alone called it "class".
const char *tiled_class(const json_object *owner) {
    return *json_text(owner, "class") ? json_text(owner, "class") : json_text(owner, "type");
}

double tiled_number(const json_object *owner, const char *key) {
    double value;
    Error ignored;
    return json_member(owner, key) && json_number(owner, key, &value, &ignored) ? value : 0;
}

void tiled_list_name(char *list, size_t size, const char *name) {
    char quoted[48] = "'";
    text_copy_plain(quoted + 1, sizeof quoted - 2, name);
    text_append(quoted, sizeof quoted, "'");
    if (!strstr(list, quoted)) {
        text_append_item(list, size, quoted);
        text_mark_cut(list, size);
    }
}
