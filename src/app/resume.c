#include "app/resume.h"

#include "app/setup.h"
#include "base/sized.h"
#include "output/earlier.h"

#include <math.h>

/* Those that a run's PNG frames depend on. */
static const Flag picture_flags[] = {FLAG_SIZE,   FLAG_STYLE,   FLAG_COLOR,      FLAG_COLOR_RANGE,
                                     FLAG_LEGEND, FLAG_SECTION, FLAG_BACKGROUND, FLAG_QUALITY};

/* ---- Assignments, as --set takes them ------------------------------------------------------- */

static bool has_key(const char *assignment, const char *key) {
    return strncmp(assignment, key, strlen(key)) == 0 && assignment[strlen(key)] == '=';
}

static bool sets_spacing(const char *assignment) {
    return has_key(assignment, "spacing") || has_key(assignment, "particles");
}

/* One that appends to a list stands beside the others with its key. */
static bool takes_place_of(const char *later, const char *former) {
    size_t key = strcspn(former, "=");
    if (memchr(former, '+', key))
        return strcmp(later, former) == 0;
    return strncmp(later, former, key + 1) == 0 || (sets_spacing(later) && sets_spacing(former));
}

typedef struct Recall {
    Arguments *arguments;
    const Earlier *earlier;
    size_t merged; /* the sets before this one are the earlier run's, or repeat them */
    cJSON *given;  /* the command's own sets */
    Text words;    /* what has been added, as it would be typed */
} Recall;

static bool is_given_anew(const Recall *recall, const char *assignment) {
    for (const cJSON *given = recall->given->child; given; given = given->next)
        if (takes_place_of(given->valuestring, assignment))
            return true;
    return false;
}

static spume_status add_set(Recall *recall, const char *assignment, spume_error *error) {
    if (is_given_anew(recall, assignment))
        return SPUME_OK;
    text_append(&recall->words, " --set %s", assignment);
    return arguments_insert_set(recall->arguments, recall->merged++, assignment, error);
}

/* In their order, as one may build on another. A duration that has been reached is spent, so the
 * run goes on to the scene's own. */
static spume_status recall_sets(Recall *recall, spume_error *error) {
    const Earlier *earlier = recall->earlier;
    const Arguments *arguments = recall->arguments;
    bool has_ended =
        earlier_number(earlier, "time") >= earlier_number(earlier, "duration") * (1 - 1e-9);
    const cJSON *sets = cJSON_GetObjectItem(earlier->summary, "set");
    for (const cJSON *set = sets ? sets->child : NULL; set; set = set->next) {
        const char *text = cJSON_GetStringValue(set);
        if (!text || (has_ended && has_key(text, "duration")))
            continue;
        if (recall->merged < arguments->set_count &&
            strcmp(arguments->sets[recall->merged], text) == 0)
            recall->merged++;
        else
            TRY(add_set(recall, text, error));
    }
    return SPUME_OK;
}

static spume_status recall_pictures(Recall *recall, spume_error *error) {
    const cJSON *pictures = cJSON_GetObjectItem(recall->earlier->summary, "pictures");
    for (size_t i = 0; i < COUNT_OF(picture_flags); i++) {
        const char *name = arguments_flag_name(picture_flags[i]);
        const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(pictures, name));
        if (!text || recall->arguments->flag[picture_flags[i]].given)
            continue;
        text_append(&recall->words, " --%s%s%s", name, *text ? " " : "", text);
        TRY(arguments_give(recall->arguments, picture_flags[i], text, error));
    }
    return SPUME_OK;
}

/* ---- What the checkpoint was written with --------------------------------------------------- */

static spume_status inspect(const Earlier *earlier, spume_checkpoint_info *info,
                            spume_error *error) {
    Path path = folder_path(earlier->folder, RUN_CHECKPOINT, 0);
    return spume_inspect_checkpoint(path.text, info, sizeof *info, error);
}

/* With the fewest digits that give `number` within `rounding`, which is relative. */
static spume_status hold(Recall *recall, const char *key, double number, double rounding,
                         spume_error *error) {
    char assignment[64];
    double written = NAN;
    for (int digits = 6; digits <= 17 && !(fabs(written - number) <= rounding * number); digits++) {
        text_format(assignment, sizeof assignment, "%s=%.*g", key, digits, number);
        text_to_number(assignment + strlen(key) + 1, &written);
    }
    return add_set(recall, assignment, error);
}

/* With no list of the run's sets, a forgotten one cannot be told from an edited scene. So what the
 * folder shows is held, and only the command can change it. */
static spume_status hold_what_differs(Recall *recall, const App *app, spume_checkpoint_info was,
                                      spume_error *error) {
    const Earlier *earlier = recall->earlier;
    spume_scene *scene = NULL;
    TRY(setup_scene(app, app->arguments.operand, &scene, error));
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = SPUME_BACKEND_CPU;
    spume_settings now;
    /* Perhaps only what is about to be held makes the scene valid. */
    if (spume_check(scene, &options, &now, sizeof now, NULL) != SPUME_OK)
        now = (spume_settings){0};
    spume_scene_destroy(scene);
    if (earlier_differs(was.spacing, now.spacing))
        TRY(hold(recall, "spacing", was.spacing, 0, error));
    if (earlier_differs(was.probe_rate, now.probe_rate))
        TRY(hold(recall, "output.probe_rate", was.probe_rate, 0, error));
    if (!earlier_has_rate(earlier, now.fps))
        TRY(hold(recall, "output.fps", earlier->fps, earlier->summary ? 0 : 1e-8, error));
    return SPUME_OK;
}

/* A user may have put another checkpoint in the folder, such as one that was kept. */
static bool knows_sets(const Earlier *earlier, spume_checkpoint_info was) {
    return cJSON_HasObjectItem(earlier->summary, "set") &&
           !earlier_differs(was.spacing, earlier_number(earlier, "spacing")) &&
           !earlier_differs(was.probe_rate, earlier_number(earlier, "probe_rate"));
}

/* ---- Remembering and recalling -------------------------------------------------------------- */

static cJSON *list_sets(const Arguments *arguments) {
    return cJSON_CreateStringArray((const char *const *)arguments->sets, (int)arguments->set_count);
}

static spume_status recall_all(Recall *recall, const App *app, spume_error *error) {
    spume_checkpoint_info was;
    TRY(inspect(recall->earlier, &was, error));
    TRY(recall_sets(recall, error));
    TRY(recall_pictures(recall, error));
    return knows_sets(recall->earlier, was) ? SPUME_OK : hold_what_differs(recall, app, was, error);
}

spume_status resume_recall(App *app, const char *folder, spume_error *error) {
    Earlier earlier = {0};
    Recall recall = {&app->arguments, &earlier, .given = list_sets(&app->arguments)};
    spume_status status =
        recall.given ? earlier_survey(&earlier, folder, error) : OUT_OF_MEMORY(error);
    if (status == SPUME_OK)
        status = recall_all(&recall, app, error);
    if (recall.words.length > 0)
        console_say(&app->console, SPUME_NOTE_INFO, "%s continues as it was, with%s", folder,
                    recall.words.data);
    earlier_free(&earlier);
    cJSON_Delete(recall.given);
    text_free(&recall.words);
    return status;
}

char *resume_remember(const Arguments *arguments, const spume_settings *settings) {
    cJSON *members = cJSON_CreateObject();
    if (!members || !cJSON_AddItemToObject(members, "set", list_sets(arguments))) {
        cJSON_Delete(members);
        return NULL;
    }
    cJSON *pictures = settings->write_images ? cJSON_AddObjectToObject(members, "pictures") : NULL;
    for (size_t i = 0; pictures && i < COUNT_OF(picture_flags); i++) {
        const Value *value = &arguments->flag[picture_flags[i]];
        if (value->given) /* a switch has no text */
            cJSON_AddStringToObject(pictures, arguments_flag_name(picture_flags[i]),
                                    value->text ? value->text : "");
    }
    char *text = cJSON_PrintUnformatted(members);
    cJSON_Delete(members);
    return text;
}
