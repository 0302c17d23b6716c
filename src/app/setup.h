/* From the flags that commands share to the library's objects. */
#ifndef SPUME_APP_SETUP_H
#define SPUME_APP_SETUP_H

#include "app/command.h"

/* Opens a scene and applies each --set. */
spume_status setup_scene(const App *app, const char *source, spume_scene **scene,
                         spume_error *error);

/* Notes and progress go to the app's console. `backend` stands unless --backend is given. */
spume_options setup_options(App *app, spume_backend backend);

/* Creates a simulation of the scene that the operand names. */
spume_status setup_simulation(App *app, spume_backend backend, spume_sim **sim, spume_error *error);

/* With the scene's camera. */
spume_view setup_view(const App *app, const spume_sim *sim);
/* The same before there is a simulation, so with the camera that frames the tank. */
spume_view setup_look(const App *app);

/* Start it as {0}. */
typedef struct Drawing {
    spume_renderer *renderer;
    spume_gl *own_gl; /* NULL where the simulation's context serves */
} Drawing;

spume_status setup_drawing(const App *app, const spume_sim *sim, Drawing *drawing,
                           spume_error *error);
void drawing_close(Drawing *drawing);

#endif
