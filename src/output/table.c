#include "output/table.h"

#include "base/file.h"
#include "base/system_folder.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 32 };

/* Moves the header from `text` into `length`, with the whole rows before `end`, if the file starts
 * with it. A file that ends within the header has nothing to keep. */
static spume_status find_kept_rows(Table *table, FILE *stream, double end, double *last,
                                   spume_error *error) {
    size_t header = table->text.length;
    size_t size = header + table->columns * LONGEST_NUMBER;
    char *line = malloc(size);
    if (!line)
        return OUT_OF_MEMORY(error);
    size_t found = fread(line, 1, header, stream);
    bool same = memcmp(line, table->text.data, found) == 0;
    if (same && found == header) {
        table->length = header;
        table->text.length = 0;
        while (fgets(line, (int)size, stream) && strchr(line, '\n') &&
               system_strtod(line, NULL) < end) {
            table->length += strlen(line);
            if (last)
                *last = system_strtod(line, NULL);
        }
    }
    free(line);
    if (!same)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s:1: this is not the header that the scene writes; move the file away to "
                    "start a new one",
                    table->path.text);
    return SPUME_OK;
}

spume_status table_keep_rows(Table *table, double end, double *last, spume_error *error) {
    if (table->text.failed)
        return OUT_OF_MEMORY(error);
    if (system_path_kind(table->path.text, NULL) != PATH_FILE)
        return SPUME_OK;
    FILE *stream = system_open(table->path.text, "r+b");
    if (!stream)
        return file_write_failed(table->path.text, error);
    spume_status status = find_kept_rows(table, stream, end, last, error);
    fclose(stream);
    return status;
}

spume_status table_write(Table *table, spume_error *error) {
    Text *text = &table->text;
    if (text->failed)
        return OUT_OF_MEMORY(error);
    if (!table->stream) {
        table->stream = system_open(table->path.text, "ab");
        if (!table->stream || !system_truncate(table->stream, table->length))
            return file_write_failed(table->path.text, error);
        setvbuf(table->stream, NULL, _IONBF, 0); /* one write for each batch of whole rows */
    }
    if (fwrite(text->data, 1, text->length, table->stream) < text->length) {
        spume_status status = file_write_failed(table->path.text, error);
        system_truncate(table->stream, table->length);
        return status;
    }
    table->length += text->length;
    text->length = 0;
    return SPUME_OK;
}

spume_status table_sync(Table *table, spume_error *error) {
    if (table->stream && !system_sync(table->stream))
        return file_write_failed(table->path.text, error);
    return SPUME_OK;
}

void table_close(Table *table) {
    if (table->stream)
        fclose(table->stream);
    text_free(&table->text);
}
