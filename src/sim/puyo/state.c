// Writes a game's state, and reads it back.
#include "sim/puyo/game.h"

// The whole numbers of the state, and the most that each may be.
static const struct {
    size_t offset;
    int32_t most;
} NUMBERS[] = {
    {offsetof(Game, phase), PHASE_COUNT - 1},
    {offsetof(Game, player), PLAYER_COUNT - 1},
    {offsetof(Game, timer), 1000},
    {offsetof(Game, pair.column), FIELD_COLUMNS - 1},
    {offsetof(Game, pair.row), FIELD_ROWS - 1},
    {offsetof(Game, pair.side), SQUARE_SIDES - 1},
    {offsetof(Game, move.column), FIELD_COLUMNS - 1},
    {offsetof(Game, move.side), SQUARE_SIDES - 1},
    {offsetof(Game, pair_ticks), INT32_MAX / 2},
    {offsetof(Game, held), ACTION_RIGHT},
    {offsetof(Game, held_ticks), 1000},
    {offsetof(Game, is_dropping), 1},
    {offsetof(Game, has_moved), 1},
    {offsetof(Game, step), FIELD_CELLS},
    {offsetof(Game, longest_chain), FIELD_CELLS},
    {offsetof(Game, garbage_due), FIELD_CELLS},
};

void game_write(const Game *game, Sink sink) {
    for (int i = 0; i < FIELD_CELLS; i++) {
        const int column = i % FIELD_COLUMNS;
        const int row = i / FIELD_COLUMNS;
        const uint8_t cell[] = {(uint8_t)field_get(&game->field, column, row),
                                (uint8_t)field_get(&game->burst, column, row),
                                (game->moving & cell_set_of(column, row)) != 0, game->wobbles[i]};
        sink_bytes(sink, cell, sizeof cell);
    }
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        sink_i32(sink, *(const int32_t *)((const char *)game + NUMBERS[i].offset));
    }
    sink_bytes(sink, &game->pair.colours, sizeof(PairColours));
    sink_f64(sink, game->look.column);
    sink_f64(sink, game->look.row);
    sink_f64(sink, game->look.side);
    sink_u64(sink, (uint64_t)game->score);
    sink_u32(sink, game->pairs);
    sink_u32(sink, game->deal);
    sink_u64(sink, (uint64_t)game->games_lost);
}

bool game_read(Game *game, Reader *reader, Error *error) {
    game->moving = 0;
    for (int i = 0; i < FIELD_CELLS; i++) {
        const CellSet place = cell_set_of(i % FIELD_COLUMNS, i / FIELD_COLUMNS);
        uint8_t cell[4];
        reader_bytes(reader, cell, sizeof cell);
        reader->failed |= MAX(cell[0], cell[1]) >= PUYO_KINDS || cell[3] > WOBBLE_TICKS;
        field_set(&game->field, place, cell[0]);
        field_set(&game->burst, place, cell[1]);
        game->moving |= cell[2] ? place : 0;
        game->wobbles[i] = cell[3];
    }
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        const int32_t number = reader_i32(reader);
        reader->failed |= number < 0 || number > NUMBERS[i].most;
        *(int32_t *)((char *)game + NUMBERS[i].offset) = number;
    }
    reader_bytes(reader, &game->pair.colours, sizeof(PairColours));
    reader->failed |= MAX(game->pair.colours.pivot, game->pair.colours.other) >= PUYO_GARBAGE;
    game->look.column = reader_f64_within(reader, FIELD_COLUMNS);
    game->look.row = reader_f64_within(reader, FIELD_ROWS);
    game->look.side = reader_f64_within(reader, SQUARE_SIDES);
    game->last_look = game->look;
    game->score = reader_count(reader);
    game->pairs = reader_u32(reader);
    game->deal = reader_u32(reader);
    game->games_lost = reader_count(reader);
    return !reader->failed || FAIL(error, "the stored game is damaged");
}
