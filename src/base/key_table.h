// A map from 64-bit keys to indices, for the millions of look-ups where stb_ds's is too slow.
#pragma once

#include "base/random.h"

constexpr uint32_t KEY_TABLE_NONE = UINT32_MAX;

typedef struct [[gnu::packed, gnu::aligned(4)]] KeySlot {
    uint64_t key;
    uint32_t index_plus_one;
} KeySlot;

typedef struct KeyTable {
    KeySlot *slots;
    size_t mask, count;
} KeyTable;

// Keys are hashes, and a collision among millions is a one in 100,000 chance. Those of one group,
// with members from 0 to 63, lie together in memory.
static inline uint64_t key_in_group(uint64_t group, uint32_t member) {
    return random_scramble(group) << 6 | member;
}

// It grows past the count expected.
KeyTable key_table_create(size_t expected);
void key_table_free(KeyTable *table);

static inline KeySlot *key_table_slot(const KeyTable *table, uint64_t key) {
    size_t at = (key + (key >> 40)) & table->mask;
    while (table->slots[at].index_plus_one && table->slots[at].key != key) {
        at = (at + (key >> 32 | 1)) & table->mask;
    }
    return &table->slots[at];
}

static inline uint32_t key_table_find(const KeyTable *table, uint64_t key) {
    return key_table_slot(table, key)->index_plus_one - 1;
}

// Returns the index that the key has: its earlier one, or else this.
uint32_t key_table_add(KeyTable *table, uint64_t key, uint32_t index);
