// A block world as spans: every run of air and water in a column.
#pragma once

#include "grid/block_store.h"
#include "grid/spans.h"

SpanMap *block_spans_create(const BlockStore *store);
