// Life patterns in Golly's formats. The contents tell them apart, and any may be gzipped.
#pragma once

#include "base/text.h"
#include "sim/life/life.h"

// `rule` overrides the file's, unless it is empty. Null on failure.
Life *pattern_read(Bytes bytes, const char *rule, Notice *notice, Error *error);

bool rle_check(const Life *life, Error *error);
void rle_write(const Life *life, Sink sink);

// Plaintext has no place for a rule, which the notice says, nor for dying cells or a vast area.
bool plaintext_check(const Life *life, Notice *notice, Error *error);
void plaintext_write(const Life *life, Sink sink);
