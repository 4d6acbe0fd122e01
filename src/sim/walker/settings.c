#include "sim/walker/walkers.h"

const char *const BRAIN_NAMES[] = {"navigate", "feelers", "both", nullptr};

#define FIELD(name) offsetof(WalkerSettings, name)
static const Param PARAMS[] = {
    {"walkers.speed", PARAM_NUMBER, FIELD(speed), "1", "Cells a second", 0.01, 100, .usual_max = 8,
     .effect = PARAM_LIVE},
    {"walkers.turn", PARAM_NUMBER, FIELD(turn), "2",
     "The share of the angle to its destination that one turns, times a tick's seconds", 0.1, 30,
     .effect = PARAM_LIVE},
    {"walkers.wait", PARAM_NUMBER, FIELD(wait), "3", "Seconds that one stays idle", 0, 3600,
     .usual_max = 20, .effect = PARAM_LIVE},
    {"walkers.range", PARAM_NUMBER, FIELD(range), "20", "How far from home a destination may be", 0,
     256, .usual_max = 64, .effect = PARAM_LIVE},
    {"walkers.arrival", PARAM_NUMBER, FIELD(arrival), "0.5",
     "How near to its destination one has arrived", 0.05, 4, .effect = PARAM_LIVE},
    {"walkers.ray_length", PARAM_NUMBER, FIELD(ray_length), "2", "The length of the feelers", 0, 16,
     .effect = PARAM_LIVE},
    {"walkers.ray_angle", PARAM_NUMBER, FIELD(ray_angle), "45",
     "Degrees between the middle feeler and each of the others", 0, 180, .effect = PARAM_LIVE},
    {"walkers.ray_height", PARAM_NUMBER, FIELD(ray_height), "0.5",
     "The height of the chest that the feelers leave", 0.05, 0.85, .effect = PARAM_LIVE},
    {"walkers.ray_pause", PARAM_NUMBER, FIELD(ray_pause), "5",
     "Seconds of walking for which the feelers are ignored after a hit", 0, 3600, .usual_max = 20,
     .effect = PARAM_LIVE},
    {"walkers.sight", PARAM_NUMBER, FIELD(sight), "12", "How far one can see you or a lure", 0, 64,
     .effect = PARAM_LIVE},
    {"walkers.reach", PARAM_NUMBER, FIELD(reach), "1", "How near to what it chases one stops", 0.1,
     8, .effect = PARAM_LIVE},
    {"walkers.climb", PARAM_NUMBER, FIELD(climb), "1", "The tallest step that one can climb", 0, 8,
     .effect = PARAM_LIVE},
    {"walkers.wade", PARAM_NUMBER, FIELD(wade), "0.5", "The deepest water that one stays in", 0, 8,
     .effect = PARAM_LIVE},
    {"walkers.patience", PARAM_NUMBER, FIELD(patience), "2",
     "Seconds without getting nearer after which a navigating one plans again", 0.5, 15,
     .effect = PARAM_LIVE},
    {"walkers.search_budget", PARAM_INT, FIELD(search_budget), "15000",
     "How many cells all route searches together may visit in a tick", 100, 10000000,
     .usual_max = 100000, .effect = PARAM_LIVE},
};
const ParamTable WALKER_PARAMS = PARAM_TABLE(PARAMS);
