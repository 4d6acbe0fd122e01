// Short texts as flat shapes, cut from the program's typeface.
#pragma once

#include "mesh/shapes.h"

// Lays ASCII text on the level, centred on `middle`, reading along `right`. `height` is that of a
// digit.
void shape_text(Brush brush, const char *text, Point middle, Point right, double height);
