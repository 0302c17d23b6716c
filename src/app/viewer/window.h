/* The window, its GL contexts and its input. Only this file's source knows GLFW. */
#ifndef SPUME_VIEWER_WINDOW_H
#define SPUME_VIEWER_WINDOW_H

#include "app/viewer/session/tools/aim.h"

/* Letters, digits and the space bar are their upper-case ASCII codes. */
enum {
    KEY_NONE = 0,
    KEY_ESCAPE = 256,
    KEY_TAB = 258,
    KEY_RIGHT = 262,
    KEY_LEFT = 263,
    KEY_HOME = 268,
    KEY_END = 269,
    KEY_F12 = 301
};

typedef enum Button { BUTTON_NONE = -1, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE } Button;

/* A piece of input. It ends at a key or a button, so that none is lost however slow frames are. */
typedef struct Input {
    Pixel cursor;
    bool inside; /* the cursor is over the window */
    double wheel;
    int key;
    Button pressed, released;
    bool shift, control;
} Input;

typedef struct Surface {
    int width, height; /* pixels, at least 1; a minimised window keeps its last size */
    double scale;      /* pixels per point */
    double period;     /* of the display's refresh, s */
    bool minimised;    /* Wayland does not tell */
} Surface;

typedef struct Window Window;

/* The library has a context of its own, so that another thread can take it while the window is
 * drawn. The two share their objects. */
typedef enum Context { CONTEXT_NONE, CONTEXT_LIBRARY, CONTEXT_WINDOW } Context;

/* Hidden, on the fastest GPU, with the library's context current. Its size is in points unless
 * `in_pixels`. */
spume_status window_open(int width, int height, bool in_pixels, Window **window,
                         spume_error *error);
void window_close(Window *window);
/* Makes a context current in the calling thread, and returns the one that was. It takes NULL. */
Context window_use(const Window *window, Context context);
/* A NULL title keeps the last. */
void window_show(Window *window, const char *title);
spume_gl_function window_gl_function(const char *name);

/* Collects events, and waits up to `seconds` for one. */
void window_wait(double seconds);
bool window_is_closing(const Window *window);
bool window_has_input(const Window *window);
/* True if it has been resized or uncovered since the last call. */
bool window_take_damage(Window *window);
/* The oldest; there must be some. */
Input window_take_input(Window *window);
Surface window_surface(Window *window);

/* With the window's context current. */
void window_swap(const Window *window);

#endif
