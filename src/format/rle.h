// Life patterns in run-length encoding.
#pragma once

#include "base/stream.h"
#include "sim/life/life.h"

// `rule` overrides the file's, unless it is empty. NULL on failure.
Life *rle_read(Bytes bytes, const char *rule, Error *error);
