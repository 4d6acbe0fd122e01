#include "format/codec/unpack.h"

#include <ctype.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "base/memory.h"
#include "base/text.h"

enum { BLOCK = 1 << 16 };

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static bool inflate_all(Bytes packed, size_t limit, uint8_t **out) {
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size};
    int status = inflateInit2(&stream, MAX_WBITS + 32); // either header
    while (status == Z_OK && arrlenu(*out) <= limit) {
        stream.next_out = arraddnptr(*out, BLOCK);
        stream.avail_out = BLOCK;
        status = inflate(&stream, Z_NO_FLUSH);
        stbds_header(*out)->length -= stream.avail_out;
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

static bool unzstd_all(Bytes packed, size_t limit, uint8_t **out) {
    ZSTD_DStream *stream = ZSTD_createDStream();
    ZSTD_inBuffer input = {packed.data, packed.size, 0};
    size_t status = 1;
    for (bool advances = true;
         advances && status != 0 && !ZSTD_isError(status) && arrlenu(*out) <= limit;) {
        ZSTD_outBuffer output = {arraddnptr(*out, BLOCK), BLOCK, 0};
        status = ZSTD_decompressStream(stream, &output, &input);
        stbds_header(*out)->length -= BLOCK - output.pos;
        advances = output.pos == BLOCK || input.pos < input.size;
    }
    ZSTD_freeDStream(stream);
    return status == 0;
}

bool unpack(Packing packing, Bytes packed, size_t limit, uint8_t **out, Error *error) {
    const bool is_whole = (packing == PACKING_ZSTD ? unzstd_all : inflate_all)(packed, limit, out);
    if (arrlenu(*out) > limit) {
        return FAIL(error, "the data unpacks to more than the limit of %zu bytes", limit);
    }
    return is_whole || FAIL(error, "the compressed data is damaged or cut off");
}

bool base64_decode(const char *text, uint8_t **out, Error *error) {
    uint32_t bits = 0;
    int count = 0;
    for (; *text && *text != '='; text++) {
        if (isspace((unsigned char)*text)) {
            continue;
        }
        const char *digit = strchr(ALPHABET, *text);
        if (!digit) {
            return FAIL(error, "%s is not base64", text_name_character(*text).text);
        }
        bits = (bits << 6 | (uint32_t)(digit - ALPHABET)) & 0xFFFF;
        count += 6;
        if (count >= 8) {
            count -= 8;
            arrput(*out, (uint8_t)(bits >> count));
        }
    }
    return true;
}

void base64_encode(Bytes bytes, char **out) {
    for (size_t i = 0; i < bytes.size; i += 3) {
        const size_t count = MIN(bytes.size - i, 3);
        uint32_t bits = 0;
        for (size_t k = 0; k < count; k++) {
            bits |= (uint32_t)bytes.data[i + k] << (16 - 8 * k);
        }
        for (size_t k = 0; k < 4; k++) {
            arrput(*out, (char)(k <= count ? ALPHABET[bits >> (18 - 6 * k) & 63] : '='));
        }
    }
}
