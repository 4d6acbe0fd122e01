// The pixels of real pictures.
#include <png.h>

#include "output/headless.h"
#include "output/shot.h"
#include "runner/source.h"
#include "support/dungeons.h"
#include "systems/life/state.h"

enum { WIDTH = 240, HEIGHT = 180, RED = 0, GREEN, BLUE, ALPHA };

#define FROM_ABOVE "camera.yaw=0 camera.pitch=90 camera.projection=orthographic"
#define CUBES "ground.kind=cube ground.terrain=empty ground.size=16,16,16 "

typedef struct Picture {
    Camera camera;
    uint8_t pixels[HEIGHT][WIDTH][4];
} Picture;

static Headless *headless;

static void close_headless(void) {
    headless_close(headless);
    headless = nullptr;
}

static Renderer *renderer(void) {
    Error error;
    if (!headless) {
        headless = headless_open(&error);
        assert_non_null(headless);
    }
    return headless_renderer(headless);
}

static Picture draw(Scene *scene, Quality quality, double blend, bool transparent) {
    Stage stage;
    Frame frame =
        frame_of_scene(scene, &(Shot){WIDTH, HEIGHT, quality, transparent}, nullptr, &stage);
    frame.blend = blend;
    Image image;
    Error error;
    if (!shot_take(renderer(), &frame, &image, &error)) {
        fail_msg("%s", error.message);
    }
    Picture picture = {.camera = frame.viewpoint.camera};
    memcpy(picture.pixels, image.pixels, sizeof picture.pixels);
    free(image.pixels);
    stage_free(&stage);
    return picture;
}

static Picture picture_of(Scene *scene) {
    const Picture picture = draw(scene, QUALITY_DRAFT, 1, false);
    scene_destroy(scene);
    return picture;
}

static const uint8_t *pixel_at(const Picture *picture, Point point) {
    const Point seen = camera_project(&picture->camera, point);
    const int x = (int)((WIDTH + seen.x * HEIGHT) / 2);
    const int y = (int)((1 - seen.y) * HEIGHT / 2);
    assert_true(cell_within((Cell){x, y, 0}, (Cell){WIDTH, HEIGHT, 1}));
    return picture->pixels[y][x];
}

static int brightness(const uint8_t *pixel) {
    return pixel[RED] + pixel[GREEN] + pixel[BLUE];
}

static int differing(const Picture *a, const Picture *b, int tolerance) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int largest = 0;
        for (int channel = 0; channel < 4; channel++) {
            largest = MAX(largest, abs(a->pixels[i / WIDTH][i % WIDTH][channel] -
                                       b->pixels[i / WIDTH][i % WIDTH][channel]));
        }
        count += largest > tolerance;
    }
    return count;
}

TEST(every_bundled_scene_is_framed_and_drawn_the_same_each_time) {
    BundledScene bundled;
    for (size_t index = 0; bundled_scene(index, &bundled); index++) {
        Scene *scene = open_scene(bundled.name, PLAIN);
        advance(scene, life_options(scene_settings(scene))->tower);
        const Picture picture = draw(scene, QUALITY_DRAFT, 1, true);
        int covered = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const bool is_covered = picture.pixels[i / WIDTH][i % WIDTH][ALPHA] > 0;
            covered += is_covered;
            assert_true(!is_covered || cell_within((Cell){i % WIDTH - 2, i / WIDTH - 2, 0},
                                                   (Cell){WIDTH - 4, HEIGHT - 4, 1}));
        }
        assert_true(covered >
                    WIDTH * HEIGHT /
                        (life_options(scene_settings(scene))->tower ? 16 : 10)); // a tower is slim
        scene_destroy(scene);
        scene = open_scene(bundled.name, PLAIN);
        advance(scene, life_options(scene_settings(scene))->tower);
        const Picture again = draw(scene, QUALITY_DRAFT, 1, true);
        assert_int_equal(differing(&picture, &again, 0), 0);
        scene_destroy(scene);
    }
}

TEST(from_the_top_a_map_and_a_pattern_read_as_their_files_do) {
    const Picture map = picture_of(open_scene(
        write_text("m.txt", "~~....\n~~....\n......\n......\n"), FROM_ABOVE " view.time=12"));
    assert_true(map.pixels[55][55][BLUE] > map.pixels[55][55][RED] + 40);
    assert_true(map.pixels[55][185][BLUE] < map.pixels[55][185][RED] + 20);
    assert_true(map.pixels[125][55][BLUE] < map.pixels[125][55][RED] + 20);
    const Picture life = picture_of(open_scene(write_text("p.rle", "#CXRLE Pos=0,0\n3o$o!"),
                                               FROM_ABOVE " camera.target=1.5,1.5,1"));
    const int cell = (int)(HEIGHT / 2.0 / camera_half_height(&life.camera, 1));
    assert_true(life.pixels[HEIGHT / 2 - cell][WIDTH / 2 + cell][GREEN] > 150);
    assert_true(life.pixels[HEIGHT / 2 + cell][WIDTH / 2 - cell][GREEN] < 100);
}

TEST(the_acorn_stands_on_black_with_y_up) {
    const Picture picture = picture_of(open_scene("life-acorn", PLAIN));
    assert_int_equal(brightness(picture.pixels[4][4]), 0);
    assert_true(pixel_at(&picture, (Point){2 * 6 + 0.5, 1, 2 * 2 + 0.5})[GREEN] > 150);
    assert_true(pixel_at(&picture, (Point){2 * 6 + 0.5, 1, 2 * -2 + 0.5})[GREEN] < 120);
}

TEST(the_sun_casts_a_shadow_that_follows_the_hour_and_leaves_no_acne) {
    static const char TOWER[] = CUBES "ground.fill=0,0,0,15,15,0,sand;7,7,1,8,8,4,sand " FROM_ABOVE;
    const Picture morning = picture_of(open_scene("water-blocks", "%s view.time=8", TOWER));
    const Picture evening = picture_of(open_scene("water-blocks", "%s view.time=16", TOWER));
    const Point west = {5.5, 6.5, 1};
    const Point east = {10.5, 6.5, 1};
    assert_true(brightness(pixel_at(&morning, west)) + 80 < brightness(pixel_at(&morning, east)));
    assert_true(brightness(pixel_at(&evening, east)) + 80 < brightness(pixel_at(&evening, west)));
    for (int i = 0; i < 140; i++) {
        assert_true(brightness(pixel_at(&evening, (Point){1 + i / 10.0, 13.5, 1})) >
                    brightness(pixel_at(&evening, east)) + 40);
    }
}

TEST(creases_are_darker_and_lamps_glow_at_night) {
    for (int is_hex = 0; is_hex < 2; is_hex++) {
        const Picture picture = picture_of(
            open_scene("water-blocks",
                       CUBES "ground.kind=%s view.time=18.15 " FROM_ABOVE
                             " ground.fill=0,0,0,7,7,0,sand;0,0,1,7,1,1,sand;6,6,0,6,6,0,lamp",
                       is_hex ? "hex" : "cube"));
        const double pitch = is_hex ? HEX_ROW_PITCH : 1;
        const int open = brightness(pixel_at(&picture, (Point){2.5, 4.5 * pitch, 1}));
        assert_true(brightness(pixel_at(&picture, (Point){2.5, 2.1 * pitch, 1})) < open - 20);
        assert_true(brightness(pixel_at(&picture, (Point){6.5, 6.5 * pitch, 1})) > open + 150);
    }
}

TEST(water_is_tinted_by_its_depth_or_its_pressure) {
    static const char POOL[] =
        CUBES "ground.fill=0,0,0,15,15,7,sand;0,0,7,7,15,7,water;8,0,1,15,15,7,water";
    const Picture picture = picture_of(open_scene("water-blocks", "%s " FROM_ABOVE, POOL));
    const uint8_t *shallow = pixel_at(&picture, (Point){3.5, 8.5, 8});
    const uint8_t *deep = pixel_at(&picture, (Point){12.5, 8.5, 8});
    assert_true(deep[RED] + 25 < shallow[RED] && deep[BLUE] > deep[RED] + 40);
    Scene *scene =
        open_scene("water-blocks", "%s water.overlay=pressure camera.yaw=0 camera.pitch=0", POOL);
    advance(scene, 10);
    const Picture side = picture_of(scene);
    assert_true(pixel_at(&side, (Point){12.5, 16, 7.5})[BLUE] >
                pixel_at(&side, (Point){12.5, 16, 7.5})[RED] + 60);
    assert_true(pixel_at(&side, (Point){12.5, 16, 1.5})[RED] >
                pixel_at(&side, (Point){12.5, 16, 1.5})[BLUE] + 60);
}

TEST(no_crack_opens_between_merged_faces) {
    for (int i = 0; i < 16; i++) {
        Scene *scene = open_scene("water-blocks",
                                  "ground.kind=%s ground.terrain=hills ground.size=70,70,12 "
                                  "camera.zoom=4 camera.yaw=%d camera.pitch=%d",
                                  i % 2 ? "hex" : "cube", 23 * i, 55 + 2 * i);
        const Picture picture = draw(scene, QUALITY_DRAFT, 1, true);
        for (int k = 0; k < WIDTH * HEIGHT; k++) {
            assert_int_equal(picture.pixels[k / WIDTH][k % WIDTH][ALPHA], 255);
        }
        scene_destroy(scene);
    }
}

TEST(a_scene_far_from_the_origin_looks_as_it_does_there) {
    const Picture near =
        picture_of(open_scene(write_text("p.rle", "#CXRLE Pos=8,8\nbo$2bo$3o!"), PLAIN));
    const Picture far = picture_of(
        open_scene(write_text("p.rle", "#CXRLE Pos=1073741832,1073741832\nbo$2bo$3o!"), PLAIN));
    assert_in_range(differing(&near, &far, 6), 0, 40);
}

TEST(quality_smooths_edges_and_frames_blend_between_ticks) {
    Scene *scene = open_scene("life", "life.start=glider");
    advance(scene, 1);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_GOOD; quality++) {
        const Picture picture = draw(scene, quality, 1, true);
        int partial = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            partial += picture.pixels[i / WIDTH][i % WIDTH][ALPHA] % 255 != 0;
        }
        assert_in_range(partial, quality == QUALITY_GOOD ? 200 : 0,
                        quality == QUALITY_GOOD ? 2000 : 0);
    }
    const Picture start = draw(scene, QUALITY_DRAFT, 0, false);
    const Picture middle = draw(scene, QUALITY_DRAFT, 0.5, false);
    const Picture end = picture_of(scene);
    assert_true(differing(&start, &middle, 30) > 50 && differing(&middle, &end, 30) > 50);
}

// Where torches hang is drawn by lot, and so differs between any two maps.
static Picture unlit_picture_of(Scene *scene) {
    const Dungeon *dungeon = dungeon_of(scene);
    FOR_EACH_STORED_CELL(dungeon, cell) {
        dungeon_cell(dungeon, cell)->marks &= (uint8_t)~MARK_TORCHES;
    }
    return picture_of(scene);
}

// A secret door, a trap and a note must leave no trace: the players see what a plain map shows.
TEST(the_player_view_hides_every_secret) {
    static const char PLAN[] =
        "{\"width\": 4, \"height\": 3, \"tilewidth\": 1, \"tileheight\": 1, \"layers\": "
        "[{\"type\": \"tilelayer\", \"name\": \"floor\","
        " \"width\": 4, \"height\": 3, \"data\": [1,1,1,1, 1,1,1,1, 1,1,1,1]}, {\"objects\": ["
        "{\"type\": \"way up\", \"x\": 3.5, \"y\": 0.5}, {\"type\": \"way down\", \"x\": 3.5, "
        "\"y\": 2.5},"
        "{\"type\": \"thin wall\", \"x\": 2, \"y\": 0, \"polyline\": [{\"x\": 0, \"y\": 2}]}%s]}]}";
    char text[1024];
    snprintf(text, sizeof text, PLAN, "");
    const Picture plain =
        unlit_picture_of(open_scene(write_text("plain.tmj", text), "camera.yaw=60"));
    snprintf(text, sizeof text, PLAN,
             ", {\"type\": \"door\", \"name\": \"secret\", \"x\": 2, \"y\": 0, \"polyline\": "
             "[{\"x\": 0, \"y\": 1}]},"
             "{\"type\": \"trap\", \"x\": 2.5, \"y\": 1.5}, {\"type\": \"note\", \"name\": "
             "\"hush\", \"x\": 0.5, \"y\": 0.5}");
    const Picture master =
        unlit_picture_of(open_scene(write_text("secret.tmj", text), "camera.yaw=60"));
    const Picture players =
        unlit_picture_of(open_scene("secret.tmj", "camera.yaw=60 dungeon.player_view=true"));
    assert_true(differing(&plain, &master, 20) > 100);
    assert_int_equal(differing(&plain, &players, 0), 0);
}

TEST(each_switch_changes_the_picture) {
    static const char *const SWITCHES[] = {
        "dungeon.grid=on",      "dungeon.numbers=on",    "dungeon.heat_map=on",
        "dungeon.low_walls=on", "dungeon.pillars=all",   "dungeon.level=2",
        "dungeon.level=0",      "route.show=on",         "view.slice=3",
        "view.wireframe=on",    "dungeon.signs=off",     "dungeon.theme=mine",
        "view.backdrop=paper",  "camera.projection=walk"};
    static const char SMALL[] = "dungeon.size=24,18 dungeon.levels=2";
    const Picture plain = picture_of(open_scene("dungeon", "%s", SMALL));
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        const Picture picture = picture_of(open_scene("dungeon", "%s %s", SMALL, SWITCHES[i]));
        if (differing(&plain, &picture, 12) < 30) {
            fail_msg("%s changed nothing", SWITCHES[i]);
        }
    }
}

TEST(a_png_holds_the_pixels_that_were_drawn) {
    Scene *scene = open_scene("maze", PLAIN);
    const Picture drawn = draw(scene, QUALITY_DRAFT, 1, false);
    close_headless();
    Error error;
    assert_true(
        shot_save(scene, &(Shot){WIDTH, HEIGHT, QUALITY_DRAFT}, "shot.png", nullptr, &error));
    Picture read = {};
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "shot.png"));
    assert_int_equal(image.width * image.height, WIDTH * HEIGHT);
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, nullptr, read.pixels, 0, nullptr));
    assert_int_equal(differing(&drawn, &read, 0), 0);
    scene_destroy(scene);
}

TEST(a_large_life_board_shows_its_cells) {
    const Picture empty =
        picture_of(open_scene("life", "life.size=900,900 life.density=0.0001 " FROM_ABOVE));
    const Picture full =
        picture_of(open_scene("life", "life.size=900,900 life.density=0.9 " FROM_ABOVE));
    assert_true(full.pixels[HEIGHT / 2][WIDTH / 2][GREEN] >
                empty.pixels[HEIGHT / 2][WIDTH / 2][GREEN] + 40);
}

TEST(water_is_blue_from_above_and_from_within_under_both_models) {
    for (int i = 0; i < 4; i++) {
        const Picture picture = picture_of(
            open_scene("water-blocks",
                       CUBES "ground.fill=0,0,0,15,15,0,clay;0,0,1,15,15,4,water water.model=%s %s",
                       i % 2 ? "flow" : "blocks", i / 2 ? "camera.projection=walk" : FROM_ABOVE));
        const uint8_t *pixel = picture.pixels[HEIGHT * 2 / 3][WIDTH / 2];
        assert_true(pixel[BLUE] > pixel[RED] + 10);
    }
}

RUN_TESTS(CASE(every_bundled_scene_is_framed_and_drawn_the_same_each_time),
          CASE(from_the_top_a_map_and_a_pattern_read_as_their_files_do),
          CASE(the_acorn_stands_on_black_with_y_up),
          CASE(the_sun_casts_a_shadow_that_follows_the_hour_and_leaves_no_acne),
          CASE(creases_are_darker_and_lamps_glow_at_night),
          CASE(water_is_tinted_by_its_depth_or_its_pressure),
          CASE(no_crack_opens_between_merged_faces),
          CASE(a_scene_far_from_the_origin_looks_as_it_does_there),
          CASE(quality_smooths_edges_and_frames_blend_between_ticks),
          CASE(the_player_view_hides_every_secret), CASE(each_switch_changes_the_picture),
          CASE(a_png_holds_the_pixels_that_were_drawn), CASE(a_large_life_board_shows_its_cells),
          CASE(water_is_blue_from_above_and_from_within_under_both_models))
