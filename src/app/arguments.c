#include "app/arguments.h"

#include "base/suggest.h"

#include <math.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>

typedef enum Kind {
    SWITCH,
    TEXT,
    FILE_NAME,
    ASSIGNMENT,
    CHOICE,
    WHOLE,
    NUMBER,
    SIZE,
    RANGE,
    FRAMES,
    PLANE,
    BACKGROUND
} Kind;

typedef struct Declaration {
    const char *name;
    Kind kind;
    const char *form; /* as help shows it; it also gives the choices and a file's extension */
    const char *help;
    double min, max;
} Declaration;

static const Declaration declarations[FLAG_COUNT] = {
    [FLAG_SET] = {"set", ASSIGNMENT, "KEY=VALUE", "override a scene value; repeatable"},
    [FLAG_BACKEND] = {"backend", CHOICE, "auto|gpu|cpu|reference",
                      "auto takes a hardware GPU, else cpu"},
    [FLAG_DEVICE] = {"device", WHOLE, "N", "a GL device, as 'spume info' numbers them", 0, 1024},
    [FLAG_THREADS] = {"threads", WHOLE, "N", "CPU threads (default: the cores it may use)", 1,
                      1024},
    [FLAG_TUNING] = {"tuning", TEXT, "KEY=VALUE,...", "variants of a backend, to compare speed"},
    [FLAG_STEPS] = {"steps", WHOLE, "N", "take N steps, or fewer if the duration ends", 0, 1e15},
    [FLAG_DURATION] = {"duration", NUMBER, "SECONDS", "simulated time to measure", 1e-9, 1e9},
    [FLAG_REPEATS] = {"repeats", WHOLE, "N", "runs to take the median of (default: 3)", 1, 1000},
    [FLAG_OUT] = {"out", TEXT, "DIR", "the output folder (default: out/SCENE-NAME, or FOLDER)"},
    [FLAG_OVERWRITE] = {"overwrite", SWITCH, NULL, "replace what was written there before"},
    [FLAG_RESUME] = {"resume", SWITCH, NULL, "continue from the folder's checkpoint"},
    [FLAG_CHECKPOINT_EVERY] = {"checkpoint-every", NUMBER, "SECONDS",
                               "wall time between checkpoints (default: 60)", 0, 1e9},
    [FLAG_FRAMES] = {"frames", FRAMES, "FIRST:LAST", "only these frames, by number; or just one"},
    [FLAG_SCREENSHOT] = {"screenshot", FILE_NAME, "FILE.png", "draw the last state"},
    [FLAG_VIDEO] = {"video", FILE_NAME, "FILE.mp4|FILE.mov", "draw every frame, through ffmpeg"},
    [FLAG_SIZE] = {"size", SIZE, "WxH", "of pictures, in pixels (default: 1280x720)", 1,
                   SPUME_MAX_IMAGE_SIDE},
    [FLAG_STYLE] = {"style", CHOICE, "water|particles|none", "how the liquid is drawn"},
    [FLAG_COLOR] = {"color", CHOICE, "none|speed|pressure|density", "what its colour shows"},
    [FLAG_COLOR_RANGE] = {"color-range", RANGE, "MIN:MAX", "the values at the ends of the colours"},
    [FLAG_LEGEND] = {"legend", SWITCH, NULL, "add the time and a colour bar to the picture"},
    [FLAG_SECTION] = {"section", PLANE, "AXIS=METRES", "cut the liquid open, as at y=0.24"},
    [FLAG_BACKGROUND] = {"background", BACKGROUND, "stage|transparent|#rrggbb",
                         "in place of the floor and the sky"},
    [FLAG_QUALITY] = {"quality", CHOICE, "full|basic", "basic: no shadows, foam or anti-aliasing"},
    [FLAG_NO_RENDER] = {"no-render", SWITCH, NULL, "do not time the render passes"},
    [FLAG_PAUSED] = {"paused", SWITCH, NULL, "start with the simulation paused"},
    [FLAG_LOG] = {"log", TEXT, "FILE", "append what happens in the window, as JSON lines"},
    [FLAG_JSON] = {"json", SWITCH, NULL, "print one JSON object"},
    [FLAG_QUIET] = {"quiet", SWITCH, NULL, "no progress or notes; warnings still show"},
    [FLAG_HELP] = {"help", SWITCH, NULL, "print this text"},
};

static bool takes(const Syntax *syntax, Flag flag) {
    return flag == FLAG_HELP || (syntax->flags & TAKES(flag));
}

/* ---- Values --------------------------------------------------------------------------------- */

static bool is_in_range(const Declaration *flag, const char *text, double *number) {
    return text_to_number(text, number) && *number >= flag->min && *number <= flag->max &&
           (flag->kind == NUMBER || *number == floor(*number));
}

static bool is_choice(const char *choices, const char *text, double *index) {
    for (int i = 0; *choices; i++) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && strncmp(choices, text, length) == 0) {
            *index = i;
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool is_size(const Declaration *flag, Value *value) {
    char first[16];
    size_t length = strcspn(value->text, "xX");
    text_format(first, sizeof first, "%.*s", (int)length, value->text);
    double width = 0;
    double height = 0;
    if (length >= sizeof first || !value->text[length] || !is_in_range(flag, first, &width) ||
        !is_in_range(flag, value->text + length + 1, &height))
        return false;
    value->width = (int)width;
    value->height = (int)height;
    return true;
}

static bool is_finite_number(const char *text, double *number) {
    return text_to_number(text, number) && isfinite(*number);
}

static bool is_range(Value *value) {
    char first[64];
    size_t length = strcspn(value->text, ":");
    text_format(first, sizeof first, "%.*s", (int)length, value->text);
    return length < sizeof first && value->text[length] &&
           is_finite_number(first, &value->parts[0]) &&
           is_finite_number(value->text + length + 1, &value->parts[1]) &&
           value->parts[0] < value->parts[1];
}

/* Either end may be left out. */
static bool is_frames(Value *value) {
    static const char digits[] = "0123456789";
    const char *text = value->text, *rest = text + strspn(text, digits);
    const char *last = *rest == ':' ? rest + 1 : text;
    value->parts[0] = (double)strtoull(text, NULL, 10);
    value->parts[1] = *last ? (double)strtoull(last, NULL, 10) : INFINITY;
    return *text && !last[strspn(last, digits)] && value->parts[0] <= value->parts[1];
}

static bool is_plane(Value *value) {
    char axis = ascii_lower(value->text[0]);
    value->number = SPUME_SECTION_X + (axis - 'x');
    return axis >= 'x' && axis <= 'z' && value->text[1] == '=' &&
           is_finite_number(value->text + 2, &value->parts[0]);
}

static bool is_background(Value *value) {
    value->number = strcmp(value->text, "transparent") == 0 ? SPUME_BACKGROUND_TRANSPARENT
                    : strcmp(value->text, "stage") == 0     ? SPUME_BACKGROUND_STAGE
                                                            : SPUME_BACKGROUND_COLOR;
    return value->number != SPUME_BACKGROUND_COLOR || text_to_color(value->text, value->parts);
}

/* Any of those in a form such as "FILE.mp4|FILE.mov". */
static bool has_extension(const char *path, const char *form) {
    while ((form = strchr(form, '.'))) {
        size_t length = strcspn(form, "|");
        char extension[8];
        text_format(extension, sizeof extension, "%.*s", (int)length, form);
        if (text_has_ending(path, extension))
            return true;
        form += length;
    }
    return false;
}

static bool is_valid(const Declaration *flag, Value *value) {
    switch (flag->kind) {
    case SWITCH:
        return true;
    case TEXT:
        return value->text[0] != '\0';
    case FILE_NAME:
        return has_extension(value->text, flag->form);
    case ASSIGNMENT:
        return value->text[0] != '=' && strchr(value->text, '=');
    case CHOICE:
        return is_choice(flag->form, value->text, &value->number);
    case SIZE:
        return is_size(flag, value);
    case RANGE:
        return is_range(value);
    case FRAMES:
        return is_frames(value);
    case PLANE:
        return is_plane(value);
    case BACKGROUND:
        return is_background(value);
    default:
        return is_in_range(flag, value->text, &value->number);
    }
}

static spume_status refuse_value(const Declaration *flag, const char *text, spume_error *error) {
    const char *hint = flag->kind == RANGE   ? ", two numbers with the lower first"
                       : flag->kind == PLANE ? ", as in y=0.24"
                                             : "";
    if (flag->max == 0)
        return FAIL(error, SPUME_ERROR_INPUT, "--%s takes %s%s, not '%s'", flag->name, flag->form,
                    hint, text);
    const char *number = flag->kind == NUMBER ? "a number" : "a whole number";
    return FAIL(error, SPUME_ERROR_INPUT, "--%s takes %s from %g to %g, not '%s'", flag->name,
                flag->kind == SIZE ? "WxH, each" : number, flag->min, flag->max, text);
}

/* Takes over `text`, which is NULL for a switch. */
static spume_status take_value(Arguments *arguments, Flag flag, char *text, spume_error *error) {
    Value *value = &arguments->flag[flag];
    free(value->text);
    *value = (Value){.given = true, .text = text};
    /* A flag that lacks its value would swallow the next flag. */
    if (text && (strncmp(text, "--", 2) == 0 || !is_valid(&declarations[flag], value)))
        return refuse_value(&declarations[flag], text, error);
    if (flag == FLAG_SET) {
        arguments->sets[arguments->set_count++] = text;
        value->text = NULL;
    }
    return SPUME_OK;
}

/* ---- Parsing -------------------------------------------------------------------------------- */

static spume_status refuse_flag(const Syntax *syntax, const char *word, spume_error *error) {
    char name[80];
    const char *start = word + strspn(word, "-");
    text_format(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    Suggestion suggestion = {.typed = name};
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (takes(syntax, flag))
            suggestion_offer(&suggestion, declarations[flag].name);
    if (suggestion.best)
        return FAIL(error, SPUME_ERROR_INPUT, "unknown flag '%s'; did you mean '--%s'?", word,
                    suggestion.best);
    return FAIL(error, SPUME_ERROR_INPUT, "unknown flag '%s'", word);
}

static spume_status read_operand(const Syntax *syntax, poptContext context, Arguments *arguments,
                                 spume_error *error) {
    const char *operand = syntax->operand[0] ? poptGetArg(context) : NULL;
    if (poptPeekArg(context))
        return FAIL(error, SPUME_ERROR_INPUT, "unexpected argument '%s'", poptPeekArg(context));
    if (operand) {
        arguments->operand = text_copy(operand);
        return arguments->operand ? SPUME_OK : OUT_OF_MEMORY(error);
    }
    if (strcmp(syntax->operand, "FOLDER") == 0)
        return FAIL(error, SPUME_ERROR_INPUT, "name the folder of a run, such as out/dam_break");
    if (syntax->operand[0] && syntax->operand[0] != '[')
        return FAIL(error, SPUME_ERROR_INPUT,
                    "name a scene: a file, or one that 'spume scenes' lists");
    return SPUME_OK;
}

static spume_status read_words(const Syntax *syntax, poptContext context, Arguments *arguments,
                               spume_error *error) {
    int code = 0;
    while ((code = poptGetNextOpt(context)) > 0) {
        TRY(take_value(arguments, (Flag)(code - 1), poptGetOptArg(context), error));
        if (arguments->flag[FLAG_HELP].given)
            return SPUME_OK;
    }
    if (code == -1)
        return read_operand(syntax, context, arguments, error);
    const char *word = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    if (code == POPT_ERROR_BADOPT)
        return refuse_flag(syntax, word, error);
    return FAIL(error, SPUME_ERROR_INPUT, "%s: %s", word, poptStrerror(code));
}

spume_status arguments_parse(const Syntax *syntax, int count, const char **words,
                             Arguments *arguments, spume_error *error) {
    *arguments = (Arguments){.sets = calloc((size_t)count, sizeof(char *))};
    if (!arguments->sets)
        return OUT_OF_MEMORY(error);
    struct poptOption options[FLAG_COUNT + 1] = {{0}};
    struct poptOption *next = options;
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (takes(syntax, flag))
            *next++ = (struct poptOption){
                .longName = declarations[flag].name,
                .shortName = flag == FLAG_HELP ? 'h' : '\0',
                .argInfo = declarations[flag].kind == SWITCH ? POPT_ARG_NONE : POPT_ARG_STRING,
                .val = (int)flag + 1};
    poptContext context = poptGetContext(NULL, count, words, options, POPT_CONTEXT_NO_EXEC);
    if (!context)
        return OUT_OF_MEMORY(error);
    spume_status status = read_words(syntax, context, arguments, error);
    poptFreeContext(context);
    return status;
}

void arguments_free(Arguments *arguments) {
    free(arguments->operand);
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        free(arguments->flag[flag].text);
    for (size_t i = 0; i < arguments->set_count; i++)
        free(arguments->sets[i]);
    free(arguments->sets);
}

spume_status arguments_give(Arguments *arguments, Flag flag, const char *text, spume_error *error) {
    char *copy = text_copy(text);
    return copy ? take_value(arguments, flag, copy, error) : OUT_OF_MEMORY(error);
}

spume_status arguments_insert_set(Arguments *arguments, size_t index, const char *text,
                                  spume_error *error) {
    size_t count = arguments->set_count;
    char **sets = realloc(arguments->sets, (count + 1) * sizeof *sets);
    if (!sets)
        return OUT_OF_MEMORY(error);
    arguments->sets = sets;
    TRY(arguments_give(arguments, FLAG_SET, text, error));
    char *added = sets[count];
    memmove(sets + index + 1, sets + index, (count - index) * sizeof *sets);
    sets[index] = added;
    return SPUME_OK;
}

const char *arguments_flag_name(Flag flag) {
    return declarations[flag].name;
}

double arguments_number(const Arguments *arguments, Flag flag, double otherwise) {
    return arguments->flag[flag].given ? arguments->flag[flag].number : otherwise;
}

void arguments_print_help(const Syntax *syntax) {
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        const Declaration *declared = &declarations[flag];
        char usage[64];
        text_format(usage, sizeof usage, "--%s %s", declared->name,
                    declared->form ? declared->form : "");
        if (takes(syntax, flag))
            printf("  %-36s %s\n", usage, declared->help);
    }
}
