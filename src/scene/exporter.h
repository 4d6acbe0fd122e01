// A format that a scene can be written in.
#pragma once

#include "base/file_writer.h"
#include "scene/scene.h"

// What is made of a scene. Sets of these have a bit for each.
typedef enum Use {
    USE_WINDOW = 1,
    USE_VIDEO = 2,
    USE_PICTURE = 4,
    USE_REPORT = 8,
    USE_MESH = 16,
    USE_VOXELS = 32,
    USE_TABLETOP = 64,
    USE_CELLS = 128,    // a map, a pattern or a field
    USE_SETTINGS = 256, // a save or a scene file, which keeps every key
} Use;
enum { USES_DRAWN = USE_WINDOW | USE_VIDEO | USE_PICTURE, USES_MODELLED = USES_DRAWN | USE_MESH };

typedef struct ExportJob {
    Scene *scene;
    const char *path;
    FileWriter *writer;
    Sink sink; // of that writer
    // For a format that holds a picture, since systems cannot reach the renderer.
    bool (*draw_png)(const Frame *frame, Sink sink, Progress *progress, Error *error);
    Progress *progress;
    Notice *notice;
    Error *error;
} ExportJob;

typedef struct Exporter {
    const char *extension;
    const char *title;   // what it is, in two or three words
    const char *purpose; // what it is for, in a sentence
    Use use;
    bool (*write)(const ExportJob *job);
    bool is_timeless; // it holds nothing that ticks change
} Exporter;

// What a scene has that a format cannot hold.
typedef struct Omissions {
    const Exporter *exporter;
    char list[512];
    Notice remarks; // anything else that the user should know of the file
} Omissions;

static inline void omissions_add(Omissions *omissions, const char *name) {
    text_append(omissions->list, sizeof omissions->list, "%s%s", *omissions->list ? "; " : "",
                name);
}

// Whether the format holds a ground alone, without what moves over it or marks it.
static inline bool exporter_holds_only_ground(const Exporter *exporter) {
    return exporter->use & (USE_VOXELS | USE_TABLETOP | USE_CELLS);
}
