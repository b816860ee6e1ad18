#include "firn/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "firn/base/buf.h"

bool text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool text_among(TextList texts, const char *text)
{
    EACH (each, texts)
        if (text_equal(*each, text))
            return true;
    return false;
}

bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

bool text_only(const char *text, const char *allowed)
{
    return text[strspn(text, allowed)] == '\0';
}

bool text_has_control(const char *text)
{
    for (; *text; text++)
        if (iscntrl((unsigned char)*text))
            return true;
    return false;
}

static bool continues(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t text_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !continues(*text);
    return count;
}

static char *map_bytes(Arena *arena, const char *text, int (*map)(int))
{
    char *copy = arena_strdup(arena, text);
    for (char *at = copy; *at; at++)
        *at = (char)map((unsigned char)*at);
    return copy;
}

char *text_upper(Arena *arena, const char *text)
{
    return map_bytes(arena, text, toupper);
}

char *text_lower(Arena *arena, const char *text)
{
    return map_bytes(arena, text, tolower);
}

const char *text_join(Arena *arena, TextList parts, const char *separator)
{
    size_t size = 1;
    EACH (part, parts)
        size += strlen(separator) + strlen(*part);
    char *text = arena_alloc(arena, size), *end = text;
    EACH (part, parts) {
        if (part != parts.items)
            end = mempcpy(end, separator, strlen(separator));
        end = mempcpy(end, *part, strlen(*part));
    }
    return text;
}

const char *text_shorten(Arena *arena, const char *text, size_t limit)
{
    if (strlen(text) <= limit)
        return text;
    size_t keep = limit > 3 ? limit - 3 : 0;
    while (keep > 0 && continues(text[keep]))
        keep--;
    return arena_printf(arena, "%.*s...", (int)keep, text);
}

/* The length of the UTF-8 sequence at `text`, or 0 if there is no valid one. */
static size_t sequence_length(const char *text)
{
    static const struct {
        unsigned char first_low, first_high, second_low, second_high, length;
    } forms[] = {
        {0xC2, 0xDF, 0x80, 0xBF, 2}, {0xE0, 0xE0, 0xA0, 0xBF, 3}, {0xE1, 0xEC, 0x80, 0xBF, 3},
        {0xED, 0xED, 0x80, 0x9F, 3}, {0xEE, 0xEF, 0x80, 0xBF, 3}, {0xF0, 0xF0, 0x90, 0xBF, 4},
        {0xF1, 0xF3, 0x80, 0xBF, 4}, {0xF4, 0xF4, 0x80, 0x8F, 4},
    };
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    for (size_t i = 0; i < COUNT(forms); i++) {
        if (bytes[0] < forms[i].first_low || bytes[0] > forms[i].first_high ||
            bytes[1] < forms[i].second_low || bytes[1] > forms[i].second_high)
            continue;
        for (size_t at = 2; at < forms[i].length; at++)
            if (!continues(text[at]))
                return 0;
        return forms[i].length;
    }
    return 0;
}

bool text_is_utf8(const char *text, size_t length)
{
    for (size_t at = 0, step; at < length; at += step)
        if (!(step = sequence_length(text + at)) || at + step > length)
            return false;
    return true;
}

char *text_valid(Arena *arena, const char *text)
{
    char *copy = arena_strdup(arena, text);
    for (char *at = copy; at && *at;) {
        size_t length = sequence_length(at);
        if (length == 0)
            *at = '?';
        at += length;
    }
    return copy;
}

bool text_to_int(const char *text, int64_t *out)
{
    if (!text || !isdigit((unsigned char)text[text[0] == '-']))
        return false;
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (errno || *end)
        return false;
    *out = number;
    return true;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t text_distance(const char *a, const char *b)
{
    size_t row[64] = {0};
    size_t width = strlen(b);
    if (strlen(a) >= COUNT(row) || width >= COUNT(row))
        return SIZE_MAX;

    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replace =
                diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = smaller(replace, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}
