#include "viewer/panels/panels.h"

#include "systems/person/panel.h"

static const struct {
    const System *system;
    void (*draw)(const App *app, const void *description);
} PANELS[] = {
    {&PERSON_SYSTEM, person_panel_draw},
};

void panels_draw(const App *app) {
    for (size_t i = 0; i < COUNT_OF(PANELS); i++) {
        const void *description = app->shown->descriptions[registry_index(PANELS[i].system)];
        if (description) {
            PANELS[i].draw(app, description);
        }
    }
}
