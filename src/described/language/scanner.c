#include "described/language/parser.h"

#include "lib/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || c == '_' || c & 0x80;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* 0 if the quote is never closed. */
static int string_length(const char *text)
{
    for (int i = 1; text[i]; i++) {
        if (text[i] == text[0]) return i + 1;
        if (text[i] == '\\' && text[i + 1]) i++;
    }
    return 0;
}

static Token token_at(const char *text)
{
    static const char *const pairs[] = {"..", "<=", ">=", "!=", "==", "&&", "||", "//", "**"};
    text += strspn(text, " \t");
    int length = 0;
    if (!*text) return (Token){TOKEN_END, text, 0};
    while (is_digit(text[length])) length++;
    if (length && text[length] == '.' && is_digit(text[length + 1])) {
        for (length++; is_digit(text[length]);) length++;
        return (Token){TOKEN_DECIMAL, text, length};
    }
    if (length) return (Token){TOKEN_NUMBER, text, length};
    while (is_letter(text[length]) || is_digit(text[length])) length++;
    if (length) return (Token){TOKEN_NAME, text, length};
    if (*text == '"' || *text == '\'') length = string_length(text);
    if (length) return (Token){TOKEN_STRING, text, length};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (strncmp(text, pairs[i], 2) == 0) return (Token){TOKEN_SIGN, text, 2};
    return (Token){TOKEN_SIGN, text, 1};
}

void scanner_start(Scanner *scanner, const char *text)
{
    scanner->token = token_at(text);
}

Token scanner_take(Scanner *scanner)
{
    Token taken = scanner->token;
    scanner_start(scanner, taken.text + taken.length);
    return taken;
}

bool token_is(Token token, const char *text)
{
    return strncmp(token.text, text, (size_t)token.length) == 0 && !text[token.length];
}

bool scanner_accept(Scanner *scanner, const char *text)
{
    if (!token_is(scanner->token, text)) return false;
    scanner_take(scanner);
    return true;
}

bool scanner_expect(Scanner *scanner, const char *text)
{
    if (scanner_accept(scanner, text)) return true;
    char quoted[16];
    snprintf(quoted, sizeof quoted, "'%s'", text);
    scanner_unexpected(scanner, quoted);
    return false;
}

bool scanner_foresees(const Scanner *scanner, const char *text)
{
    return token_is(token_at(scanner->token.text + scanner->token.length), text);
}

static const char *likely_cause(Token token)
{
    static const char *const causes[][2] = {
        {"==", N_("write =")},
        {"&&", N_("write 'and'")},
        {"||", N_("write 'or'")},
        {"#", N_("a comment takes a whole line")},
        {"//", N_("a comment takes a whole line and starts with #")},
        {"^", N_("write the number out")},
        {"**", N_("write the number out")},
        {"~", N_("a range is written 1..9")},
        {".", N_("a decimal is written 0.5, and a range is written 1..9")},
        {"\"", N_("the quote is never closed")},
        {"'", N_("the quote is never closed")},
        {"\xe2\x89\xa4", N_("write <=")},
        {"\xe2\x89\xa5", N_("write >=")},
        {"\xc3\x97", N_("write x between rows and columns, and * for a product")},
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (token_is(token, causes[i][0])) return causes[i][1];
    if (token.kind == TOKEN_NUMBER && token.length == 3 && token.text[-1] == ',')
        return N_("a number has no commas");
    if (token.kind != TOKEN_NAME || !is_digit(token.text[-1])) return NULL;
    if (*token.text == 'x') return N_("put spaces around the x");
    return *token.text == 'e' && is_digit(token.text[1]) ? N_("write the number out")
                                                         : N_("a product needs a *");
}

void scanner_unexpected(const Scanner *scanner, const char *wanted)
{
    Token token = scanner->token;
    if (token.kind == TOKEN_END) {
        scanner_error(scanner, "expected %s, but the line ends", wanted);
        return;
    }
    scanner_error(scanner, "expected %s, not '%.*s'", wanted,
                  (int)text_fit(token.text, (size_t)token.length, 40), token.text);
    if (likely_cause(token)) error_add_hint(scanner->error, "%s", _(likely_cause(token)));
}

bool scanner_expect_end(const Scanner *scanner, const char *wanted)
{
    if (scanner->token.kind != TOKEN_END) scanner_unexpected(scanner, wanted);
    return scanner->token.kind == TOKEN_END;
}
