// The state of the window, shared by the files that make it up. All of it belongs to the main
// thread.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/claim.h"
#include "output/video.h"
#include "runner/runner.h"
#include "scene/registry.h"
#include "viewer/album.h"
#include "viewer/orbit.h"
#include "viewer/ui/ui.h"
#include "viewer/viewer.h"

typedef struct InputEvent {
    enum { EVENT_KEY, EVENT_CHARACTER, EVENT_BUTTON, EVENT_MOVE, EVENT_SCROLL } kind;
    int code;
    int sign; // what a key or a character stands for as a shortcut, in lower case; else 0
    int action, modifiers;
    double x, y;
} InputEvent;

// An action whose key is down, and which is to be told when it comes up.
typedef struct HeldAction {
    int key;
    const System *system;
    const Action *action;
} HeldAction;

typedef struct Input {
    InputEvent *queue; // stb_ds array
    double x, y;       // the pointer, in window coordinates
    bool has_pointer, has_moved, has_pressed;
    enum { DRAG_NONE, DRAG_ORBIT, DRAG_PAN } drag;
    double dragged;           // how far, so a click can be told from a drag
    InputEvent last_key;      // which a character that follows was typed with
    bool mutes_repeats;       // of the key that answered a question
    bool picture_has_changed; // under the pointer, since that was last looked at
    double next_look;
    int frames_to_wait; // before the next event is let through
    bool held[GLFW_KEY_LAST + 1], tapped[GLFW_KEY_LAST + 1];
    HeldAction *held_actions; // stb_ds array
} Input;

typedef struct BrowserEntry {
    char name[256];
    bool is_folder;
} BrowserEntry;

typedef struct Browser {
    bool is_open, wants_focus;
    bool is_saving;
    char name[PATH_SIZE]; // as typed, or as offered
    char folder[PATH_SIZE];
    char last_typed[PATH_SIZE]; // for a save that may fail
    char failure[256];
    BrowserEntry *entries; // stb_ds array
} Browser;

// Tells when a file has changed on disk, and has stopped changing.
typedef struct Watch {
    uint64_t loaded, last_seen;               // stamps of the files
    uint64_t others_loaded, others_last_seen; // and of those that other parameters name
    double next_look;
} Watch;

typedef struct Walk {
    bool is_on;
    uint64_t starts_at; // the command count at which it has begun; 0 once the camera is there
    bool keeps_heading, has_walked;
    int finds; // that the person was last seen to hold
    double last_yaw;
    Orbit orbit_before;
    char summary[MEMBER_SIZE(WalkStatus, summary)]; // of the last that reached its goal
} Walk;

// A tool, and the system that declares it.
typedef struct SystemTool {
    const System *system;
    const Tool *tool; // null for none
} SystemTool;

typedef struct Hand {
    SystemTool held;
    bool is_stroking;
    float radius;
    alignas(double) uint8_t options[MAX_SYSTEMS][COMMAND_PAYLOAD_SIZE]; // in the registry's order
    Point point;                                                        // of the last dab
    double next_dab;
} Hand;

typedef enum Dialog {
    DIALOG_NONE,
    DIALOG_KEYS,
    DIALOG_SCENES,
    DIALOG_SEEDS,
    DIALOG_EXPORT,
    DIALOG_PLOT,
    DIALOG_SUMMARY,
} Dialog;

typedef struct Layout {
    bool is_hidden;                                      // all but the picture
    enum { SIDE_IF_ROOM, SIDE_SHOWN, SIDE_HIDDEN } side; // the side panel
    bool shows_figures;                                  // there, in place of the settings
    bool shows_stats, hides_plot;
    Dialog dialog;
    Album *scenes, *seeds; // null until their dialogs are first opened
    uint64_t first_seed;
    char **recent;                 // stb_ds array of paths, as of when the scenes were last shown
    char export_folder[PATH_SIZE]; // likewise, for the exports
    FramingRoom room;              // when it was last looked at
    int windowed[4];               // its place and size, while it fills the screen
} Layout;

// Something that would lose unsaved edits.
typedef struct PendingAction {
    enum { PENDING_NONE, PENDING_QUIT, PENDING_OPEN, PENDING_REBUILD } kind;
    bool is_reload; // of a file that changed on disk
    Source source;
    Settings settings;
} PendingAction;

typedef enum Question {
    QUESTION_NONE,
    QUESTION_UNSAVED,
    QUESTION_CHANGED, // the save, on disk
    QUESTION_TAKEN,   // the name that was chosen for it
} Question;

// The first keeps everything, and the second gives something up.
typedef enum Answer { ANSWER_KEEP, ANSWER_GIVE_UP, ANSWER_CANCEL } Answer;

typedef struct Guard {
    Question question;
    double keys_count_from; // a time
    PendingAction pending;  // that waits for an answer, or for the save
    bool goes_on;           // with it, once the save is done
} Guard;

typedef struct SaveFile {
    char path[PATH_SIZE];
    uint64_t stamp; // of the file that may be written over there; 0 for none
} SaveFile;

typedef struct Saving {
    // Counts of edits: so far, in the last save, in the one under way, and that the user has given
    // up.
    uint64_t edits, edits_saved, edits_sent, edits_allowed;
    SaveFile file;   // its path is empty until the first save
    SaveFile chosen; // for the save that is due, if it goes elsewhere
    SaveFile tried;  // by the last one that was sent
    bool is_due;     // once the scene is there and the last save is done
    uint64_t ticket; // of the one under way, or 0
} Saving;

typedef struct Recovery {
    Claim own;   // this window's file, while it has unsaved edits
    Claim offer; // one that another left behind
    char offer_text[256];
    bool confirms_deleting;
    double due; // when to write it next; INFINITY while all is saved
    uint64_t edits_kept;
    int64_t tick_kept;
    uint64_t ticket; // of the write under way, or 0
    bool has_failed;
} Recovery;

// A file that is to be made once the scene is there.
typedef struct Request {
    SceneJob *run;
    const char *extension;
    const System *system; // these two for an action that copies
    const Action *action;
} Request;

typedef struct Recorder {
    int32_t kind;
    Video *video; // null unless it is recording
    Claim name;
    Image image;
    bool owes_motion; // a frame's worth, to the camera and the hand
    int32_t frames;
    uint64_t awaited; // the ticket of the next frame's ticks
    double blend, next_blend, next_frame_time;
} Recorder;

typedef struct App {
    GLFWwindow *window;
    Renderer *renderer;
    Runner *runner;
    Quality quality;

    Snapshot *shown;    // null until the first scene is ready
    Snapshot *arriving; // its meshes are still being uploaded
    json_object *report;
    Source source, requested; // of the scene shown, and of the last one asked for
    Settings settings;        // as the panel has them, which may be ahead of the scene
    Box extent;               // of the scene, when it was last built
    uint64_t load_ticket;     // of the last scene asked for
    Request *requests;        // stb_ds array
    double clock;             // in seconds of motion, which go by frames while it records
    bool is_playing, is_reloading, wants_framing;
    bool is_moving; // the last tick changed the picture

    Orbit orbit;
    Walk walk;
    Hand hand;
    Layout layout;
    Input input;
    Browser browser;
    Watch watch;
    Guard guard;
    Saving saving;
    Recovery recovery;
    Recorder recorder;
    int32_t picture_scale;
    bool is_transparent, is_done;

    Frame frame; // the one being refined
    uint64_t frame_signature;
    int passes;
    int ui_frames_due; // ImGui needs a few frames to settle after an event
    double frame_ms;
    bool answers_first; // the last frame drew only the panel
    bool had_progress;
    char title[160];
    char message[MEMBER_SIZE(RunnerMessage, text)];
    bool message_is_error;
    double message_until;
} App;

// actions.c
void app_say(App *app, bool is_error, const char *format, ...) PRINTF_LIKE(3, 4);
void app_open(App *app, const char *name);
void app_set_seed(App *app, uint64_t seed);
void app_reset(App *app);
void app_pause(App *app);
void app_step(App *app, int64_t ticks);
void app_frame_scene(App *app);
void app_choose_view(App *app, const char *view);
void app_toggle_projection(App *app);
void app_toggle_full_screen(App *app);
bool app_has_ground(const App *app);
void app_set(App *app, const char *key, const char *value);

// Call after a parameter of `app->settings` was edited.
void app_apply(App *app, const SettingsGroup *group, const Param *param);

// jobs.c
void app_screenshot(App *app);
void app_export(App *app, const char *extension);
void app_copy_command(App *app);
void app_copy(App *app, const System *system, const Action *action);
void jobs_update(App *app);
// What files made from a source are named after.
enum { SCENE_NAME_SIZE = 48 };
void name_scene(const char *source, char scene[SCENE_NAME_SIZE]);
// diorama-SCENE-1 and the ending in a folder, or the first such name that is free.
Claim app_claim_name(const App *app, const char *folder, const char *ending);
// The working folder or, if nothing can be written there, the home folder. It is empty for the
// first, and else ends with a slash.
void output_folder(char folder[PATH_SIZE]);
void message_of_file(RunnerMessage *message, bool is_saved, const char *path, const Error *error);

// How the window shows the scene, which a file made of it repeats.
typedef struct ViewSettings {
    Camera camera;
    Look look;
    double rate;
} ViewSettings;
ViewSettings app_view_settings(const App *app);

// state_files.c
// Where the window keeps things from one run to the next. It ends with a slash.
void state_folder(char folder[PATH_SIZE]);
// The files last opened or saved that are still there, the latest first, as an stb_ds array.
char **recent_list(void);
void recent_free(char ***paths);
void recent_add(const char *path);

// saving.c
void app_edit(App *app, const Command *command); // sends one that is worth saving
void app_travel(App *app, Travel travel);
bool app_has_unsaved_edits(const App *app);
const char *app_scene_name(const App *app); // a save's changes when it is saved under another
void app_save(App *app);
void app_save_as(App *app, const char *path);
void saving_replace(App *app); // the file that was in the way
void saving_update(App *app);
void saving_take_message(App *app, const RunnerMessage *message);
void saving_start_afresh(App *app, const Settings *settings);

// guard.c
void guard_request(App *app, const PendingAction *pending); // takes over what the pending owns
void guard_ask(App *app, Question question);
void guard_take_key(App *app, int sign);
void guard_answer(App *app, Answer answer);
void guard_go_on(App *app); // once the save is done
void guard_draw(App *app);
void guard_free(App *app);

// recovery.c
void recovery_find_offer(App *app);
void recovery_accept(App *app);
void recovery_draw(App *app);
void recovery_update(App *app);
void recovery_catch_up(App *app); // before a job that may keep the simulation thread for long
void recovery_rescue(App *app);   // when the window ends unasked
bool recovery_take_message(App *app,
                           const RunnerMessage *message); // false if it is of something else
bool recovery_holds(const char *path);
void recovery_start_afresh(App *app, const char *save); // takes that over, if it is a recovery save
void recovery_close(App *app, bool keeps_file);         // once the simulation thread has stopped

// recorder.c
void recorder_toggle(App *app);
double recorder_seconds(App *app, double seconds); // how far to move, of those that have passed
void recorder_await(App *app, uint64_t ticket);
double recorder_blend(App *app);
void recorder_capture(App *app); // once the frame is drawn
int32_t recorder_whole_seconds(const App *app);

// keys.c
int sign_of_key(int key);
// As systems name it; its key is 0 if they cannot.
Shortcut shortcut_of_key(const InputEvent *key);
bool shortcut_equal(Shortcut a, Shortcut b);
typedef struct ShortcutName {
    char text[24]; // empty for none
} ShortcutName;
ShortcutName shortcut_name(Shortcut shortcut);
// The key that has this one's letter on a US keyboard; one that prints nothing is itself.
int key_by_letter(const InputEvent *key);
int sign_of_character(int character, const InputEvent *key);

// scene_link.c
bool app_is_loading(const App *app);            // another scene is on its way to the screen
bool app_follow_runner(App *app, Error *error); // false if the first scene failed
void app_watch_files(App *app);

// bindings.c: the keys that are the window's own.
typedef enum KeyTopic { TOPIC_CAMERA, TOPIC_TIME, TOPIC_SCENE, TOPIC_FILES, TOPIC_WINDOW } KeyTopic;
typedef struct Binding {
    KeyTopic topic;
    Shortcut shortcut;
    const char *help;              // null to leave it out of the list
    void (*run)(App *app);         // null for what is only listed
    bool (*works)(const App *app); // null for always
    const char *input;             // what the list calls it, if not its shortcut's name
    bool repeats, works_while_typing, works_while_asked;
} Binding;
extern const Binding BINDINGS[]; // ends with a row of zeros
bool binding_works(const App *app, const Binding *binding);
void bindings_press(App *app, Shortcut shortcut, bool is_repeat);

// controls.c: what the systems declare.
bool action_suits(const App *app, const Action *action);
void action_run(App *app, const System *system, const Action *action);
// Whether one of the systems' keys was pressed. It also tells them of releases.
bool controls_take_key(App *app, const InputEvent *event);
// Where a parameter's slider ends.
double slider_end(const App *app, const SettingsGroup *group, const Param *param);

// input.c
void input_connect(App *app);
void input_wait_for_field(App *app);
void input_process(App *app);
void input_follow_picture(App *app, bool is_last_frame); // once one is drawn

bool app_point_under_pointer(App *app, Point *point); // false on the backdrop or the panel
Point app_point_at_depth(const App *app, const Camera *camera, double depth); // under the pointer

// tools.c
void tools_init(Hand *hand);
// Those that suit the scene; its tool is null past the last.
SystemTool tool_at(const App *app, size_t index);
const Tool *tool_held(const App *app); // null for none
void *tool_options(App *app, const System *system);
void tool_pick_up(App *app, SystemTool tool);
void tool_put_down(App *app);
void tool_use_at_pointer(App *app, SystemTool tool);
void tool_click(App *app, Point point, bool with_control);
bool tool_takes_drags(const App *app); // from the camera
void stroke_begin(App *app);
void stroke_end(App *app);
bool stroke_update(App *app); // true while one lasts
void tool_draw_ring(App *app);

// walk.c
void walk_toggle(App *app, const Point *near);
void walk_resume(App *app, Camera camera);
void walk_end(App *app);
bool walk_update(App *app, double seconds); // false while nothing moves

// layout/browser.c
void browser_open(App *app);
void browser_open_to_save(App *app);
void browser_open_after_failure(App *app, const char *cause); // to save
void browser_close(App *app);

// layout/layout.c
// The part of the window that the bars and panels leave free, in ems.
UiRect layout_free_area(const App *app);
FramingRoom layout_framing_room(const App *app);
double layout_shift(const App *app);              // of the picture's middle, in pixels to the right
void layout_open_dialog(App *app, Dialog dialog); // DIALOG_NONE closes it
void layout_toggle_dialog(App *app, Dialog dialog);
void layout_update(App *app);
void layout_draw(App *app);
void layout_stop_jobs(App *app);
void layout_free(Layout *layout);
