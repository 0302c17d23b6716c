#include "render/legend.h"

#include "base/embedded.h"
#include "render/color.h"

#include <stdlib.h>
#include <string.h>

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_assert(condition) ((void)0) /* the library never exits, and the font is its own */
#include <stb_truetype.h>

extern const EmbeddedFile embedded_legend_font[];

/* The layout, in heights of the font. */
#define MARGIN 0.7
#define PADDING 0.6
#define BAR_INSET 1.3
#define WIDE 19.0
#define TITLE_BASELINE 1.3
#define BAR_TOP 1.85
#define BAR_BOTTOM 2.6
#define TICK_BOTTOM 2.85
#define LABEL_BASELINE 3.7

static const float ink[3] = {0.10f, 0.12f, 0.14f};

Ticks legend_ticks(double from, double to) {
    Ticks ticks = {0};
    double low = fmin(from, to), high = fmax(from, to), largest = fmax(fabs(low), fabs(high));
    double least_step = (high - low) / 6.01;
    if (!(least_step > 1e-12 * largest && least_step > 1e-300))
        return ticks;
    int power = (int)floor(log10(least_step));
    double leading = least_step / pow(10, power);
    power += leading > 5;
    double step = pow(10, power) * (leading > 5 ? 1 : leading > 2 ? 5 : leading > 1 ? 2 : 1);
    double first = ceil(low / step - 1e-6);
    for (; ticks.count < MAX_TICKS; ticks.count++) {
        double value = (first + ticks.count) * step + 0.0; /* which turns -0 into 0 */
        if (value > high + 1e-6 * step)
            break;
        char *label = ticks.label[ticks.count];
        ticks.fraction[ticks.count] = (value - from) / (to - from);
        if (power >= -5 && largest < 1e6)
            text_format(label, sizeof *ticks.label, "%.*f", power < 0 ? -power : 0, value);
        else
            text_format(label, sizeof *ticks.label, "%.12g", value);
    }
    return ticks;
}

typedef struct Card {
    Legend *legend;
    stbtt_fontinfo font;
    double unit;    /* the height of the font, in pixels */
    uint8_t *glyph; /* room for one, `glyph_side` square */
    int glyph_side;
} Card;

static void blend(const Card *card, int x, int y, const float color[3], double share) {
    const Legend *legend = card->legend;
    if (x < 0 || y < 0 || x >= legend->width || y >= legend->height)
        return;
    uint8_t *pixel = legend->pixels + 4 * ((size_t)y * legend->width + x);
    for (int c = 0; c < 4; c++)
        pixel[c] = (uint8_t)lround(pixel[c] + share * (255.0 * (c < 3 ? color[c] : 1) - pixel[c]));
}

static int pixels_of(const Card *card, double length) {
    return (int)lround(length * card->unit);
}

static void draw_column(const Card *card, int x, double top, double bottom, const float color[3]) {
    for (int y = pixels_of(card, top); y < pixels_of(card, bottom); y++)
        blend(card, x, y, color, 1);
}

/* White, with round corners, and a little of the picture showing through. */
static void draw_paper(const Card *card) {
    const Legend *legend = card->legend;
    double radius = 0.4 * card->unit;
    memset(legend->pixels, 255, (size_t)4 * legend->width * legend->height);
    for (int y = 0; y < legend->height; y++)
        for (int x = 0; x < legend->width; x++) {
            double out = hypot(fmax(radius - fmin(x + 0.5, legend->width - x - 0.5), 0),
                               fmax(radius - fmin(y + 0.5, legend->height - y - 0.5), 0));
            legend->pixels[4 * ((size_t)y * legend->width + x) + 3] =
                (uint8_t)(230 * fmin(fmax(radius - out + 0.5, 0), 1));
        }
}

/* Text is Latin-1. */
static double text_width(const Card *card, const char *text, size_t length) {
    int sum = 0;
    for (size_t i = 0; i < length; i++) {
        int advance = 0;
        stbtt_GetCodepointHMetrics(&card->font, (uint8_t)text[i], &advance, NULL);
        sum += advance;
    }
    return sum * (double)stbtt_ScaleForPixelHeight(&card->font, 1);
}

/* `anchor` is the share of the text that lies to the left of x. */
static void draw_text(const Card *card, const char *text, double x, double baseline,
                      double anchor) {
    float scale = stbtt_ScaleForPixelHeight(&card->font, (float)card->unit);
    x -= anchor * text_width(card, text, strlen(text));
    for (size_t i = 0; text[i]; i++) {
        double pen = (x + text_width(card, text, i)) * card->unit;
        float shift = (float)(pen - floor(pen));
        int left = 0, top = 0, right = 0, bottom = 0;
        stbtt_GetCodepointBitmapBoxSubpixel(&card->font, (uint8_t)text[i], scale, scale, shift, 0,
                                            &left, &top, &right, &bottom);
        memset(card->glyph, 0, (size_t)card->glyph_side * card->glyph_side);
        stbtt_MakeCodepointBitmapSubpixel(&card->font, card->glyph, right - left, bottom - top,
                                          card->glyph_side, scale, scale, shift, 0,
                                          (uint8_t)text[i]);
        /* The card is blended as sRGB, in which thin dark strokes look fainter than they are. */
        for (int row = 0; row < bottom - top; row++)
            for (int column = 0; column < right - left; column++)
                blend(card, (int)floor(pen) + left + column, pixels_of(card, baseline) + top + row,
                      ink, pow(card->glyph[row * card->glyph_side + column] / 255.0, 0.7));
    }
}

static void draw_bar(const Card *card, const Stage *stage, const spume_view *view) {
    static const char *const titles[] = {[SPUME_COLOR_SPEED] = "Speed (m/s)",
                                         [SPUME_COLOR_PRESSURE] = "Pressure (Pa)",
                                         [SPUME_COLOR_DENSITY] = "Density (kg/m\xB3)"};
    double min, max;
    color_range(stage, view, &min, &max);
    bool in_kilo = view->color == SPUME_COLOR_PRESSURE && fabs(max - min) >= 1e4;
    draw_text(card, in_kilo ? "Pressure (kPa)" : titles[view->color], BAR_INSET, TITLE_BASELINE, 0);

    int left = pixels_of(card, BAR_INSET), span = card->legend->width - 2 * left - 1;
    for (int x = 0; x <= span; x++) {
        float color[3];
        spume_color_map((double)x / fmax(span, 1), color);
        draw_column(card, left + x, BAR_TOP, BAR_BOTTOM, color);
    }
    Ticks ticks = in_kilo ? legend_ticks(min / 1e3, max / 1e3) : legend_ticks(min, max);
    int stroke = (int)ceil(card->unit / 24);
    double free_from = -INFINITY;
    for (int k = 0; k < ticks.count; k++) {
        int i = min < max ? k : ticks.count - 1 - k;
        int x = left + (int)lround(ticks.fraction[i] * span);
        for (int column = 0; column < stroke; column++)
            draw_column(card, x + column - stroke / 2, BAR_BOTTOM, TICK_BOTTOM, ink);
        double width = text_width(card, ticks.label[i], strlen(ticks.label[i]));
        double start = fmax(fmin((x + 0.5) / card->unit - width / 2, WIDE - width), 0);
        if (start < free_from) /* long numbers label only some of the ticks */
            continue;
        draw_text(card, ticks.label[i], start, LABEL_BASELINE, 0);
        free_from = start + width + 0.3;
    }
}

/* With enough decimals to tell frames apart. */
static void format_time(const Stage *stage, char *text, size_t size) {
    int decimals = (int)fmax(ceil(log10(stage->scene->output.fps)), 3);
    text_format(text, size, "t = %.*f s", decimals, stage->time);
}

spume_status legend_draw(const Stage *stage, const spume_view *view, Legend *legend,
                         spume_error *error) {
    Card card = {.legend = legend,
                 .unit = fmin(fmax(view->height / 30.0, 13), view->width / (WIDE + 2 * MARGIN))};
    stbtt_InitFont(&card.font, (const unsigned char *)embedded_legend_font[0].text, 0);
    char time[48];
    format_time(stage, time, sizeof time);
    bool has_bar = view->color != SPUME_COLOR_NONE;
    double inset = has_bar ? BAR_INSET : PADDING;
    double width = has_bar ? WIDE : text_width(&card, time, strlen(time)) + 2 * inset;
    *legend = (Legend){
        .top = pixels_of(&card, MARGIN),
        .width = 1 + pixels_of(&card, width),
        .height = 1 + pixels_of(&card, (has_bar ? LABEL_BASELINE : TITLE_BASELINE) + PADDING)};
    legend->left = view->width - legend->width - legend->top;

    card.glyph_side = 2 + pixels_of(&card, 2);
    size_t bytes = (size_t)4 * legend->width * legend->height;
    if (!(legend->pixels = malloc(bytes + (size_t)card.glyph_side * card.glyph_side)))
        return OUT_OF_MEMORY(error);
    card.glyph = legend->pixels + bytes;
    draw_paper(&card);
    draw_text(&card, time, width - inset, TITLE_BASELINE, 1);
    if (has_bar)
        draw_bar(&card, stage, view);
    return SPUME_OK;
}
