#include "viewer/album.h"

#include "output/headless.h"
#include "output/shot.h"
#include "render/texture.h"
#include "runner/load.h"

// How long a bundled scene runs first, so that it shows what it is about.
constexpr double BUNDLED_SECONDS = 4.0;

typedef struct Page {
    atomic_bool is_made; // after which only the window touches the rest
    bool has_failed, is_taken;
    Error error;
    Image image;
    uint32_t texture;
} Page;

struct Album {
    atomic_int references;
    AlbumLook look;
    bool is_of_seeds;
    Settings settings;
    uint64_t first_seed;
    Page *pages;
    int count;
    struct Sitting *sitting; // the window's: the last job that was sent, if it may be under way
};

// One job of filling an album. It has its own progress, so that stopping it stops no other job.
typedef struct Sitting {
    atomic_int references;
    Album *album;
    Progress progress;
} Sitting;

static Album *create(int count, AlbumLook look) {
    Album *album = NEW(Album);
    album->references = 1;
    album->look = look;
    album->pages = NEW_ARRAY(Page, (size_t)count);
    album->count = count;
    return album;
}

Album *album_of_bundled_scenes(AlbumLook look) {
    int count = 0;
    for (BundledScene scene; bundled_scene((size_t)count, &scene);) {
        count++;
    }
    return create(count, look);
}

Album *album_of_seeds(const Settings *settings, uint64_t first_seed, int count, AlbumLook look) {
    Album *album = create(count, look);
    album->is_of_seeds = true;
    album->settings = settings_copy(settings);
    album->first_seed = first_seed;
    return album;
}

static void release_album(Album *album) {
    if (--album->references > 0) {
        return;
    }
    for (int i = 0; i < album->count; i++) {
        free(album->pages[i].image.pixels);
    }
    settings_free(&album->settings);
    free(album->pages);
    free(album);
}

static void release_sitting(Sitting *sitting) {
    if (--sitting->references == 0) {
        free(sitting);
    }
}

void album_stop(Album *album) {
    if (album && album->sitting) {
        album->sitting->progress.cancelled = true;
        release_sitting(album->sitting);
        album->sitting = nullptr;
    }
}

void album_destroy(Album *album) {
    if (album) {
        album_stop(album);
        for (int i = 0; i < album->count; i++) {
            texture_destroy(album->pages[i].texture);
        }
        release_album(album);
    }
}

static bool choose_settings(const Album *album, int index, Settings *settings, Error *error) {
    if (album->is_of_seeds) {
        *settings = settings_copy(&album->settings);
        settings->seed = (album->first_seed + (uint64_t)index) & INT64_MAX;
        return true;
    }
    BundledScene bundled;
    Source source = {};
    bundled_scene((size_t)index, &bundled);
    snprintf(source.name, sizeof source.name, "%s", bundled.name);
    return source_resolve(&source, settings, error);
}

static bool make_page(const Album *album, int index, Renderer *renderer, Progress *progress) {
    Page *page = &album->pages[index];
    Settings settings;
    if (!choose_settings(album, index, &settings, &page->error)) {
        return false;
    }
    Scene *scene = scene_load(&settings, progress, &page->error);
    const int64_t ticks =
        album->is_of_seeds ? 0 : (int64_t)(BUNDLED_SECONDS * fmax(settings.rate, 15));
    bool is_good = scene && scene_advance(scene, ticks, progress, &page->error);
    if (is_good) {
        Stage stage;
        const Shot shot = {album->look.width, album->look.height, QUALITY_GOOD};
        const Frame frame = frame_of_scene(scene, &shot, progress, &stage);
        is_good = !progress->cancelled && shot_take(renderer, &frame, &page->image, &page->error);
        stage_free(&stage);
    }
    scene_destroy(scene);
    settings_free(&settings);
    return is_good;
}

static void fill(Scene *, void *job, Progress *, RunnerMessage *message) {
    Sitting *sitting = job;
    Album *album = sitting->album;
    Error error = {""};
    Headless *headless = sitting->progress.cancelled ? nullptr : headless_open(&error);
    message->is_error = error.message[0] && !headless;
    snprintf(message->text, sizeof message->text, "%s", message->is_error ? error.message : "");
    for (int i = 0; headless && i < album->count && !sitting->progress.cancelled; i++) {
        Page *page = &album->pages[i];
        if (page->is_made) {
            continue;
        }
        page->has_failed = !make_page(album, i, headless_renderer(headless), &sitting->progress);
        page->is_made = !page->has_failed || !sitting->progress.cancelled;
        album->look.on_picture();
    }
    headless_close(headless);
    release_album(album);
    release_sitting(sitting);
}

void album_fill(Album *album, Runner *runner) {
    if (album->pages[album->count - 1].is_made) {
        return;
    }
    album_stop(album);
    album->references++;
    album->sitting = NEW(Sitting);
    album->sitting->references = 2;
    album->sitting->album = album;
    runner_job(runner, fill, album->sitting);
}

bool album_update(Album *album) {
    bool has_changed = false;
    for (int i = 0; album && i < album->count; i++) {
        Page *page = &album->pages[i];
        if (page->is_taken || !page->is_made) {
            continue;
        }
        if (!page->has_failed) {
            page->texture =
                texture_create(page->image.pixels, page->image.width, page->image.height);
        }
        page->is_taken = has_changed = true;
    }
    return has_changed;
}

uint32_t album_texture(const Album *album, int index) {
    return album->pages[index].texture;
}

const char *album_failure(const Album *album, int index) {
    const Page *page = &album->pages[index];
    return page->is_taken && page->has_failed ? page->error.message : nullptr;
}
