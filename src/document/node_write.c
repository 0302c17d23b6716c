/* Writes the tree as YAML, laid out as the built-in scenes are. */
#include "document/node.h"

#include "base/file.h"

#include <string.h>
#include <yaml.h>

static int write_bytes(void *writer, unsigned char *bytes, size_t size) {
    file_write(writer, bytes, size);
    return 1;
}

static int add_scalar(yaml_document_t *document, const char *text, bool quoted) {
    return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, (int)strlen(text),
                                    quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                           : YAML_ANY_SCALAR_STYLE);
}

/* Vectors and the mappings inside an item or a section stay on one line. */
static int add_collection(yaml_document_t *document, const Node *node, int depth) {
    if (node->kind == NODE_LIST)
        return yaml_document_add_sequence(document, NULL,
                                          node_size(node).depth == 1 ? YAML_FLOW_SEQUENCE_STYLE
                                                                     : YAML_BLOCK_SEQUENCE_STYLE);
    return yaml_document_add_mapping(document, NULL,
                                     depth > 1 && node->key ? YAML_FLOW_MAPPING_STYLE
                                                            : YAML_BLOCK_MAPPING_STYLE);
}

/* The node's id in the document, or 0. */
static int add_node(yaml_document_t *document, const Node *node, int depth) {
    if (node->kind == NODE_NULL || node->kind == NODE_SCALAR)
        return add_scalar(document, node->text ? node->text : "null", node->quoted);
    int id = add_collection(document, node, depth);
    for (size_t i = 0; id && i < node->count; i++) {
        const Node *child = node->children[i];
        int key = child->key ? add_scalar(document, child->key, false) : 0;
        int value = add_node(document, child, depth + 1);
        bool added =
            child->key ? key && value && yaml_document_append_mapping_pair(document, id, key, value)
                       : value && yaml_document_append_sequence_item(document, id, value);
        if (!added)
            return 0;
    }
    return id;
}

static bool emit(const Node *root, FileWriter *writer) {
    yaml_document_t document;
    yaml_emitter_t emitter;
    if (!yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1))
        return false;
    if (!add_node(&document, root, 0) || !yaml_emitter_initialize(&emitter)) {
        yaml_document_delete(&document);
        return false;
    }
    yaml_emitter_set_output(&emitter, write_bytes, writer);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    bool done = yaml_emitter_dump(&emitter, &document) && yaml_emitter_close(&emitter) &&
                yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
    return done;
}

spume_status node_write_after(const char *comment, const Node *root, const char *path,
                              spume_error *error) {
    FileWriter *writer = NULL;
    TRY(file_begin(path, true, &writer, error));
    file_write(writer, comment, strlen(comment));
    if (emit(root, writer))
        return file_commit(writer, error);
    file_abandon(writer);
    return FAIL(error, SPUME_ERROR_WRITE,
                "%s: cannot write the scene: a path in it is not UTF-8, or memory ran out", path);
}

spume_status node_write(const Node *root, const char *path, spume_error *error) {
    return node_write_after("", root, path, error);
}
