#include "app/viewer/session/look.h"

#include "app/viewer/session/journal.h"
#include "base/sized.h"

#include <stdlib.h>
#include <string.h>

typedef enum Type { TYPE_CHOICE, TYPE_SWITCH, TYPE_NUMBERS } Type;

typedef struct Member {
    const char *name;
    size_t offset;
    Type type;
    int count;
    double limit;
    Flag flag; /* FLAG_COUNT if none sets it */
} Member;

#define MEMBER(name, ...)                                                                          \
    { #name, offsetof(spume_view, name), __VA_ARGS__ }

_Static_assert(sizeof(spume_style) == sizeof(int), "a choice is copied as an int");

static const Member members[] = {
    MEMBER(camera.position, TYPE_NUMBERS, 3, 1e12, FLAG_COUNT),
    MEMBER(camera.target, TYPE_NUMBERS, 3, 1e12, FLAG_COUNT),
    MEMBER(camera.fov, TYPE_NUMBERS, 1, 170, FLAG_COUNT),
    MEMBER(style, TYPE_CHOICE, 1, SPUME_STYLE_NONE, FLAG_STYLE),
    MEMBER(color, TYPE_CHOICE, 1, SPUME_COLOR_DENSITY, FLAG_COLOR),
    MEMBER(color_min, TYPE_NUMBERS, 1, 1e30, FLAG_COLOR_RANGE),
    MEMBER(color_max, TYPE_NUMBERS, 1, 1e30, FLAG_COLOR_RANGE),
    MEMBER(quality, TYPE_CHOICE, 1, SPUME_QUALITY_BASIC, FLAG_QUALITY),
    MEMBER(background, TYPE_CHOICE, 1, SPUME_BACKGROUND_TRANSPARENT, FLAG_BACKGROUND),
    MEMBER(background_color, TYPE_NUMBERS, 3, 1, FLAG_BACKGROUND),
    MEMBER(section, TYPE_CHOICE, 1, SPUME_SECTION_Z, FLAG_SECTION),
    MEMBER(section_at, TYPE_NUMBERS, 1, 1e12, FLAG_SECTION),
    MEMBER(legend, TYPE_SWITCH, 1, 1, FLAG_LEGEND),
};

static Vec member_get(const spume_view *look, const Member *member) {
    const char *place = (const char *)look + member->offset;
    Vec value = vec(0, 0, 0);
    int choice = 0;
    if (member->type == TYPE_NUMBERS) {
        memcpy(value.at, place, (size_t)member->count * sizeof(double));
        return value;
    }
    if (member->type == TYPE_CHOICE)
        memcpy(&choice, place, sizeof choice);
    else
        choice = *(const bool *)place;
    return vec(choice, 0, 0);
}

static void member_set(spume_view *look, const Member *member, Vec value) {
    char *place = (char *)look + member->offset;
    if (member->type == TYPE_NUMBERS)
        memcpy(place, value.at, (size_t)member->count * sizeof(double));
    else if (member->type == TYPE_CHOICE)
        memcpy(place, &(int){abs((int)value.x)}, sizeof(int));
    else
        *(bool *)place = value.x != 0;
}

bool look_equals(const spume_view *a, const spume_view *b) {
    for (size_t k = 0; k < COUNT_OF(members); k++)
        if (!vec_equals(member_get(a, &members[k]), member_get(b, &members[k])))
            return false;
    return true;
}

cJSON *look_describe(const spume_view *look) {
    cJSON *described = cJSON_CreateObject();
    for (const Member *member = members; member < members + COUNT_OF(members); member++) {
        Vec value = member_get(look, member);
        if (member->count == 1)
            cJSON_AddNumberToObject(described, member->name, value.x);
        else
            journal_add_numbers(described, member->name, value.at, member->count);
    }
    return described;
}

spume_status json_read_numbers(const cJSON *object, const char *name, double *numbers, int count,
                               double limit, const char *path, spume_error *error) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, name);
    for (int k = 0; item && k < count; k++) {
        numbers[k] = cJSON_GetNumberValue(count == 1 ? item : cJSON_GetArrayItem(item, k));
        if (!(fabs(numbers[k]) <= limit))
            return FAIL(error, SPUME_ERROR_INPUT, "%s: '%s' must be %s no larger than %g", path,
                        name, count == 1 ? "a number" : "three numbers", limit);
    }
    return SPUME_OK;
}

spume_status look_read(spume_view *look, const cJSON *described, const Arguments *arguments,
                       const char *path, spume_error *error) {
    for (const Member *member = members; member < members + COUNT_OF(members); member++) {
        Vec value = member_get(look, member);
        TRY(json_read_numbers(described, member->name, value.at, member->count, member->limit, path,
                              error));
        bool is_given = member->flag != FLAG_COUNT && arguments->flag[member->flag].given;
        /* A range is of no use for another quantity. */
        is_given |= member->flag == FLAG_COLOR_RANGE && arguments->flag[FLAG_COLOR].given;
        if (!is_given)
            member_set(look, member, value);
    }
    return SPUME_OK;
}
