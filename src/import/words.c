#include "import/words.h"

#include "base/suggest.h"
#include "base/text.h"

#include <string.h>

Words words_of(const char *text, size_t length) {
    return (Words){.at = text, .end = text + length, .line = 1};
}

static bool ends_line(const Words *words, const char *at) {
    return at == words->end || *at == '\n' || *at == '\r';
}

/* How many bytes of blank are here. A byte-order mark is one, since joined files have several, and
 * so is the Ctrl-Z that ends a DOS file. */
static size_t blank_length(const char *at) {
    if (*at == '\xEF')
        return at[1] == '\xBB' && at[2] == '\xBF' ? 3 : 0;
    if (*at == '\xC2')
        return at[1] == '\xA0' ? 2 : 0; /* a no-break space */
    return (unsigned char)*at <= ' ';
}

static const char *past_blanks(const Words *words, const char *at) {
    while (!ends_line(words, at) && blank_length(at))
        at += blank_length(at);
    return at;
}

static bool continues_line(const Words *words, const char *at) {
    return words->scripted && *at == '\\' && ends_line(words, past_blanks(words, at + 1));
}

static bool ends_word(const Words *words, const char *at) {
    return ends_line(words, at) || blank_length(at) || (words->scripted && *at == '#') ||
           continues_line(words, at);
}

Word words_next(Words *words) {
    do
        words->at = past_blanks(words, words->at);
    while (continues_line(words, words->at) && words_next_line(words));
    const char *start = words->at;
    while (!ends_word(words, words->at))
        words->at++;
    return (Word){start, (size_t)(words->at - start)};
}

Word words_peek(const Words *words) {
    Words ahead = *words;
    return words_next(&ahead);
}

bool words_next_line(Words *words) {
    while (!ends_line(words, words->at))
        words->at++;
    if (words->at == words->end)
        return false;
    words->at += words->at[0] == '\r' && words->at[1] == '\n' ? 2 : 1;
    words->line++;
    return true;
}

Word words_next_anywhere(Words *words) {
    Word word = words_next(words);
    while (word.length == 0 && words_next_line(words))
        word = words_next(words);
    return word;
}

bool word_is(Word word, const char *lower) {
    for (size_t i = 0; i < word.length; i++)
        if (!lower[i] || ascii_lower(word.text[i]) != lower[i])
            return false;
    return !lower[word.length];
}

bool word_to_number(Word word, double *number) {
    char text[128];
    if (word.length >= sizeof text)
        return false;
    for (size_t i = 0; i < word.length; i++)
        text[i] = word.text[i] == ',' ? '.' : word.text[i];
    text[word.length] = '\0';
    return text_to_number(text, number);
}

char word_decimal_mark(Word word) {
    if (memchr(word.text, ',', word.length))
        return ',';
    return memchr(word.text, '.', word.length) ? '.' : 0;
}
