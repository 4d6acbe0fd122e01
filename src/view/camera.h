// A camera that looks at a target from a distance, and the parameters that place it.
#pragma once

#include "base/param.h"
#include "view/box.h"

// The tangent of half the vertical field of view. A long lens makes a world look like a model.
constexpr double CAMERA_TAN_HALF_FOV = 0.25;
constexpr double CAMERA_MAX_PITCH = 90.0;

// On foot the lens is wide, the distance is 0, and mist hides what is farther than this.
constexpr double CAMERA_WALK_TAN_HALF_FOV = 0.62;
constexpr double CAMERA_WALK_RANGE_INDOORS = 26.0;

typedef enum Projection {
    PROJECTION_PERSPECTIVE,
    PROJECTION_ORTHOGRAPHIC,
    PROJECTION_WALK,
} Projection;

typedef struct Camera {
    Point target;
    double yaw;      // degrees; at 0 it looks up the map, and more moves it to the right
    double pitch;    // degrees above the horizon
    double distance; // in an orthographic view, the one that gives the same size at the target
    Projection projection;
} Camera;

typedef struct CameraSettings {
    double yaw, pitch;
    int32_t projection;
    double zoom;
    double target[3];
    double distance;
} CameraSettings;

extern const ParamTable CAMERA_PARAMS;

// Sets the angles and the projection from "iso", "top", "front" or "YAW,PITCH".
bool camera_settings_choose_view(CameraSettings *settings, const char *view, Error *error);

// Three unit vectors; `back` points from the target to the camera.
typedef struct Axes {
    Point right, up, back;
} Axes;

Axes axes_from_angles(double yaw, double pitch);
Point camera_eye(const Camera *camera);

// Moves the camera, without turning it, until all the boxes just fit a picture of this aspect
// ratio (width over height) with a margin.
void camera_frame(Camera *camera, const Box *boxes, size_t count, double aspect);

// The middle part of a picture, which panels leave free.
typedef struct FramingRoom {
    double aspect;       // its own
    double height_share; // of the whole picture's
} FramingRoom;

// A camera framed on the boxes, then zoomed and aimed as the settings say.
Camera camera_from_settings(const CameraSettings *settings, const Box *boxes, size_t count,
                            double aspect);

// The settings that give exactly this camera.
CameraSettings camera_to_settings(const Camera *camera);

// The least distance from its target at which all the boxes are in the picture, with a margin.
double camera_distance_to_hold(const Camera *camera, const Box *boxes, size_t count, double aspect);

// Half the picture's height, in cells, at a depth in front of the eye.
double camera_half_height(const Camera *camera, double depth);

// Where a point appears, in half-heights right of and above the middle of the picture; z is its
// depth.
Point camera_project(const Camera *camera, Point point);

// The point at a depth in front of the eye that appears `x` and `y` half-heights right of and
// above the middle of the picture.
Point camera_unproject(const Camera *camera, double x, double y, double depth);
