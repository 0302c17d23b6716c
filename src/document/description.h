/* A scene as it was written: the document, and the file that it stands for. */
#ifndef SPUME_DOCUMENT_DESCRIPTION_H
#define SPUME_DOCUMENT_DESCRIPTION_H

#include "document/node.h"

struct spume_scene {
    char *name;
    Node *root;         /* a mapping */
    const Node *latest; /* what the last call set, until the description is copied */
    /* A run that version 0.1 began goes on as that read its scene: nothing rides with the tank or
     * is carried to its start, and an OBJ has z up. */
    bool has_first_defaults;
    bool skips_start; /* a checkpoint will say where the bodies are; copies do not keep this */
};

bool description_has_just_set(const spume_scene *description, const Node *node);

typedef struct Remark {
    char text[sizeof((spume_error *)0)->message];
} Remark;

/* "file:line:column: message", or "file: --set KEY: message" for a node that a call has set. */
PRINTF_LIKE(4, 0)
Remark description_remark(const spume_scene *description, const Node *node, Mark mark,
                          const char *format, va_list values);

/* Where a path in the scene leads, to free(); NULL if memory runs out. */
char *description_locate(const spume_scene *description, const char *path);

spume_status description_copy(const spume_scene *description, spume_scene **copy,
                              spume_error *error);

/* Fails with "file:line:column: " before the message, at `key` ("solver.time_step") or at the
 * nearest part of it that the description has. */
PRINTF_LIKE(5, 6)
spume_status description_fail(const spume_scene *description, const char *key, spume_error *error,
                              spume_status status, const char *format, ...);

#endif
