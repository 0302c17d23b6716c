#include "gl/ranking.h"

#include "base/sized.h"

#include <string.h>

/* The first row with one of its words in the name decides. Words are in lower case. */
static const struct {
    spume_gl_kind kind;
    const char *words[20];
} rules[] = {
    {SPUME_GL_SOFTWARE,
     {"llvmpipe", "softpipe", "swiftshader", "software rasterizer", "basic render driver"}},
    /* AMD sells both kinds under like names, so these are the chips' own, which Mesa adds. */
    {SPUME_GL_INTEGRATED,
     {"kabini", "kaveri", "mullins", "carrizo", "stoney", "raven", "picasso", "renoir", "vangogh",
      "yellow_carp", "rembrandt", "raphael", "mendocino", "phoenix", "gfx1036", "gfx1037",
      "gfx1103", "gfx115"}},
    {SPUME_GL_INTEGRATED, {"tegra", "radeon(tm) graphics"}},
    /* Intel's cards, likewise: "Arc" is also the name of integrated graphics. */
    {SPUME_GL_DISCRETE, {"(dg1", "(dg2", "(ats-m", "(bmg"}},
    {SPUME_GL_INTEGRATED, {"intel"}},
    {SPUME_GL_DISCRETE, {"nvidia", "geforce", "quadro", "tesla", "radeon", "amd "}},
};

spume_gl_kind ranking_kind(const char *renderer) {
    char name[256] = "";
    for (size_t i = 0; renderer[i] && i + 1 < sizeof name; i++) /* tolower() follows the locale */
        name[i] = (char)(renderer[i] + (renderer[i] >= 'A' && renderer[i] <= 'Z' ? 'a' - 'A' : 0));
    for (size_t row = 0; row < COUNT_OF(rules); row++)
        for (size_t k = 0; k < COUNT_OF(rules[row].words) && rules[row].words[k]; k++)
            if (strstr(name, rules[row].words[k]))
                return rules[row].kind;
    return SPUME_GL_OTHER;
}

bool ranking_is_faster(const spume_gl_info *device, const spume_gl_info *other) {
    if (device->kind != other->kind)
        return device->kind > other->kind;
    return device->kind == SPUME_GL_DISCRETE && device->memory_bytes > other->memory_bytes;
}
