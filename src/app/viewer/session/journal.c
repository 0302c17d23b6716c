#include "app/viewer/session/journal.h"

#include "base/file.h"
#include "base/system.h"

spume_status journal_open(Journal *journal, const char *path, spume_error *error) {
    *journal =
        (Journal){.stream = system_open(path, "a"), .path = path, .opened_at = system_seconds()};
    return journal->stream ? SPUME_OK : file_write_failed(path, error);
}

spume_status journal_close(Journal *journal, spume_error *error) {
    if (journal->stream)
        fclose(journal->stream);
    journal->stream = NULL;
    if (journal->failure.status != SPUME_OK && error)
        *error = journal->failure;
    return journal->failure.status;
}

cJSON *journal_begin(const Journal *journal, const char *event) {
    if (!journal->stream || journal->failure.status != SPUME_OK)
        return NULL;
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "event", event);
    cJSON_AddNumberToObject(entry, "wall",
                            round(1e3 * (system_seconds() - journal->opened_at)) / 1e3);
    return entry;
}

void journal_add_numbers(cJSON *entry, const char *name, const double *numbers, int count) {
    cJSON *array = cJSON_CreateDoubleArray(numbers, count);
    if (!cJSON_AddItemToObject(entry, name, array))
        cJSON_Delete(array);
}

void journal_write(Journal *journal, cJSON *entry) {
    char *line = cJSON_PrintUnformatted(entry);
    if (line && (fprintf(journal->stream, "%s\n", line) < 0 || fflush(journal->stream) != 0))
        file_write_failed(journal->path, &journal->failure);
    cJSON_free(line);
    cJSON_Delete(entry);
}
