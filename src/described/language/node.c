#include "described/language/parser.h"

bool calculate(NodeKind kind, int64_t a, int64_t b, int64_t *result)
{
    switch (kind) {
    case NODE_ADD:
        return !__builtin_add_overflow(a, b, result) && *result != INT64_MIN;
    case NODE_SUBTRACT:
        return !__builtin_sub_overflow(a, b, result) && *result != INT64_MIN;
    case NODE_MULTIPLY:
        return !__builtin_mul_overflow(a, b, result) && *result != INT64_MIN;
    case NODE_DIVIDE:
    case NODE_REMAINDER:
        if (b) *result = kind == NODE_DIVIDE ? a / b : a % b;
        return b != 0;
    default:
        *result = kind == NODE_MIN ? MIN(a, b) : MAX(a, b);
        return true;
    }
}

int64_t saturate(NodeKind kind, int64_t a, int64_t b)
{
    int64_t result;
    return calculate(kind, a, b, &result) ? result : a < 0 ? -INT64_MAX : INT64_MAX;
}

/* It has the sign of the dividend, and is nearer to 0 than the divisor. */
static bool bound_remainder(Parser *parser, Node *node)
{
    Range a = node->left->bounds, b = node->right->bounds;
    int64_t most = MAX(-b.low, b.high) - 1;
    node->bounds = (Range){MAX(MIN(a.low, 0), -most), MIN(MAX(a.high, 0), most)};
    return most >= 0 || scanner_fail(&parser->scanner, "this divides by zero");
}

/* A result is extreme where the operands are, or where a divisor is next to 0. */
static bool bound_arithmetic(Parser *parser, Node *node)
{
    if (node->kind == NODE_REMAINDER) return bound_remainder(parser, node);
    Range a = node->left->bounds, b = node->right->bounds;
    int64_t lefts[] = {a.low, a.high};
    int64_t rights[] = {b.low, b.high, MIN(MAX(b.low, -1), b.high), MIN(MAX(b.low, 1), b.high)};
    node->bounds = (Range){INT64_MAX, -INT64_MAX};
    for (size_t i = 0; i < COUNT_OF(lefts) * COUNT_OF(rights); i++) {
        int64_t result;
        if (node->kind == NODE_DIVIDE && !rights[i / 2]) continue;
        if (!calculate(node->kind, lefts[i % 2], rights[i / 2], &result))
            return scanner_fail(&parser->scanner,
                                "this arithmetic could pass the limit of %lld either way",
                                (long long)INT64_MAX);
        node->bounds = (Range){MIN(node->bounds.low, result), MAX(node->bounds.high, result)};
    }
    return node->bounds.low <= node->bounds.high ||
           scanner_fail(&parser->scanner, "this divides by zero");
}

static bool bound_set(Parser *parser, Node *node)
{
    Range a = node->left->bounds, b = node->right->bounds;
    bool is_range = node->kind == NODE_RANGE;
    node->bounds =
        is_range ? (Range){a.low, b.high} : (Range){MIN(a.low, b.low), MAX(a.high, b.high)};
    node->ranges = is_range ? 1 : node->left->ranges + node->right->ranges;
    node->type = node->left->type;
    if (node->type.kind != node->right->type.kind)
        return node->type.kind == TYPE_WORD || node->right->type.kind == TYPE_WORD
                   ? scanner_fail(&parser->scanner,
                                  "a set of words holds nothing else; write word before each")
                   : scanner_fail(&parser->scanner,
                                  "a set holds numbers or characters, but not both");
    if (is_range && node->type.kind == TYPE_WORD && node->left != node->right)
        return scanner_fail(&parser->scanner, "words have no order; join them with |");
    if (node->bounds.low > node->bounds.high && node->type.places)
        return scanner_fail(&parser->scanner, "the range is empty; the lower end comes first");
    if (node->bounds.low > node->bounds.high)
        return scanner_fail(&parser->scanner,
                            "the range %lld..%lld is empty; the lower end comes first",
                            (long long)a.low, (long long)b.high);
    return node->ranges <= MAX_RANGES ||
           scanner_fail(&parser->scanner, "a set has at most %d parts", MAX_RANGES);
}

static Range bound_sum(Range term, int64_t most_terms)
{
    return (Range){saturate(NODE_MULTIPLY, MIN(term.low, 0), most_terms),
                   saturate(NODE_MULTIPLY, MAX(term.high, 0), most_terms)};
}

static int64_t most_in_count(const Node *count)
{
    return count ? MIN(MAX(count->bounds.high, 1), MAX_VALUES) : 1;
}

static void bound_reading(Node *node)
{
    const Block *block = node->variable->block;
    node->bounds = node->variable->domain->bounds;
    node->type = node->variable->domain->type;
    if (node->rule && node->rule->takes == TAKES_TERM) {
        node->bounds = node->left->bounds;
        node->type = node->left->type;
        node->each = NULL;
    }
    if (node->rule && node->rule->gives == GIVES_COUNT) {
        node->bounds = (Range){0, MAX_VALUES};
        node->type = (Type){0};
    } else if (node->rule && node->rule->gives == GIVES_SUM) {
        node->bounds = bound_sum(
            node->bounds, MIN(most_in_count(block->rows) * most_in_count(block->cols), MAX_VALUES));
    }
}

static bool type_operation(Parser *parser, Node *node)
{
    Type left = node->left->type, right = node->right->type;
    bool has_word = left.kind == TYPE_WORD || right.kind == TYPE_WORD;
    if (has_word &&
        (left.kind != right.kind || (node->kind != NODE_EQUAL && node->kind != NODE_UNEQUAL)))
        return scanner_fail(&parser->scanner,
                            "a word can only be = or != another, as in: op = word \"pop\"");
    if (node->kind == NODE_DIVIDE && right.places)
        return scanner_fail(&parser->scanner, "a divisor is a whole number");
    if (node->kind == NODE_MIN || node->kind == NODE_MAX) node->type.kind = left.kind;
    node->type.places = left.places + (node->kind == NODE_MULTIPLY ? right.places : 0);
    return node->type.places <= MAX_PLACES ||
           scanner_fail(&parser->scanner, "a decimal has at most %d places", MAX_PLACES);
}

static bool bound(Parser *parser, Node *node)
{
    if (node->variable) {
        bound_reading(node);
    } else if (node->kind == NODE_TOTAL) {
        node->bounds = bound_sum(node->left->bounds, parser->description->cases.high);
        node->type.places = node->left->type.places;
    } else if (node->kind == NODE_RANGE || node->kind == NODE_UNION) {
        return bound_set(parser, node);
    } else if (node->left && node->right && node->kind < NODE_AND && node->kind != NODE_PAIR) {
        return type_operation(parser, node) &&
               (node_is_condition(node) || bound_arithmetic(parser, node));
    }
    return true;
}

static bool adopt(Parser *parser, Node *node, const Node *operand)
{
    Scanner *scanner = &parser->scanner;
    if (!operand) return true;
    bool joins_conditions = node->kind == NODE_AND || node->kind == NODE_OR;
    if (node_is_condition(operand) != joins_conditions)
        return joins_conditions
                   ? scanner_fail(scanner, "'and' and 'or' join comparisons, not numbers")
                   : scanner_fail(scanner, "a condition stands where a number is needed");
    if (node->each && operand->each && node->each != operand->each)
        return scanner_fail(scanner, "one promise cannot speak of each record of both %s and %s",
                            node->each->name, operand->each->name);
    if (operand->each) node->each = operand->each;
    node->blocks |= operand->blocks;
    node->has_total |= operand->has_total;
    node->terms = MIN(node->terms + operand->terms, MAX_NODES);
    node->depth = MAX(node->depth, operand->depth + 1);
    return node->depth <= MAX_DEPTH ||
           scanner_fail(scanner, "an expression nests at most %d deep", MAX_DEPTH);
}

/* What reads a list inside a record has a value for each of those records. */
static const Block *record_around(const Node *node)
{
    const Block *block = node->variable ? node->variable->block : NULL;
    bool takes_all = node->rule && node->rule->takes == TAKES_STRINGS;
    return block && block->is_ragged && !takes_all ? block->owner : NULL;
}

static bool number_summary(Parser *parser, Node *node)
{
    if (!node->rule && node->kind != NODE_TOTAL) return true;
    if (node->each && !node->rule)
        return scanner_fail(&parser->scanner,
                            "total takes one number of each case; write sum(...) inside it");
    if (node->each && node->each != record_around(node))
        return scanner_fail(&parser->scanner, "this set cannot differ for each record of %s",
                            node->each->name);
    node->summary = parser->description->summary_count++;
    return node->summary < MAX_SUMMARIES ||
           scanner_fail(&parser->scanner, "a file has at most %d uses of count and the like",
                        MAX_SUMMARIES);
}

const Node *node_make(Parser *parser, Node node)
{
    Description *description = parser->description;
    node.terms = node.variable ? 3 : 1;
    if (node.variable) node.blocks = UINT64_C(1) << node.variable->block->index;
    if (record_around(&node)) node.each = record_around(&node);
    if (node.kind == NODE_VARIABLE && node.variable && !block_is_single(node.variable->block))
        node.each = node.variable->block;
    if (!adopt(parser, &node, node.left) || !adopt(parser, &node, node.right) ||
        !bound(parser, &node) || !number_summary(parser, &node))
        return NULL;
    if (description->node_count == MAX_NODES) {
        scanner_error(&parser->scanner, "a file has at most %d terms and operations", MAX_NODES);
        return NULL;
    }
    description->nodes[description->node_count] = node;
    return &description->nodes[description->node_count++];
}

const Node *node_of_number(Parser *parser, int64_t value, Type type)
{
    return node_make(parser, (Node){NODE_NUMBER, .bounds = {value, value}, .type = type});
}

const Node *node_of_variable(Parser *parser, const Variable *variable)
{
    return node_make(parser, (Node){NODE_VARIABLE, .variable = variable});
}

const Node *node_of_rule(Parser *parser, const Rule *rule, const Variable *variable,
                         const Node *set)
{
    return node_make(parser, (Node){rule->gives == GIVES_TRUTH ? NODE_PROPERTY : NODE_MEASURE, set,
                                    .variable = variable, .rule = rule,
                                    .fields = UINT64_C(1) << variable->field});
}

/* Of two ends of ranges, the outer. One that differs for each record lies within the other. */
static const Node *outer_end(Parser *parser, NodeKind kind, const Node *a, const Node *b)
{
    if (a->each || b->each) return !a->each ? a : !b->each ? b : NULL;
    return a->kind == NODE_VARIABLE && b->kind == NODE_VARIABLE && a->variable == b->variable
               ? a
               : node_join(parser, kind, a, b);
}

/* NULL, which is no failure, where the ends' sets are not plain ranges of a sensible size. */
static const Node *count_vertices(Parser *parser, const Node *from, const Node *to)
{
    Range all = {MIN(from->bounds.low, to->bounds.low), MAX(from->bounds.high, to->bounds.high)};
    if (from->kind != NODE_RANGE || to->kind != NODE_RANGE || from->type.kind == TYPE_WORD ||
        from->type.places || all.low < -INT32_MAX / 2 || all.high > INT32_MAX / 2)
        return NULL;
    const Node *low = outer_end(parser, NODE_MIN, from->left, to->left);
    const Node *high = outer_end(parser, NODE_MAX, from->right, to->right);
    const Node *span = node_join(parser, NODE_SUBTRACT, high, low);
    return node_join(parser, NODE_ADD, span, node_of_number(parser, 1, (Type){0}));
}

const Node *node_of_edges(Parser *parser, const Rule *rule, const Variable *from,
                          const Variable *to)
{
    return node_make(parser, (Node){NODE_PROPERTY, .variable = MAX(from, to), .rule = rule,
                                    .fields = UINT64_C(1) << from->field | UINT64_C(1) << to->field,
                                    .from = from, .to = to,
                                    .order = count_vertices(parser, from->domain, to->domain),
                                    .graph = rule->graph});
}

const Node *node_of_extent(Parser *parser, const Block *block)
{
    if (block_is_grid(block)) return node_join(parser, NODE_MULTIPLY, block->rows, block->cols);
    return block->rows ? block->rows : block->cols;
}

const Node *node_with_places(Parser *parser, const Node *node, unsigned places)
{
    if (!node || node->type.places >= places || node->type.kind != TYPE_NUMBER) return node;
    if (node->kind == NODE_RANGE || node->kind == NODE_UNION) {
        const Node *left = node_with_places(parser, node->left, places);
        return node_join(parser, node->kind, left, node->right == node->left ? left : node->right);
    }
    Type added = {TYPE_NUMBER, places - node->type.places};
    int64_t one = 1;
    for (unsigned i = 0; i < added.places; i++) one *= 10;
    return node_join(parser, NODE_MULTIPLY, node, node_of_number(parser, one, added));
}

const Node *node_join(Parser *parser, NodeKind kind, const Node *left, const Node *right)
{
    if (left && right && kind != NODE_MULTIPLY && kind != NODE_DIVIDE && !node_is_condition(left) &&
        !node_is_condition(right)) {
        left = node_with_places(parser, left, right->type.places);
        if (left) right = node_with_places(parser, right, left->type.places);
    }
    return left && right ? node_make(parser, (Node){kind, left, right}) : NULL;
}

bool node_names(const Node *node, const Variable *variable)
{
    return node_reads(node, variable->block) &&
           (node->variable == variable ||
            (node->rule && node->variable->block == variable->block &&
             node->fields >> variable->field & 1) ||
            node_names(node->left, variable) || node_names(node->right, variable));
}

bool acts_as_size(const Description *description, const Variable *variable)
{
    const Variable *end = description->variables + description->variable_count;
    for (const Variable *later = variable + 1; !variable->is_size && later < end; later++)
        if (!block_is_single(later->block) && node_names(later->domain, variable)) return true;
    return variable->is_size;
}
