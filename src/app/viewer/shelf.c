#include "app/viewer/shelf.h"

#include "app/viewer/session/snapshot.h"
#include "base/system_folder.h"

#include <stdlib.h>
#include <string.h>

static bool insert(Shelf *shelf, int place, const char *source) {
    bool is_first_again = shelf->count > 0 && strcmp(source, shelf->sources[0]) == 0;
    char *copy = shelf->count < MOST_SOURCES && !is_first_again ? text_copy(source) : NULL;
    if (!copy)
        return false;
    for (int k = shelf->count++; k > place; k--)
        shelf->sources[k] = shelf->sources[k - 1];
    shelf->sources[place] = copy;
    return true;
}

void shelf_add_state(Shelf *shelf, const char *folder) {
    shelf->saved += insert(shelf, 1 + shelf->saved, folder);
}

static void visit(void *shelf, const char *name) {
    if (text_has_ending(name, SNAPSHOT_ENDING) && snapshot_exists(name))
        shelf_add_state(shelf, name);
}

spume_status shelf_fill(Shelf *shelf, const char *first, spume_error *error) {
    if (!insert(shelf, 0, first))
        return OUT_OF_MEMORY(error);
    system_trim_path(shelf->sources[0]); /* a shell completes a folder's name with a separator */
    for (size_t k = 0; spume_builtin_name(k); k++)
        insert(shelf, shelf->count, spume_builtin_name(k));
    system_list_folder(".", visit, shelf);
    return SPUME_OK;
}

void shelf_clear(Shelf *shelf) {
    while (shelf->count > 0)
        free(shelf->sources[--shelf->count]);
}
