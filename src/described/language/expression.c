#include "described/language/parser.h"

#include "lib/base/memory.h"
#include "lib/input/line.h"

/* Takes a string: its characters, and which came first. */
static bool take_characters(Parser *parser, ValueSet *set, char *first)
{
    Token token = scanner_take(&parser->scanner);
    set->count = 0;
    for (const char *at = token.text + 1; at < token.text + token.length - 1; at++) {
        if (*at == '\\') at++;
        if ((unsigned char)*at < ' ' || (unsigned char)*at > '~')
            return scanner_fail(
                &parser->scanner,
                "a string holds printable ASCII characters; a whole word is written word \"...\"");
        if (!set->count) *first = *at;
        set_add(set, (Range){*at, *at});
    }
    return set->count || scanner_fail(&parser->scanner, "the string is empty");
}

static const Node *parse_literal(Parser *parser)
{
    Token token = parser->scanner.token;
    if (token.kind == TOKEN_STRING) {
        ValueSet set;
        char first = 0;
        if (!take_characters(parser, &set, &first)) return NULL;
        if (set_size(&set) == 1) return node_of_number(parser, first, (Type){TYPE_CHARACTER});
        return refuse(
            parser,
            "%.*s is a set, where one character is needed; a whole word is written word \"...\"",
            (int)text_fit(token.text, (size_t)token.length, 40), token.text);
    }
    scanner_take(&parser->scanner);
    int64_t value = 0;
    Type type = {TYPE_NUMBER};
    for (int i = 0; i < token.length; i++) {
        if (token.text[i] == '.')
            type.places = (unsigned)(token.length - i - 1);
        else if (!calculate(NODE_MULTIPLY, value, 10, &value) ||
                 !calculate(NODE_ADD, value, token.text[i] - '0', &value))
            return refuse(parser, "the number is past the limit of %lld", (long long)INT64_MAX);
    }
    if (type.places > MAX_PLACES)
        return refuse(parser, "a decimal has at most %d places", MAX_PLACES);
    return node_of_number(parser, value, type);
}

static bool is_at_word(const Scanner *scanner)
{
    Scanner ahead = *scanner;
    return scanner_accept(&ahead, "word") && ahead.token.kind == TOKEN_STRING;
}

static const Node *parse_word(Parser *parser)
{
    Description *description = parser->description;
    scanner_take(&parser->scanner);
    Token token = scanner_take(&parser->scanner);
    SCOPED_FREE char *word = allocate((size_t)token.length, 1);
    if (!word) return error_set_memory(parser->scanner.error), NULL;
    char *end = word;
    for (const char *at = token.text + 1; at < token.text + token.length - 1; *end++ = *at++) {
        if (*at == '\\') at++;
        if ((unsigned char)*at <= ' ')
            return refuse(parser, "a word holds no spaces; give each its own name");
    }
    if (!*word) return refuse(parser, "the word is empty");
    size_t index = 0;
    while (index < description->word_count && strcmp(description->words[index], word) != 0) index++;
    if (index == MAX_WORDS) return refuse(parser, "a file has at most %d words", MAX_WORDS);
    if (index == description->word_count)
        description->words[description->word_count++] = TAKE(word);
    return node_of_number(parser, (int64_t)index, (Type){TYPE_WORD});
}

static const Node *parse_term(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    const Node *node = NULL;
    if (++parser->nesting > MAX_DEPTH) {
        scanner_error(scanner, "an expression nests at most %d deep", MAX_DEPTH);
    } else if (scanner->token.kind == TOKEN_NUMBER || scanner->token.kind == TOKEN_DECIMAL ||
               scanner->token.kind == TOKEN_STRING) {
        node = parse_literal(parser);
    } else if (is_at_word(scanner)) {
        node = parse_word(parser);
    } else if (scanner->token.kind == TOKEN_NAME) {
        node = scanner_foresees(scanner, "(") ? parse_call(parser) : parse_use(parser);
    } else if (scanner_accept(scanner, "-")) {
        node = parse_term(parser);
        if (node)
            node = node_join(parser, NODE_SUBTRACT, node_of_number(parser, 0, (Type){0}), node);
    } else if (scanner_accept(scanner, "(")) {
        node = parse_condition(parser);
        if (node && !scanner_expect(scanner, ")")) node = NULL;
    } else {
        scanner_unexpected(scanner, _("a number or a name"));
    }
    parser->nesting--;
    return node;
}

typedef struct {
    const char *sign; /* NULL ends a list */
    NodeKind kind;
    bool is_reversed;
} Operator;

static const Operator *accept_operator(Parser *parser, const Operator *operators)
{
    for (; operators->sign; operators++)
        if (scanner_accept(&parser->scanner, operators->sign)) return operators;
    return NULL;
}

static const Node *parse_chain(Parser *parser, const Operator *operators,
                               const Node *(*parse_operand)(Parser *parser))
{
    const Node *node = parse_operand(parser);
    for (const Operator *found; node && (found = accept_operator(parser, operators));)
        node = node_join(parser, found->kind, node, parse_operand(parser));
    return node;
}

static const Node *parse_product(Parser *parser)
{
    static const Operator operators[] = {
        {"*", NODE_MULTIPLY}, {"/", NODE_DIVIDE}, {"%", NODE_REMAINDER}, {0}};
    return parse_chain(parser, operators, parse_term);
}

const Node *parse_sum(Parser *parser)
{
    static const Operator operators[] = {{"+", NODE_ADD}, {"-", NODE_SUBTRACT}, {0}};
    return parse_chain(parser, operators, parse_product);
}

static bool mixes_types(const Node *a, const Node *b)
{
    return a->type.kind != b->type.kind && a->type.kind != TYPE_WORD && b->type.kind != TYPE_WORD &&
           (a->kind == NODE_NUMBER || b->kind == NODE_NUMBER);
}

/* Cases are made one by one, so a total can be held to a bound, but not to a value. */
static const Node *compare(Parser *parser, NodeKind kind, const Node *less, const Node *more)
{
    if (!less || !more) return NULL;
    if (!less->has_total && !more->has_total) return node_join(parser, kind, less, more);
    if (kind == NODE_EQUAL || kind == NODE_UNEQUAL ||
        (more->has_total && (less->has_total || more->kind != NODE_TOTAL)))
        return refuse(parser, "a total takes a bound, as in: total(N) <= 1000");
    if (more->has_total)
        more =
            node_make(parser, (Node){NODE_TOTAL, more->left, .has_total = true, .is_floor = true});
    return node_join(parser, kind, less, more);
}

/* a < b <= c is a < b and b <= c. */
static const Node *parse_comparison(Parser *parser)
{
    static const Operator operators[] = {{"<", NODE_LESS},
                                         {"<=", NODE_AT_MOST},
                                         {">", NODE_LESS, true},
                                         {">=", NODE_AT_MOST, true},
                                         {"=", NODE_EQUAL},
                                         {"!=", NODE_UNEQUAL},
                                         {0}};
    const Node *left = parse_sum(parser), *all = NULL;
    for (const Operator *found; left && (found = accept_operator(parser, operators));) {
        const Node *right = parse_sum(parser);
        if (right && mixes_types(left, right))
            return refuse(parser, "this compares a character with a number; characters take "
                                  "quotes, and numbers none");
        const Node *link = found->is_reversed ? compare(parser, found->kind, right, left)
                                              : compare(parser, found->kind, left, right);
        all = all ? node_join(parser, NODE_AND, all, link) : link;
        left = all ? right : NULL;
    }
    return all ? all : left;
}

static const Node *parse_all(Parser *parser)
{
    static const Operator operators[] = {{"and", NODE_AND}, {0}};
    return parse_chain(parser, operators, parse_comparison);
}

const Node *parse_condition(Parser *parser)
{
    static const Operator operators[] = {{"or", NODE_OR}, {0}};
    return parse_chain(parser, operators, parse_all);
}

static const Node *range_of_characters(Parser *parser, Range range)
{
    const Node *low = node_of_number(parser, range.low, (Type){TYPE_CHARACTER});
    return node_join(parser, NODE_RANGE, low,
                     node_of_number(parser, range.high, (Type){TYPE_CHARACTER}));
}

/* The first character stays leftmost, as it is the one that shrinking prefers. */
static const Node *parse_string(Parser *parser)
{
    ValueSet set;
    char first = 0;
    if (!take_characters(parser, &set, &first)) return NULL;
    const Node *node = range_of_characters(parser, (Range){first, first});
    for (size_t i = 0; node && i < set.count; i++)
        node = node_join(parser, NODE_UNION, node, range_of_characters(parser, set.ranges[i]));
    return node;
}

/* 0-2, which would pass for the one value -2. */
static bool is_dashed_range(Token first, const Node *node)
{
    return node->kind == NODE_SUBTRACT && node->depth == 1 && !node->blocks &&
           first.kind == TOKEN_NUMBER && first.text[first.length] == '-' && node->bounds.low < 0;
}

static const Node *parse_part(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (scanner->token.kind == TOKEN_STRING && !scanner_foresees(scanner, ".."))
        return parse_string(parser);
    Token first = scanner->token;
    const Node *low = parse_sum(parser);
    if (low && scanner_accept(scanner, ".."))
        return node_join(parser, NODE_RANGE, low, parse_sum(parser));
    if (low && is_dashed_range(first, low))
        return refuse(parser, "this subtracts two numbers; a range is written 1..9");
    return node_join(parser, NODE_RANGE, low, low);
}

const Node *parse_set(Parser *parser)
{
    static const Operator operators[] = {{"|", NODE_UNION}, {0}};
    return parse_chain(parser, operators, parse_part);
}
