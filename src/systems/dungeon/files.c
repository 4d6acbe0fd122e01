// Where a dungeon comes from: a map's file, a seed, or a save.
#include <string.h>

#include "base/memory.h"
#include "format/map/tiled.h"
#include "grid/cell_stream.h"
#include "systems/dungeon/references.h"
#include "systems/dungeon/state.h"

#define MAP "a map", DUNGEON_NAME
const Format DUNGEON_FORMATS[] = {
    {"dungeon", "dungeon", MAP, .json_key = "diorama_dungeon", .json_name = "Diorama"},
    {"txt", "txt", MAP},
    {"xsb", "xsb", MAP},
    {"sok", "sok", MAP},
    {"map", "map", MAP},
    {"watabou", nullptr, MAP, .json_key = "rects", .json_name = "Watabou"},
    {"donjon", nullptr, MAP, .json_key = "cell_bit", .json_name = "donjon"},
    {"tmx", "tmx", MAP},
    {"tmj", "tmj", MAP, .json_key = "layers", .json_name = "Tiled", .long_lists = TILED_OBJECTS},
    {"dd2vtt", "dd2vtt", MAP, .json_key = "line_of_sight", .json_name = "VTT"},
    {"uvtt", "uvtt", MAP},
    {"df2vtt", "df2vtt", MAP},
    {},
};

MapReader *dungeon_reader(const char *format) {
    static const struct {
        const char *formats;
        MapReader *read;
    } READERS[] = {
        {"dungeon", dungeon_file_read},
        {"txt", text_map_read},
        {"xsb sok", sokoban_read},
        {"map", moving_ai_read},
        {"watabou", watabou_read},
        {"donjon", donjon_read},
        {"tmx", tmx_read},
        {"tmj", tmj_read},
        {"dd2vtt uvtt df2vtt", vtt_read},
    };
    for (size_t i = 0; i < COUNT_OF(READERS); i++) {
        if (text_has_word(READERS[i].formats, format)) {
            return READERS[i].read;
        }
    }
    return nullptr;
}

static Dungeon *read_map(Scene *scene, Error *error) {
    const MapFile file = scene_map_file(scene);
    MapReader *read = dungeon_reader(scene->settings.format);
    assert(read); // the format chose this world
    Dungeon *dungeon = read(&file, &dungeon_options(&scene->settings)->map, &scene->reading, error);
    const bool is_good = dungeon && dungeon_finish_import(dungeon, error);
    if (dungeon && !is_good && scene->reading.text[0]) { // the way it was read may be why
        const Error cause = *error;
        error_set(error, "%s; %s", cause.message, scene->reading.text);
    }
    return map_finish(dungeon, is_good);
}

static Dungeon *create_as_stored(Bytes state, Error *error) {
    const Cell size = reader_cell(&(Reader){state, false});
    const bool is_there =
        MIN(size.x, size.y) > 0 && size.z > 0 && size.z <= DUNGEON_MAX_LEVELS &&
        (double)size.x * size.y * size.z * sizeof(DungeonCell) <= (double)state.size;
    if (!is_there) {
        error_set(error, "the stored dungeon is damaged");
        return nullptr;
    }
    return dungeon_create(size.x, size.y, size.z, error);
}

// A save's dungeon is the one that it stores, however its map is read today, or if it is refused.
// The map only adds what is no part of the state.
static void add_from_map(Scene *scene, Dungeon *stored) {
    Error error;
    Dungeon *read = read_map(scene, &error);
    if (read && cell_equal(stored->size, read->size)) {
        stored->signs = read->signs;
        stored->is_entrance_guessed = read->is_entrance_guessed;
        stored->theme_name = read->theme_name;
        stored->theme_files = read->theme_files;
        stored->is_cave = read->is_cave;
        read->signs = read->theme_name = nullptr;
        read->theme_files = nullptr;
    } else {
        scene->reading = (Notice){""};
    }
    dungeon_destroy(read);
}

static Dungeon *generate(Scene *scene, Progress *progress, Error *error) {
    const DungeonSettings *layout = &dungeon_options(&scene->settings)->layout;
    Dungeon *dungeon = dungeon_generate(layout, scene->settings.seed, progress, error);
    if (dungeon && (dungeon->size.x != layout->size[0] || dungeon->size.y != layout->size[1])) {
        notice_add(&scene->notice, "the map is %d by %d cells, so that its %td rooms fit",
                   dungeon->size.x, dungeon->size.y, arrlen(dungeon->rooms));
    }
    return dungeon;
}

Dungeon *dungeon_load(Scene *scene, Progress *progress, Error *error) {
    const Settings *settings = &scene->settings;
    if (settings->resumes) {
        Dungeon *stored = create_as_stored(scene->stored_state, error);
        if (stored && !settings_are_generated(settings)) {
            add_from_map(scene, stored);
        }
        return stored;
    }
    if (settings_are_generated(settings)) {
        return generate(scene, progress, error);
    }
    Dungeon *read = read_map(scene, error);
    notice_join(&scene->notice, &scene->reading);
    return read;
}
