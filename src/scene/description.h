/* A scene as it was written: the document, and the file that it stands for. */
#ifndef SPUME_SCENE_DESCRIPTION_H
#define SPUME_SCENE_DESCRIPTION_H

#include "scene/node.h"

struct spume_scene {
    char *name;
    Node *root; /* a mapping */
};

typedef struct Remark {
    char text[sizeof((spume_error *)0)->message];
} Remark;

/* "file:line:column: message", or "file: --set KEY: message" for a node that a call has set. */
PRINTF_LIKE(4, 0)
Remark description_remark(const spume_scene *description, const Node *node, Mark mark,
                          const char *format, va_list values);

/* Where a path in the scene leads, to free(); NULL if memory runs out. */
char *description_locate(const spume_scene *description, const char *path);

#endif
