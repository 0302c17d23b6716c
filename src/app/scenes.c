/* spume scenes */
#include "app/command.h"
#include "base/suggest.h"

#include <stdio.h>
#include <string.h>

/* A scene's first line is a comment that says what it shows. */
static void list_scenes(void) {
    for (size_t i = 0; spume_builtin_name(i); i++) {
        const char *text = spume_builtin_text(i);
        const char *comment = text[0] == '#' ? text + strspn(text, "# ") : "";
        printf("%-18s %.*s\n", spume_builtin_name(i), (int)strcspn(comment, "\n"), comment);
    }
}

spume_status command_scenes(App *app, spume_error *error) {
    const char *name = app->arguments.operand;
    if (!name) {
        list_scenes();
        return SPUME_OK;
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; spume_builtin_name(i); i++) {
        if (strcmp(spume_builtin_name(i), name) == 0) {
            fputs(spume_builtin_text(i), stdout);
            return SPUME_OK;
        }
        suggestion_offer(&suggestion, spume_builtin_name(i));
    }
    return FAIL(error, SPUME_ERROR_INPUT, "no built-in scene is named '%s'%s", name,
                suggestion_advice(&suggestion, "there are").text);
}
