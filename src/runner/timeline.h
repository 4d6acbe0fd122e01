// One history, for rewind and for undo. It keeps a scene's commands, and its state now and then;
// any tick between is reached by running on from the state before. Going forward again repeats what
// happened, until a command changes the past. So an edit costs no more than its commands.
#pragma once

#include "scene/scene.h"

// Past this, older states are thinned out, and at last the oldest are forgotten.
enum { TIMELINE_MAX_MEGABYTES = 256 };

typedef struct Timeline Timeline;

// Borrows the scene, which from then on is run only through the timeline.
Timeline *timeline_create(Scene *scene, size_t most_bytes);
void timeline_destroy(Timeline *timeline);

void timeline_submit(Timeline *timeline, const Command *command);
bool timeline_tick(Timeline *timeline, Error *error);
// To the first tick, if that is later. Past the last it runs on.
bool timeline_seek(Timeline *timeline, int64_t tick, Progress *progress, Error *error);

// Undo goes back to just before the last edit, and redo to where undo left. Each does nothing if
// there is nowhere to go.
typedef enum Travel { TRAVEL_UNDO, TRAVEL_REDO } Travel;
bool timeline_can_travel(const Timeline *timeline, Travel travel);
bool timeline_travel(Timeline *timeline, Travel travel, Progress *progress, Error *error);

int64_t timeline_first_tick(const Timeline *timeline);
int64_t timeline_last_tick(const Timeline *timeline);
bool timeline_has_edits_ahead(const Timeline *timeline);
size_t timeline_bytes(const Timeline *timeline);
