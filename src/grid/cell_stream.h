#pragma once

#include "base/stream.h"
#include "grid/lattice.h"

static inline void sink_cell(Sink sink, Cell cell) {
    sink_i32(sink, cell.x);
    sink_i32(sink, cell.y);
    sink_i32(sink, cell.z);
}

static inline Cell reader_cell(Reader *reader) {
    Cell cell; // an initialiser would leave the order of the reads to the compiler
    cell.x = reader_i32(reader);
    cell.y = reader_i32(reader);
    cell.z = reader_i32(reader);
    return cell;
}
