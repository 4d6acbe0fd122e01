#include "base/key_table.h"

#include "base/memory.h"

KeyTable key_table_create(size_t expected) {
    const size_t size = (size_t)2 << highest_bit(expected + expected / 2 + 8);
    return (KeyTable){NEW_ARRAY(KeySlot, size), size - 1, 0};
}

void key_table_free(KeyTable *table) {
    free(table->slots);
}

static void grow(KeyTable *table) {
    KeyTable larger = key_table_create(table->count);
    for (size_t i = 0; i <= table->mask; i++) {
        if (table->slots[i].index_plus_one) {
            *key_table_slot(&larger, table->slots[i].key) = table->slots[i];
        }
    }
    larger.count = table->count;
    key_table_free(table);
    *table = larger;
}

uint32_t key_table_add(KeyTable *table, uint64_t key, uint32_t index) {
    KeySlot *slot = key_table_slot(table, key);
    if (slot->index_plus_one) {
        return slot->index_plus_one - 1;
    }
    *slot = (KeySlot){key, index + 1};
    if (++table->count > table->mask - table->mask / 4) {
        grow(table);
    }
    return index;
}
