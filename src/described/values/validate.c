#include "described/values/validate.h"

#include "described/values/evaluate.h"
#include "described/values/write.h"
#include "lib/base/text.h"

static uint64_t line_of(const Values *values, const Block *block, size_t record)
{
    const Table *table = table_of(values, block);
    if (!table->lines) return 0;
    return table->lines[record < table->count ? row_of_record(table, record) : 0];
}

void explain_cell(const Values *values, const Variable *variable, size_t record,
                  const ValueSet *allowed, Writer *out)
{
    Writer name = {0}, value = {0}, set = {0};
    Type type = variable->domain->type;
    write_cell_name(&name, values, variable, record);
    write_literal(&value, values->description, type, *value_at(values, variable, record));
    if (allowed) write_set(&set, values->description, type, allowed);
    if (!allowed)
        write_format(out, _("%s is %s"), writer_text(&name), writer_text(&value));
    else if (allowed->count)
        write_format(out, _("%s is %s, but the problem allows %s"), writer_text(&name),
                     writer_text(&value), writer_text(&set));
    else
        write_format(out, _("%s is %s, but the problem allows no value there"), writer_text(&name),
                     writer_text(&value));
    writer_release(&name, out);
    writer_release(&value, out);
    writer_release(&set, out);
}

static bool find_stray_value(Evaluator *evaluator, const Variable *variable, Writer *why,
                             uint64_t *line)
{
    const Values *values = evaluator->values;
    ValueSet domain = {0};
    for (size_t i = 0, records = record_count(values, variable->block); i < records; i++) {
        visit_record(evaluator, variable, i, &domain);
        if (set_contains(&domain, *value_at(values, variable, i))) continue;
        explain_cell(values, variable, i, &domain, why);
        *line = line_of(values, variable->block, i);
        return true;
    }
    return false;
}

/* What the reader needs to see why a condition is false: a list of clauses. */
typedef struct {
    Evaluator *evaluator;
    Writer clauses;
    uint64_t line;
    const Node *shown[6];
    size_t count;
} Evidence;

static bool is_shown(const Evidence *evidence, const Node *node)
{
    for (size_t i = 0; i < evidence->count; i++) {
        const Node *shown = evidence->shown[i];
        if (shown == node || (node->kind == NODE_VARIABLE && shown->kind == NODE_VARIABLE &&
                              shown->variable == node->variable))
            return true;
    }
    return false;
}

static void explain_number(Evaluator *evaluator, const Node *node, Writer *out)
{
    Writer value = {0};
    int64_t number;
    if (evaluate(evaluator, node, &number))
        write_literal(&value, evaluator->values->description, node->type, number);
    if (node->kind == NODE_TOTAL || node->rule->takes == TAKES_TERM)
        write_format(out, _("the total is %s"), writer_text(&value));
    else if (node->rule->gives == GIVES_COUNT)
        write_format(out, _("the count is %s"), writer_text(&value));
    else
        write_format(out, _("%s(%s) is %s"), node->rule->name, node->variable->name,
                     writer_text(&value));
    writer_release(&value, out);
}

static void show_reading(Evidence *evidence, const Node *node)
{
    Evaluator *evaluator = evidence->evaluator;
    const Variable *variable = node->variable;
    Writer *out = &evidence->clauses;
    size_t record = node->kind == NODE_PROPERTY ? evaluator->breach
                    : node->each                ? evaluator->record
                                                : 0;
    if (node->kind == NODE_ELEMENT && !evaluate_place(evaluator, node, &record))
        write_format(out, _("the index is outside %s"), variable->name);
    else if (node->kind == NODE_MEASURE || node->kind == NODE_TOTAL)
        explain_number(evaluator, node, out);
    else if (node->kind == NODE_PROPERTY && node->rule->explain)
        node->rule->explain(evaluator, node, record, out);
    else
        explain_cell(evaluator->values, variable, record, NULL, out);
    if (variable)
        evidence->line = MAX(evidence->line, line_of(evaluator->values, variable->block, record));
}

static void show_evidence(Evidence *evidence, const Node *node)
{
    if (!node || evidence->count == COUNT_OF(evidence->shown) || is_shown(evidence, node)) return;
    if (node->kind == NODE_PROPERTY) evidence->evaluator->is_known[node->summary] = false;
    if (node->kind >= NODE_LESS && holds(evidence->evaluator, node)) return;
    if (!node->variable && node->kind != NODE_TOTAL) {
        show_evidence(evidence, node->left);
        show_evidence(evidence, node->right);
        return;
    }
    if (evidence->count) write_text(&evidence->clauses, ", ");
    evidence->shown[evidence->count++] = node;
    show_reading(evidence, node);
}

static bool find_broken_promise(Evaluator *evaluator, const Promise *promise, Writer *why,
                                uint64_t *line)
{
    const Values *values = evaluator->values;
    const Block *each = promise->condition->each;
    for (size_t i = 0, records = each ? record_count(values, each) : 1; i < records; i++) {
        evaluator->record = i;
        if (holds(evaluator, promise->condition)) continue;
        Evidence evidence = {evaluator};
        show_evidence(&evidence, promise->condition);
        if (evidence.count)
            write_format(why, _("the promise '%s' is broken: %s"), promise->text,
                         writer_text(&evidence.clauses));
        else
            write_format(why, _("the promise '%s' is broken"), promise->text);
        writer_release(&evidence.clauses, why);
        *line = each ? line_of(values, each, i)
                     : MAX(evidence.line, line_of(values, promise->block, 0));
        return true;
    }
    return false;
}

static void take_text(Violation *violation, Writer *why)
{
    format_into(violation->text, sizeof violation->text, "%s", writer_text(why));
    why->length = 0;
}

bool values_validate(const Values *values, size_t blocks, Violation *found, size_t most,
                     size_t *count, Error *error)
{
    const Description *description = values->description;
    Evaluator evaluator = {values};
    Writer why = {0};
    size_t strays = 0;
    for (size_t i = 0; i < description->variable_count && strays < most; i++) {
        const Variable *variable = &description->variables[i];
        if (variable->block->index < blocks &&
            find_stray_value(&evaluator, variable, &why, &found[strays].line))
            take_text(&found[strays++], &why);
    }
    *count = strays;
    for (size_t i = 0; !strays && i < description->promise_count && *count < most; i++) {
        const Promise *promise = &description->promises[i];
        if (promise->block->index < blocks && !promise->is_implied &&
            !promise->condition->has_total &&
            find_broken_promise(&evaluator, promise, &why, &found[*count].line))
            take_text(&found[(*count)++], &why);
    }
    return writer_close(&why, !evaluator.is_out_of_memory || fail_memory(error), error);
}

bool values_are_legal(const Values *values, bool *is_legal, Error *error)
{
    Violation violation;
    size_t count;
    bool ok = values_validate(values, MAX_BLOCKS, &violation, 1, &count, error);
    *is_legal = count == 0;
    return ok;
}

/* Leaves the sum where the evaluator will find it. */
static void add_up(Evaluator *whole, const Node *total, Values *const *cases, size_t count)
{
    int64_t sum = 0, term;
    for (size_t i = 0; i < count; i++) {
        Evaluator own = {cases[i]};
        if (evaluate(&own, total->left, &term)) sum = saturate(NODE_ADD, sum, term);
        whole->is_out_of_memory |= own.is_out_of_memory;
    }
    whole->summaries[total->summary] = sum;
    whole->is_known[total->summary] = true;
}

bool values_validate_totals(Values *const *cases, size_t count, Violation *found, Error *error)
{
    *found = (Violation){0};
    if (!count) return true;
    const Description *description = cases[0]->description;
    Evaluator evaluator = {cases[count - 1]};
    Writer why = {0};
    for (const Node *node = description->nodes; node < description->nodes + description->node_count;
         node++)
        if (node->kind == NODE_TOTAL) add_up(&evaluator, node, cases, count);
    for (size_t i = 0; i < description->promise_count && !*found->text; i++) {
        const Promise *promise = &description->promises[i];
        if (promise->condition->has_total && !promise->is_implied &&
            find_broken_promise(&evaluator, promise, &why, &found->line))
            take_text(found, &why);
    }
    return writer_close(&why, !evaluator.is_out_of_memory || fail_memory(error), error);
}
