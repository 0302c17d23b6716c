/* The readers of single values. */
#include "schema/reader.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

/* Fails with "KEY must be `wanted`, not" what is there. */
static spume_status mismatch(const Reader *reader, const Node *node, const char *wanted,
                             const char *hint) {
    char found[80];
    if (node->kind == NODE_SCALAR)
        text_format(found, sizeof found, "'%.60s'", node->text);
    else if (node->kind == NODE_LIST)
        text_format(found, sizeof found, "a list of %zu", node->count);
    else
        text_format(found, sizeof found, "%s", node->kind == NODE_MAP ? "a mapping" : "empty");
    return REFUSE(reader, node, "%s must be %s, not %s%s", node_path(node).text, wanted, found,
                  hint);
}

static const char *number_hint(const Node *node) {
    if (node->kind != NODE_SCALAR || !strspn(node->text, "+-.0123456789"))
        return "";
    return strchr(node->text, ',') ? "; write a decimal point and no thousands separator"
                                   : "; write it in SI units, without the unit";
}

spume_status read_number(Reader *reader, const Key *key, const Node *node, void *value) {
    double number = 0;
    if (!node_number(node, &number))
        return mismatch(reader, node, "a number", number_hint(node));
    if (!isfinite(number))
        return mismatch(reader, node, "a finite number", "");
    if (key->positive && number <= 0)
        return mismatch(reader, node, "above 0", "");
    double max = key->max != 0 ? key->max : LARGEST_VALUE;
    if (number < key->min || number > max) {
        char wanted[48];
        text_format(wanted, sizeof wanted, number > max ? "at most %g" : "at least %g",
                    number > max ? max : key->min);
        return mismatch(reader, node, wanted, "");
    }
    *(double *)value = number;
    return SPUME_OK;
}

spume_status read_integer(Reader *reader, const Key *key, const Node *node, void *value) {
    double number = 0;
    TRY(read_number(reader, key, node, &number));
    if (number != floor(number))
        return mismatch(reader, node, "a whole number", "");
    *(int *)value = (int)number;
    return SPUME_OK;
}

spume_status read_flag(Reader *reader, const Key *key, const Node *node, void *value) {
    (void)key;
    return node_flag(node, value) ? SPUME_OK : mismatch(reader, node, "true or false", "");
}

spume_status read_choice(Reader *reader, const Key *key, const Node *node, void *value) {
    Suggestion suggestion = {.typed = node->text ? node->text : ""};
    for (int i = 0; key->choices[i]; i++) {
        if (strcmp(key->choices[i], suggestion.typed) == 0) {
            *(int *)value = i + 1;
            return SPUME_OK;
        }
        suggestion_offer(&suggestion, key->choices[i]);
    }
    char wanted[sizeof suggestion.offered + 8];
    text_format(wanted, sizeof wanted, "one of %s", suggestion.offered);
    return mismatch(reader, node, wanted,
                    suggestion.best ? suggestion_advice(&suggestion, "").text : "");
}

spume_status read_numbers(Reader *reader, const Node *node, size_t count, const char *form,
                          double *numbers) {
    static const Key any = {.min = -LARGEST_VALUE};
    if (count == 1 && node->kind == NODE_SCALAR)
        return read_number(reader, &any, node, numbers);
    if (node->kind != NODE_LIST || node->count != count) {
        bool looks_flat = reader->scene->dimensions == 3 && count == 3 && node->count == 2;
        return mismatch(reader, node, form, looks_flat ? "; a 2D scene needs 'dimensions: 2'" : "");
    }
    for (size_t i = 0; i < count; i++)
        TRY(read_number(reader, &any, node->children[i], &numbers[i]));
    return SPUME_OK;
}

spume_status read_vector(Reader *reader, const Key *key, const Node *node, void *value) {
    (void)key;
    Vec *vector = value;
    if (reader->scene->dimensions == 3)
        return read_numbers(reader, node, 3, "3 numbers, [x, y, z]", vector->at);
    TRY(read_numbers(reader, node, 2, "2 numbers in 2D, [x, z]", vector->at));
    *vector = vec(vector->at[0], 0, vector->at[1]);
    return SPUME_OK;
}

spume_status read_angles(Reader *reader, const Key *key, const Node *node, void *value) {
    (void)key;
    Vec degrees = vec(0, 0, 0);
    if (reader->scene->dimensions == 3) {
        TRY(read_numbers(reader, node, 3, "3 numbers, about [x, y, z]", degrees.at));
    } else {
        TRY(read_numbers(reader, node, 1, "one number in 2D, counter-clockwise", &degrees.y));
        degrees.y = -degrees.y; /* y points away from the viewer */
    }
    *(Vec *)value = vec_scale(degrees, RADIANS_PER_DEGREE);
    return SPUME_OK;
}

spume_status read_color(Reader *reader, const Key *key, const Node *node, void *value) {
    (void)key;
    Vec *color = value;
    if (node->text && text_to_color(node->text, color->at))
        return SPUME_OK;
    if (node->kind != NODE_LIST || node->count != 3)
        return mismatch(reader, node, "[red, green, blue] from 0 to 1, or \"#rrggbb\" in quotes",
                        "");
    for (int i = 0; i < 3; i++)
        TRY(read_number(reader, &(Key){.max = 1}, node->children[i], &color->at[i]));
    return SPUME_OK;
}

spume_status read_dye(Reader *reader, const Key *key, const Node *node, void *value) {
    Vec color = {0};
    TRY(read_color(reader, key, node, &color));
    *(float *)value = dye_of(color);
    return SPUME_OK;
}

spume_status read_solid_name(Reader *reader, const Key *key, const Node *node, void *value) {
    const Scene *scene = reader->scene;
    TRY(read_text(reader, key, node, &node));
    Suggestion suggestion = {.typed = node->text};
    for (int i = SPUME_TANK; i < (int)scene->solid_count; i++) {
        const char *name = i == SPUME_TANK ? scene->tank.name : scene->solids[i].name;
        *(int *)value = i;
        if (strcmp(name, node->text) == 0)
            return SPUME_OK;
        suggestion_offer(&suggestion, name);
    }
    return REFUSE(reader, node, "no solid is called '%.64s'%s", node->text,
                  suggestion_advice(&suggestion, "the names are").text);
}

spume_status read_text(Reader *reader, const Key *key, const Node *node, void *value) {
    if (node->kind != NODE_SCALAR || !node->text[0])
        return mismatch(reader, node, "some text", "");
    return read_later(reader, key, node, value);
}

spume_status read_later(Reader *reader, const Key *key, const Node *node, void *value) {
    (void)reader;
    (void)key;
    *(const Node **)value = node;
    return SPUME_OK;
}

enum { LONGEST_NAME = 64 };

/* Names become column titles and parts of files, so they must not split a cell of a CSV file or
 * start a spreadsheet's formula. */
static spume_status check_name(const Reader *reader, const Node *node) {
    const char *name = node->text;
    size_t length = strlen(name);
    bool plain = !strpbrk(name, ",;\"") && name[0] != ' ' && name[length - 1] != ' ';
    for (size_t i = 0; i < length; i++)
        plain &= (unsigned char)name[i] >= ' ' && name[i] != 0x7f;
    if (length > LONGEST_NAME)
        return REFUSE(reader, node, "a name can have at most %d bytes", LONGEST_NAME);
    if (strchr("=+-@", name[0]))
        return REFUSE(reader, node,
                      "the name '%s' cannot start with '%c', which a spreadsheet would take for a "
                      "formula",
                      name, name[0]);
    if (!plain)
        return REFUSE(reader, node,
                      "the name '%s' cannot hold a comma, a semicolon, a double quote or a control "
                      "character, or start or end with a space",
                      name);
    return SPUME_OK;
}

spume_status take_name(const Reader *reader, const Node *name, const char *kind, size_t index,
                       char **copy) {
    char numbered[32];
    text_format(numbered, sizeof numbered, "%s%zu", kind, index);
    if (name)
        TRY(check_name(reader, name));
    *copy = text_copy(name ? name->text : numbered);
    return *copy ? SPUME_OK : OUT_OF_MEMORY(reader->error);
}

const char *const mount_names[] = {"tank", "world", NULL};
const char *const slip_names[] = {"free-slip", "no-slip", NULL};

Mount mount_or_default(const Reader *reader, Mount mount) {
    if (mount != MOUNT_UNSET)
        return mount;
    return reader->description->has_first_defaults ? MOUNT_WORLD : MOUNT_TANK;
}
