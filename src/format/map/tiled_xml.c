// Turns Tiled's XML into the JSON that Tiled would write for the same file, so that one reader
// serves both.
#include <expat.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "format/map/tiled_parts.h"

// Where an element goes in its parent: in a list, or as a member. Any other element is skipped.
static const struct Place {
    const char *parents; // between spaces
    const char *name;
    const char *key;
    bool is_listed;
    const char *type; // that JSON gives a layer
} PLACES[] = {
    {" map group ", "layer", "layers", true, "tilelayer"},
    {" map group ", "objectgroup", "layers", true, "objectgroup"},
    {" map group ", "group", "layers", true, "group"},
    {" map ", "tileset", "tilesets", true},
    {" template ", "tileset", "tileset"},
    {" template ", "object", "object"},
    {" tileset ", "tile", "tiles", true},
    {" tile ", "objectgroup", "objectgroup"},
    {" objectgroup ", "object", TILED_OBJECTS, true},
    {" object ", "ellipse", "ellipse"},
    {" object ", "text", "text"},
    {" properties ", "property", "properties", true},
    {" data ", "chunk", "chunks", true},
};

typedef struct Open {
    char name[16];      // between spaces
    json_object *owner; // that its children go in; null if it is skipped
} Open;

typedef struct Parse {
    XML_Parser parser;
    const char *root_name;
    json_object *root;
    Open open[JSON_MAX_DEPTH];
    int depth;
    int64_t count;
    uint8_t *tiles; // stb_ds array: the text of the layer or chunk that is open
    bool is_in_tiles, has_failed;
    Error *error;
} Parse;

static const char *attribute(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static bool is_among(const char *name, const char *list) {
    char spaced[32];
    snprintf(spaced, sizeof spaced, " %s ", name);
    return strstr(list, spaced) != nullptr;
}

static bool copy_attributes(json_object *object, const XML_Char **attributes, Error *error) {
    static const char NUMBERS[] = " x y width height tilewidth tileheight offsetx offsety rotation "
                                  "gid id firstgid visible infinite ";
    for (; *attributes; attributes += 2) {
        double number;
        if (!is_among(attributes[0], NUMBERS)) {
            json_put_text(object, attributes[0], attributes[1]);
        } else if (text_to_number(attributes[1], &number) && fabs(number) <= UINT32_MAX) {
            json_put_exact(object, attributes[0], number);
        } else if (*attributes[1]) {
            return FAIL(error, "%s=\"%.20s\" is not a number within a billion of 0", attributes[0],
                        attributes[1]);
        }
    }
    return true;
}

static void put_points(Parse *parse, json_object *object, const char *key, const char *text) {
    json_object *points = json_put_array(object, key);
    for (char *end; parse->count++ < JSON_MAX_CONTAINERS; text = end) {
        const double x = strtod(text, &end);
        if (end == text || *end != ',') {
            break;
        }
        const double y = strtod(end + 1, &end);
        json_object *point = json_object_new_object();
        json_object_object_add(point, "x", json_object_new_double(x));
        json_object_object_add(point, "y", json_object_new_double(y));
        json_object_array_add(points, point);
    }
}

static json_object *add_child(const struct Place *place, json_object *owner) {
    if (!place->is_listed) {
        return json_put_object(owner, place->key);
    }
    json_object *list = json_member(owner, place->key);
    json_object *child = json_object_new_object();
    json_object_array_add(
        json_object_is_type(list, json_type_array) ? list : json_put_array(owner, place->key),
        child);
    return child;
}

// Sets `opened->owner` for an element whose children matter.
static bool begin_child(Parse *parse, const Open *parent, const XML_Char *name,
                        const XML_Char **attributes, Open *opened) {
    for (const struct Place *place = PLACES; place < PLACES + COUNT_OF(PLACES); place++) {
        if (strcmp(name, place->name) == 0 && strstr(place->parents, parent->name)) {
            opened->owner = add_child(place, parent->owner);
            parse->count++;
            const bool is_good = copy_attributes(opened->owner, attributes, parse->error);
            if (place->type) {
                json_put_text(opened->owner, "type", place->type);
            }
            return is_good;
        }
    }
    if (strcmp(name, "properties") == 0) {
        opened->owner = parent->owner;
    } else if (strcmp(name, "data") == 0 && strcmp(parent->name, " layer ") == 0) {
        const char *encoding = attribute(attributes, "encoding");
        opened->owner = parent->owner;
        json_put_text(parent->owner, "encoding", *encoding ? encoding : "csv");
        json_put_text(parent->owner, "compression", attribute(attributes, "compression"));
    } else if (strcmp(name, "tile") == 0 && parse->is_in_tiles) {
        const char *number = attribute(attributes, "gid");
        sink_print(sink_to_array(&parse->tiles), "%s,", *number ? number : "0");
    } else if (strcmp(name, "polyline") == 0 || strcmp(name, "polygon") == 0) {
        put_points(parse, parent->owner, name, attribute(attributes, "points"));
    }
    return true;
}

static bool holds_tiles(const Open *open) {
    return open->owner && strstr(" data chunk ", open->name);
}

static bool begin(Parse *parse, const XML_Char *name, const XML_Char **attributes) {
    if (parse->depth == JSON_MAX_DEPTH || parse->count >= JSON_MAX_CONTAINERS) {
        return FAIL(parse->error,
                    "the XML is past the limit of %d elements and points, nested %d deep",
                    JSON_MAX_CONTAINERS, JSON_MAX_DEPTH);
    }
    Open *opened = &parse->open[parse->depth++];
    *opened = (Open){""};
    snprintf(opened->name, sizeof opened->name, " %.13s ", name);
    if (parse->depth == 1) {
        opened->owner = parse->root;
        return strcmp(name, parse->root_name) == 0
                   ? copy_attributes(parse->root, attributes, parse->error)
                   : FAIL(parse->error, "this is a <%.20s>, not a Tiled <%s>", name,
                          parse->root_name);
    }
    const bool is_good =
        !opened[-1].owner || begin_child(parse, opened - 1, name, attributes, opened);
    if (holds_tiles(opened)) {
        parse->is_in_tiles = true;
        arrclear(parse->tiles);
    }
    return is_good;
}

static void on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    Parse *parse = context;
    if (!parse->has_failed && !begin(parse, name, attributes)) {
        parse->has_failed = true;
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

static void on_end(void *context, const XML_Char *) {
    Parse *parse = context;
    if (parse->has_failed) {
        return;
    }
    const Open *closed = &parse->open[--parse->depth];
    if (holds_tiles(closed) && parse->is_in_tiles) {
        parse->is_in_tiles = false;
        arrput(parse->tiles, '\0');
        json_put_text(closed->owner, "data", (const char *)parse->tiles);
    }
}

static void on_text(void *context, const XML_Char *text, int length) {
    Parse *parse = context;
    if (parse->is_in_tiles) {
        sink_bytes(sink_to_array(&parse->tiles), text, (size_t)length);
    }
}

json_object *tiled_from_xml(Bytes bytes, const char *root, Error *error) {
    Parse parse = {XML_ParserCreate(nullptr), root, json_object_new_object(), .error = error};
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    if (XML_Parse(parse.parser, (const char *)bytes.data, (int)bytes.size, XML_TRUE) !=
        XML_STATUS_OK) {
        if (!parse.has_failed) {
            error_set(error, "bad XML: %s", XML_ErrorString(XML_GetErrorCode(parse.parser)));
        }
        error_prefix(error, "line %lu", XML_GetCurrentLineNumber(parse.parser));
        json_object_put(parse.root);
        parse.root = nullptr;
    }
    XML_ParserFree(parse.parser);
    arrfree(parse.tiles);
    return parse.root;
}
