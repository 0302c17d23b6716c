/* A text, line by line and word by word. Lines end with LF, CR or both. */
#ifndef SPUME_IMPORT_WORDS_H
#define SPUME_IMPORT_WORDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Word {
    const char *text;
    size_t length; /* 0 at the end of a line */
} Word;

/* The arguments of "%.*s". */
#define WORD_SHOWN(word) (int)((word).length < 40 ? (word).length : 40), (word).text

typedef struct Words {
    const char *at, *end;
    size_t line;   /* from 1 */
    bool scripted; /* '#' starts a comment, and a last '\' continues the line */
} Words;

/* A NUL must follow the text, at its end or later. */
Words words_of(const char *text, size_t length);
/* The next word of this line. */
Word words_next(Words *words);
Word words_peek(const Words *words);
/* Skips the rest of this line. False if it is the last. */
bool words_next_line(Words *words);
/* The next word of this line or a later one. */
Word words_next_anywhere(Words *words);

/* In any letter case; `lower` is in lower case. */
bool word_is(Word word, const char *lower);
/* True if the whole word is a number, with a decimal point or comma. It may be infinite or NaN. */
bool word_to_number(Word word, double *number);
/* '.', ',' or 0. */
char word_decimal_mark(Word word);

#endif
