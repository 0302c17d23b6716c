#include "base/suggest.h"

#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return ascii_lower(a) == ascii_lower(b);
}

/* Insertions, deletions, changes and swaps of neighbours, with letter case ignored. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return SIZE_MAX;
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j)
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t used = strlen(suggestion->offered);
    text_format(suggestion->offered + used, sizeof suggestion->offered - used, "%s%s",
                used ? ", " : "", candidate);
    size_t edits = edit_distance(suggestion->typed, candidate);
    bool near = edits <= (strlen(candidate) + 1) / 3;
    if (near && (!suggestion->best || edits < suggestion->edits)) {
        suggestion->best = candidate;
        suggestion->edits = edits;
    }
}

Advice suggestion_advice(const Suggestion *suggestion, const char *introduction) {
    Advice advice = {""};
    if (suggestion->best)
        text_format(advice.text, sizeof advice.text, "; did you mean '%s'?", suggestion->best);
    else if (suggestion->offered[0])
        text_format(advice.text, sizeof advice.text, "; %s %s", introduction, suggestion->offered);
    return advice;
}
