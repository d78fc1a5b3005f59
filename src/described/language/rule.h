/* A kind of promise, such as `count`, `distinct` or `tree`, is one Rule: what it takes, and how it
 * is checked, generated, repaired and shrunk. They live in promises/, and nothing else knows any.
 */
#pragma once

#include "described/language/description.h"

struct Brush;
struct Edit;
struct Evaluator;
struct Parser;
struct Repair;
struct Values;

/* What a rule is applied to: all of a block's records, or the list in one of its owner's. */
typedef struct {
    size_t first, end;
} Records;

#define NO_BREACH SIZE_MAX

/* What promises ask of the graph whose edges are two fields. */
enum { GRAPH_CONNECTED = 1, GRAPH_SIMPLE = 2, GRAPH_ACYCLIC = 4, GRAPH_TREE = 8 };

struct Rule {
    const char *name;
    enum {
        TAKES_VALUES, /* a list, a grid or a field */
        TAKES_VALUES_AND_SET,
        TAKES_CHARACTERS,
        TAKES_FIELDS,  /* one or more of the same records */
        TAKES_STRINGS, /* one in each record */
        TAKES_GRID,
        TAKES_GRID_AND_SET,
        TAKES_GRID_ROUTE, /* the same, and a NODE_PAIR of its cells */
        TAKES_TERM,       /* a number that each record has, as the node's operand */
        TAKES_EDGES,      /* two fields */
        TAKES_ROUTE,      /* the same, and two vertices as the node's operands */
    } takes;
    enum { GIVES_TRUTH, GIVES_COUNT, GIVES_SUM, GIVES_LEAST, GIVES_GREATEST } gives;
    unsigned graph;

    /* One that gives a number has these two. `steer` moves it from `value` towards the goal. */
    int64_t (*measure)(struct Evaluator *evaluator, const Node *node, Records records);
    void (*steer)(struct Repair *repair, const Node *node, Records records, int64_t value,
                  Range goal);

    /* One that gives a truth has these. A breach is the first record at fault, or `records.end`
     * where none is more than the others. `repair` does what it can, and its caller looks at the
     * result. */
    size_t (*find_breach)(struct Evaluator *evaluator, const Node *node, Records records);
    void (*repair)(struct Repair *repair, const Node *node, Records records);

    /* The rest are optional. */

    /* Writes a clause on a breach, in place of the value of the record at fault. */
    void (*explain)(struct Evaluator *evaluator, const Node *node, size_t breach, Writer *out);

    /* What earlier lines must keep for the condition to have a chance, or NULL. The condition is
     * the rule's own, or a comparison of its number with something. */
    const Node *(*imply)(struct Parser *parser, const Node *node, const Node *condition);

    /* Fills the records so that it holds from the start. False leaves them to a pattern. */
    bool (*generate)(struct Repair *repair, const Node *node, Records records,
                     const struct Brush *brush);

    /* Edits that keep what it generated, and their making. False means that memory ran out. */
    void (*list_edits)(const struct Values *values, const Node *node, Writer *list);
    bool (*shrink)(struct Values *values, const struct Edit *edit);
};

/* Those that a file can name; ends with NULL. Of two with one name, the first that suits the
 * arguments is meant. */
extern const Rule *const rules[];

/* The parser applies these by itself: to count the records of a form, to a string that may hold
 * spaces, to records that look like edges, of which nothing is promised, and to a sum of terms. */
extern const Rule count_rule, spacing_rule, likely_edges_rule, term_sum_rule;
