// Short texts as flat shapes, cut from the program's typeface.
#pragma once

#include "mesh/shapes.h"

// Lays ASCII text centred on `middle`, in the plane of two unit vectors. `height` is that of a
// digit.
void shape_text(Brush brush, const char *text, Point middle, Point right, Point down,
                double height);
