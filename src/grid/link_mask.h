// Which of its four sides a cell or a grid corner links to, as a number from 0 to 15.
#pragma once

#include "base/common.h"

typedef uint8_t LinkMask;
enum { LINK_UP = 1, LINK_RIGHT = 2, LINK_DOWN = 4, LINK_LEFT = 8 };

static inline LinkMask link_mask(bool up, bool right, bool down, bool left) {
    return (LinkMask)(up * LINK_UP + right * LINK_RIGHT + down * LINK_DOWN + left * LINK_LEFT);
}

static inline bool link_mask_has(LinkMask mask, LinkMask links) {
    return (mask & links) == links;
}

// Whether a line passes straight through, in either direction.
static inline bool link_mask_runs_through(LinkMask mask) {
    return link_mask_has(mask, LINK_UP | LINK_DOWN) || link_mask_has(mask, LINK_LEFT | LINK_RIGHT);
}
