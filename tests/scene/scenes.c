#define _XOPEN_SOURCE 700
#include "scenes.h"

#include <ftw.h>
#include <unistd.h>

void check_near(double value, double expected, double tolerance, const char *what) {
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("%s is %.9g, not %.9g within %g", what, value, expected, tolerance);
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text ? text : "", part);
}

static void keep_note(void *notes, spume_note kind, const char *text) {
    text_append(notes, "%s: %s\n", kind == SPUME_NOTE_WARNING ? "warning" : "info", text);
}

Scene *resolve_description(const spume_scene *description, Text *notes) {
    Listener listener = {.note = notes ? keep_note : NULL, .user = notes};
    Scene *scene = NULL;
    spume_error error;
    if (scene_resolve(description, NULL, &listener, &scene, &error))
        fail_msg("%s", error.message);
    return scene;
}

PRINTF_LIKE(1, 0)
static spume_status parse(const char *format, va_list values, spume_scene **description,
                          spume_error *error) {
    static char text[2 << 20];
    text_vformat(text, sizeof text, format, values);
    return spume_scene_parse(text, "pool.yaml", description, error);
}

Scene *resolve_text(Text *notes, const char *format, ...) {
    spume_scene *description = NULL;
    spume_error error;
    va_list values;
    va_start(values, format);
    spume_status status = parse(format, values, &description, &error);
    va_end(values);
    if (status != SPUME_OK)
        fail_msg("%s", error.message);
    Scene *scene = resolve_description(description, notes);
    spume_scene_destroy(description);
    return scene;
}

spume_error refusal_of(const char *format, ...) {
    spume_scene *description = NULL;
    Scene *scene = NULL;
    spume_error error;
    va_list values;
    va_start(values, format);
    spume_status status = parse(format, values, &description, &error);
    va_end(values);
    if (status == SPUME_OK)
        status = scene_resolve(description, NULL, NULL, &scene, &error);
    spume_scene_destroy(description);
    assert_null(scene);
    assert_int_equal(status, error.status);
    return error;
}

/* Not in the group's state, which would replace each test's own. */
static char folder[] = "scratch-XXXXXX";

int enter_scratch(void **state) {
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int leave_scratch(void **state) {
    (void)state;
    return chdir("..") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
