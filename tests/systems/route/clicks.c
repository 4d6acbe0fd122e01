// A route that is placed by clicks, and what the window is told of it.
#include "support/commands.h"
#include "support/support.h"

static Status status_after_click(Scene *scene, double x, double y) {
    const Command command = command_at("route", "place", (Point){x, y, 0}, 0);
    scene_submit(scene, &command);
    Status status;
    scene_inspect(scene, nullptr, &status);
    return status;
}

static Scene *open_two_halls(void) {
    return open_scene(write_text("halls.txt", "###########\n#.....#...#\n###########\n"), PLAIN);
}

TEST(a_click_on_rock_is_named_and_changes_nothing) {
    Scene *scene = open_two_halls();
    assert_non_null(status_after_click(scene, 1.5, 1.5).prompt);
    assert_non_null(status_after_click(scene, 200, 200).prompt);
    assert_contains(scene_take_notice(scene).text, "cannot end there");
    const Status done = status_after_click(scene, 5.5, 1.5);
    assert_null(done.prompt);
    assert_string_equal(done.swatches[0].text, "Route: 4.0 cells");
    assert_string_equal(status_after_click(scene, 200, 200).swatches[0].text, "Route: 4.0 cells");
    assert_contains(scene_take_notice(scene).text, "cannot start there");
    scene_destroy(scene);
}

TEST(ends_with_no_way_between_them_are_told_of) {
    Scene *scene = open_two_halls();
    status_after_click(scene, 1.5, 1.5);
    assert_contains(status_after_click(scene, 8.5, 1.5).swatches[0].text, "No route");
    scene_destroy(scene);
}

RUN_TESTS(CASE(a_click_on_rock_is_named_and_changes_nothing),
          CASE(ends_with_no_way_between_them_are_told_of))
