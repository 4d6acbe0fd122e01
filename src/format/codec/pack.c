#include "format/codec/pack.h"

#include <string.h>
#include <zstd.h>

enum { BATCH = 1 << 15 };

typedef struct Packer {
    ZSTD_CCtx *zstd;
    Packed packed;
    size_t waiting;
    uint8_t batch[BATCH]; // states come a few bytes at a time
} Packer;

static void compress(Packer *packer, const void *data, size_t size, ZSTD_EndDirective directive) {
    ZSTD_inBuffer input = {data, size, 0};
    for (size_t left = 1; input.pos < size || (directive == ZSTD_e_end && left > 0);) {
        uint8_t room[BATCH];
        ZSTD_outBuffer output = {room, sizeof room, 0};
        left = ZSTD_compressStream2(packer->zstd, &output, &input, directive);
        memory_checked(ZSTD_isError(left) ? nullptr : packer);
        sink_bytes(sink_to_array(&packer->packed.data), room, output.pos);
    }
}

static void take(void *context, const void *data, size_t size) {
    Packer *packer = context;
    packer->packed.size += size;
    if (packer->waiting + size <= BATCH) {
        memcpy(packer->batch + packer->waiting, data, size);
        packer->waiting += size;
        return;
    }
    compress(packer, packer->batch, packer->waiting, ZSTD_e_continue);
    compress(packer, data, size, ZSTD_e_continue);
    packer->waiting = 0;
}

Packed pack(PackedWriter *write, const void *context, int level) {
    Packer packer = {memory_checked(ZSTD_createCCtx())};
    ZSTD_CCtx_setParameter(packer.zstd, ZSTD_c_compressionLevel, level);
    write(context, (Sink){take, &packer});
    compress(&packer, packer.batch, packer.waiting, ZSTD_e_end);
    ZSTD_freeCCtx(packer.zstd);
    return packer.packed;
}

static void write_bytes(const void *context, Sink sink) {
    const Bytes *bytes = context;
    sink_bytes(sink, bytes->data, bytes->size);
}

Packed pack_bytes(Bytes bytes, int level) {
    return pack(write_bytes, &bytes, level);
}

bool unpack_exactly(Bytes packed, size_t size, uint8_t **out) {
    arrsetcap(*out, size + 1);
    arrsetlen(*out, size);
    return ZSTD_decompress(*out, size, packed.data, packed.size) == size;
}
