// The same settings and commands always give the same state.
#include "support/pinned.h"

static const Pinned SCENES[] = {
    {"dungeon", "seed=3 dungeon.levels=2", 0xB3A296D50B5B1003},
    {"maze", "seed=3 dungeon.levels=2", 0xB3C597E237000D46},
    {"caves", "seed=3 dungeon.levels=2", 0xF88B354D2911C166},
    {"water-blocks", "ground.size=140,100,40", 0x3EA9FB3AAEECAFB7},
    {"water-blocks", "ground.kind=cube ground.terrain=hills ground.fill=20,20,18,40,40,23,water",
     0x87EB948B7A31A508},
    {"water", "ground.size=150,140,30 water.head_start=2 water.rain=1", 0x602FA0CCF3A8E6F3},
    {"flood", "dungeon.levels=2 water.head_start=5", 0x0B814C8984589C6A},
    {"trolls", "walkers.count=3000 walkers.wait=0.3 walkers.speed=5 walkers.lure=9,9",
     0x8AA6C9C965B3B96E},
    {"u-bend", "water.head_start=1", 0x1E50794B39560438},
    {"life", "life.size=1200,1200", 0xE582737755FA191B},
    {"life-3d", "", 0x4B54AD395D067050},
    {"life-acorn", "", 0x585C5B3CD919749B},
};

TEST(the_hash_is_the_same_on_any_number_of_threads) {
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        wrong += !has_pinned_hash(&SCENES[i]);
    }
    assert_int_equal(wrong, 0);
}

TEST(restoring_a_state_and_going_on_is_like_never_stopping) {
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        check_restoring(&SCENES[i]);
    }
}

TEST(a_cancelled_load_stops) {
    for (size_t i = 0; i + 2 < COUNT_OF(SCENES); i++) { // the last two are made in one go
        check_cancelled_load(&SCENES[i]);
    }
}

RUN_TESTS(CASE(the_hash_is_the_same_on_any_number_of_threads),
          CASE(restoring_a_state_and_going_on_is_like_never_stopping), CASE(a_cancelled_load_stops))
