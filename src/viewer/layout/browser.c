// The file browser behind Open and Save As.
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/file_writer.h"
#include "base/memory.h"
#include "scene/formats.h"
#include "viewer/layout/parts.h"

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
            const bool suits = browser->is_saving ? path_has_extension(entry.name, "dio")
                                                  : format_is_known(entry.name);
            if (entry.name[0] != '.' && (entry.is_folder || suits)) {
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
    input_wait_for_field(app);
}

static void show(App *app, bool is_saving, const char *folder) {
    walk_end(app);
    layout_open_dialog(app, DIALOG_NONE);
    app->browser.is_open = true;
    app->browser.is_saving = is_saving;
    app->browser.failure[0] = '\0';

    list_folder(app, *folder ? folder : ".");
}

void browser_open(App *app) {
    app->browser.name[0] = '\0';
    show(app, false, app->browser.folder);
}

// Beside the scene's own save if that can be written to, under a name that is free.
void browser_open_to_save(App *app) {
    char folder[PATH_SIZE];
    Error error;
    path_folder(app->saving.file.path, folder);
    Claim name = app_claim_name(app, folder, ".dio");
    if (!file_check_writable(name.path, &error)) {
        claim_release(&name);
        output_folder(folder);
        name = app_claim_name(app, folder, ".dio");
    }
    snprintf(app->browser.name, sizeof app->browser.name, "%s", path_name(name.path));
    claim_release(&name);
    show(app, true, folder);
}

void browser_open_after_failure(App *app, const char *cause) {
    Browser *browser = &app->browser;
    if (browser->last_typed[0]) {
        memcpy(browser->name, browser->last_typed, sizeof browser->name);
        show(app, true, browser->folder);
    } else {
        browser_open_to_save(app);
    }
    text_copy_plain(browser->failure, sizeof browser->failure, cause);
}

void browser_close(App *app) {
    app->browser.last_typed[0] = '\0';
    if (app->browser.is_open && app->browser.is_saving) { // and so does what waited for the save
        guard_answer(app, ANSWER_CANCEL);
    }
    app->browser.is_open = false;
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
        if (strcmp(name, app->browser.name) == 0) { // it was typed
            app->browser.name[0] = '\0';
        }
    } else {
        app->browser.is_open = false;
        snprintf(app->browser.last_typed, PATH_SIZE, "%s", app->browser.is_saving ? name : "");
        (app->browser.is_saving ? app_save_as : app_open)(app, path);
    }
}

void browser_draw(App *app) {
    Browser *browser = &app->browser;
    char chosen[PATH_SIZE] = "";
    ui_begin_dialog("browser", 36);
    char heading[PATH_SIZE + 16];
    snprintf(heading, sizeof heading, "%s%s", browser->is_saving ? "Save in " : "Open from ",
             browser->folder);
    text_make_printable(heading);
    ui_text(heading, UI_ACCENT, 0);
    if (browser->failure[0]) {
        ui_text(browser->failure, UI_ERROR, 0);
    }
    ui_begin_list("entries", CLAMP(ui_window_size().y - (browser->failure[0] ? 13 : 9), 4, 22),
                  true);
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
    ui_label(browser->is_saving ? "Name or path" : "Or type a path", true);
    bool is_entered = ui_text_field("path", browser->name, sizeof browser->name,
                                    browser->is_saving ? 0.66F : 0.8F, browser->wants_focus);
    is_entered |= browser->is_saving && ui_button("Save###Save here", 0.5F, true);
    if (is_entered) {
        snprintf(chosen, sizeof chosen, "%s", browser->name);
    }
    browser->wants_focus = false;
    if (ui_button("Cancel", 1, false)) {
        browser_close(app);
    }
    ui_end_box();
    if (chosen[0]) {
        choose(app, chosen);
    }
}
