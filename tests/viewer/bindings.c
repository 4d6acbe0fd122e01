// The window's own keys, beside those of the systems.
#include "support/shortcuts.h"
#include "support/support.h"
#include "viewer/app.h"

// The window gives way to a system for these.
static bool is_shared(Shortcut shortcut) {
    return shortcut_equal(shortcut, (Shortcut){KEY_ESCAPE}) ||
           shortcut_equal(shortcut, (Shortcut){'c', .with_control = true});
}

TEST(no_system_takes_a_key_of_the_windows) {
    int compared = 0;
    for (int i = 0; SYSTEMS[i]; i++) {
        Shortcut *own = nullptr;
        add_shortcuts(&own, SYSTEMS[i]);
        for (const Shortcut *shortcut = own; shortcut < arrend(own); shortcut++) {
            for (const Binding *binding = BINDINGS; binding->help || binding->run; binding++) {
                if (shortcuts_collide(*shortcut, binding->shortcut) && !is_shared(*shortcut)) {
                    fail_msg("%s takes %s", SYSTEMS[i]->name, shortcut_name(*shortcut).text);
                }
                compared++;
            }
        }
        arrfree(own);
    }
    assert_true(compared > 0);
}

RUN_TESTS(CASE(no_system_takes_a_key_of_the_windows))
