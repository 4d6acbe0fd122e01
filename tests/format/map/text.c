// Text maps as people have them.
#include "base/random.h"
#include "support/dungeons.h"

TEST(text_dialects_are_told_apart) {
    check_map("a.txt", "######\n#@.+~#\n#T## \n###\n", "", "######/#...~#/#.####/######/", 1);
    check_map("a.txt", "----\n|..+##\n|.<|\n----\n", "", "######/#...../#..###/######/", 1);
    check_map("a.txt", "+--+\n|..|\n+-|-\n  #\n", "", "####/#..#/##.#/##.#/", 1);
    check_map("a.txt", " ####\n #  #\n # ##\n ###\n", "", "#####/##..#/##.##/#####/", 0);
    check_map("a.txt", "XXX\nXo\xC2\xB7\n", "map.legend=X=rock,o=floor,\xC2\xB7=water", "###/#.~/",
              0);
    check_map("a.txt", "###\n# #\n#.#\n", "map.dialect=spaces", "###/#.#/#.#/", 0);
    check_map("A.TXT", "\xEF\xBB\xBF\r\nThe crypt, level 1\r\n\r\n###  \r\n#..\r\n\r\n", "",
              "###/#../", 0);
}

TEST(text_around_a_map_is_no_part_of_it) {
    static const char *const AROUND[][2] = {
        {"", "\n@ = you\n+ = door\n# = wall\n< = up\n"},
        {"4 3\n", ""},
        {"```\n", "```\n"},
        {"", "Agent the Digger\nDlvl:1 $:0 HP:14(14) Pw:2(2) AC:-9\n"}};
    for (size_t i = 0; i < COUNT_OF(AROUND); i++) {
        char text[256];
        snprintf(text, sizeof text, "%s####\n#..#\n####\n%s", AROUND[i][0], AROUND[i][1]);
        check_map("a.txt", text, "", "####/#..#/####/", 0);
    }
}

TEST(a_few_dots_do_not_change_the_dialect) {
    check_map("a.txt", "+--+--+\n|S.|  |\n+ .+  +\n| ...E|\n+--+--+\n", "", "../../", 0);
    check_map("a.txt", "######\n#@$ .#\n#  ###\n####\n", "", "######/#....#/#..###/######/", 0);
}

TEST(a_door_adds_no_wall_and_no_pillar) {
    Scene *open = open_scene(write_text("a.txt", "#######\n#.....#\n#.#.#.#\n#######\n"), PLAIN);
    Scene *shut = open_scene(write_text("a.txt", "#######\n#.++..#\n#.#+#.#\n#######\n"), PLAIN);
    assert_int_equal(figure(shut, "/dungeon/doors"), 3);
    assert_int_equal(figure(shut, "/dungeon/walls"), figure(open, "/dungeon/walls"));
    assert_int_equal(figure(shut, "/dungeon/pillars"), figure(open, "/dungeon/pillars"));
    assert_int_equal(figure(shut, "/dungeon/regions"), 1);
    scene_destroy(open);
    scene_destroy(shut);
}

TEST(a_maze_has_thin_walls_and_keeps_its_gaps) {
    Scene *scene = open_scene(
        write_text("m.txt",
                   "+---+---+---+\n    |       |\n+   +---+   +\n|           |\n+---+---+---+\n"),
        PLAIN);
    const Dungeon *dungeon = dungeon_of(scene);
    assert_string_equal(plan_of(scene), ".../.../");
    assert_int_equal(figure(scene, "/dungeon/walls"), 11);
    assert_int_equal(dungeon_edge(dungeon, (Cell){}, SIDE_LEFT), 0);
    assert_true(dungeon_has_thin_wall(dungeon, (Cell){}, SIDE_RIGHT));
    assert_true(dungeon_has_thin_wall(dungeon, (Cell){1, 0, 0}, SIDE_DOWN));
    scene_destroy(scene);
}

static Notice notice_of(const char *name, const char *text, const char *options) {
    Scene *scene = open_scene(write_text(name, text), "%s", options);
    const Notice notice = scene_take_notice(scene);
    scene_destroy(scene);
    return notice;
}

typedef struct Spelling {
    const char *wall, *floor;
    const char *between, *row_start, *row_end;
    const char *header;
} Spelling;

static void spell(const char *plan, Spelling spelling, char *text, size_t size) {
    snprintf(text, size, "%s", spelling.header);
    for (const char *at = plan; *at; at++) {
        if (*at == '/') {
            text_append(text, size, "%s\n", spelling.row_end);
        } else {
            text_append(text, size, "%s%s",
                        at == plan || at[-1] == '/' ? spelling.row_start : spelling.between,
                        *at == '#' ? spelling.wall : spelling.floor);
        }
    }
}

// Each cell opens up or to the left, which joins them all.
static void make_maze(uint64_t seed, char plan[1024]) {
    Random random = {seed};
    const int width = 2 * (3 + random_below(&random, 8)) + 1;
    const int height = 2 * (3 + random_below(&random, 8)) + 1;
    const int pitch = width + 1;
    memset(plan, 0, 1024);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x <= width; x++) {
            plan[y * pitch + x] = (char)(x == width ? '/' : x % 2 && y % 2 ? '.' : '#');
            if (x < width && x % 2 && y % 2 && x + y > 2) {
                const bool goes_up = x == 1 || (y > 1 && random_below(&random, 2));
                plan[y * pitch + x - (goes_up ? pitch : 1)] = '.';
            }
        }
    }
}

TEST(a_maze_is_the_same_however_it_is_spelt) {
    static const Spelling SPELLINGS[] = {
        {"#", " ", "", "", "", ""},
        {"*", ".", "", "", "", "12 9\n"},
        {"X", " ", "", "", "", "My maze\n"},
        {"x", ".", "", "", "", ""},
        {"%", " ", "", "", "", ""},
        {"@", ".", "", "", "", ""},
        {"█", " ", "", "", "", ""},
        {"█", "░", "", "", "", ""},
        {"1", "0", "", "", "", "7\n7\n"},
        {"0", "1", "", "", "", ""},
        {"1", "0", ",", "", ",", "5,5\n"},
        {"1", "0", ", ", "[", "],", "[\n"},
        {"1", "0", "\t", "", "", ""},
        {"-1", "0", " ", "", "", ""},
        {"#", ".", " ", "", "", "# A comment\n#\n# and another\n\n"},
        {"#", " ", " ", "", "", ""},
        {"W", "P", "", "", "", ""},
        {"#", "·", "", "", "", "Лабиринт\n"},
        {"q", " ", "", "", "", ""},
        {"#", "-", "", "", "", ""},
        {"Z", "+", "", "", "", ""}};
    for (uint64_t seed = 0; seed < 20; seed++) {
        char plan[1024];
        make_maze(seed, plan);
        for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
            char text[4096];
            spell(plan, SPELLINGS[i], text, sizeof text);
            check_map("a.txt", text, "", plan, 0);
        }
    }
}

TEST(thin_walls_are_the_same_with_any_posts) {
    static const char *const MAZES[] = {
        "+--+--+--+\n|S    |  |\n+--+  +  +\n|       E|\n+--+--+--+\n",
        "o---o---o---o\n| S     |   |\no---o   o   o\n|         G |\no---o---o---o\n",
        "+-+-+-+\n|A  | |\n+-+ + +\n|    B|\n+-+-+-+\n",
        "┌───────┬───┐\n│ S     │   │\n├───╴   ╵   │\n│         E │\n└───────────┘\n",
        " - - - \n|S .|.|\n -     \n|. . F|\n - - - \n"};
    for (size_t i = 0; i < COUNT_OF(MAZES); i++) {
        Scene *scene = open_scene(write_text("a.txt", MAZES[i]), PLAIN);
        const Dungeon *dungeon = dungeon_of(scene);
        assert_string_equal(plan_of(scene), ".../.../");
        assert_int_equal(figure(scene, "/dungeon/walls"), 12);
        assert_true(dungeon_has_thin_wall(dungeon, (Cell){}, SIDE_DOWN));
        assert_true(dungeon_has_thin_wall(dungeon, (Cell){1, 0, 0}, SIDE_RIGHT));
        assert_true(cell_equal(dungeon->entrance, (Cell){}) &&
                    cell_equal(dungeon->exit, (Cell){2, 1, 0}));
        scene_destroy(scene);
    }
}

TEST(a_maze_of_underscores_has_a_line_a_row) {
    Scene *scene = open_scene(write_text("a.txt", " _____\n|_  | |\n|_____|\n"), PLAIN);
    assert_string_equal(plan_of(scene), ".../.../");
    assert_int_equal(figure(scene, "/dungeon/walls"), 12);
    assert_true(dungeon_has_thin_wall(dungeon_of(scene), (Cell){}, SIDE_DOWN));
    assert_true(dungeon_has_thin_wall(dungeon_of(scene), (Cell){1, 0, 0}, SIDE_RIGHT));
    scene_destroy(scene);
}

TEST(spaces_are_floor_where_a_maze_is_open_and_rock_outside_a_closed_map) {
    check_map("a.txt", "#####\n    #\n# # #\n# #\n#####\n", "", "#####/....#/#.#.#/#.#../#####/",
              0);
    check_map("a.txt", "   #B\n # #\nA#\n", "", "...#./.#.#./.#.../", 0);
    check_map("a.txt", "### ###\n# # # #\n# ### #\n#     #\n#######\n", "",
              "###.###/#.#.#.#/#.###.#/#.....#/#######/", 0);
    check_map("a.txt", "  ###\n### #\n#   #\n#####\n", "", "#####/###.#/#...#/#####/", 0);
    check_map("a.txt", "#######\n#S++++#\n##### #\n#E++++#\n#######\n", "",
              "#######/#.....#/#####.#/#.....#/#######/", 0);
}

TEST(with_no_wall_round_a_maze_its_paths_are_what_hangs_together) {
    check_map("a.txt", "1220222\n0020200\n2222222\n2002003\n", "",
              "...#.../##.#.##/......./.##.##./", 0);
    check_map("a.txt", "...\n.@.\n", "", ".../.../", 0);
}

TEST(a_sokoban_level_is_floor_only_where_its_pusher_can_go) {
    static const char LEVEL[] = " #######\n##     #\n# $### #\n#+ # # #\n#  ###*#\n########\n";
    static const char PLAN[] = "########/##.....#/#..###.#/#..###.#/#..###.#/########/";
    check_map("a.txt", LEVEL, "", PLAN, 0);
    check_map("a.xsb", "#####\n#@$-#\n#####\n", "", "#####/#...#/#####/", 0);
}

TEST(a_collection_opens_at_a_level_and_says_so) {
    static const char SET[] =
        "Three for a rainy day\n\n; 1\n\n#####\n#@$.#\n#####\nTitle: First\n\n"
        "Second\n######\n#@$ .#\n######\n";
    check_map("a.sok", SET, "", "#####/#...#/#####/", 0);
    check_map("a.txt", SET, "map.level=2", "######/#....#/######/", 0);
    assert_contains(notice_of("a.txt", SET, "").text, "level 1 of 2; map.level");
    check_map("b.txt", "3 3\nS..\n.#.\n..E\n3 4\nS.#.\n.#..\n...E\n", "map.level=2",
              "..#./.#../..../", 0);
    assert_contains(refusal_of("a.txt", "map.level=3"), "no level 3 in a file of 2");
    check_map("a.txt", "###\n#.#\n###\n\n#####\n#...#\n#...#\n#####\n", "",
              "#####/#.###/#####/#####/#####/#...#/#...#/#####/", 0);
}

TEST(vaults_follow_the_customs_of_their_walls) {
    check_map("a.txt", "-------\n|.}|.T|\n|..S.L|\n-------\n", "",
              "#######/#.W#.##/#....W#/#######/", 1);
    check_map("a.txt", "--------\n--....--\n||.--.||\n--------\n", "",
              "########/##....##/##.##.##/########/", 0);
    check_map("a.txt", " %%%%%%\n%%.@@*%\n%.#8+`%\n%%%%%%%\n", "",
              "#######/##.####/#.#..W#/#######/", 1);
    check_map("a.txt", "@@%@@\n@.#.@\n@@@@@\n", "", "##.##/#.#.#/#####/", 0);
    check_map("a.txt", "xxxxxxx\nx.cc+1x\nx.wWt{x\nxxx@xxx\n", "",
              "#######/#.##..#/#.W~#.#/###.###/", 1);
    check_map("a.txt", "#####\n#<S.#\n#...#\n#####\n", "", "#####/#...#/#...#/#####/", 0);
    check_map("a.txt", "#######\n#<.#..#\n#..S..#\n#######\n", "",
              "#######/#..#..#/#.....#/#######/", 1);
}

TEST(every_guess_is_said_with_what_changes_it) {
    const Notice notice = notice_of("a.txt", "*****\n*S k*\n*E  *\n*****\n", "");
    assert_contains(notice.text, "spaces dialect");
    assert_contains(
        notice.text,
        "'*' as rock, spaces as floor, 'S' as the way in, 'E' as the way out, 'k' as items");
    assert_contains(notice.text, "map.dialect and map.legend");
    assert_contains(notice_of("a.txt", "...\n...\n", "").text, "finding no walls");
    assert_string_equal(notice_of("a.txt", "####\n#<.#\n####\n", "").text, "");
    check_map("a.txt", "1 1 1\n1 0 1\n1 1 1\n", "map.legend=0=rock,1=floor", ".../.#./.../", 0);
    check_map("a.txt", "10,10\n0,10\n", "map.legend=10=water", "~~/.~/", 0);

    Scene *scene = open_scene("a.txt", "map.legend=10=wall");
    Status status;
    scene_inspect(scene, nullptr, &status);
    assert_contains(status.reading, "'10' as rock");
    scene_destroy(scene);
}

TEST(another_kind_of_file_is_told_what_it_looks_like) {
    static const char *const CASES[][2] = {{"!Name: blinker\nOOO\n", "Life"},
                                           {".O.\n..O\nOOO\n", "Life"},
                                           {"#N blinker\nx = 3, y = 1\n3o!\n", "Life"},
                                           {"#Life 1.06\n0 0\n", "Life"},
                                           {"type octile\nheight 1\n", "Moving AI"},
                                           {"<?xml version='1.0'?>\n<map/>", "Tiled"},
                                           {"{\n \"rects\": []}", "JSON"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(refusal_of(write_text("a.txt", CASES[i][0]), ""), CASES[i][1]);
    }
    check_map("a.txt", ".O.\n..O\n", "map.legend=O=rock", ".#./..#/", 0);
}

RUN_TESTS(CASE(text_dialects_are_told_apart), CASE(text_around_a_map_is_no_part_of_it),
          CASE(a_few_dots_do_not_change_the_dialect), CASE(a_door_adds_no_wall_and_no_pillar),
          CASE(a_maze_has_thin_walls_and_keeps_its_gaps),
          CASE(a_maze_is_the_same_however_it_is_spelt),
          CASE(thin_walls_are_the_same_with_any_posts),
          CASE(a_maze_of_underscores_has_a_line_a_row),
          CASE(spaces_are_floor_where_a_maze_is_open_and_rock_outside_a_closed_map),
          CASE(with_no_wall_round_a_maze_its_paths_are_what_hangs_together),
          CASE(a_sokoban_level_is_floor_only_where_its_pusher_can_go),
          CASE(a_collection_opens_at_a_level_and_says_so),
          CASE(vaults_follow_the_customs_of_their_walls),
          CASE(every_guess_is_said_with_what_changes_it),
          CASE(another_kind_of_file_is_told_what_it_looks_like))
