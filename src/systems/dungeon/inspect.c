// What the window says of a dungeon, and of the cell under the pointer.
#include <string.h>

#include "sim/dungeon/props.h"
#include "sim/dungeon/rooms.h"
#include "systems/dungeon/state.h"

// The notes of the cell's room; outside rooms, those of the cell itself.
static void describe_notes(const Dungeon *dungeon, Cell cell, int32_t room, char *text,
                           size_t size) {
    if (room >= 0 && dungeon->rooms[room].note) {
        text_append(text, size, "\n%s", dungeon->rooms[room].note);
    }
    for (ptrdiff_t i = 0; i < arrlen(dungeon->notes); i++) {
        const Cell at = dungeon->notes[i].cell;
        if ((room >= 0 && dungeon_room_at(dungeon, at) == room) || cell_equal(at, cell)) {
            text_append(text, size, "\n%s", dungeon->notes[i].text);
        }
    }
    text_mark_cut(text, size);
}

static void describe(const Dungeon *dungeon, Cell cell, char *text, size_t size) {
    const DungeonCell here = dungeon_get(dungeon, cell);
    const int32_t room = dungeon_room_at(dungeon, cell);
    if (room >= 0) {
        text_append(text, size, "%d: %s", dungeon->rooms[room].number,
                    room_title(&dungeon->rooms[room]));
    } else {
        text_append(text, size, here.ground == GROUND_STAIR ? "stairs" : "passage");
    }
    if (here.feature >= FEATURE_KEY) {
        text_append(text, size, ", %s key", KEY_COLOURS[here.feature - FEATURE_KEY].name);
    } else if (here.feature != FEATURE_NONE) {
        text_append(text, size, ", %s", feature_name(here.feature));
    }
    const Prop **props = nullptr;
    dungeon_find_props(dungeon, cell, cell, &props);
    for (ptrdiff_t i = 0; i < arrlen(props); i++) {
        const PropName *prop = &dungeon->prop_names[props[i]->kind];
        const bool is_called = prop->kind->one && strcmp(prop->kind->name, prop->name) == 0;
        text_append(text, size, ", %s", is_called ? prop->kind->one : prop->name);
    }
    arrfree(props);
    describe_notes(dungeon, cell, room, text, size);
}

static bool has_door(const Dungeon *dungeon, Cell cell) {
    for (int side = 0; side < SQUARE_SIDES; side++) {
        if (dungeon_is_floor(dungeon, cell) && edge_has_door(dungeon_edge(dungeon, cell, side))) {
            return true;
        }
    }
    return false;
}

static void name_place(const Dungeon *dungeon, const Pick *pick, char *text, size_t size) {
    snprintf(text, size, "cell %d, %d", pick->cell.x, pick->cell.y);
    if (dungeon->size.z > 1) {
        text_append(text, size, "   storey %d", pick->storey + 1);
    }
    text_append(text, size, "   height %.1f", round(10 * pick->point.z) / 10 + 0.0);
}

static void tell_what_is_shown(const DungeonGround *ground, Status *status) {
    enum { STONE_SRGB = 0x9AA3B2, PLAYERS_SRGB = 0x4FB877 };
    const int32_t count = ground->dungeon->size.z;
    const int32_t storey = dungeon_shown_storey(ground);
    const bool for_players = ground->display->for_players; // who may not know how many there are
    if (count > 1 && storey > 0) {
        status_add_swatch(status, STONE_SRGB, for_players ? "Storey %d" : "Storey %d of %d", storey,
                          count);
    }
    if (for_players) {
        status_add_swatch(status, PLAYERS_SRGB, "Players' view");
    }
}

// A click goes by the dungeon itself, so that the game master can open a door that the players do
// not see. Nothing tells them of that door.
void dungeon_inspect(void *state, const Point *pointer, Status *status) {
    DungeonGround *ground = state;
    const Dungeon *dungeon = ground->dungeon;
    const Dungeon *shown = dungeon_show(ground, PURPOSE_PICTURE, nullptr);
    snprintf(status->title, sizeof status->title, "%s", dungeon->title);
    text_mark_cut(status->title, sizeof status->title);
    status->walk.is_unsettled |= ground->swing.share_left > 0;
    tell_what_is_shown(ground, status);
    if (!pointer) {
        return;
    }
    const Pick pick = ground_pick(&ground->ground, *pointer);
    const Cell cell = {pick.cell.x, pick.cell.y, pick.storey};
    if (cell_within(cell, dungeon->size)) {
        name_place(dungeon, &pick, status->place, sizeof status->place);
    }
    if (has_door(dungeon, cell)) {
        status->click = (ClickMeaning){DUNGEON_NAME, VERB_USE_DOOR,
                                       has_door(shown, cell) ? "open or shut the door" : nullptr};
    }
    if (dungeon_is_floor(shown, cell)) {
        describe(shown, cell, status->hover, sizeof status->hover);
    }
}
