// Puyo fields as text: up to 14 rows of 6 letters, top row first, resting on the floor.
#pragma once

#include "base/error.h"
#include "base/stream.h"
#include "sim/puyo/field.h"

bool puyo_read(Bytes bytes, Field *field, Error *error);
void puyo_write(const Field *field, Sink sink);
