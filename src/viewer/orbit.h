// The orbit camera. Input moves a goal at once, and the camera glides after it.
#pragma once

#include "view/camera.h"

typedef struct Orbit {
    Camera camera, goal;
    double farthest; // the greatest distance allowed
    bool is_fitted;  // to the scene, and neither zoomed nor panned since
} Orbit;

// Puts the camera there with no glide.
void orbit_place(Orbit *orbit, Camera camera);

// Pitch stops at straight up and down, so the view never flips.
void orbit_turn(Orbit *orbit, double yaw, double pitch);

// Turns to these angles the short way round.
void orbit_face(Orbit *orbit, double yaw, double pitch);

// By half-heights of the picture, to the right and up.
void orbit_pan(Orbit *orbit, double right, double up);

// Scales the view about a point, which so stays where it is on the screen.
void orbit_zoom(Orbit *orbit, double factor, Point fixed);

void orbit_frame(Orbit *orbit, const Box *boxes, size_t count, FramingRoom room);
void orbit_set_projection(Orbit *orbit, Projection projection);

// False once it has come to rest.
bool orbit_glide(Orbit *orbit, double seconds);
