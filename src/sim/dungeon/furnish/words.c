// Names and notes. What a note says of the furniture is counted from what was placed.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "sim/dungeon/furnish/parts.h"

enum { DEEPEST_SLOT = 4, MOST_CLAUSES = 3, TRIES = 8, ROOMS_REMEMBERED = 40 };

static void append_words(const Theme *theme, const char *const *texts, Random *random, int depth,
                         char *text, size_t size) {
    if (!texts || depth > DEEPEST_SLOT) {
        return;
    }
    const char *rest = texts[random_below(random, (int32_t)arrlen(texts))];
    while (*rest && strlen(text) + 1 < size) {
        const size_t plain = strcspn(rest, "{");
        text_append(text, size, "%.*s", (int)plain, rest);
        rest += plain;
        if (*rest) {
            const size_t length = strcspn(rest + 1, "}");
            const WordList *list = theme_words(theme, rest + 1, length);
            append_words(theme, list ? list->words : nullptr, random, depth + 1, text, size);
            rest += length + 2; // the theme's reader has seen that it is closed
        }
    }
}

void theme_append_words(const Theme *theme, const char *const *texts, Random *random, char *text,
                        size_t size) {
    append_words(theme, texts, random, 0, text, size);
    text_mark_cut(text, size);
}

// Whether a room that came shortly before has this name, or a note that starts so.
static bool is_in_use(const Furnisher *furnisher, const char *text) {
    for (int32_t i = MAX(furnisher->index - ROOMS_REMEMBERED, 0); i < furnisher->index; i++) {
        const Room *other = &furnisher->dungeon->rooms[i];
        if (other->kind == furnisher->room->kind &&
            ((other->name && strcmp(other->name, text) == 0) ||
             (other->note && strncmp(other->note, text, strlen(text)) == 0))) {
            return true;
        }
    }
    return false;
}

static void pick_fresh(Furnisher *furnisher, const char *const *texts, char *text, size_t size) {
    for (int tries = 0; tries == 0 || (tries < TRIES && is_in_use(furnisher, text)); tries++) {
        *text = '\0';
        theme_append_words(furnisher->theme, texts, &furnisher->random, text, size);
        *text = (char)toupper((unsigned char)*text);
    }
}

static void give_name(Furnisher *furnisher) {
    const RoomKind *kind = furnisher->room->kind;
    char name[128] = "";
    pick_fresh(furnisher, kind->names, name, sizeof name);
    if (!*name) {
        snprintf(name, sizeof name, "%s", kind->name);
        for (char *gap = name; (gap = strchr(gap, '_'));) {
            *gap = ' ';
        }
    }
    name[0] = (char)toupper((unsigned char)name[0]);
    room_set_name(furnisher->room, name);
}

static const char *whereabouts(const Tally *tally) {
    // For one, and for several. The last is for a prop that rules have put in different places.
    static const char *const PHRASES[PLACE_COUNT + 1][2] = {
        [PLACE_HEAD] = {" at the far end", ""},
        [PLACE_BESIDE] = {" at the far end", " at the far end"},
        [PLACE_DOOR] = {" at the near end", " at the near end"},
        [PLACE_MIDDLE] = {" in the middle", " in the middle"},
        [PLACE_AISLE] = {" down the middle", " down the middle"},
        [PLACE_ROWS] = {"", " in rows"},
        [PLACE_RANKS] = {"", " along the aisle"},
        [PLACE_SIDES] = {" by a wall", " along the sides"},
        [PLACE_WALLS] = {" by a wall", " along the walls"},
        [PLACE_CORNERS] = {" in a corner", " in the corners"},
        [PLACE_SCATTER] = {"", ""},
        [PLACE_WATER] = {" on the water", " on the water"},
        [PLACE_COUNT] = {"", ""},
    };
    if (tally->kind->stance == HANGS_ON_WALL && tally->place != PLACE_CORNERS) {
        return tally->count > 1 ? " on the walls" : " on a wall";
    }
    return PHRASES[tally->place][tally->count > 1];
}

// Flat props in a line, such as rails, make one thing.
static bool is_one_thing(const Tally *tally) {
    return tally->count == 1 || (tally->kind->stance == LIES_FLAT && tally->place == PLACE_AISLE);
}

static void add_clause(const Tally *tally, char *text, size_t size) {
    static const char *const NUMBERS[] = {"two",   "three", "four", "five",   "six",    "seven",
                                          "eight", "nine",  "ten",  "eleven", "twelve", "many"};
    if (is_one_thing(tally)) {
        text_append(text, size, "%s", tally->kind->one);
    } else {
        text_append(text, size, "%s %s",
                    NUMBERS[MIN((size_t)tally->count - 2, COUNT_OF(NUMBERS) - 1)],
                    tally->kind->several);
    }
}

// The first few kinds, each with all that the room has of it. Returns how many.
static int choose_named(const Furnisher *furnisher, Tally named[MOST_CLAUSES]) {
    int count = 0;
    for (const Tally *tally = furnisher->tallies; tally < arrend(furnisher->tallies); tally++) {
        int same = 0;
        while (same < count && named[same].kind != tally->kind) {
            same++;
        }
        if (same < count) {
            named[same].count += tally->count;
            named[same].place = PLACE_COUNT;
        } else if (tally->kind->one && count < MOST_CLAUSES) {
            named[count++] = *tally;
        }
    }
    return count;
}

static void describe_furniture(const Furnisher *furnisher, char *text, size_t size) {
    Tally named[MOST_CLAUSES];
    const int count = choose_named(furnisher, named);
    for (int i = 0; i < count; i++) {
        const char *opening = is_one_thing(&named[0]) ? " There is " : " There are ";
        const char *const joints[MOST_CLAUSES] = {opening, ", with ", " and "};
        text_append(text, size, "%s", joints[i]);
        add_clause(&named[i], text, size);
        const char *place = whereabouts(&named[i]);
        if (i > 0 && named[i - 1].place == PLACE_HEAD && named[i].place == PLACE_BESIDE) {
            place = " beside it";
        }
        bool is_new = true;
        for (int earlier = 0; earlier < i; earlier++) {
            is_new &= strcmp(place, whereabouts(&named[earlier])) != 0;
        }
        if (!is_new) { // left out, it would seem to be where the next one is
            place = *place && i + 1 < count ? " there too" : "";
        }
        text_append(text, size, "%s", place);
    }
    text_append(text, size, "%s", count > 0 ? "." : "");
}

static void describe_finds(const Furnisher *furnisher, char *text, size_t size) {
    for (int32_t i = 0; i < furnisher->cell_count; i++) {
        const Feature feature = dungeon_cell(furnisher->dungeon, furnisher->cells[i])->feature;
        if (feature >= FEATURE_KEY) {
            text_append(text, size, " The %s key is here.",
                        KEY_COLOURS[feature - FEATURE_KEY].name);
        } else if (feature == FEATURE_WAY_DOWN) {
            text_append(text, size, " The way on leads down from here.");
        }
    }
}

static void give_note(Furnisher *furnisher) {
    static const char *const RELIEFS[] = {
        [RELIEF_NONE] = "",
        [RELIEF_DAIS] = " Steps rise to a dais.",
        [RELIEF_SUNKEN] = " The floor is sunken.",
        [RELIEF_POOL] = " A shallow pool lies in the floor.",
        [RELIEF_CHANNEL] = " A channel runs through the floor.",
        [RELIEF_MOAT] = " A narrow bridge crosses deep water.",
    };
    char note[2048] = "";
    pick_fresh(furnisher, furnisher->room->kind->notes, note, sizeof note / 2);
    text_append(note, sizeof note, "%s", RELIEFS[furnisher->relief]);
    describe_furniture(furnisher, note, sizeof note);
    describe_finds(furnisher, note, sizeof note);
    text_mark_cut(note, sizeof note);
    room_add_note(furnisher->dungeon, furnisher->room, text_trim(note));
}

void furnisher_describe(Furnisher *furnisher) {
    if (furnisher->room->note) { // from its map, which a made-up name might contradict
        return;
    }
    if (!furnisher->room->name) {
        give_name(furnisher);
    }
    give_note(furnisher);
}
