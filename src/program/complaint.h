/* Reading what a compiler or an interpreter said against a source. */
#pragma once

#include "lib/base/span.h"
#include "program/language.h"

/* A line that it would not take. */
typedef struct {
    unsigned line;
    Span cause;
    Span symbol; /* that javac could not find, or empty */
} Refusal;

/* Takes the next one from the start of `rest`, if there is one. */
bool complaint_next_refusal(Span *rest, const Language *language, Refusal *refusal);

/* Whether it gave up for want of a library or a version that judges have; it then fills in the
 * error. */
bool complaint_is_of_tools(Span words, const char *path, Error *error);
