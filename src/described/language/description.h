/* What a problem file says: its settings, the format of a case, and the promises. */
#pragma once

#include "described/language/value_set.h"
#include "lib/base/message.h"
#include "problem/test_input.h"
#include "program/limits.h"
#include "text/settings.h"

enum {
    PROBLEM_SCHEMA = 1,
    MAX_FILE_SIZE = 1 << 20,
    MAX_BLOCKS = 64,
    MAX_FIELDS = 64,
    MAX_VARIABLES = 256,
    MAX_PROMISES = 256,
    MAX_NODES = 8192,
    MAX_SUMMARIES = 256,
    MAX_DEPTH = 200,
    MAX_NAME = 48,
    MAX_GENERATORS = 32,
    MAX_WORDS = 256,
    MAX_PLACES = 18,
    MAX_CASES = 1000000,
    MAX_VALUES = 25000000, /* in one case */
};

typedef struct Block Block;
typedef struct Node Node;
typedef struct Rule Rule; /* rule.h */

/* Every value is held as a whole number. Its type says how that is written. */
typedef struct {
    enum { TYPE_NUMBER, TYPE_CHARACTER, TYPE_WORD /* an index of Description.words */ } kind;
    unsigned places; /* of a decimal, which is held as a count of its last place */
} Type;

typedef char FullName[2 * MAX_NAME + 8];

/* A single value, or all that one list, grid or field of records holds. */
typedef struct {
    FullName name; /* "N", "lab", "apples.r", "len(s)" */
    const Block *block;
    size_t field;       /* its place in a record */
    const Node *domain; /* a set */
    int64_t simplest;   /* what shrinking aims at: 0, or the first character or word named */
    bool is_size;       /* a single value that says how many rows or columns there are */
    bool is_length;     /* a field that says how long a list in its record is */
    bool is_hidden;     /* it is not written: a free length, or which form a record has */
    const Node *maker;  /* optional: a promise whose rule generates it */
    const Node *edges;  /* optional: the graph whose edges it counts */
} Variable;

/* A table of values: rows, each of so many columns, each a record of fields. A list has no count of
 * rows, records have no count of columns, and a line of single values has neither.
 *
 * A line of [input] is one block, followed by those that it owns:
 *
 *     teams: M lines of k: 1..9, who: k of 1..N     records {k}, and a part {who}
 *     name: 1..50 of "ab"                           a single {len(name)}, and a part {name}
 *     ops: Q lines of either                        records {which form}
 *         op: word "push", x: 1..9                  a form {op, x}, with a row for each of its kind
 */
struct Block {
    FullName name;
    size_t index;
    const Node *rows, *cols;
    const Variable *fields;
    size_t field_count;
    uint64_t line;

    const Block *owner; /* of a part or a form; else NULL */
    size_t place;       /* of a part, how many of its owner's fields precede it; of a form, which */
    size_t owned;       /* how many of the next blocks belong to its line */
    bool has_forms;
    bool is_ragged; /* a part with a list for each of its owner's records */
};

typedef enum {
    /* Numbers. An element has its row and column as operands. */
    NODE_VARIABLE,
    NODE_ELEMENT,
    NODE_MEASURE, /* what a rule makes of a whole variable; left is any set or term that it takes */
    NODE_NUMBER,
    NODE_INDEX, /* of the current record */
    NODE_TOTAL, /* of left, over the cases of an input */
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_DIVIDE,
    NODE_REMAINDER,
    NODE_MIN,
    NODE_MAX,
    /* Sets. */
    NODE_RANGE,
    NODE_UNION,
    NODE_PAIR, /* two operands of a rule, as one */
    /* Conditions. */
    NODE_LESS,
    NODE_AT_MOST,
    NODE_EQUAL,
    NODE_UNEQUAL,
    NODE_AND,
    NODE_OR,
    NODE_PROPERTY, /* as a measure, but true or false */
} NodeKind;

struct Node {
    NodeKind kind;
    const Node *left, *right;
    const Variable *variable; /* of several, the last in the record */
    Range bounds;             /* of a number or set, in any legal case */
    Type type;                /* the same */
    uint64_t blocks;          /* that it reads, a bit for each */
    const Block *each;        /* it has a value for each record of this block; or NULL */
    unsigned depth, terms, ranges;
    bool has_total;
    bool is_floor; /* of a total: it is bounded from below */

    /* Of a measure or a property. */
    const Rule *rule;
    uint64_t fields; /* that it takes, a bit for each */
    size_t summary;  /* its number among these and the totals */

    /* Of edges. */
    const Variable *from, *to;
    const Node *order; /* how many vertices there are, where a formula says so */
    unsigned graph;    /* all that is promised of them: GRAPH_SIMPLE and so on */
};

typedef struct {
    const Node *condition;
    const Block *block; /* the last that it reads, or the first of all */
    const char *text;
    uint64_t line;
    bool is_implied; /* by the next that is not; it guides generation, and is never reported */
} Promise;

/* The value is NULL where the file has none. */
typedef struct {
    const char *value;
    uint64_t line;
} Setting;

typedef struct {
    char *path;
    Settings lines; /* hold the text of each setting and promise */

    Setting name, reference, validator, checker, samples, generators[MAX_GENERATORS];
    size_t generator_count;
    JudgeLimits limits;
    double tolerance;
    Range cases;
    bool has_cases;  /* an input may hold several */
    bool is_counted; /* and starts with their number */
    char *ending;    /* or else this follows them: a line with its end, or "" */
    bool has_totals;
    const Node
        *graph; /* the first edges that are promised something, or else that look like edges */

    char *words[MAX_WORDS];
    size_t word_count;
    const Variable *likely_words; /* whose set of characters looks like a choice of words */

    const Variable *sizes[MAX_SIZES]; /* as Problem.sizes */
    size_t size_count;

    Block blocks[MAX_BLOCKS];
    Variable variables[MAX_VARIABLES];
    Promise promises[MAX_PROMISES];
    Node nodes[MAX_NODES];
    size_t block_count, variable_count, promise_count, node_count, summary_count;
} Description;

static inline bool block_is_single(const Block *block)
{
    return !block->rows && !block->cols;
}

static inline bool variable_is_character(const Variable *variable)
{
    return variable->domain->type.kind == TYPE_CHARACTER;
}

/* As against characters, words and the form of a record, which have no magnitude. */
static inline bool variable_is_number(const Variable *variable)
{
    return variable->domain->type.kind == TYPE_NUMBER && !variable->block->has_forms;
}

static inline bool block_is_form(const Block *block)
{
    return block->owner && block->owner->has_forms;
}

static inline bool block_is_part(const Block *block)
{
    return block->owner && !block->owner->has_forms;
}

static inline bool block_is_grid(const Block *block)
{
    return block->rows && block->cols;
}

/* The hidden value that says how long a list is; NULL if its length is not free. */
static inline const Variable *free_length(const Block *list)
{
    const Variable *length = list->cols->kind == NODE_VARIABLE ? list->cols->variable : NULL;
    return length && length->is_hidden && length->block == list->owner ? length : NULL;
}

/* A list or grid of characters is written without spaces. */
static inline bool block_is_unspaced(const Block *block)
{
    return block->cols && block->field_count == 1 && variable_is_character(block->fields);
}

/* Such a string takes the rest of its line. */
static inline bool variable_has_spaces(const Variable *variable)
{
    return variable_is_character(variable) && variable->domain->bounds.low == ' ';
}

static inline bool node_reads(const Node *node, const Block *block)
{
    return node && node->blocks >> block->index & 1;
}

/* N in "N: 2..100" sizes the board, even where it only bounds other values. */
bool acts_as_size(const Description *description, const Variable *variable);

/* Whether the variable appears anywhere in the node, which may be NULL. */
bool node_names(const Node *node, const Variable *variable);

/* The five operations, min and max. False for a division by 0 or a result past the limits. */
MUST_CHECK bool calculate(NodeKind kind, int64_t a, int64_t b, int64_t *result);

/* The same, but a result that would pass the limits stays there. */
int64_t saturate(NodeKind kind, int64_t a, int64_t b);

/* The path serves for errors, which name their line. Fails with NULL. */
Description *description_parse(const char *path, const char *text, size_t size, Error *error);
void description_free(Description *description);
