// The way through one storey: where it starts and ends, and the locks and keys along it.
#pragma once

#include "sim/dungeon/dungeon.h"

typedef struct Quest Quest;

// The storey's walls must not change until the quest is destroyed.
Quest *quest_create(Dungeon *dungeon, int32_t level, bool finds_secrets);
void quest_destroy(Quest *quest);

// Sets out from a cell. Returns the free cell that takes the most steps to reach.
Cell quest_set_out(Quest *quest, Cell start);

// Locks up to `count` doorways that no other way goes round: on the way from the start to `goal`
// or, if that has too few, of rooms with one door. Each key is hidden where it can be reached
// before its lock. Keys are numbered from `first_key`. Returns how many it made.
int quest_place_locks(Quest *quest, Cell goal, int first_key, int count);
