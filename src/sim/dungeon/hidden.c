#include "sim/dungeon/hidden.h"

#include "base/memory.h"

// All that can be walked to or seen across without passing a wall, on every storey.
typedef struct Region {
    int64_t claim;   // to be the known one: its area, or more than any area with the entrance
    uint32_t leader; // on the way to the one with the best claim among those that doors join
} Region;

typedef struct Survey {
    const Dungeon *dungeon;
    uint32_t *numbers; // of each cell's region; 0 until it is found
    Region *regions;   // stb_ds array, whose first stands for all that no secret door touches
    Cell *due;
} Survey;

static uint32_t number_at(const Survey *survey, Cell cell) {
    return cell_within(cell, survey->dungeon->size)
               ? survey->numbers[dungeon_index(survey->dungeon, cell)]
               : 0;
}

static void reach(Survey *survey, Cell cell) {
    if (dungeon_get(survey->dungeon, cell).ground != GROUND_ROCK && !number_at(survey, cell)) {
        survey->numbers[dungeon_index(survey->dungeon, cell)] =
            (uint32_t)arrlen(survey->regions) - 1;
        arrlast(survey->regions).claim++;
        arrput(survey->due, cell);
    }
}

static void find_region(Survey *survey, Cell start) {
    const Dungeon *dungeon = survey->dungeon;
    if (number_at(survey, start)) {
        return;
    }
    const Region region = {0, (uint32_t)arrlen(survey->regions)};
    arrput(survey->regions, region);
    reach(survey, start);
    while (arrlen(survey->due) > 0) {
        const Cell cell = arrpop(survey->due);
        for (int side = 0; side < SQUARE_SIDES; side++) {
            if (!(dungeon_edge(dungeon, cell, side) & EDGE_WALL)) {
                reach(survey, cell_beside(cell, side));
            }
        }
        Cell other_end;
        if (dungeon_ladder_from(dungeon, cell, &other_end)) {
            reach(survey, other_end);
        }
        const CellGround ground = dungeon_cell(dungeon, cell)->ground;
        if (ground == GROUND_STAIR || ground == GROUND_SHAFT) {
            reach(survey, cell_raised(cell, ground == GROUND_STAIR ? -1 : 1));
        }
    }
}

static uint32_t leader_of(Region *regions, uint32_t number) {
    while (regions[number].leader != number) {
        number = regions[number].leader = regions[regions[number].leader].leader;
    }
    return number;
}

static void join(Survey *survey, Doorway door) {
    Region *regions = survey->regions;
    const uint32_t near = leader_of(regions, number_at(survey, door.cell));
    const uint32_t far = leader_of(regions, number_at(survey, cell_beside(door.cell, door.side)));
    if (near && far) {
        const bool is_near_known = regions[near].claim > regions[far].claim ||
                                   (regions[near].claim == regions[far].claim && near < far);
        regions[near].leader = regions[far].leader = is_near_known ? near : far;
    }
}

bool *dungeon_find_hidden(const Dungeon *dungeon, const Doorway *doors, Cell standing) {
    const size_t count = dungeon_cell_count(dungeon);
    Survey survey = {dungeon, NEW_ARRAY(uint32_t, count), nullptr, nullptr};
    arrput(survey.regions, (Region){});
    for (const Doorway *door = doors; door < arrend(doors); door++) {
        find_region(&survey, cell_beside(door->cell, door->side));
        find_region(&survey, door->cell);
    }
    if (!dungeon->is_entrance_guessed) {
        survey.regions[number_at(&survey, dungeon->entrance)].claim = INT64_MAX;
    }
    for (const Doorway *door = doors; door < arrend(doors); door++) {
        join(&survey, *door);
    }
    const uint32_t stood_in = number_at(&survey, standing);
    bool *hidden = NEW_ARRAY(bool, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = survey.numbers[i];
        hidden[i] = number != stood_in && survey.regions[number].leader != number;
    }
    free(survey.numbers);
    arrfree(survey.regions);
    arrfree(survey.due);
    return hidden;
}
