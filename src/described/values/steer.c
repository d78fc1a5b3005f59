#include "described/values/repair.h"

static bool set_fields(Repair *repair, size_t record, size_t first, uint64_t redrawn)
{
    Evaluator *evaluator = &repair->evaluator;
    focus_on(evaluator, repair->block, record);
    for (size_t i = first; i < repair->block->field_count; i++) {
        const Variable *field = &repair->block->fields[i];
        int64_t *value = value_at(evaluator->values, field, record);
        ValueSet domain;
        evaluate_set(evaluator, field->domain, &domain);
        if (!domain.count) return false;
        if (!(redrawn >> i & 1))
            *value = set_nearest(&domain, *value);
        else if (field->is_size && random_chance(repair->random, 2))
            *value = set_member(&domain, random_small_index(repair->random, set_size(&domain)));
        else
            *value = set_draw(&domain, repair->random);
    }
    return true;
}

bool fit_record(Repair *repair, size_t record, size_t first)
{
    return set_fields(repair, record, first, 0);
}

bool redraw_record(Repair *repair, size_t record, uint64_t fields)
{
    return set_fields(repair, record, 0, fields);
}

int64_t repair_choose(Repair *repair, const Variable *variable, const ValueSet *options)
{
    return repair->is_bold ? set_draw(options, repair->random)
                           : set_nearest(options, variable->simplest);
}

void pin_cell(Repair *repair, const Variable *variable, size_t record)
{
    const Block *block = repair->block;
    size_t cells = record_count(repair->evaluator.values, block) * block->field_count;
    if (!repair->pins) repair->pins = evaluator_allocate(&repair->evaluator, cells, 1);
    if (repair->pins) repair->pins[record * block->field_count + variable->field] = true;
}

void steer_cell(Repair *repair, const Variable *variable, size_t record, Range goal)
{
    Evaluator *evaluator = &repair->evaluator;
    int64_t *value = value_at(evaluator->values, variable, record);
    size_t current = evaluator->record;
    ValueSet domain;
    focus_on(evaluator, variable->block, record);
    evaluate_set(evaluator, variable->domain, &domain);
    int64_t wanted = MIN(MAX(*value, goal.low), goal.high);
    if (domain.count) *value = set_nearest(&domain, wanted);
    set_keep(&domain, goal);
    if (domain.count)
        *value = repair->is_bold && random_chance(repair->random, 2)
                     ? set_draw(&domain, repair->random)
                     : set_nearest(&domain, wanted);
    fit_record(repair, record, variable->field + 1);
    evaluator->record = current;
}

/* The cell changes if it can. Otherwise the indices move to one that serves. */
static void steer_element(Repair *repair, const Node *node, Range goal)
{
    Evaluator *evaluator = &repair->evaluator;
    const Block *block = node->variable->block;
    size_t record, records = record_count(evaluator->values, block);
    if (block == repair->block) {
        if (!evaluate_place(evaluator, node, &record)) return;
        steer_cell(repair, node->variable, record, goal);
        pin_cell(repair, node->variable, record);
        return;
    }
    if (block->is_ragged) return;
    size_t start = records ? random_index(repair->random, records) : 0;
    for (size_t i = 0; i < records; i++, evaluator->steps++) {
        record = (start + i) % records;
        int64_t value = *value_at(evaluator->values, node->variable, record);
        if (value < goal.low || value > goal.high) continue;
        size_t cols = evaluator->values->tables[block->index].cols;
        int64_t row = (int64_t)(record / cols), col = (int64_t)(record % cols);
        steer(repair, node->left, (Range){row, row});
        steer(repair, node->right, (Range){col, col});
        return;
    }
}

static Range apply_to(Range range, NodeKind kind, int64_t operand)
{
    return (Range){saturate(kind, range.low, operand), saturate(kind, range.high, operand)};
}

static Range negated(Range range)
{
    return (Range){-range.high, -range.low};
}

/* What one operand must be, given the other, for the operation to meet its goal. */
static Range goal_of_operand(NodeKind kind, bool is_left, int64_t other, Range goal)
{
    if (kind == NODE_ADD) return apply_to(goal, NODE_SUBTRACT, other);
    if (kind == NODE_SUBTRACT) return apply_to(is_left ? goal : negated(goal), NODE_ADD, other);
    if (kind == NODE_MIN || kind == NODE_MAX) return goal;
    if (other < 0) return goal_of_operand(kind, is_left, -other, negated(goal));
    if (kind == NODE_DIVIDE && is_left) return apply_to(goal, NODE_MULTIPLY, other);
    if (kind == NODE_DIVIDE)
        return (Range){goal.high < other ? other / (MAX(goal.high, 0) + 1) + 1 : 1,
                       goal.low > 0 ? other / goal.low : INT64_MAX};
    if (other == 0) return ALL_VALUES;
    return (Range){goal.low / other + (goal.low % other > 0),
                   goal.high / other - (goal.high % other < 0)};
}

static void steer_operation(Repair *repair, const Node *node, bool takes_both, Range goal)
{
    if (takes_both) {
        Range side =
            node->kind == NODE_MIN ? (Range){goal.low, INT64_MAX} : (Range){-INT64_MAX, goal.high};
        steer(repair, node->left, side);
        steer(repair, node->right, side);
        return;
    }
    bool is_left = node_reads(node->left, repair->block) &&
                   (!node_reads(node->right, repair->block) || random_chance(repair->random, 2));
    int64_t other;
    if (evaluate(&repair->evaluator, is_left ? node->right : node->left, &other))
        steer(repair, is_left ? node->left : node->right,
              goal_of_operand(node->kind, is_left, other, goal));
}

/* The dividend moves to the next value that serves, below or above. */
static void steer_remainder(Repair *repair, const Node *node, Range goal)
{
    int64_t dividend, divisor;
    if (!evaluate(&repair->evaluator, node->left, &dividend) ||
        !evaluate(&repair->evaluator, node->right, &divisor) || !divisor)
        return;
    int64_t step = MAX(divisor, -divisor), now = dividend % step;
    int64_t wanted = MIN(MAX(now, goal.low), goal.high);
    if (wanted <= -step || wanted >= step) return;
    int64_t value = saturate(NODE_ADD, dividend - now, wanted);
    if (random_chance(repair->random, 2))
        value = saturate(NODE_ADD, value, value > dividend ? -step : step);
    steer(repair, node->left, (Range){value, value});
}

void steer(Repair *repair, const Node *node, Range goal)
{
    if (!node_reads(node, repair->block)) return;
    int64_t value = 0;
    bool exists = evaluate(&repair->evaluator, node, &value);
    if (exists && value >= goal.low && value <= goal.high) return;
    bool rises = value < goal.low;
    Evaluator *evaluator = &repair->evaluator;
    size_t current = evaluator->record;
    if (node->kind == NODE_VARIABLE)
        steer_cell(repair, node->variable, node->each ? current : 0, goal);
    else if (node->kind == NODE_ELEMENT)
        steer_element(repair, node, goal);
    else if (node->kind == NODE_TOTAL)
        steer(repair, node->left,
              goal_of_operand(NODE_MULTIPLY, true, cases_in_total(evaluator->values, node), goal));
    else if (node->kind == NODE_MEASURE && node->variable->block == repair->block)
        node->rule->steer(repair, node, records_of(evaluator, node), value, goal);
    else if (node->kind == NODE_REMAINDER)
        steer_remainder(repair, node, goal);
    else if (node->right)
        steer_operation(repair, node, node->kind == (rises ? NODE_MIN : NODE_MAX), goal);
    evaluator->record = current;
}
