#include "base/param.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

static char *copy_of(const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(memory_resize(nullptr, size), text, size);
}

static int32_t find_choice(const char *const *choices, const char *text) {
    for (int32_t i = 0; choices[i]; i++) {
        if (strcasecmp(choices[i], text) == 0) {
            return i;
        }
    }
    return -1;
}

const char *param_file(const Param *param, const void *settings) {
    if (param->type != PARAM_PATH || !param->choices) {
        return nullptr;
    }
    const char *value = (const char *)settings + param->offset;
    return strcmp(value, param->initial) == 0 || find_choice(param->choices, value) >= 0 ? nullptr
                                                                                         : value;
}

static bool may_be_auto(const Param *param) {
    return param->type == PARAM_NUMBER && strcmp(param->initial, "auto") == 0;
}

static bool refuse(const Param *param, const char *text, Error *error) {
    char range[256];
    param_format_range(param, range, sizeof range);
    return FAIL(error, "'%.60s' is not allowed; expected %s", text, range);
}

// Takes `count` comma-separated numbers off the front of `*rest`.
static bool take_numbers(const Param *param, char **rest, double *numbers) {
    for (int i = 0; i < param_count(param); i++) {
        if (!*rest && param->last_is_optional && i + 1 == param->count) {
            break;
        }
        if (!*rest || !text_to_number(text_trim(strsep(rest, ",")), &numbers[i]) ||
            numbers[i] < param->min || numbers[i] > param->max ||
            ((param->type != PARAM_NUMBER || param->is_whole) && numbers[i] != floor(numbers[i]))) {
            return false;
        }
    }
    return true;
}

static bool parse_numbers(const Param *param, void *field, char *text) {
    double numbers[PARAM_MAX_COUNT] = {NAN, NAN, NAN, NAN, NAN, NAN};
    const bool is_auto = may_be_auto(param) && strcasecmp(text, "auto") == 0;
    if (!is_auto && (!take_numbers(param, &text, numbers) || text)) {
        return false;
    }
    for (int i = 0; i < param_count(param); i++) {
        if (param->type == PARAM_INT) {
            ((int32_t *)field)[i] = (int32_t)numbers[i];
        } else {
            ((double *)field)[i] = numbers[i];
        }
    }
    return true;
}

static bool append_row(const Param *param, int32_t **rows, char *text) {
    double numbers[PARAM_MAX_COUNT] = {};
    if (!take_numbers(param, &text, numbers) || (text != nullptr) != (param->choices != nullptr)) {
        return false;
    }
    for (int i = 0; i < param_count(param); i++) {
        arrput(*rows, (int32_t)numbers[i]);
    }
    if (text) {
        arrput(*rows, find_choice(param->choices, text_trim(text)));
    }
    return !text || arrlast(*rows) >= 0;
}

static bool parse_rows(const Param *param, int32_t **field, char *text, Error *error) {
    int32_t *rows = nullptr;
    for (int number = 1; text && *text; number++) {
        char *row = strsep(&text, ";");
        char as_written[64];
        snprintf(as_written, sizeof as_written, "%s", row);
        if (!append_row(param, &rows, row)) {
            arrfree(rows);
            refuse(param, as_written, error);
            return FAIL_AT(error, "entry %d", number);
        }
    }
    arrfree(*field);
    *field = rows;
    return true;
}

static bool parse_single(const Param *param, void *field, char *text) {
    static const char *const TRUTHS[] = {"false", "true", "off", "on",   "no",
                                         "yes",   "0",    "1",   nullptr};
    if (param->type == PARAM_INT || param->type == PARAM_NUMBER) {
        return parse_numbers(param, field, text);
    }
    if (param->type == PARAM_SEED) {
        int64_t seed;
        if (!text_to_integer(text, 0, INT64_MAX, &seed)) {
            return false;
        }
        *(uint64_t *)field = (uint64_t)seed;
        return true;
    }
    const int32_t index = find_choice(param->type == PARAM_BOOL ? TRUTHS : param->choices, text);
    if (index >= 0 && param->type == PARAM_BOOL) {
        *(bool *)field = index % 2;
    } else if (index >= 0) {
        *(int32_t *)field = index;
    }
    return index >= 0;
}

bool param_parse(const Param *param, void *settings, const char *text, Error *error) {
    void *field = param_field(param, settings);
    if (param->type == PARAM_TEXT || param->type == PARAM_PATH) {
        if (strlen(text) >= (size_t)param->count) {
            return FAIL(error, "longer than the limit of %d characters", param->count - 1);
        }
        const int32_t choice = param->choices ? find_choice(param->choices, text) : -1;
        const char *spelt = choice >= 0 ? param->choices[choice] : text;
        memmove(field, spelt, strlen(spelt) + 1);
        return true;
    }
    char *scratch = copy_of(text);
    char *trimmed = text_trim(scratch);
    const bool parsed = param->type == PARAM_ROWS
                            ? parse_rows(param, field, trimmed, error)
                            : parse_single(param, field, trimmed) || refuse(param, text, error);
    free(scratch);
    return parsed;
}

static void write_rows(const Param *param, const int32_t *rows, FILE *text) {
    const int width = param->count + (param->choices != nullptr);
    for (int i = 0; i < arrlen(rows); i++) {
        fputs(i == 0 ? "" : i % width == 0 ? ";" : ",", text);
        if (param->choices && i % width == param->count) {
            fputs(param->choices[rows[i]], text);
        } else {
            fprintf(text, "%d", rows[i]);
        }
    }
}

static void write_numbers(const Param *param, const void *field, FILE *text) {
    for (int i = 0; i < param_count(param); i++) {
        const double number =
            param->type == PARAM_INT ? ((const int32_t *)field)[i] : ((const double *)field)[i];
        char digits[32];
        snprintf(digits, sizeof digits, "%.15g", number);
        if (isnan(number)) {
            fputs(i ? "" : "auto", text);
        } else {
            fprintf(text, "%s%.*g", i ? "," : "", strtod(digits, nullptr) == number ? 15 : 17,
                    number);
        }
    }
}

char *param_text(const Param *param, const void *settings) {
    const void *field = (const char *)settings + param->offset;
    char *result;
    size_t size;
    FILE *text = memory_checked(open_memstream(&result, &size));
    switch (param->type) {
    case PARAM_BOOL:
        fputs(*(const bool *)field ? "true" : "false", text);
        break;
    case PARAM_INT:
    case PARAM_NUMBER:
        write_numbers(param, field, text);
        break;
    case PARAM_SEED:
        fprintf(text, "%" PRIu64, *(const uint64_t *)field);
        break;
    case PARAM_CHOICE:
        fputs(param->choices[*(const int32_t *)field], text);
        break;
    case PARAM_TEXT:
    case PARAM_PATH:
        fputs(field, text);
        break;
    case PARAM_ROWS:
        write_rows(param, *(int32_t *const *)field, text);
        break;
    }
    const bool has_failed = ferror(text);
    return memory_checked(fclose(text) == 0 && !has_failed ? result : nullptr);
}

void param_format(const Param *param, const void *settings, char *text, size_t size) {
    char *whole = param_text(param, settings);
    snprintf(text, size, "%s", whole);
    free(whole);
}

void param_format_range(const Param *param, char *text, size_t size) {
    static const char *const PLAIN[] = {
        [PARAM_BOOL] = "true or false", [PARAM_SEED] = "a whole number from 0 to 2^63-1",
        [PARAM_CHOICE] = "one of",      [PARAM_TEXT] = "text",
        [PARAM_PATH] = "a path",        [PARAM_ROWS] = "rows of ",
    };
    snprintf(text, size, "%s", PLAIN[param->type] ? PLAIN[param->type] : "");
    if (param->type == PARAM_PATH && param->choices) {
        text_append(text, size, ", %s or one of", param->initial);
    }
    if (param->type == PARAM_INT || param->type == PARAM_NUMBER || param->type == PARAM_ROWS) {
        const char *kind =
            param->type == PARAM_NUMBER && !param->is_whole ? "number" : "whole number";
        if (param->last_is_optional) {
            text_append(text, size, "%d or %d %ss", param->count - 1, param->count, kind);
        } else if (param->count > 1) {
            text_append(text, size, "%d %ss", param->count, kind);
        } else {
            text_append(text, size, "a %s", kind);
        }
        text_append(text, size, " from %.12g to %.12g%s%s", param->min, param->max,
                    may_be_auto(param) ? ", or auto" : "", param->choices ? " and one of" : "");
    }
    for (int i = 0; param->choices && param->choices[i]; i++) {
        text_append(text, size, "%s %s", i ? "," : "", param->choices[i]);
    }
}

const Param *params_find(const ParamTable *table, const char *name) {
    for (size_t i = 0; i < table->count; i++) {
        if (strcmp(table->params[i].name, name) == 0) {
            return &table->params[i];
        }
    }
    return nullptr;
}

void params_init(const ParamTable *table, void *settings) {
    for (size_t i = 0; i < table->count; i++) {
        const Param *param = &table->params[i];
        if (param->type == PARAM_ROWS) {
            *(int32_t **)param_field(param, settings) = nullptr;
        }
        Error error;
        const bool parsed = param_parse(param, settings, param->initial, &error);
        assert(parsed);
        (void)parsed;
    }
}

void params_free(const ParamTable *table, void *settings) {
    for (size_t i = 0; i < table->count; i++) {
        if (table->params[i].type == PARAM_ROWS) {
            arrfree(*(int32_t **)param_field(&table->params[i], settings));
        }
    }
}

void params_unshare(const ParamTable *table, void *settings) {
    for (size_t i = 0; i < table->count; i++) {
        if (table->params[i].type == PARAM_ROWS) {
            int32_t **field = param_field(&table->params[i], settings);
            const int32_t *shared = *field;
            *field = nullptr;
            for (ptrdiff_t j = 0; j < arrlen(shared); j++) {
                arrput(*field, shared[j]);
            }
        }
    }
}

void assignments_add(Assignment **list, const char *key, const char *value) {
    const Assignment assignment = {copy_of(key), copy_of(value)};
    arrput(*list, assignment);
}

const char *assignments_find(const Assignment *list, const char *key) {
    for (ptrdiff_t i = arrlen(list) - 1; i >= 0; i--) {
        if (strcmp(list[i].key, key) == 0) {
            return list[i].value;
        }
    }
    return nullptr;
}

Assignment *assignments_copy(const Assignment *list) {
    Assignment *copy = nullptr;
    for (ptrdiff_t i = 0; i < arrlen(list); i++) {
        assignments_add(&copy, list[i].key, list[i].value);
    }
    return copy;
}

void assignments_free(Assignment **list) {
    for (ptrdiff_t i = 0; i < arrlen(*list); i++) {
        free((*list)[i].key);
        free((*list)[i].value);
    }
    arrfree(*list);
}
