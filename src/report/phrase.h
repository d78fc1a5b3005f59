/* A piece of a report's sentence or cell. */
#pragma once

#include "lib/base/text.h"

#include <stdarg.h>

/* Returned by value, for use inside a call. */
typedef struct {
    char text[2048];
} Phrase;

PRINTF_LIKE(1) static inline Phrase phrase(const char *format, ...)
{
    Phrase made;
    va_list arguments;
    va_start(arguments, format);
    vformat_into(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}
