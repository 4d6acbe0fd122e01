// The dungeon as its players may see it: a copy with the secrets taken out. Every picture and
// export for players starts from such a copy, so none of them can give one away.
#pragma once

#include "sim/dungeon/dungeon.h"

typedef struct Secrecy {
    // For a virtual tabletop, whose own fog hides what lies behind a wall until the game master
    // opens it.
    bool keeps_hidden_rooms;
    bool shuts_doors;
    Cell standing; // where a player has got to, which is seen; x is -1 for nowhere
} Secrecy;

// It has no notes, traps, items or keys. A secret door is wall or, once it is open, an arch. What
// only such walls lead to is rock, as are the corridors that lead only to them, and its rooms are
// not counted. A hidden entrance or exit has an x of
// -1.
typedef struct PlayersCopy {
    Dungeon *dungeon;
    Doorway *secret_doors; // stb_ds array, for the game master: the walls that they became
} PlayersCopy;

PlayersCopy players_copy_create(const Dungeon *dungeon, Secrecy secrecy);
void players_copy_free(PlayersCopy *copy);

bool dungeon_has_secret_doors(const Dungeon *dungeon);
