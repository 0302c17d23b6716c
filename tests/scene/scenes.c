#include "scenes.h"

#include "base/system_folder.h"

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
static char folder[32];

static void remove_all(void *parent, const char *name) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return;
    char path[1024];
    text_format(path, sizeof path, "%s/%s", (const char *)parent, name);
    if (!system_remove(path) && system_list_folder(path, remove_all, path))
        system_remove_folder(path);
}

int enter_scratch(void **state) {
    (void)state;
    text_format(folder, sizeof folder, "scratch-%.0f", 1e9 * system_seconds());
    return system_make_folder(folder) && system_enter_folder(folder) ? 0 : -1;
}

int leave_scratch(void **state) {
    (void)state;
    if (!system_enter_folder(".."))
        return -1;
    remove_all(".", folder);
    return system_path_kind(folder, NULL) != PATH_NOTHING;
}
