/* Builds the tree from libyaml's events, so that each limit stops the reading as it is passed. */
#include "document/node.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { MAX_ANCHORS = 256 };

typedef struct Anchor {
    char *name;
    Node *node;
} Anchor;

typedef struct Parser {
    yaml_parser_t yaml;
    yaml_event_t event;
    const char *text, *name, *setting;
    Anchor anchors[MAX_ANCHORS];
    size_t anchor_count;
    NodeSize total;
    spume_error *error;
} Parser;

PRINTF_LIKE(4, 5)
static spume_status refuse(const Parser *parser, spume_status status, Mark mark, const char *format,
                           ...) {
    char cause[512];
    va_list values;
    va_start(values, format);
    text_vformat(cause, sizeof cause, format, values);
    va_end(values);
    if (parser->setting)
        return FAIL(parser->error, status, "%s: --set %s: %s", parser->name, parser->setting,
                    cause);
    return FAIL(parser->error, status, "%s:%d:%d: %s", parser->name, mark.line, mark.column, cause);
}

static Mark to_mark(yaml_mark_t mark) {
    return (Mark){(int)mark.line + 1, (int)mark.column + 1};
}

static Mark here(const Parser *parser) {
    return to_mark(parser->event.start_mark);
}

static Mark mark_at_byte(const char *text, size_t offset) {
    Mark mark = {1, 1};
    for (size_t i = 0; i < offset; i++)
        mark = text[i] == '\n' ? (Mark){mark.line + 1, 1} : (Mark){mark.line, mark.column + 1};
    return mark;
}

static spume_status next_event(Parser *parser) {
    const yaml_parser_t *yaml = &parser->yaml;
    yaml_event_delete(&parser->event);
    if (yaml_parser_parse(&parser->yaml, &parser->event))
        return SPUME_OK;
    if (yaml->error == YAML_MEMORY_ERROR)
        return OUT_OF_MEMORY(parser->error);
    if (yaml->error == YAML_READER_ERROR)
        return refuse(parser, SPUME_ERROR_INPUT, mark_at_byte(parser->text, yaml->problem_offset),
                      "%s; a scene is YAML text in UTF-8", yaml->problem);
    Mark mark = to_mark(yaml->problem_mark);
    if (yaml->buffer.pointer && *yaml->buffer.pointer == '\t')
        return refuse(parser, SPUME_ERROR_INPUT, mark,
                      "invalid YAML: found a tab; indent with spaces");
    if (!yaml->context || parser->setting)
        return refuse(parser, SPUME_ERROR_INPUT, mark, "invalid YAML: %s", yaml->problem);
    return refuse(parser, SPUME_ERROR_INPUT, mark, "invalid YAML: %s %s that starts on line %d",
                  yaml->problem, yaml->context, to_mark(yaml->context_mark).line);
}

static spume_status count_towards_limits(Parser *parser, NodeSize size, int depth) {
    parser->total.nodes += size.nodes;
    parser->total.bytes += size.bytes;
    if (depth + size.depth > MAX_NESTING)
        return refuse(parser, SPUME_ERROR_LIMIT, here(parser),
                      "the nesting is deeper than the limit of %d levels", MAX_NESTING);
    if (parser->total.nodes > MAX_NODES || parser->total.bytes > MAX_EXPANDED_BYTES)
        return refuse(parser, SPUME_ERROR_LIMIT, here(parser),
                      "the scene, with any aliases expanded, is past the limit of %d values or "
                      "%d MiB",
                      MAX_NODES, MAX_EXPANDED_BYTES >> 20);
    return SPUME_OK;
}

static spume_status parse_node(Parser *parser, int depth, Node **node);

static spume_status parse_alias(Parser *parser, int depth, Node **node) {
    const char *name = (const char *)parser->event.data.alias.anchor;
    for (size_t i = parser->anchor_count; i-- > 0;) {
        if (strcmp(parser->anchors[i].name, name) != 0)
            continue;
        TRY(count_towards_limits(parser, node_size(parser->anchors[i].node), depth));
        *node = node_copy(parser->anchors[i].node);
        return *node ? SPUME_OK : OUT_OF_MEMORY(parser->error);
    }
    return refuse(parser, SPUME_ERROR_INPUT, here(parser),
                  "the alias *%.60s has no finished anchor before it", name);
}

static spume_status parse_scalar(Parser *parser, int depth, Node **node) {
    const char *text = (const char *)parser->event.data.scalar.value;
    size_t length = parser->event.data.scalar.length;
    bool quoted = parser->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (strlen(text) != length)
        return refuse(parser, SPUME_ERROR_INPUT, here(parser), "text cannot hold a NUL character");
    TRY(count_towards_limits(parser, (NodeSize){.nodes = 1, .bytes = length}, depth));
    bool null = !quoted && (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0);
    *node = node_create(null ? NODE_NULL : NODE_SCALAR, null ? NULL : text, here(parser));
    if (!*node)
        return OUT_OF_MEMORY(parser->error);
    (*node)->quoted = quoted;
    return SPUME_OK;
}

static spume_status check_key(const Parser *parser, const Node *map, const Node *key) {
    if (key->kind != NODE_SCALAR)
        return refuse(parser, SPUME_ERROR_INPUT, key->mark, "a key must be a word");
    const Node *first = node_child(map, key->text);
    if (first)
        return refuse(parser, SPUME_ERROR_INPUT, key->mark,
                      "repeated key '%.60s'; it is first given on line %d", key->text,
                      first->key_mark.line);
    if (map->count == MAX_MAP_KEYS)
        return refuse(parser, SPUME_ERROR_LIMIT, key->mark,
                      "a mapping has more than the limit of %d keys", MAX_MAP_KEYS);
    return SPUME_OK;
}

/* Adds the next item of a list, or the next value of a mapping under `key`. */
static spume_status parse_child(Parser *parser, int depth, Node *parent, const Node *key) {
    if (key) {
        TRY(check_key(parser, parent, key));
        TRY(next_event(parser));
    }
    Node *child = NULL;
    TRY(parse_node(parser, depth, &child));
    if (key)
        child->key_mark = key->mark;
    return node_add(parent, key ? key->text : NULL, child) ? SPUME_OK
                                                           : OUT_OF_MEMORY(parser->error);
}

/* YAML's merge key: `<<: *other` supplies the keys that a mapping does not give itself. */
static spume_status merge(Parser *parser, Node *map, const Node *other) {
    if (other->kind != NODE_MAP && other->kind != NODE_LIST)
        return refuse(parser, SPUME_ERROR_INPUT, other->mark, "'<<' must be given a mapping");
    for (size_t i = 0; i < other->count; i++) {
        const Node *child = other->children[i];
        if (other->kind == NODE_LIST) {
            TRY(merge(parser, map, child));
        } else if (!node_child(map, child->key)) {
            TRY(check_key(parser, map,
                          &(Node){.kind = NODE_SCALAR, .text = child->key, .mark = child->mark}));
            if (!node_add(map, child->key, node_copy(child)))
                return OUT_OF_MEMORY(parser->error);
        }
    }
    return SPUME_OK;
}

static spume_status parse_collection(Parser *parser, int depth, NodeKind kind, Node **node) {
    TRY(count_towards_limits(parser, (NodeSize){.nodes = 1, .depth = 1}, depth));
    if (!(*node = node_create(kind, NULL, here(parser))))
        return OUT_OF_MEMORY(parser->error);
    for (;;) {
        TRY(next_event(parser));
        if (parser->event.type == YAML_SEQUENCE_END_EVENT ||
            parser->event.type == YAML_MAPPING_END_EVENT)
            break;
        Node *key = NULL;
        if (kind == NODE_MAP)
            TRY(parse_node(parser, depth + 1, &key));
        spume_status status = parse_child(parser, depth + 1, *node, key);
        node_destroy(key);
        TRY(status);
    }
    Node *merged = node_child(*node, "<<");
    if (merged)
        TRY(merge(parser, *node, merged));
    node_remove(merged);
    return SPUME_OK;
}

static spume_status parse_content(Parser *parser, int depth, Node **node) {
    switch (parser->event.type) {
    case YAML_ALIAS_EVENT:
        return parse_alias(parser, depth, node);
    case YAML_SCALAR_EVENT:
        return parse_scalar(parser, depth, node);
    case YAML_SEQUENCE_START_EVENT:
        return parse_collection(parser, depth, NODE_LIST, node);
    default:
        return parse_collection(parser, depth, NODE_MAP, node);
    }
}

static const char *event_anchor(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)event->data.mapping_start.anchor;
    default:
        return NULL;
    }
}

static spume_status remember_anchor(Parser *parser, const char *name, const Node *node) {
    if (parser->anchor_count == MAX_ANCHORS)
        return refuse(parser, SPUME_ERROR_LIMIT, here(parser),
                      "the scene has more than the limit of %d anchors", MAX_ANCHORS);
    Anchor *anchor = &parser->anchors[parser->anchor_count++];
    *anchor = (Anchor){text_copy(name), node_copy(node)};
    return anchor->name && anchor->node ? SPUME_OK : OUT_OF_MEMORY(parser->error);
}

/* Reads the node that the current event starts. On failure, `*node` is NULL. */
static spume_status parse_node(Parser *parser, int depth, Node **node) {
    const char *anchored = event_anchor(&parser->event);
    char *anchor = anchored ? text_copy(anchored) : NULL;
    if (anchored && !anchor)
        return OUT_OF_MEMORY(parser->error);
    spume_status status = parse_content(parser, depth, node);
    if (status == SPUME_OK && anchor)
        status = remember_anchor(parser, anchor, *node);
    free(anchor);
    if (status != SPUME_OK) {
        node_destroy(*node);
        *node = NULL;
    }
    return status;
}

static spume_status parse_stream(Parser *parser, Node **root) {
    TRY(next_event(parser));
    TRY(next_event(parser));
    if (parser->event.type == YAML_STREAM_END_EVENT) {
        *root = node_create(NODE_NULL, NULL, (Mark){1, 1});
        return *root ? SPUME_OK : OUT_OF_MEMORY(parser->error);
    }
    TRY(next_event(parser));
    TRY(parse_node(parser, 0, root));
    TRY(next_event(parser));
    TRY(next_event(parser));
    if (parser->event.type == YAML_STREAM_END_EVENT)
        return SPUME_OK;
    Mark second = here(parser);
    TRY(next_event(parser));
    if (parser->event.type == YAML_SCALAR_EVENT && parser->event.data.scalar.length == 0) {
        TRY(next_event(parser));
        TRY(next_event(parser));
        if (parser->event.type == YAML_STREAM_END_EVENT)
            return SPUME_OK;
    }
    return refuse(parser, SPUME_ERROR_INPUT, second,
                  "a second YAML document starts here; a scene is one document");
}

spume_status node_parse(const char *text, size_t size, const char *name, const char *setting,
                        Node **root, spume_error *error) {
    Parser parser = {.text = text, .name = name, .setting = setting, .error = error};
    *root = NULL;
    if (size > MAX_SCENE_BYTES)
        return refuse(&parser, SPUME_ERROR_LIMIT, (Mark){1, 1},
                      "the text is longer than the limit of %d MiB", MAX_SCENE_BYTES >> 20);
    if (!yaml_parser_initialize(&parser.yaml))
        return OUT_OF_MEMORY(error);
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)text, size);
    spume_status status = parse_stream(&parser, root);
    for (size_t i = 0; i < parser.anchor_count; i++) {
        free(parser.anchors[i].name);
        node_destroy(parser.anchors[i].node);
    }
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    if (status != SPUME_OK) {
        node_destroy(*root);
        *root = NULL;
    }
    return status;
}
