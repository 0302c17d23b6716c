#include "document/node.h"

#include "base/sized.h"

#include <math.h>
#include <stdlib.h>

Node *node_create(NodeKind kind, const char *text, Mark mark) {
    Node *node = malloc(sizeof *node);
    if (!node)
        return NULL;
    *node = (Node){.kind = kind, .mark = mark, .key_mark = mark};
    if (text && !(node->text = text_copy(text))) {
        free(node);
        return NULL;
    }
    return node;
}

Node *node_copy(const Node *node) {
    Node *copy = node_create(node->kind, node->text, node->mark);
    if (!copy)
        return NULL;
    copy->quoted = node->quoted;
    copy->key_mark = node->key_mark;
    bool whole = !node->setting || (copy->setting = text_copy(node->setting));
    for (size_t i = 0; whole && i < node->count; i++)
        whole = node_add(copy, node->children[i]->key, node_copy(node->children[i]));
    if (whole)
        return copy;
    node_destroy(copy);
    return NULL;
}

void node_destroy(Node *node) {
    if (!node)
        return;
    for (size_t i = 0; i < node->count; i++)
        node_destroy(node->children[i]);
    free(node->children);
    free(node->key);
    free(node->text);
    free(node->setting);
    free(node);
}

static bool make_room(Node *parent) {
    if (parent->count < parent->capacity)
        return true;
    size_t capacity = 2 * parent->capacity + 4;
    Node **children = realloc(parent->children, capacity * sizeof(Node *));
    if (!children)
        return false;
    parent->children = children;
    parent->capacity = capacity;
    return true;
}

bool node_add(Node *parent, const char *key, Node *child) {
    if (!child || !make_room(parent) || (key && !(child->key = text_copy(key)))) {
        node_destroy(child);
        return false;
    }
    child->parent = parent;
    parent->children[parent->count++] = child;
    return true;
}

void node_replace(Node *old, Node *fresh) {
    old->parent->children[node_index(old)] = fresh;
    fresh->parent = old->parent;
    fresh->key = old->key;
    old->key = NULL;
    node_destroy(old);
}

void node_remove(Node *child) {
    if (!child)
        return;
    Node *parent = child->parent;
    size_t index = node_index(child);
    parent->count--;
    memmove(parent->children + index, parent->children + index + 1,
            (parent->count - index) * sizeof(Node *));
    node_destroy(child);
}

Node *node_child(const Node *node, const char *name) {
    if (!node)
        return NULL;
    if (node->kind == NODE_LIST) {
        if (!*name || name[strspn(name, "0123456789")])
            return NULL;
        unsigned long index = strtoul(name, NULL, 10);
        return index < node->count ? node->children[index] : NULL;
    }
    for (size_t i = 0; i < node->count; i++)
        if (strcmp(node->children[i]->key, name) == 0)
            return node->children[i];
    return NULL;
}

size_t node_index(const Node *child) {
    size_t index = 0;
    while (child->parent->children[index] != child)
        index++;
    return index;
}

NodePath node_path(const Node *node) {
    if (!node->parent)
        return (NodePath){"the scene"};
    NodePath path = node->parent->parent ? node_path(node->parent) : (NodePath){""};
    size_t used = strlen(path.text);
    const char *dot = used ? "." : "";
    if (node->key)
        text_format(path.text + used, sizeof path.text - used, "%s%s", dot, node->key);
    else
        text_format(path.text + used, sizeof path.text - used, "%s%zu", dot, node_index(node));
    return path;
}

NodeSize node_size(const Node *node) {
    NodeSize size = {.nodes = 1, .depth = node->kind == NODE_LIST || node->kind == NODE_MAP};
    size.bytes = (node->key ? strlen(node->key) : 0) + (node->text ? strlen(node->text) : 0);
    for (size_t i = 0; i < node->count; i++) {
        NodeSize part = node_size(node->children[i]);
        size.nodes += part.nodes;
        size.bytes += part.bytes;
        if (part.depth >= size.depth)
            size.depth = part.depth + 1;
    }
    return size;
}

static bool is_one_of(const char *text, const char *const *words) {
    while (*words && strcmp(text, *words) != 0)
        words++;
    return *words != NULL;
}

bool node_number(const Node *node, double *number) {
    static const char *const infinite[] = {".inf", ".Inf", ".INF", NULL};
    static const char *const undefined[] = {".nan", ".NaN", ".NAN", NULL};
    if (node->kind != NODE_SCALAR)
        return false;
    bool negative = node->text[0] == '-';
    if (is_one_of(node->text + (negative || node->text[0] == '+'), infinite))
        *number = negative ? -INFINITY : INFINITY;
    else if (is_one_of(node->text, undefined))
        *number = NAN;
    else
        return text_to_number(node->text, number);
    return true;
}

bool node_flag(const Node *node, bool *flag) {
    static const char *const yes[] = {"true", "True", "TRUE", "yes", "Yes",
                                      "YES",  "on",   "On",   "ON",  NULL};
    static const char *const no[] = {"false", "False", "FALSE", "no",  "No",
                                     "NO",    "off",   "Off",   "OFF", NULL};
    if (node->kind != NODE_SCALAR)
        return false;
    *flag = is_one_of(node->text, yes);
    return *flag || is_one_of(node->text, no);
}

bool node_names_file(const Node *node) {
    return node->kind == NODE_SCALAR && node->key &&
           (strcmp(node->key, "file") == 0 ||
            (strcmp(node->key, "table") == 0 && !strchr(node->text, '\n')));
}
