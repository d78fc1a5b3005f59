/* What the parts of the parser share. */
#pragma once

#include "described/language/rule.h"

/* scanner.c: the words, numbers and signs of one line. */

typedef enum {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_DECIMAL,
    TOKEN_NAME,
    TOKEN_STRING,
    TOKEN_SIGN
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; /* as written; the rest of the line follows it */
    int length;
} Token;

typedef struct {
    const char *path;
    uint64_t line;
    Token token; /* the next to be taken */
    Error *error;
} Scanner;

/* The text ends with a NUL. */
void scanner_start(Scanner *scanner, const char *text);
Token scanner_take(Scanner *scanner);

bool token_is(Token token, const char *text);
bool scanner_accept(Scanner *scanner, const char *text);
MUST_CHECK bool scanner_expect(Scanner *scanner, const char *text);

/* Whether the token after the next is this one. */
bool scanner_foresees(const Scanner *scanner, const char *text);

#define scanner_error(scanner, ...)                                                                \
    error_set_at((scanner)->error, (scanner)->path, (scanner)->line, __VA_ARGS__)
#define scanner_fail(...) (scanner_error(__VA_ARGS__), false)

#define refuse(parser, ...) (scanner_error(&(parser)->scanner, __VA_ARGS__), NULL)

/* "expected WANTED, not 'TOKEN'", with the likely cause if one shows. */
void scanner_unexpected(const Scanner *scanner, const char *wanted);
MUST_CHECK bool scanner_expect_end(const Scanner *scanner, const char *wanted);

/* node.c: making the nodes of expressions. Here the types are checked, and the limits on nesting
 * and arithmetic, so that no legal case can overflow. */

typedef struct Parser {
    Scanner scanner;
    Description *description;
    const Block *record; /* whose fields are being declared, and so go by their bare names */
    unsigned nesting;

    /* A name may stand in several forms of an `either`. It is then that of this form. */
    const Block *form;
    const Block *needs_form; /* set on a failure for want of one: the `either` */
    bool form_lacks_name;    /* set on a failure because this form has no such field */
} Parser;

static inline bool node_is_condition(const Node *node)
{
    return node->kind >= NODE_LESS;
}

/* Takes a node's kind, operands and variable, and works out the rest. These fail with NULL. */
const Node *node_make(Parser *parser, Node node);
const Node *node_of_number(Parser *parser, int64_t value, Type type);
const Node *node_of_variable(Parser *parser, const Variable *variable);
const Node *node_of_rule(Parser *parser, const Rule *rule, const Variable *variable,
                         const Node *set);
const Node *node_of_edges(Parser *parser, const Rule *rule, const Variable *from,
                          const Variable *to);

/* The same number or set, with at least so many decimal places. */
const Node *node_with_places(Parser *parser, const Node *node, unsigned places);

/* How many records a list, a grid or a table has; of a list within records, how many each has. */
const Node *node_of_extent(Parser *parser, const Block *block);

/* An operand that is NULL has failed already. */
const Node *node_join(Parser *parser, NodeKind kind, const Node *left, const Node *right);

/* expression.c: the grammar of expressions. Each of these fails with NULL.
 *
 *   condition  = all {"or" all}            all     = comparison {"and" comparison}
 *   comparison = sum {("<" | "=" | ...) sum}
 *   sum        = product {("+" | "-") product}      product = term {("*" | "/" | "%") term}
 *   term       = NUMBER | CHARACTER | "word" STRING | "-" term | "(" condition ")"
 *              | NAME "(" arguments ")" | NAME ["." NAME] {"[" sum "]"}
 *   set        = part {"|" part}           part    = STRING | sum [".." sum]
 */
const Node *parse_condition(Parser *parser);
const Node *parse_set(Parser *parser);
const Node *parse_sum(Parser *parser);

/* names.c: the terms that name a variable or a function. */

const Node *parse_use(Parser *parser);
const Node *parse_call(Parser *parser);

/* The form that a block is or lies in; NULL if there is none. */
const Block *form_around(const Block *block);

/* input.c and promise.c: each takes the line on which the parser's scanner has been started. */

MUST_CHECK bool parse_block(Parser *parser);
MUST_CHECK bool parse_form(Parser *parser, Block *either);
MUST_CHECK bool parse_promise(Parser *parser);

/* One that the file does not state, but that generated cases must keep. */
MUST_CHECK bool add_implied_promise(Parser *parser, const Node *condition, const char *text);

/* After the last line: finds the records that look like edges, of which nothing was promised. */
void find_likely_edges(Parser *parser);
