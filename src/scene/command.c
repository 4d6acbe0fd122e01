#include "scene/command.h"

#include <stdio.h>
#include <string.h>

static_assert(sizeof(SettingChange) <= COMMAND_PAYLOAD_SIZE, "a change fits in a command");

Command command_with(const char *system, const char *verb, const void *payload, size_t size) {
    assert(size <= COMMAND_PAYLOAD_SIZE);
    Command command = {system, verb};
    memcpy(command.payload, payload, size);
    return command;
}

void command_read(const Command *command, void *payload, size_t size) {
    assert(size <= COMMAND_PAYLOAD_SIZE);
    memcpy(payload, command->payload, size);
}

bool command_is(const Command *command, const char *verb) {
    return !command->system && strcmp(command->verb, verb) == 0;
}

Command command_to_set(const char *key, const char *value) {
    SettingChange change = {""};
    snprintf(change.key, sizeof change.key, "%s", key);
    snprintf(change.value, sizeof change.value, "%s", value);
    return command_with(nullptr, VERB_SET, &change, sizeof change);
}

Command command_to_walk(Point step, double seconds) {
    Command command = command_with(nullptr, VERB_WALK, &seconds, sizeof seconds);
    command.point = step;
    return command;
}
