// Puyo's rules and its player.
#include "sim/puyo/game.h"
#include "sim/puyo/fields.h"
#include "support/support.h"

static PuyoSettings settings;

static Game game_of(const char *text) {
    params_init(&PUYO_PARAMS, &settings);
    const Field field = field_of(text);
    return game_start(&settings, 1, &field);
}

static void run_until(Game *game, Phase phase) {
    for (int tick = 0; game->phase != (int32_t)phase; tick++) {
        assert_true(tick < 5000);
        game_tick(game);
    }
}

// With a red pivot under a green, in the hands of a person.
static Game playing(const char *text) {
    Game game = game_of(text);
    game_press(&game, ACTION_SOFT_DROP);
    game_release(&game, ACTION_SOFT_DROP);
    run_until(&game, PHASE_PAIR);
    game.pair.colours = (PairColours){PUYO_RED, PUYO_GREEN};
    return game;
}

static void tap(Game *game, PuyoAction action, int times) {
    for (int i = 0; i < times; i++) {
        game_press(game, action);
        game_release(game, action);
    }
}

TEST(all_sixteen_masks_and_only_for_the_same_colour) {
    for (int mask = 0; mask < 16; mask++) {
        char text[32];
        snprintf(text, sizeof text, ".%c....\n%cR%c...\n.%c....", mask & 1 ? 'R' : 'G',
                 mask & 8 ? 'R' : 'O', mask & 2 ? 'R' : '.', mask & 4 ? 'R' : 'B');
        const Field field = field_of(text);
        assert_int_equal(field_link_mask(&field, 1, 1), mask);
    }
    const Field garbage = field_of("OOO...\nOOO...");
    assert_int_equal(field_link_mask(&garbage, 1, 0), 0);
}

TEST(nothing_links_past_the_edges_and_all_fourteen_rows_link) {
    const Field field = field_of("RRRRRR\nRRRRRR\n" TWELVE_ROWS("RRRRRR"));
    assert_int_equal(field_link_mask(&field, 0, 0), LINK_UP | LINK_RIGHT);
    assert_int_equal(field_link_mask(&field, 5, 0), LINK_UP | LINK_LEFT);
    assert_int_equal(field_link_mask(&field, 0, 13), LINK_DOWN | LINK_RIGHT);
    assert_int_equal(field_link_mask(&field, 5, 13), LINK_DOWN | LINK_LEFT);
    assert_int_equal(field_link_mask(&field, 2, 12), 15);
}

TEST(row_13_falls_but_does_not_pop_and_row_14_does_neither) {
    Game game = game_of("RRRR..\nGGGG..\n" TWELVE_ROWS("OOOO.."));
    run_until(&game, PHASE_WAIT);
    assert_int_equal(game.score, 0);
    game = game_of("Y.....\nG.....\nRRRR..\nOOOO..\nOOOO..\nOOOO..\n" FOUR_ROWS("OOOO..")
                       FOUR_ROWS("OOOO.."));
    run_until(&game, PHASE_WAIT);
    assert_field(&game.field, "Y.....\n......\n......\nG.....\nOOOO..\nOOOO..\n" FOUR_ROWS("OOOO..")
                                  FOUR_ROWS("OOOO.."));
    game =
        game_of("O.....\nRRRR..\nOOOO..\nOOOO..\nOOOO..\n" FOUR_ROWS("OOOO..") FOUR_ROWS("OOOO.."));
    run_until(&game, PHASE_WAIT);
    assert_int_equal(field_height(&game.field, 0), 11); // garbage in row 13 is not taken along
}

TEST(groups_pop_as_a_plain_search_finds_them) {
    Random random = {8};
    for (int run = 0; run < 2000; run++) {
        Field field = {};
        for (int i = 0; i < FIELD_CELLS; i++) {
            field_set(&field, cell_set_of(i % 6, i / 6), (Puyo)random_below(&random, 4));
        }
        int groups[72];
        for (int pass = 0; pass < 72 * 30; pass++) {
            const int i = pass % 72;
            const LinkMask links = pass < 72 ? 0 : field_link_mask(&field, i % 6, i / 6);
            const int beside[] = {i < 66 ? i + 6 : i, i + 1, i - 6, i - 1};
            groups[i] = pass < 72 ? i : groups[i];
            for (int side = 0; side < 4; side++) {
                groups[i] = links >> side & 1 ? MIN(groups[i], groups[beside[side]]) : groups[i];
            }
        }
        CellSet wanted = 0;
        for (int i = 0; i < 72; i++) {
            int size = 0;
            for (int k = 0; k < 72; k++) {
                size += groups[k] == groups[i];
            }
            wanted |= size >= 4 ? cell_set_of(i % 6, i / 6) : 0;
        }
        assert_true(field_find_pop(&field, 1).cells == wanted);
    }
}

TEST(each_scoring_table) {
    static const int POWERS[] = {1,   8,   16,  32,  64,  96,  128, 160, 192, 224,
                                 256, 288, 320, 352, 384, 416, 448, 480, 512};
    Field field = field_of("RRRR.O\nO.....");
    for (int step = 1; step <= 19; step++) {
        assert_int_equal(field_find_pop(&field, step).score, 40 * POWERS[step - 1]);
    }
    assert_int_equal(field_find_pop(&field, 40).score, 40 * 999);
    static const int COLOURS[] = {1, 3, 6, 12, 24};
    field = (Field){};
    for (int count = 1; count <= 5; count++) {
        field_set(&field, (CellSet)15 << 16 * count, (Puyo)count);
        assert_int_equal(field_find_pop(&field, 1).score, 40 * count * COLOURS[count - 1]);
    }
    static const int GROUPS[] = {1, 2, 3, 4, 5, 6, 7, 10, 10};
    for (int size = 4; size <= 12; size++) {
        field = (Field){{((CellSet)1 << size) - 1}};
        assert_int_equal(field_find_pop(&field, 1).score, 10 * size * GROUPS[size - 4]);
    }
    field = field_of("RRRRR.\nOOOOOO\nRRRRRR");
    assert_int_equal(field_find_pop(&field, 2).score, 110 * (8 + 2 + 3));
}

TEST(a_pair_splits_on_uneven_ground_where_its_ghost_said) {
    Game game = playing("...O..\n...O..");
    tap(&game, ACTION_TURN_RIGHT, 1);
    const Field ghost = game_ghost(&game);
    assert_field(&ghost, "...G..\n......\n..R...");
    tap(&game, ACTION_HARD_DROP, 1);
    run_until(&game, PHASE_PAIR);
    assert_field(&game.field, "...G..\n...O..\n..RO..");
}

TEST(walls_and_the_floor_kick_and_a_well_turns_it_over) {
    Game game = playing("......");
    tap(&game, ACTION_LEFT, 4);
    assert_int_equal(game.pair.column, 0);
    tap(&game, ACTION_TURN_LEFT, 1);
    assert_int_equal(game.pair.column, 1);
    game.pair.row = 0;
    tap(&game, ACTION_TURN_LEFT, 1);
    assert_int_equal(game.pair.row, 1);
    assert_int_equal(game.pair.side, SIDE_DOWN);
    game = playing(TWELVE_ROWS(".O.O.."));
    tap(&game, ACTION_TURN_RIGHT, 1);
    assert_int_equal(game.pair.column, SPAWN_COLUMN);
    assert_int_equal(game.pair.side, SIDE_DOWN);
}

TEST(a_pair_falls_by_itself_and_faster_while_down_is_held) {
    Game game = playing("......");
    for (int tick = 0; tick < 60; tick++) {
        game_tick(&game);
    }
    assert_int_equal(game.pair.row, SPAWN_ROW - 3);
    game_press(&game, ACTION_SOFT_DROP);
    game_press(&game, ACTION_RIGHT);
    for (int tick = 0; tick < 10; tick++) {
        game_tick(&game);
    }
    assert_field(&game.field, ".....G\n.....R");
}

TEST(the_game_ends_only_if_column_3_row_12_is_filled_after_the_chain) {
    Game game = playing("..R...\n..R...\n..R...\n" FOUR_ROWS("..O...") FOUR_ROWS("..O..."));
    tap(&game, ACTION_HARD_DROP, 1);
    run_until(&game, PHASE_PAIR);
    assert_int_equal(game.games_lost, 0);
    game = playing("..B...\n..B...\n..B...\n" FOUR_ROWS("..O...") FOUR_ROWS("..O..."));
    tap(&game, ACTION_HARD_DROP, 1);
    run_until(&game, PHASE_OVER);
    for (int tick = 0; tick < 300; tick++) { // no drop, however late, hides the end
        tap(&game, ACTION_HARD_DROP, 1);
        assert_int_equal(game.phase, PHASE_OVER);
        game_tick(&game);
    }
    tap(&game, ACTION_NEW_GAME, 1);
    assert_int_equal(game.phase, PHASE_PAIR);
    assert_int_equal(game.games_lost, 1);
    assert_field(&game.field, "......");
}

TEST(the_pairs_come_as_shown_and_garbage_comes_when_due) {
    Game game = playing("......");
    settings.garbage = 8;
    settings.garbage_interval = 3;
    for (int i = 0; i < 3; i++) {
        const PairColours next = game_coming_pair(&game, 0);
        assert_int_equal(cell_set_count(field_cells_of(&game.field, PUYO_GARBAGE)), 0);
        tap(&game, i ? ACTION_RIGHT : ACTION_LEFT, 1 + i);
        tap(&game, ACTION_HARD_DROP, 1);
        run_until(&game, PHASE_PAIR);
        assert_memory_equal(&game.pair.colours, &next, sizeof next);
    }
    assert_int_equal(cell_set_count(field_cells_of(&game.field, PUYO_GARBAGE)), 8);
}

TEST(the_computer_builds_real_chains) {
    params_init(&PUYO_PARAMS, &settings);
    int long_chains = 0;
    for (uint64_t seed = 1; seed <= 5; seed++) {
        Game game = game_start(&settings, seed, nullptr);
        while (game.pairs <= 50) {
            game_tick(&game);
        }
        long_chains += game.longest_chain >= 7 && game.games_lost == 0;
        tap(&game, ACTION_LEFT, 1);
        assert_true(game.player == PLAYER_PERSON && !field_filled(&game.field));
    }
    assert_true(long_chains >= 4);
}

RUN_TESTS(CASE(all_sixteen_masks_and_only_for_the_same_colour),
          CASE(nothing_links_past_the_edges_and_all_fourteen_rows_link),
          CASE(row_13_falls_but_does_not_pop_and_row_14_does_neither),
          CASE(groups_pop_as_a_plain_search_finds_them), CASE(each_scoring_table),
          CASE(a_pair_splits_on_uneven_ground_where_its_ghost_said),
          CASE(walls_and_the_floor_kick_and_a_well_turns_it_over),
          CASE(a_pair_falls_by_itself_and_faster_while_down_is_held),
          CASE(the_game_ends_only_if_column_3_row_12_is_filled_after_the_chain),
          CASE(the_pairs_come_as_shown_and_garbage_comes_when_due),
          CASE(the_computer_builds_real_chains))
