/* Finds the word that a misspelt one was meant to be. */
#ifndef SPUME_BASE_SUGGEST_H
#define SPUME_BASE_SUGGEST_H

#include <stddef.h>

/* Start it as {.typed = word}, and offer every candidate. */
typedef struct Suggestion {
    const char *typed;
    const char *best; /* NULL unless a candidate is near */
    size_t edits;
    char offered[400]; /* all of them, with commas */
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

typedef struct Advice {
    char text[480];
} Advice;

/* "; did you mean 'x'?", or else "; `introduction` a, b, c"; empty if nothing was offered. */
Advice suggestion_advice(const Suggestion *suggestion, const char *introduction);

/* Lower case for ASCII letters, in every locale. */
static inline char ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

#endif
