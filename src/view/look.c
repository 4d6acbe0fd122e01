#include "view/look.h"

static const char *const BACKDROPS[] = {"sky", "paper", "black", nullptr};

static const Param PARAMS[] = {
    {"view.time", PARAM_NUMBER, offsetof(Look, time), "15",
     "The hour of the day; the sun rises at 6 and sets at 18", 0, 24, .effect = PARAM_VIEW},
    {"view.slice", PARAM_NUMBER, offsetof(Look, slice), "auto",
     "Cuts the ground off at this height, to look inside; auto cuts nothing", 0, 4096,
     .effect = PARAM_VIEW},
    {"view.backdrop", PARAM_CHOICE, offsetof(Look, backdrop), "sky", "What the model stands on",
     .choices = BACKDROPS, .effect = PARAM_VIEW},
    {"view.wireframe", PARAM_BOOL, offsetof(Look, wireframe), "false",
     "Draws the edges of the triangles", .effect = PARAM_VIEW},
};
const ParamTable LOOK_PARAMS = PARAM_TABLE(PARAMS);
