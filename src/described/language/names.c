/* The terms of an expression that name a variable or a function. */
#include "described/language/parser.h"

#include "lib/base/names.h"
#include "lib/base/text.h"

const Block *form_around(const Block *block)
{
    while (block && !block_is_form(block)) block = block->owner;
    return block;
}

/* The next of that name, of which each form of an `either` may have one. */
static const Variable *next_named(const Description *description, const char *name,
                                  const Variable *after)
{
    const Variable *end = description->variables + description->variable_count;
    for (const Variable *variable = after ? after + 1 : description->variables; variable < end;
         variable++)
        if (strcmp(variable->name, name) == 0) return variable;
    return NULL;
}

static const Variable *namesake(const Parser *parser, const Variable *variable)
{
    return next_named(parser->description, variable->name, variable);
}

static const char *variable_name_at(const void *list, size_t index)
{
    const Description *description = list;
    for (size_t i = 0; i < description->variable_count; i++)
        if (!description->variables[i].is_hidden && !index--) return description->variables[i].name;
    return NULL;
}

static const Variable *refuse_name(Parser *parser, const char *name)
{
    const Description *description = parser->description;
    for (size_t i = 0; i < description->variable_count; i++) {
        const Variable *variable = &description->variables[i];
        const char *dot = strchr(variable->name, '.');
        if (variable->is_hidden) continue;
        if (dot && (strcmp(dot + 1, name) == 0 || span_is((Span){variable->name, dot}, name)))
            return refuse(parser, "'%s' alone names no value; did you mean '%s'?", name,
                          variable->name);
        size_t length = strlen(variable->name);
        if (strncmp(name, variable->name, length) == 0 && name[length] == 'x' && name[length + 1])
            return refuse(parser, "unknown name '%s'; put spaces around the x", name);
    }
    Error cause;
    size_t index;
    if (name_find("name", name, variable_name_at, description, &index, &cause)) return NULL;
    return refuse(parser, "%s; only earlier names can be used", cause.message);
}

/* The first of that name. A bare name is first looked for among the record's own fields. */
static const Variable *parse_variable(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (scanner->token.kind != TOKEN_NAME) return scanner_unexpected(scanner, _("a name")), NULL;
    Token first = scanner_take(scanner);
    FullName name;
    if (scanner_accept(scanner, ".")) {
        Token field = scanner_take(scanner);
        format_into(name, sizeof name, "%.*s.%.*s", first.length, first.text, field.length,
                    field.text);
    } else {
        const Block *record = parser->record;
        format_into(name, sizeof name, "%s.%.*s", record ? record->name : "", first.length,
                    first.text);
        for (size_t i = 0; record && i < record->field_count; i++)
            if (strcmp(record->fields[i].name, name) == 0) return &record->fields[i];
        format_into(name, sizeof name, "%.*s", first.length, first.text);
    }
    const Variable *variable = next_named(parser->description, name, NULL);
    return variable ? variable : refuse_name(parser, name);
}

/* Of the variables with this one's name, that which the current record has. */
static const Variable *in_current_form(Parser *parser, const Variable *first)
{
    const Block *form = first ? form_around(first->block) : NULL;
    if (!form) return first;
    if (!parser->form || parser->form->owner != form->owner) {
        if (!namesake(parser, first)) return first;
        parser->needs_form = form->owner;
        return refuse(parser, "several forms have a field %s", first->name);
    }
    for (const Variable *variable = first; variable; variable = namesake(parser, variable))
        if (form_around(variable->block) == parser->form) return variable;
    parser->form_lacks_name = true;
    return refuse(parser, "no form has %s together with the other fields here", first->name);
}

static const Node *parse_index(Parser *parser)
{
    const Node *index = scanner_expect(&parser->scanner, "[") ? parse_sum(parser) : NULL;
    if (index && index->type.places) return refuse(parser, "an index is a whole number");
    return index && scanner_expect(&parser->scanner, "]") ? index : NULL;
}

const Node *parse_use(Parser *parser)
{
    Node node = {NODE_VARIABLE, .variable = in_current_form(parser, parse_variable(parser))};
    if (!node.variable) return NULL;
    const Block *block = node.variable->block;
    const char *name = node.variable->name;
    if (!token_is(parser->scanner.token, "[")) {
        if (block_is_single(block) || (strchr(name, '.') && !block_is_part(block)))
            return node_make(parser, node);
        return refuse(parser, "%s holds many values; write %s%s or count(%s, VALUES)", name, name,
                      block_is_grid(block) ? "[r][c]" : "[i]", name);
    }
    if (block_is_form(block))
        return refuse(parser, "%s is a field of one form, and takes no index", name);
    if (block_is_single(block)) return refuse(parser, "%s is one value, and takes no index", name);
    if (block == parser->record) return refuse(parser, "%s is not complete yet", block->name);
    node.kind = NODE_ELEMENT;
    if (block->rows && !(node.left = parse_index(parser))) return NULL;
    if (block->cols && !(node.right = parse_index(parser))) return NULL;
    return node_make(parser, node);
}

static const Node *parse_length(Parser *parser)
{
    /* A list earlier on this line is not declared yet, but its free length is. */
    const Block *record = parser->record;
    Token token = parser->scanner.token;
    FullName name;
    format_into(name, sizeof name, "len(%s%s%.*s)", record ? record->name : "",
                record && *record->name ? "." : "", token.length, token.text);
    for (size_t i = 0; record && i < record->field_count; i++) {
        if (strcmp(record->fields[i].name, name) != 0) continue;
        scanner_take(&parser->scanner);
        return node_of_variable(parser, &record->fields[i]);
    }
    const Variable *list = in_current_form(parser, parse_variable(parser));
    if (!list) return NULL;
    const Block *block = list->block;
    if (block_is_single(block) || block_is_grid(block))
        return refuse(parser, "len takes a string or a list, and %s is neither", list->name);
    return node_of_extent(parser, block);
}

/* The argument of count and the like. The lengths of the records' lists serve as a field. */
static const Variable *parse_collection(Parser *parser, const char *function)
{
    Scanner *scanner = &parser->scanner;
    if (token_is(scanner->token, "len") && scanner_foresees(scanner, "(")) {
        const Node *length = parse_call(parser);
        if (length && (length->kind != NODE_VARIABLE || !length->each))
            return refuse(parser, "%s takes the lengths of lists that differ from record to record",
                          function);
        return length ? length->variable : NULL;
    }
    const Variable *variable = parse_variable(parser);
    if (variable && block_is_single(variable->block))
        return refuse(parser, "%s takes a list, a grid or a field, but %s is one value", function,
                      variable->name);
    if (variable && variable->block == parser->record)
        return refuse(parser, "%s is not complete yet", variable->block->name);
    return variable;
}

/* A set of values that the variable could hold. */
static const Node *adapt_set(Parser *parser, const Node *set, const Variable *variable)
{
    Type type = variable->domain->type;
    if (set->type.kind == type.kind && set->type.places <= type.places)
        return node_with_places(parser, set, type.places);
    if (type.kind == TYPE_WORD)
        return refuse(parser, "%s holds words; write word before each", variable->name);
    if (type.kind == TYPE_CHARACTER)
        return refuse(parser, "%s holds characters; put them in quotes", variable->name);
    if (set->type.kind == type.kind)
        return refuse(parser, "%s has fewer decimal places than this set", variable->name);
    return refuse(parser, "%s holds numbers; write them without quotes", variable->name);
}

static bool constant_set_has(const Node *set, int64_t value)
{
    if (set->kind == NODE_UNION)
        return constant_set_has(set->left, value) || constant_set_has(set->right, value);
    return value >= set->bounds.low && value <= set->bounds.high;
}

/* The word that marks a form cannot be changed, but the number of records of that form can. */
static const Node *measure_one(Parser *parser, const Rule *rule, const Variable *variable,
                               const Node *set)
{
    Range bounds = variable->domain->bounds;
    if (set && !(set = adapt_set(parser, set, variable))) return NULL;
    if (set && rule->gives == GIVES_COUNT && block_is_form(variable->block) &&
        bounds.low == bounds.high && !set->blocks)
        return constant_set_has(set, bounds.low) ? variable->block->rows
                                                 : node_of_number(parser, 0, (Type){0});
    if (rule->gives == GIVES_SUM && !variable_is_number(variable))
        return refuse(parser, "%s holds no numbers", variable->name);
    return node_of_rule(parser, rule, variable, set);
}

/* Over all the forms that have the field. */
static const Node *measure_all(Parser *parser, const Rule *rule, const Variable *variable,
                               const Node *set)
{
    NodeKind kind = rule->gives == GIVES_LEAST      ? NODE_MIN
                    : rule->gives == GIVES_GREATEST ? NODE_MAX
                                                    : NODE_ADD;
    const Node *node = measure_one(parser, rule, variable, set);
    while (node && !variable->block->is_ragged && (variable = namesake(parser, variable)))
        node = node_join(parser, kind, node, measure_one(parser, rule, variable, set));
    return node;
}

static const Variable *parse_other_field(Parser *parser, const Rule *rule, const Variable *first)
{
    const Variable *other = parse_collection(parser, rule->name);
    if (other && other->block != first->block)
        return refuse(parser, "%s and %s are not fields of the same records", first->name,
                      other->name);
    return other;
}

static const Node *parse_fields(Parser *parser, const Rule *rule, const Variable *variable)
{
    uint64_t fields = UINT64_C(1) << variable->field;
    while (scanner_accept(&parser->scanner, ",")) {
        if (!(variable = parse_other_field(parser, rule, variable))) return NULL;
        fields |= UINT64_C(1) << variable->field;
    }
    return node_make(parser,
                     (Node){NODE_PROPERTY, .variable = variable, .rule = rule, .fields = fields});
}

static const Node *parse_edges(Parser *parser, const Rule *rule, const Variable *from)
{
    const Variable *to = NULL;
    if (!scanner_accept(&parser->scanner, ",") || from->block->field_count < 2)
        return refuse(parser, "%s takes the two ends of the edges, as in %s(e.u, e.v)", rule->name,
                      rule->name);
    if (!(to = parse_other_field(parser, rule, from))) return NULL;
    Type a = from->domain->type, b = to->domain->type;
    if (from == to || a.kind != b.kind || a.places != b.places)
        return refuse(parser, "the ends of the edges are two fields of one kind");
    if (rule->takes == TAKES_EDGES) return node_of_edges(parser, rule, from, to);
    Node route = {NODE_PROPERTY, .variable = from,
                  .rule = rule,  .from = from,
                  .to = to,      .fields = UINT64_C(1) << from->field | UINT64_C(1) << to->field};
    if (!scanner_expect(&parser->scanner, ",") || !(route.left = parse_sum(parser)) ||
        !scanner_expect(&parser->scanner, ",") || !(route.right = parse_sum(parser)))
        return NULL;
    if (route.left->type.kind != a.kind || route.right->type.kind != a.kind ||
        route.left->type.places != a.places || route.right->type.places != a.places ||
        route.left->each || route.right->each)
        return refuse(parser, "%s takes a start and an end that are single vertices", rule->name);
    return node_make(parser, route);
}

/* From the comma before the first row. */
static const Node *parse_grid_route(Parser *parser, const Rule *rule, const Variable *grid,
                                    const Node *set)
{
    const Node *indices[4], *ends[2];
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        if (!scanner_expect(&parser->scanner, ",") || !(indices[i] = parse_sum(parser)))
            return NULL;
        if (indices[i]->type.places || indices[i]->type.kind != TYPE_NUMBER)
            return refuse(parser, "an index is a whole number");
        if (indices[i]->each)
            return refuse(parser, "%s takes a start and an end that are single vertices",
                          rule->name);
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ends[i] = node_make(
            parser, (Node){NODE_ELEMENT, indices[2 * i], indices[2 * i + 1], .variable = grid});
    const Node *pair = node_join(parser, NODE_PAIR, ends[0], ends[1]);
    if (!pair || !(set = adapt_set(parser, set, grid))) return NULL;
    return node_make(parser, (Node){NODE_PROPERTY, set, pair, grid, .rule = rule});
}

static bool takes_set(const Rule *rule)
{
    return rule->takes == TAKES_VALUES_AND_SET || rule->takes == TAKES_GRID_AND_SET ||
           rule->takes == TAKES_GRID_ROUTE;
}

static bool suits(const Rule *rule, const Block *block)
{
    if (rule->takes == TAKES_STRINGS) return block->is_ragged && block_is_unspaced(block);
    if (rule->takes == TAKES_GRID_ROUTE) return block_is_grid(block) && block->field_count == 1;
    return block_is_grid(block) || (rule->takes != TAKES_GRID && rule->takes != TAKES_GRID_AND_SET);
}

static const Node *parse_rule(Parser *parser, const char *name)
{
    const Variable *variable = parse_collection(parser, name);
    const Rule *rule = NULL;
    for (size_t i = 0; variable && !rule && rules[i]; i++)
        if (strcmp(rules[i]->name, name) == 0 && suits(rules[i], variable->block)) rule = rules[i];
    if (!variable) return NULL;
    if (!rule) return refuse(parser, "%s takes a grid, and %s is none", name, variable->name);
    if (variable->block->is_ragged && rule->takes != TAKES_STRINGS) {
        if (!(variable = in_current_form(parser, variable))) return NULL;
    } else if (rule->gives == GIVES_TRUTH && namesake(parser, variable)) {
        return refuse(
            parser,
            "several forms have a field %s; %s takes that of one form, under a name of its own",
            variable->name, name);
    }
    if (rule->takes == TAKES_FIELDS) return parse_fields(parser, rule, variable);
    if (rule->takes == TAKES_EDGES || rule->takes == TAKES_ROUTE)
        return parse_edges(parser, rule, variable);
    const Node *set = NULL;
    if (takes_set(rule) && (!scanner_expect(&parser->scanner, ",") || !(set = parse_set(parser))))
        return NULL;
    if (rule->takes == TAKES_GRID_ROUTE) return parse_grid_route(parser, rule, variable, set);
    if (rule->takes == TAKES_CHARACTERS && !variable_is_character(variable))
        return refuse(parser, "%s holds no characters", variable->name);
    return measure_all(parser, rule, variable, set);
}

static void skip_dotted_name(Scanner *scanner)
{
    do scanner_take(scanner);
    while (scanner_accept(scanner, "."));
}

/* Of one name it is a rule, and of several numbers arithmetic. */
static const Node *parse_min_or_max(Parser *parser, const char *name)
{
    Scanner *scanner = &parser->scanner, ahead = *scanner;
    skip_dotted_name(&ahead);
    if (scanner->token.kind == TOKEN_NAME && token_is(ahead.token, ")"))
        return parse_rule(parser, name);
    const Node *node = parse_sum(parser);
    if (!node || !scanner_expect(scanner, ",")) return NULL;
    do
        node = node_join(parser, strcmp(name, "min") == 0 ? NODE_MIN : NODE_MAX, node,
                         parse_sum(parser));
    while (node && scanner_accept(scanner, ","));
    return node;
}

static const Node *parse_term_sum(Parser *parser)
{
    const Node *term = parse_sum(parser);
    if (!term) return NULL;
    if (!term->each || !term->each->field_count || term->each == parser->record ||
        term->has_total || term->type.kind != TYPE_NUMBER)
        return refuse(parser,
                      "sum takes a list, or a number that each record has, as in: sum(e.a * e.b)");
    return node_make(
        parser, (Node){NODE_MEASURE, term, .variable = term->each->fields, .rule = &term_sum_rule});
}

/* Of a name, or the lengths of lists, it is a rule like any other. Anything more is a term. */
static const Node *parse_sum_of(Parser *parser)
{
    Scanner ahead = parser->scanner;
    if (token_is(ahead.token, "len") && scanner_foresees(&ahead, "("))
        while (ahead.token.kind != TOKEN_END && !token_is(scanner_take(&ahead), ")")) continue;
    else
        skip_dotted_name(&ahead);
    if (token_is(ahead.token, ")")) return parse_rule(parser, "sum");

    /* Where several forms have the term's fields, each adds its own. */
    Parser start = *parser;
    parser->form = parser->needs_form = NULL;
    const Node *sum = parse_term_sum(parser);
    const Block *either = parser->needs_form;
    Scanner end = parser->scanner;
    for (size_t i = 1; either && i <= either->owned; i++) {
        if (!block_is_form(either + i)) continue;
        *parser = start;
        parser->form = either + i;
        const Node *part = parse_term_sum(parser);
        if (!part && parser->form_lacks_name) continue;
        if (!part || !(sum = sum ? node_join(parser, NODE_ADD, sum, part) : part)) return NULL;
        end = parser->scanner;
    }
    *parser = start;
    parser->scanner = end;
    return sum;
}

static const Node *parse_total(Parser *parser)
{
    const Node *term = parse_sum(parser);
    if (term && term->has_total) return refuse(parser, "a total cannot hold another");
    return term ? node_make(parser, (Node){NODE_TOTAL, term, .has_total = true}) : NULL;
}

static const Node *parse_record_index(Parser *parser)
{
    const Description *description = parser->description;
    Token name = scanner_take(&parser->scanner);
    for (size_t i = 0; name.kind == TOKEN_NAME && i < description->block_count; i++) {
        const Block *block = &description->blocks[i];
        if (!token_is(name, block->name) || block_is_single(block) || block_is_grid(block) ||
            block->owner)
            continue;
        int64_t most = node_of_extent(parser, block)->bounds.high;
        return node_make(parser, (Node){NODE_INDEX, .bounds = {0, MAX(most, 1) - 1}, .each = block,
                                        .blocks = UINT64_C(1) << i});
    }
    return refuse(parser, "index takes the name of a list or of records");
}

static const Node *parse_abs(Parser *parser)
{
    const Node *term = parse_sum(parser);
    if (term && term->terms >= MAX_NODES / 2) /* it is worked out twice */
        return refuse(parser, "a file has at most %d terms and operations", MAX_NODES);
    const Node *zero = term ? node_of_number(parser, 0, (Type){0}) : NULL;
    return node_join(parser, NODE_MAX, term, node_join(parser, NODE_SUBTRACT, zero, term));
}

static const char *const own_functions[] = {"len", "total", "index", "abs"};

static const char *function_name_at(const void *list, size_t index)
{
    (void)list;
    if (index < COUNT_OF(own_functions)) return own_functions[index];
    index -= COUNT_OF(own_functions);
    for (size_t i = 0; rules[i]; i++)
        if ((!i || strcmp(rules[i]->name, rules[i - 1]->name) != 0) && !index--)
            return rules[i]->name;
    return NULL;
}

const Node *parse_call(Parser *parser)
{
    static const Node *(*const parsers[])(Parser *) = {parse_length, parse_total,
                                                       parse_record_index, parse_abs};
    char name[MAX_NAME];
    Token token = scanner_take(&parser->scanner);
    format_into(name, sizeof name, "%.*s", token.length, token.text);
    scanner_take(&parser->scanner);

    Error cause;
    size_t i;
    if (!name_find("function", name, function_name_at, NULL, &i, &cause))
        return refuse(parser, "%s", cause.message);
    bool is_arithmetic = strcmp(name, "min") == 0 || strcmp(name, "max") == 0;
    const Node *node = i < COUNT_OF(parsers)      ? parsers[i](parser)
                       : is_arithmetic            ? parse_min_or_max(parser, name)
                       : strcmp(name, "sum") == 0 ? parse_sum_of(parser)
                                                  : parse_rule(parser, name);
    return node && scanner_expect(&parser->scanner, ")") ? node : NULL;
}
