// The light of a place that the sun does not reach. Colours are linear.
#pragma once

typedef struct Mood {
    float ambient[3]; // from all sides
    float glimmer[3]; // from above; it casts no shadow
    float backdrop[3];
} Mood;
