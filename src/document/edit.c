/* Changing a description by key. The change is made on a copy, so a failure leaves no trace. */
#include "document/description.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_KEY = 200 };

typedef struct Setting {
    const spume_scene *scene;
    const char *key;
    Node *value; /* NULL removes; NULL too once the tree has taken it over */
    spume_error *error;
} Setting;

PRINTF_LIKE(2, 3) static spume_status refuse(const Setting *setting, const char *format, ...) {
    char key[LONGEST_KEY + 1];
    text_format(key, sizeof key, "%s", setting->key);
    va_list values;
    va_start(values, format);
    Remark remark =
        description_remark(setting->scene, &(Node){.setting = key}, (Mark){0}, format, values);
    va_end(values);
    return FAIL(setting->error, SPUME_ERROR_INPUT, "%s", remark.text);
}

static bool is_index(const char *name) {
    return strcmp(name, "+") == 0 || (*name && !name[strspn(name, "0123456789")]);
}

/* Makes `node` able to hold a child called `name`. */
static spume_status prepare_parent(const Setting *setting, Node *node, const char *name) {
    if (node->kind == NODE_NULL)
        node->kind = is_index(name) ? NODE_LIST : NODE_MAP;
    if (node->kind == NODE_SCALAR)
        return refuse(setting, "%s is a single value, with no '%s' in it", node_path(node).text,
                      name);
    if (node->kind == NODE_MAP)
        return SPUME_OK;
    if (!is_index(name))
        return refuse(setting, "%s is a list, so '%s' must be an index from 0, or + to append",
                      node_path(node).text, name);
    if (*name != '+' && strtoul(name, NULL, 10) > node->count)
        return refuse(setting, "%s has %zu item%s, numbered from 0, so there is no item %s",
                      node_path(node).text, node->count, node->count == 1 ? "" : "s", name);
    return SPUME_OK;
}

/* Steps from `*node` to its child `name`, which is created if it is missing. */
static spume_status enter(const Setting *setting, Node **node, const char *name) {
    Node *parent = *node;
    TRY(prepare_parent(setting, parent, name));
    if ((*node = node_child(parent, name)))
        return SPUME_OK;
    *node = node_create(NODE_NULL, NULL, parent->mark);
    if (!node_add(parent, parent->kind == NODE_MAP ? name : NULL, *node) ||
        !((*node)->setting = text_copy(setting->key)))
        return OUT_OF_MEMORY(setting->error);
    return SPUME_OK;
}

/* Of two keys that say the same thing, the one that is set replaces the other. */
static void remove_rival(const Node *set, const Node *root) {
    static const char *const rivals[][2] = {{"spacing", "particles"}, {"density", "mass"}};
    const Node *owners[] = {root,
                            set->parent->parent == node_child(root, "solids") ? set->parent : NULL};
    for (size_t k = 0; set->key && k < 4; k++)
        if (set->parent == owners[k / 2] && strcmp(set->key, rivals[k / 2][k % 2]) == 0)
            node_remove(node_child(set->parent, rivals[k / 2][1 - k % 2]));
}

static spume_status apply(Setting *setting, Node *root) {
    Node *node = root;
    for (const char *rest = setting->key;; rest++) {
        char name[LONGEST_KEY + 1];
        size_t length = strcspn(rest, ".");
        if (length == 0)
            return refuse(setting, "a key is names joined by dots, such as solver.method");
        text_format(name, sizeof name, "%.*s", (int)length, rest);
        if (setting->value)
            TRY(enter(setting, &node, name));
        else if (node && node->kind == NODE_LIST && !node_child(node, name))
            return refuse(setting, "%s has no item '%s' to remove", node_path(node).text, name);
        else
            node = node_child(node, name);
        rest += length;
        if (!*rest)
            break;
    }
    if (!setting->value) {
        node_remove(node);
        return SPUME_OK;
    }
    if (!(setting->value->setting = text_copy(setting->key)))
        return OUT_OF_MEMORY(setting->error);
    node_replace(node, setting->value);
    remove_rival(setting->value, root);
    setting->value = NULL;
    NodeSize size = node_size(root);
    if (size.depth > MAX_NESTING || size.nodes > MAX_NODES || size.bytes > MAX_EXPANDED_BYTES)
        return refuse(setting, "the scene would pass the limit of %d levels, %d values or %d MiB",
                      MAX_NESTING, MAX_NODES, MAX_EXPANDED_BYTES >> 20);
    return SPUME_OK;
}

spume_status spume_scene_set(spume_scene *scene, const char *key, const char *value,
                             spume_error *error) {
    if (!scene || !key)
        return FAIL(error, SPUME_ERROR_INPUT, "spume_scene_set: scene and key cannot be NULL");
    Setting setting = {.scene = scene, .key = key, .error = error};
    if (strlen(key) > LONGEST_KEY)
        return refuse(&setting, "the key is longer than %d characters", LONGEST_KEY);
    if (value)
        TRY(node_parse(value, strlen(value), scene->name, key, &setting.value, error));
    const Node *fresh = setting.value;
    Node *root = node_copy(scene->root);
    spume_status status = root ? apply(&setting, root) : OUT_OF_MEMORY(error);
    node_destroy(setting.value);
    node_destroy(status == SPUME_OK ? scene->root : root);
    if (status == SPUME_OK) {
        scene->root = root;
        scene->latest = fresh;
    }
    return status;
}

/* The shortest of 15 to 17 digits that reads back as the same number. */
static void append_number(Text *text, double number) {
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        double back = NAN;
        text_format(digits, sizeof digits, "%.*g", precision, number);
        if (text_to_number(digits, &back) && back == number)
            break;
    }
    text_append(text, "%s", digits);
}

/* A height probe in 2D takes a vector of one number, which its reader also accepts bare. */
spume_status spume_scene_set_numbers(spume_scene *scene, const char *key, const double *numbers,
                                     size_t count, spume_error *error) {
    if (!numbers || count == 0)
        return FAIL(error, SPUME_ERROR_INPUT, "spume_scene_set_numbers: there are no numbers");
    Text text = {0};
    for (size_t i = 0; i < count; i++) {
        text_append(&text, "%s", i ? ", " : count > 1 ? "[" : "");
        append_number(&text, numbers[i]);
    }
    text_append(&text, "%s", count > 1 ? "]" : "");
    spume_status status =
        text.failed ? OUT_OF_MEMORY(error) : spume_scene_set(scene, key, text.data, error);
    text_free(&text);
    return status;
}
