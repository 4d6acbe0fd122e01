// Reads a theme's kinds of room, the rules that furnish them, and its words.
#include <string.h>

#include "format/theme/parts.h"

enum { MOST_KINDS = 500, MOST_RULES = 32, LONGEST_TEXT = 500 };

// `root` has the lists of words that the text may name.
static bool check_slots(const json_object *root, const char *text, Error *error) {
    for (const char *open = text; (open = strchr(open, '{')); open++) {
        char name[THEME_NAME_SIZE] = "";
        const size_t length = strcspn(open + 1, "}");
        text_append(name, sizeof name, "%.*s", (int)length, open + 1);
        if (!open[1 + length] || length >= sizeof name) {
            return FAIL(error, "a { has no }");
        }
        if (json_item_count(json_member(json_member(root, "words"), name)) == 0) {
            return FAIL(error, "words has no list '%s', or it is empty", name);
        }
    }
    return true;
}

static bool read_texts(const ThemeReader *reader, const json_object *root,
                       const json_object *object, const char *key, const char ***texts) {
    json_object *list = json_member(object, key);
    for (size_t i = 0; i < json_item_count(list); i++) {
        json_object *item = json_item(list, i);
        if (!json_object_is_type(item, json_type_string) ||
            json_object_get_string_len(item) > LONGEST_TEXT) {
            return FAIL(reader->error, "%.40s[%zu]: expected text of up to %d bytes", key, i,
                        LONGEST_TEXT);
        }
        if (!check_slots(root, json_object_get_string(item), reader->error)) {
            return FAIL_AT(reader->error, "%.40s[%zu]", key, i);
        }
        arrput(*texts, theme_keep_text(reader->theme, json_object_get_string(item)));
    }
    return true;
}

static bool read_words(const ThemeReader *reader, const json_object *root) {
    Theme *theme = reader->theme;
    const json_object *words = json_member(root, "words");
    if (!json_object_is_type(words, json_type_object) ||
        json_object_object_length(words) > MOST_KINDS) {
        return FAIL(reader->error, "words: expected an object of up to %d lists", MOST_KINDS);
    }
    json_object_object_foreach(words, name, list) {
        (void)list;
        arrput(theme->words, (WordList){theme_keep_text(theme, name)});
        if (!read_texts(reader, root, words, name, &arrlast(theme->words).words)) {
            return FAIL_AT(reader->error, "words");
        }
    }
    return read_texts(reader, root, root, "titles", &theme->titles);
}

static bool read_rule(const ThemeReader *reader, const json_object *json, FurnitureRule *rule) {
    static const char *const PLACES[PLACE_COUNT + 1] = {
        [PLACE_HEAD] = "head",       [PLACE_BESIDE] = "beside",   [PLACE_DOOR] = "door",
        [PLACE_MIDDLE] = "middle",   [PLACE_AISLE] = "aisle",     [PLACE_ROWS] = "rows",
        [PLACE_RANKS] = "ranks",     [PLACE_SIDES] = "sides",     [PLACE_WALLS] = "walls",
        [PLACE_CORNERS] = "corners", [PLACE_SCATTER] = "scatter", [PLACE_WATER] = "water",
    };
    Error *error = reader->error;
    *rule = (FurnitureRule){.chance = 1};
    int32_t place = -1;
    if (!json_check_keys(json, "prop place every most chance", error) ||
        !json_take_choice(json, "place", PLACES, &place, error) ||
        !json_take_integers(json, "every", 1, 1, 64, &rule->every, error) ||
        !json_take_integers(json, "most", 1, 1, 10000, &rule->most, error) ||
        !json_take_floats(json, "chance", 1, 0, 1, &rule->chance, error)) {
        return false;
    }
    json_object *names = json_member(json, "prop");
    if (place < 0 || json_item_count(names) == 0 || json_item_count(names) > RULE_MAX_PROPS) {
        return FAIL(error, "a rule needs a place, and a prop or a list of up to %d",
                    RULE_MAX_PROPS);
    }
    rule->place = (RulePlace)place;
    for (size_t i = 0; i < json_item_count(names); i++) {
        if (!theme_find_prop(reader, json_item(names, i), &rule->props[rule->prop_count++])) {
            return false;
        }
    }
    return true;
}

static bool read_rules(const ThemeReader *reader, const json_object *object, const char *key,
                       FurnitureRule **rules) {
    const json_object *list = json_member(object, key);
    if (!json_check_type(object, key, json_type_array, reader->error)) {
        return false;
    }
    if (json_length(list) > MOST_RULES) {
        return FAIL(reader->error, "%s: the limit is %d rules", key, MOST_RULES);
    }
    for (size_t i = 0; i < json_length(list); i++) {
        if (!read_rule(reader, json_object_array_get_idx(list, i), arraddnptr(*rules, 1))) {
            return FAIL_AT(reader->error, "%s[%zu]", key, i);
        }
    }
    return true;
}

static bool read_roles(json_object *names, RoomKind *kind, Error *error) {
    kind->roles = names ? 0 : 1U << ROLE_PLAIN | 1U << ROLE_KEY;
    for (size_t i = 0; i < json_item_count(names); i++) {
        int32_t role;
        if (!json_to_choice(json_item(names, i), ROOM_ROLE_NAMES, &role, error)) {
            return FAIL_AT(error, "roles");
        }
        kind->roles |= 1U << role;
    }
    return true;
}

static bool read_room(const ThemeReader *reader, const json_object *root, const json_object *json,
                      RoomKind *kind) {
    static const char *const RELIEFS[] = {"none",    "dais", "sunken", "pool",
                                          "channel", "moat", nullptr};
    Error *error = reader->error;
    json_object *floor = json_member(json, "floor");
    int32_t relief = RELIEF_NONE;
    const bool is_good =
        json_check_keys(json, "roles area outdoors names notes floor relief torches furniture",
                        error) &&
        json_take_flag(json, "outdoors", &kind->needs_sky, error) &&
        read_roles(json_member(json, "roles"), kind, error) &&
        json_take_integers(json, "area", 2, 0, INT32_MAX, kind->area, error) &&
        (kind->area[0] <= kind->area[1] || FAIL(error, "area: the least comes before the most")) &&
        read_texts(reader, root, json, "names", &kind->names) &&
        read_texts(reader, root, json, "notes", &kind->notes) &&
        (!floor || theme_find_material(reader, floor, &kind->floor) || FAIL_AT(error, "floor")) &&
        json_take_choice(json, "relief", RELIEFS, &relief, error) &&
        json_take_integers(json, "torches", 1, 0, 64, &kind->torch_pairs, error) &&
        read_rules(reader, json, "furniture", &kind->rules);
    kind->relief = (Relief)relief;
    return is_good;
}

static bool read_uses(Theme *theme, const json_object *uses, Error *error) {
    if (!json_object_is_type(uses, json_type_object)) {
        return FAIL(error, "expected an object, in braces");
    }
    bool is_any_used = false;
    json_object_object_foreach(uses, name, weight) {
        (void)weight;
        const RoomKind *kind = theme_room(theme, name);
        if (!kind) {
            Suggestion suggestion = {.typed = name};
            for (kind = theme->rooms; kind < arrend(theme->rooms); kind++) {
                suggestion_offer(&suggestion, kind->name);
            }
            return FAIL(error, "unknown room '%.40s'; did you mean '%s'?", name,
                        suggestion.nearest);
        }
        if (!json_take_integers(uses, name, 1, 0, 100, &theme->rooms[kind - theme->rooms].weight,
                                error)) {
            return false;
        }
        is_any_used |= kind->weight > 0;
    }
    return is_any_used || FAIL(error, "no kind of room is used");
}

static bool read_kinds(const ThemeReader *reader, const json_object *root) {
    Theme *theme = reader->theme;
    const json_object *rooms = json_member(root, "rooms");
    if (!json_object_is_type(rooms, json_type_object) || json_object_object_length(rooms) == 0 ||
        json_object_object_length(rooms) > MOST_KINDS) {
        return FAIL(reader->error, "rooms: expected an object of up to %d kinds", MOST_KINDS);
    }
    json_object_object_foreach(rooms, name, json) {
        arrput(theme->rooms, ((RoomKind){.area = {0, INT32_MAX}, .torch_pairs = -1}));
        RoomKind *kind = &arrlast(theme->rooms);
        text_copy_plain(kind->name, sizeof kind->name, name);
        if (!theme_check_name(name, reader->error) || !read_room(reader, root, json, kind)) {
            return FAIL_AT(reader->error, "rooms.%.40s", name);
        }
    }
    return true;
}

bool theme_read_rooms(ThemeReader *reader, const json_object *root) {
    Theme *theme = reader->theme;
    if (!read_words(reader, root) || !read_kinds(reader, root) ||
        !read_rules(reader, root, "passages", &theme->passage_rules)) {
        return false;
    }
    if (json_member(root, "uses")) {
        return read_uses(theme, json_member(root, "uses"), reader->error) ||
               FAIL_AT(reader->error, "uses");
    }
    for (RoomKind *kind = theme->rooms; kind < arrend(theme->rooms); kind++) {
        kind->weight = 1;
    }
    return true;
}
