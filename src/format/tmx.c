// Reads Tiled's XML maps.
#include <expat.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "format/tiled.h"

typedef struct Parse {
    XML_Parser parser;
    TiledMap map;
    Error *error;
    bool failed, has_map;
    int depth;
    int tileset_depth; // a tileset's own objects are not the map's
    int32_t layer_width, layer_height;
    bool in_data, in_patch;
    char encoding[16], compression[16];
    char *text;
    TiledObject object;
} Parse;

static const char *attribute(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

// 0 if it is missing, as Tiled has it.
static double number(Parse *parse, const XML_Char **attributes, const char *name) {
    const char *text = attribute(attributes, name);
    double value = 0;
    if (*text && (!text_to_number(text, &value) || fabs(value) > 1e9)) {
        parse->failed = true;
        error_set(parse->error, "%s=\"%.20s\" is not a number within a billion of 0", name, text);
        return 0;
    }
    return value;
}

static bool begin_map(Parse *parse, const XML_Char **attributes) {
    const bool is_infinite = number(parse, attributes, "infinite") != 0;
    parse->has_map = true;
    parse->map.width = is_infinite ? 0 : (int32_t)number(parse, attributes, "width");
    parse->map.height = is_infinite ? 0 : (int32_t)number(parse, attributes, "height");
    parse->map.tile_width = number(parse, attributes, "tilewidth");
    parse->map.tile_height = number(parse, attributes, "tileheight");
    return tiled_check_orientation(attribute(attributes, "orientation"), parse->error);
}

static bool begin_patch(Parse *parse, int32_t x, int32_t y, int32_t width, int32_t height) {
    arrclear(parse->text);
    parse->in_patch = tiled_begin_patch(&parse->map, x, y, width, height, parse->error);
    return parse->in_patch;
}

static bool begin_tiles(Parse *parse, const XML_Char *name, const XML_Char **attributes) {
    if (strcmp(name, "layer") == 0) {
        tiled_begin_layer(&parse->map, attribute(attributes, "name"));
        parse->layer_width = (int32_t)number(parse, attributes, "width");
        parse->layer_height = (int32_t)number(parse, attributes, "height");
    } else if (strcmp(name, "data") == 0 && parse->layer_width) {
        parse->in_data = true;
        snprintf(parse->encoding, sizeof parse->encoding, "%s", attribute(attributes, "encoding"));
        snprintf(parse->compression, sizeof parse->compression, "%s",
                 attribute(attributes, "compression"));
        return !parse->map.width ||
               begin_patch(parse, 0, 0, parse->layer_width, parse->layer_height);
    } else if (strcmp(name, "chunk") == 0 && parse->in_data) {
        return parse->in_patch ? FAIL(parse->error, "a map that is not infinite has a chunk")
                               : begin_patch(parse, (int32_t)number(parse, attributes, "x"),
                                             (int32_t)number(parse, attributes, "y"),
                                             (int32_t)number(parse, attributes, "width"),
                                             (int32_t)number(parse, attributes, "height"));
    } else if (strcmp(name, "tile") == 0 && parse->in_patch) {
        tiled_add_tile(&parse->map, strtoull(attribute(attributes, "gid"), NULL, 10));
    }
    return true;
}

static void begin_object_part(Parse *parse, const XML_Char *name, const XML_Char **attributes) {
    TiledObject *object = &parse->object;
    if (strcmp(name, "object") == 0) {
        free(object->name);
        *object = (TiledObject){.x = number(parse, attributes, "x"),
                                .y = number(parse, attributes, "y"),
                                .width = number(parse, attributes, "width"),
                                .height = number(parse, attributes, "height")};
        object->y -=
            *attribute(attributes, "gid") ? object->height : 0; // a tile stands on its place
        snprintf(object->type, sizeof object->type, "%s%s", attribute(attributes, "type"),
                 attribute(attributes, "class"));
        object->name = text_plain_copy(attribute(attributes, "name"));
    } else if (strcmp(name, "polyline") == 0) {
        const char *last = strrchr(attribute(attributes, "points"), ' ');
        char *comma = NULL;
        object->width = last ? strtod(last, &comma) : 0;
        object->height = comma && *comma ? strtod(comma + 1, NULL) : 0;
        object->is_line = true;
        if (!isfinite(object->width + object->height)) {
            object->width = object->height = 0;
        }
    } else if (strcmp(name, "property") == 0 && strcmp(attribute(attributes, "name"), "key") == 0) {
        object->key = (int32_t)(strtol(attribute(attributes, "value"), NULL, 10) & 0xFF);
    } else if (strcmp(name, "property") == 0 && parse->depth == 3 && // the map's own
               strcmp(attribute(attributes, "name"), TILED_TITLE) == 0) {
        free(parse->map.title);
        parse->map.title = text_plain_copy(attribute(attributes, "value"));
    }
}

static void settle(Parse *parse, bool is_good) {
    parse->failed |= !is_good;
    if (parse->failed) {
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

static void on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    Parse *parse = context;
    parse->depth++;
    if (!parse->has_map) {
        settle(parse, strcmp(name, "map") == 0
                          ? begin_map(parse, attributes)
                          : FAIL(parse->error, "this is a <%.20s>, not a Tiled <map>", name));
    } else if (parse->tileset_depth > 0 || strcmp(name, "tileset") == 0) {
        parse->tileset_depth++;
    } else {
        begin_object_part(parse, name, attributes);
        settle(parse, begin_tiles(parse, name, attributes));
    }
}

static void on_end(void *context, const XML_Char *name) {
    Parse *parse = context;
    parse->depth--;
    if (parse->failed) {
        return;
    }
    if (parse->tileset_depth > 0) {
        parse->tileset_depth--;
    } else if (strcmp(name, "object") == 0) {
        tiled_add_object(&parse->map, &parse->object);
    } else if (parse->in_patch && (strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0)) {
        parse->in_patch = false;
        arrput(parse->text, '\0');
        settle(parse,
               (!parse->encoding[0] || tiled_add_text(&parse->map, parse->text, parse->encoding,
                                                      parse->compression, parse->error)) &&
                   tiled_end_patch(&parse->map, parse->error));
    }
    parse->in_data &= strcmp(name, "data") != 0;
}

static void on_text(void *context, const XML_Char *text, int length) {
    Parse *parse = context;
    if (parse->in_patch) {
        sink_bytes(sink_to_array((uint8_t **)&parse->text), text, (size_t)length);
    }
}

Dungeon *tmx_read(Bytes bytes, const MapSettings *settings, Notice *notice, Error *error) {
    Parse parse = {.parser = XML_ParserCreate(NULL), .map.settings = settings, .error = error};
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    const bool is_good = XML_Parse(parse.parser, (const char *)bytes.data, (int)bytes.size,
                                   XML_TRUE) == XML_STATUS_OK;
    if (!is_good) {
        if (!parse.failed) {
            error_set(error, "bad XML: %s", XML_ErrorString(XML_GetErrorCode(parse.parser)));
        }
        error_prefix(error, "line %lu", XML_GetCurrentLineNumber(parse.parser));
    }
    XML_ParserFree(parse.parser);
    free(parse.object.name);
    arrfree(parse.text);
    return tiled_finish(&parse.map, is_good, notice, error);
}
