/* The rest of <string.h>: memcpy, memmove and memset are in support.s. */
#include <string.h>

int memcmp(const void *left, const void *right, size_t size)
{
    for (const unsigned char *a = left, *b = right; size--; a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}

void *memchr(const void *bytes, int wanted, size_t size)
{
    for (const char *at = bytes; size--; at++)
        if (*at == (char)wanted)
            return (void *)at;
    return NULL;
}

size_t strlen(const char *text)
{
    const char *end = text;
    while (*end++)
        ;
    return end - text - 1;
}

int strncmp(const char *left, const char *right, size_t most)
{
    for (; most--; left++, right++)
        if (*left != *right || !*left)
            return (unsigned char)*left - (unsigned char)*right;
    return 0;
}

int strcmp(const char *left, const char *right)
{
    return strncmp(left, right, -1);
}

char *strcpy(char *to, const char *from)
{
    for (char *at = to; (*at++ = *from++);)
        ;
    return to;
}

char *strncpy(char *to, const char *from, size_t size)
{
    for (char *at = to; size--; from += *from != '\0')
        *at++ = *from;
    return to;
}

char *strcat(char *to, const char *from)
{
    strcpy(to + strlen(to), from);
    return to;
}

char *strncat(char *to, const char *from, size_t most)
{
    char *end = to + strlen(to);
    while (most-- && *from)
        *end++ = *from++;
    *end = '\0';
    return to;
}

char *strchr(const char *text, int wanted)
{
    for (; *text != (char)wanted; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

char *strrchr(const char *text, int wanted)
{
    const char *last = NULL;
    do
        if (*text == (char)wanted)
            last = text;
    while (*text++);
    return (char *)last;
}

char *strstr(const char *text, const char *part)
{
    for (size_t length = strlen(part); strncmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}
