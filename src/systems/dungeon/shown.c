// Which dungeon is shown: the game master's, or the players' copy of it.
#include "sim/dungeon/dungeon_spans.h"
#include "systems/dungeon/system.h"

static void show(DungeonGround *ground, ShownDungeon shown) {
    if (ground->scene->ground.shown.era != shown.era || !shown.dungeon) {
        ground->wall_count = 0;
        for (int i = 0; i < DUNGEON_MAX_LEVELS; i++) {
            free(ground->storeys[i].heat);
            ground->storeys[i].heat = NULL;
        }
    }
    ground->scene->ground.shown = shown;
}

static void show_all(DungeonGround *ground) {
    show(ground, (ShownDungeon){ground->dungeon, ground->scene->ground.spans, 0});
}

void dungeon_ground_forget_shown(DungeonGround *ground) {
    show(ground, (ShownDungeon){0});
    show_all(ground);
    spans_destroy(ground->players_spans);
    ground->players_spans = NULL;
    players_copy_free(&ground->players);
}

void dungeon_ground_show_door(DungeonGround *ground, Doorway door) {
    Dungeon *copy = ground->players.dungeon;
    const Edge edge = dungeon_edge(ground->dungeon, door.cell, door.side);
    if (!copy) {
        return;
    }
    if (ground->secrecy.shuts_doors || edge_door(edge) == DOOR_SECRET) {
        dungeon_ground_forget_shown(ground);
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
    for (int32_t level = 0; level < ground->dungeon->size.z; level++) {
        const int64_t known = dungeon_count_floor(ground->players.dungeon, level);
        if (2 * known < dungeon_count_floor(ground->dungeon, level)) {
            notice_add(notice,
                       "%s of storey %d lies behind secret doors, so the players' view lacks it",
                       known > 0 ? "most" : "all", level + 1);
        }
    }
}

const Dungeon *scene_show_dungeon(Scene *scene, Purpose purpose, const Doorway **secret_doors) {
    DungeonGround *ground = scene->slots[0].state;
    const bool for_players = scene->settings.display.for_players;
    const bool for_table = purpose == PURPOSE_TABLETOP;
    const Secrecy secrecy = {!for_players, for_table,
                             scene->person && purpose == PURPOSE_PICTURE
                                 ? scene_dungeon_cell(scene, scene->person->span)
                                 : (Cell){-1, -1, 0}};
    if (!for_players && !for_table) {
        show_all(ground);
        return ground->dungeon;
    }
    if (!is_up_to_date(ground, secrecy)) {
        dungeon_ground_forget_shown(ground);
        ground->secrecy = secrecy;
        ground->players = players_copy_create(ground->dungeon, secrecy);
        ground->players_spans = dungeon_spans_create(ground->players.dungeon);
        if (ground->copies_made++ == 0 && for_players && ground->players.secret_doors) {
            remark_on_copy(ground, &scene->notice);
        }
    }
    show(ground,
         (ShownDungeon){ground->players.dungeon, ground->players_spans, ground->copies_made});
    if (secret_doors) {
        *secret_doors = ground->players.secret_doors;
    }
    return ground->players.dungeon;
}

bool scene_hides(const Scene *scene, Cell place) {
    const ShownDungeon *shown = &scene->ground.shown;
    return shown->era != 0 &&
           !dungeon_is_floor(shown->dungeon,
                             (Cell){place.x, place.y, dungeon_level_of(shown->dungeon, place.z)});
}
