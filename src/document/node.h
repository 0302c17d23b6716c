/* A scene's document tree, in which every value remembers where it was written. */
#ifndef SPUME_DOCUMENT_NODE_H
#define SPUME_DOCUMENT_NODE_H

#include "base/error.h"

enum {
    MAX_SCENE_BYTES = 1 << 20,
    MAX_NESTING = 16,
    MAX_MAP_KEYS = 64,
    /* With every alias expanded. */
    MAX_NODES = 100000,
    MAX_EXPANDED_BYTES = 4 << 20
};

typedef enum NodeKind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Mark {
    int line, column; /* from 1 */
} Mark;

typedef struct Node {
    NodeKind kind;
    char *key;  /* in a mapping */
    char *text; /* of a scalar */
    bool quoted;
    Mark mark, key_mark;
    char *setting; /* the key of the spume_scene_set() call that made this node and those below */
    struct Node *parent, **children;
    size_t count, capacity;
} Node;

/* Each returns NULL if memory runs out. `text` may be NULL. */
Node *node_create(NodeKind kind, const char *text, Mark mark);
Node *node_copy(const Node *node);
void node_destroy(Node *node);

/* Takes `child` over, also on failure. `key` is NULL in a list. */
bool node_add(Node *parent, const char *key, Node *child);
/* Takes `fresh` over, and destroys `old`, which has a parent. */
void node_replace(Node *old, Node *fresh);
void node_remove(Node *child);

/* The value of a key, or an item by its index as text. NULL if `node` or that child is absent. */
Node *node_child(const Node *node, const char *name);
size_t node_index(const Node *child);
/* "solids.0.box"; "the scene" for the root. */
typedef struct NodePath {
    char text[128];
} NodePath;
NodePath node_path(const Node *node);

typedef struct NodeSize {
    size_t nodes, bytes;
    int depth;
} NodeSize;
NodeSize node_size(const Node *node);

/* Whether a scalar is a number (YAML's .inf and .nan are), or true or false. */
bool node_number(const Node *node, double *number);
bool node_flag(const Node *node, bool *flag);
/* Whether it is the value of `mesh.file` or of a `table` that is not written out in lines. */
bool node_names_file(const Node *node);

/* Reads one YAML document. Messages start with `name`, and then with `setting` unless it is NULL,
 * or else the line and column. */
spume_status node_parse(const char *text, size_t size, const char *name, const char *setting,
                        Node **root, spume_error *error);
spume_status node_write(const Node *root, const char *path, spume_error *error);
/* `comment` is whole lines, each with its #. */
spume_status node_write_after(const char *comment, const Node *root, const char *path,
                              spume_error *error);

#endif
