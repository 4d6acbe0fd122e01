// Short ways to the commands that the window sends.
#pragma once

#include "base/random.h"
#include "support/support.h"

#define AT_THE_START ((Point){NAN, 0, 0})

// With a payload of zeros. The system is null for the verbs of scene/command.h.
Command command_at(const char *system, const char *verb, Point point, double radius);
// The same, as the first dab of a stroke.
Command edit_at(const char *system, const char *verb, Point point, double radius);

// One of the water's brushes. It builds with stone.
void dab(Scene *scene, const char *verb, Point point, double radius);
void click(Scene *scene, Point point);
void use_door(Scene *scene, Point point);
void start_walk(Scene *scene, Point point);
// In steps of a twentieth of a second.
void walk(Scene *scene, double x, double y, int steps);
void stop_walk(Scene *scene);
void press(Scene *scene, const char *system, int32_t action);

// Changes one block of the ground, as no command does.
void set_block(Scene *scene, Cell cell, uint8_t material);

// A fixed run of commands of many kinds. Each world takes those that mean something to it.
enum { USUAL_COMMANDS = 8 };
Command usual_command(const Scene *scene, size_t index);

// A change of a parameter, a step on foot, a click, or anything in the tables of the scene's
// systems.
Command any_command(const Scene *scene, Random *random);
