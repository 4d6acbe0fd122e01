// The length of a tick, which every simulation but Life shares.
#pragma once

enum { TICKS_PER_SECOND = 30 }; // of simulated time
