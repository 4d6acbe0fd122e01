// Golly's quadtrees. A tiny file can stand for more cells than any memory, so they are counted
// first.
#include <string.h>

#include "base/memory.h"
#include "format/pattern/pattern_parts.h"

enum { LEAF_LEVEL = 3, MOST_LEVEL = 62 };

typedef struct Node {
    int32_t level;
    bool is_leaf;
    uint32_t tiles; // that hold cells, up to just past the limit
    union {
        uint32_t parts[4]; // nodes, with 0 for an empty one; or states, at level 1
        uint8_t rows[8];
    };
} Node;

static bool read_leaf(const char *line, Node *node, Error *error) {
    *node = (Node){LEAF_LEVEL, true, 0, {{}}};
    for (int x = 0, y = 0; *line; line++) {
        if (!strchr(".*$", *line) || (*line != '$' && MAX(x, y) >= 8)) {
            return FAIL(error, "this is not a leaf of 8 by 8 cells");
        }
        if (*line == '*') {
            node->rows[y] |= (uint8_t)(1 << x);
            node->tiles = 1;
        }
        x = *line == '$' ? 0 : x + 1;
        y += *line == '$';
    }
    return true;
}

static bool read_branch(char *line, const Node *nodes, Node *node, Error *error) {
    int64_t numbers[5];
    char *rest = nullptr;
    for (int i = 0; i < 5; i++) {
        const char *word = strtok_r(i ? nullptr : line, " \t", &rest);
        if (!word || !text_to_integer(word, i == 0, INT32_MAX, &numbers[i])) {
            return FAIL(error, "a node needs a level and four parts");
        }
    }
    if (numbers[0] > MOST_LEVEL) {
        return FAIL(error, "the pattern is past the limit of level %d", MOST_LEVEL);
    }
    *node = (Node){(int32_t)numbers[0], false, 0, {{}}};
    for (int i = 0; i < 4; i++) {
        const uint32_t part = node->parts[i] = (uint32_t)numbers[i + 1];
        if (node->level > 1 && part &&
            (part >= arrlenu(nodes) || nodes[part].level != node->level - 1)) {
            return FAIL(error, "part %u is not an earlier node one level down", part);
        }
        node->tiles += node->level > 1 ? nodes[part].tiles : part != 0;
    }
    node->tiles = MIN(node->tiles, node->level <= LIFE_TILE_BITS ? 1 : LIFE_MAX_TILES + 1U);
    return true;
}

static bool expand(const PatternReading *reading, const Node *nodes, const Node *node, int64_t x,
                   int64_t y) {
    bool is_good = true;
    for (int i = 0; is_good && node->is_leaf && i < 8; i++) {
        is_good = life_set_cells(reading->life, x, y + i, node->rows[i], 1, reading->error);
    }
    for (int i = 0; is_good && !node->is_leaf && node->tiles && i < 4; i++) {
        const int64_t half = INT64_C(1) << (node->level - 1);
        const uint32_t part = node->parts[i];
        is_good = node->level == 1
                      ? life_set_cells(reading->life, x + i % 2, y + i / 2, part != 0, (int)part,
                                       reading->error)
                      : expand(reading, nodes, &nodes[part], x + i % 2 * half, y + i / 2 * half);
    }
    return is_good;
}

bool macrocell_read(PatternReading *reading) {
    Node *nodes = nullptr;
    arrput(nodes, (Node){});
    const char *rule = "";
    bool is_good = true;
    char *rest = reading->text;
    for (int number = 1; is_good && rest; number++) {
        char *line = text_trim(strsep(&rest, "\n"));
        if (strncmp(line, "#R", 2) == 0) {
            rule = text_trim(line + 2);
        }
        if (*line && !strchr("[#", *line)) {
            Node node = {};
            is_good = (strchr(".*$", *line) ? read_leaf(line, &node, reading->error)
                                            : read_branch(line, nodes, &node, reading->error)) ||
                      FAIL_AT(reading->error, "line %d", number);
            arrput(nodes, node);
        }
    }
    const Node *root = &arrlast(nodes);
    const int64_t start = life_centred_start(INT64_C(1) << root->level);
    is_good = is_good && pattern_begin(reading, rule) &&
              life_check_room(reading->life, root->tiles, reading->error) &&
              expand(reading, nodes, root, start, start + 1); // as Golly places it
    arrfree(nodes);
    return is_good;
}
