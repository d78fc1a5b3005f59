#include "program/complaint.h"

#include <ctype.h>

static unsigned take_number(Span *rest)
{
    unsigned number = 0;
    for (; rest->at < rest->end && isdigit((unsigned char)*rest->at); rest->at++)
        number = 10 * number + (unsigned)(*rest->at - '0');
    return number;
}

/* The line's number in `NAME:12`, `"NAME", line 12` or `(NAME, line 12)`, or else 0. */
static unsigned parse_place(Span text, const char *name)
{
    const char *at = span_find(text, name);
    if (!at) return 0;
    Span place = {at + strlen(name), text.end};
    span_skip(&place, "\"");
    return span_skip(&place, ", line ") || span_skip(&place, ":") ? take_number(&place) : 0;
}

/* Python and Node put it below the place and the line's text. For a wrong indentation, Python says
 * "Sorry: CAUSE (NAME, line 12)". */
static bool find_exception(Span text, Span rest, const char *name, Span *cause)
{
    if (span_skip(&text, "Sorry: ")) {
        *cause = span_trim((Span){text.at, span_find(text, name) - strlen("(")});
        return true;
    }
    while (span_next_line(&rest, cause))
        if (span_starts_with(*cause, "SyntaxError: ")) return true;
    return false;
}

/* GCC names the source only as the origin of an error that lies in a template. */
static bool find_error(Span text, Span rest, Span *cause)
{
    static const char MARK[] = " error: ";
    bool is_origin = span_ends_with(text, "required from here");
    while (!span_find(text, MARK))
        if (!is_origin || !span_next_line(&rest, &text)) return false;
    *cause = (Span){span_find(text, MARK) + strlen(MARK), text.end};
    return true;
}

/* Javac names it below the line and its caret. */
static Span find_symbol(Span rest)
{
    Span line = {0}, none = span_of_text("");
    for (int i = 0; i < 3; i++)
        if (!span_next_line(&rest, &line)) return none;
    line = span_trim(line);
    return span_skip(&line, "symbol:") ? span_trim(line) : none;
}

bool complaint_next_refusal(Span *rest, const Language *language, Refusal *refusal)
{
    const char *name = language->copy_name;
    for (Span text; span_next_line(rest, &text);) {
        *refusal = (Refusal){parse_place(text, name), .symbol = find_symbol(*rest)};
        if (refusal->line && (language->runtime == RUNTIME_INTERPRETER
                                  ? find_exception(text, *rest, name, &refusal->cause)
                                  : find_error(text, *rest, &refusal->cause)))
            return true;
    }
    return false;
}

/* GCC and Clang put the name of a header that is missing straight after these words. */
static bool lacks_header(Span words, const char *start)
{
    static const char MARK[] = "fatal error: ";
    const char *at = span_find(words, MARK);
    if (!at) return false;
    Span header = {at + strlen(MARK), words.end};
    span_skip(&header, "'");
    return span_starts_with(header, start);
}

/* Whether an f-string's quote shows straight after this bracket. */
static bool quotes_after(Span words, char bracket)
{
    const char *cause = span_find(words, "SyntaxError"); /* which quotes the bracket too */
    if (cause) words.end = cause;
    return (span_find(words, "f\"") && span_find(words, (char[]){bracket, '"', 0})) ||
           (span_find(words, "f'") && span_find(words, (char[]){bracket, '\'', 0}));
}

/* Up to 3.11, the braces of an f-string cannot hold its own quote or a backslash. A bracket that is
 * never closed gets the same complaints, so the quote must show. */
static bool needs_newer_python(Span words)
{
    return span_find(words, "f-string expression part cannot include a backslash") ||
           (span_find(words, "f-string: unmatched '['") && quotes_after(words, '[')) ||
           (span_find(words, "f-string: unmatched '('") && quotes_after(words, '(')) ||
           (span_find(words, "f-string: expecting '}'") && quotes_after(words, '{'));
}

bool complaint_is_of_tools(Span words, const char *path, Error *error)
{
    if (lacks_header(words, "boost/"))
        error_set(error, STATUS_BAD_INPUT,
                  "%s needs the Boost headers, which are not installed; on Debian or Ubuntu: sudo "
                  "apt install libboost-dev",
                  path);
    else if (lacks_header(words, "bits/stdc++.h") || lacks_header(words, "ext/pb_ds/assoc_c"))
        error_set(error, STATUS_BAD_INPUT,
                  "%s needs the headers of GCC's C++ library, which this compiler lacks; install "
                  "g++, or choose it with --compiler",
                  path);
    else if (needs_newer_python(words))
        error_set(error, STATUS_BAD_INPUT,
                  "%s has an f-string that this Python refuses; a backslash or the same quote "
                  "between its braces needs Python 3.12 or later",
                  path);
    else
        return false;
    return true;
}
