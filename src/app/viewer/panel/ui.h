/* Dear ImGui, for C. Sizes and places are in points, from the window's top left corner. */
#ifndef SPUME_VIEWER_PANEL_UI_H
#define SPUME_VIEWER_PANEL_UI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Point {
    float x, y;
} Point;

typedef struct Rect {
    Point min, max;
} Rect;

typedef uint32_t Color; /* 0xRRGGBBAA, in sRGB */

#define COLOR_TEXT 0xe8edf2ffU
#define COLOR_DIM 0x98a4b3ffU
#define COLOR_ACCENT 0x4cc2e6ffU
#define COLOR_GOOD 0x7fd68affU
#define COLOR_BAD 0xff8f80ffU
#define COLOR_WELL 0xffffff14U
#define COLOR_CARD 0x141a22f2U
#define COLOR_ALARM 0x4a1815f2U

typedef struct UiFrame {
    Point size, cursor;
    float wheel, seconds;
    bool inside, down;
} UiFrame;

/* These three need the window's GL context current, as does a frame that is drawn. */
bool ui_open(void);
void ui_close(void);
/* Before the first frame, and whenever the number of pixels per point changes. */
void ui_load_fonts(float scale);

void ui_begin_frame(const UiFrame *frame);
/* A frame that is not drawn still handles its input. */
void ui_end_frame(bool draw);
bool ui_wants_cursor(void);
/* False if no choice has its list open. */
bool ui_close_list(void);

/* A panel is as wide as `place`, and scrolls once it is as tall. */
void ui_begin_panel(const char *id, Rect place);
/* A card fits its content, wraps at `width` and ignores the cursor. The point `pivot` of it, from 0
 * to 1 each way, is put at `at`. */
void ui_begin_card(const char *id, Point at, Point pivot, float width, Color color);
/* Ends either, and returns where it was. */
Rect ui_end(void);

void ui_title(const char *text);
void ui_text(Color color, const char *text);
/* Puts the next item on the same line: `x` from the left edge, or next to the last if it is 0. */
void ui_same_line(float x);
/* A label, with a value at the right edge. */
void ui_pair(const char *label, Color color, const char *value);
bool ui_section(const char *label, bool starts_open);
/* The `index`th of `count` buttons that share a line. */
bool ui_button(const char *label, bool lit, int index, int count);
bool ui_tab(const char *label, bool lit, int index, int count);
/* True when one is picked, even if it was chosen before. */
bool ui_choice(const char *label, int *chosen, const char *const *names, int count);
/* `position` is from 0 to 1. True while it is held. */
bool ui_slider(const char *label, double *position, const char *value);
/* The same across the whole line, with no label. */
bool ui_bar(const char *id, double *position, const char *value);
void ui_rule(void);
void ui_tip(const char *text);
Rect ui_last_item(void);
/* Reserves room to draw in; a width of 0 takes the line. False if it is scrolled out of sight. */
bool ui_space(Point size, Rect *place);
bool ui_is_pointed_at(Rect place);
bool ui_is_clicked(Rect place);

/* In the present panel or card; outside one, over the picture. */
void ui_draw_box(Rect place, Color color, float rounding);
void ui_draw_line(const Point *points, size_t count, Color color, float thickness);
void ui_draw_ring(Point center, float radius, Color color, float thickness);
void ui_draw_text(Point at, Point pivot, Color color, const char *text);
void ui_draw_small(Point at, Point pivot, Color color, const char *text);
float ui_text_width(const char *text);
float ui_small_width(const char *text);

#ifdef __cplusplus
}
#endif
#endif
