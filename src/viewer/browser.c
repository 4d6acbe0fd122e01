// The file browser behind Ctrl+O.
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "scene/formats.h"
#include "viewer/app.h"

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int folders_first(const void *a, const void *b) {
    const BrowserEntry *p = a;
    const BrowserEntry *q = b;
    return p->is_folder != q->is_folder ? q->is_folder - p->is_folder
                                        : strcasecmp(p->name, q->name);
}

static void list_folder(App *app, const char *path) {
    Browser *browser = &app->browser;
    DIR *folder = opendir(path);
    char whole[PATH_SIZE];
    if (!folder || !realpath(path, whole)) {
        app_say(app, true, "%s: %s", path, strerror(errno));
    } else {
        snprintf(browser->folder, sizeof browser->folder, "%s%s", whole, whole[1] ? "/" : "");
        arrclear(browser->entries);
        arrput(browser->entries, ((BrowserEntry){"..", true}));
        for (const struct dirent *found; (found = readdir(folder));) {
            BrowserEntry entry;
            snprintf(entry.name, sizeof entry.name, "%s", found->d_name);
            snprintf(whole, sizeof whole, "%s%s", browser->folder, entry.name);
            entry.is_folder = is_folder(whole);
            if (entry.name[0] != '.' && (entry.is_folder || format_is_known(entry.name))) {
                arrput(browser->entries, entry);
            }
        }
        qsort(browser->entries + 1, arrlenu(browser->entries) - 1, sizeof(BrowserEntry),
              folders_first);
    }
    if (folder) {
        closedir(folder);
    }
    browser->wants_focus = true;
}

void browser_open(App *app) {
    app->browser.is_open = true;
    list_folder(app, app->browser.folder[0] ? app->browser.folder : ".");
}

static void choose(App *app, const char *name) {
    char path[2 * PATH_SIZE];
    const bool is_home = name[0] == '~' && getenv("HOME");
    snprintf(path, sizeof path, "%s%s",
             is_home          ? getenv("HOME")
             : name[0] == '/' ? ""
                              : app->browser.folder,
             name + is_home);
    if (is_folder(path)) {
        list_folder(app, path);
    } else {
        app->browser.is_open = false;
        app_open(app, path);
    }
}

void browser_draw(App *app) {
    Browser *browser = &app->browser;
    char chosen[PATH_SIZE] = "";
    ui_begin_box("browser", (UiPoint){0.5F, 0.4F}, (UiPoint){36, 0}, true);
    ui_text(browser->folder, UI_ACCENT, 0);
    ui_begin_list("entries", 22);
    for (ptrdiff_t i = 0; i < arrlen(browser->entries); i++) {
        const BrowserEntry *entry = &browser->entries[i];
        char shown[sizeof entry->name + 1];
        snprintf(shown, sizeof shown, "%s%s", entry->name, entry->is_folder ? "/" : "");
        text_make_printable(shown);
        if (ui_row(shown, false, entry->is_folder ? UI_DIM : UI_PLAIN)) {
            snprintf(chosen, sizeof chosen, "%s", entry->name);
        }
    }
    ui_end_list();
    ui_label("Or type a path", true);
    char typed[PATH_SIZE] = "";
    if (ui_text_field("path", typed, sizeof typed, 0.8F, browser->wants_focus)) {
        snprintf(chosen, sizeof chosen, "%s", typed);
    }
    browser->wants_focus = false;
    browser->is_open = !ui_button("Cancel", 1, false);
    ui_end_box();
    if (chosen[0]) {
        choose(app, chosen);
    }
}
