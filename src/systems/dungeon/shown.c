// Which dungeon is shown: the game master's, or the players' copy of it.
#include <string.h>

#include "systems/dungeon/state.h"

static void forget_measures(DungeonGround *ground) {
    ground->wall_count = 0;
    for (int i = 0; i < DUNGEON_MAX_LEVELS; i++) {
        free(ground->storeys[i].heat);
        ground->storeys[i].heat = nullptr;
    }
}

static void show(DungeonGround *ground, const Dungeon *dungeon, SpanMap *spans, uint64_t era) {
    if (ground->ground.shown_era != era) {
        forget_measures(ground);
    }
    ground->shown = dungeon;
    ground->ground.shown_spans = spans;
    ground->ground.shown_era = era;
}

static void show_all(DungeonGround *ground) {
    show(ground, ground->dungeon, ground->ground.spans, 0);
}

void dungeon_follow_revision(DungeonGround *ground) {
    if (ground->revision != ground->ground.revision) {
        ground->revision = ground->ground.revision;
        ground->is_counted = false;
        arrfree(ground->weak_doors);
        dungeon_forget_shown(ground);
    }
}

void dungeon_forget_shown(DungeonGround *ground) {
    forget_measures(ground);
    show_all(ground);
    spans_destroy(ground->players_spans);
    ground->players_spans = nullptr;
    players_copy_free(&ground->players);
}

void dungeon_show_door(DungeonGround *ground, Doorway door) {
    Dungeon *copy = ground->players.dungeon;
    const Edge edge = dungeon_edge(ground->dungeon, door.cell, door.side);
    if (!copy) {
        return;
    }
    if (ground->secrecy.shuts_doors || edge_door(edge) == DOOR_SECRET) {
        dungeon_forget_shown(ground);
    } else if (edge_has_door(dungeon_edge(copy, door.cell, door.side))) {
        dungeon_set_edge(copy, door.cell, door.side, edge & (Edge)~EDGE_KEY_BITS);
        dungeon_mark_changed(copy, door.cell);
    }
}

// Where the person stands is always shown.
static bool is_up_to_date(const DungeonGround *ground, Secrecy secrecy) {
    return ground->players.dungeon && ground->secrecy.shuts_doors == secrecy.shuts_doors &&
           ground->secrecy.keeps_hidden_rooms == secrecy.keeps_hidden_rooms &&
           (secrecy.standing.x < 0
                ? ground->secrecy.standing.x < 0
                : ground->secrecy.standing.x >= 0 &&
                      dungeon_is_floor(ground->players.dungeon, secrecy.standing));
}

static void remark_on_copy(const DungeonGround *ground, Notice *notice) {
    if (ground->dungeon->is_entrance_guessed) {
        notice_add(notice, "the map marks no way in, so the players are shown the largest part "
                           "that needs no secret door");
    }
    char hidden[DUNGEON_MAX_LEVELS * 24] = "";
    for (int32_t level = 0; level < ground->dungeon->size.z; level++) {
        const int64_t known = dungeon_count_floor(ground->players.dungeon, level);
        if (2 * known < dungeon_count_floor(ground->dungeon, level)) {
            text_append(hidden, sizeof hidden, "%s%s of storey %d", *hidden ? " and " : "",
                        known > 0 ? "most" : "all", level + 1);
        }
    }
    if (*hidden) {
        const bool is_plural = strstr(hidden, " and ");
        notice_add(notice, "%s %s behind secret doors, so the players' view lacks %s", hidden,
                   is_plural ? "lie" : "lies", is_plural ? "them" : "it");
    }
}

const Dungeon *dungeon_show(DungeonGround *ground, Purpose purpose, const Doorway **secret_doors) {
    Scene *scene = ground->scene;
    const bool for_players = ground->display->for_players;
    const bool for_table = purpose == PURPOSE_TABLETOP;
    Secrecy secrecy = {!for_players, for_table, {-1, -1, 0}};
    if (scene->person && purpose == PURPOSE_PICTURE) {
        secrecy.standing = dungeon_ground_cell(ground, scene->person->span);
    }
    dungeon_follow_revision(ground);
    if (!for_players && !for_table) {
        show_all(ground);
        return ground->dungeon;
    }
    if (!is_up_to_date(ground, secrecy)) {
        dungeon_forget_shown(ground);
        ground->secrecy = secrecy;
        ground->players = players_copy_create(ground->dungeon, secrecy);
        ground->players_spans = dungeon_spans_create(ground->players.dungeon);
        if (ground->copies_made++ == 0 && for_players && ground->players.secret_doors) {
            remark_on_copy(ground, &scene->notice);
        }
    }
    show(ground, ground->players.dungeon, ground->players_spans, ground->copies_made);
    if (secret_doors) {
        *secret_doors = ground->players.secret_doors;
    }
    return ground->players.dungeon;
}
