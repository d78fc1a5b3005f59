#include "described/values/repair.h"

#include "described/values/write.h"

#include <stdlib.h>

enum { MOST_PASSES = 40, TRIES = 6, REDRAWS = 64 };

bool repair_is_in_hand(const Repair *repair, const Promise *promise)
{
    const Promise *first = repair->evaluator.values->description->promises;
    return promise->block == repair->block &&
           !(repair->is_waived && repair->is_waived[promise - first]);
}

bool record_keeps_promises(Repair *repair, size_t record)
{
    const Description *description = repair->evaluator.values->description;
    focus_on(&repair->evaluator, repair->block, record);
    for (size_t i = 0; i < description->promise_count; i++) {
        const Promise *promise = &description->promises[i];
        if (repair_is_in_hand(repair, promise) && promise->condition->each == repair->block &&
            !holds(&repair->evaluator, promise->condition))
            return false;
    }
    return true;
}

static void enforce_comparison(Repair *repair, const Node *node, bool is_left)
{
    int64_t other;
    if (!evaluate(&repair->evaluator, is_left ? node->right : node->left, &other)) return;
    bool is_strict = node->kind == NODE_LESS || node->kind == NODE_UNEQUAL;
    bool goes_below = node->kind == NODE_UNEQUAL ? random_chance(repair->random, 2) : is_left;
    if (is_strict && other == (goes_below ? -INT64_MAX : INT64_MAX)) return;
    Range goal = node->kind == NODE_EQUAL ? (Range){other, other}
                 : goes_below             ? (Range){-INT64_MAX, other - is_strict}
                                          : (Range){other + is_strict, INT64_MAX};
    steer(repair, is_left ? node->left : node->right, goal);
}

static void enforce(Repair *repair, const Node *node)
{
    const Block *block = repair->block;
    Evaluator *evaluator = &repair->evaluator;
    if (!node_reads(node, block) || holds(evaluator, node)) return;
    if (node->kind == NODE_AND) {
        enforce(repair, node->left);
        enforce(repair, node->right);
    } else if (!node->variable) {
        bool is_left = node_reads(node->left, block) &&
                       (!node_reads(node->right, block) || random_chance(repair->random, 2));
        if (node->kind == NODE_OR)
            enforce(repair, is_left ? node->left : node->right);
        else
            enforce_comparison(repair, node, is_left);
    } else if (node->variable->block == block || node_reads(node->right, block) ||
               node->rule->takes == TAKES_ROUTE) {
        size_t current = evaluator->record;
        node->rule->repair(repair, node, records_of(evaluator, node));
        evaluator->record = current;
    }
}

/* Whether it held all along. Where it did not, it has been worked on. */
static bool mend_condition(Repair *repair, const Node *condition)
{
    Evaluator *evaluator = &repair->evaluator;
    const Block *each = condition->each;
    bool held = true;
    bool has_own_record = each ? each == repair->block : block_is_single(repair->block);
    size_t records = each ? record_count(evaluator->values, each) : 1;
    evaluator_forget(evaluator);
    for (size_t i = 0; i < records; i++) {
        evaluator->record = i;
        for (int tries = 0; tries < TRIES && !holds(evaluator, condition); tries++) {
            held = false;
            if (repair_is_spent(repair)) return false;
            if (tries == TRIES - 2 && has_own_record)
                redraw_record(repair, i, random_next(repair->random));
            enforce(repair, condition);
            if (!each || !has_own_record) evaluator_forget(evaluator);
        }
    }
    return held;
}

/* A size that a graph or a total rules out moves no further than it must, to stay in scale. */
static bool mend_promise(Repair *repair, const Promise *promise)
{
    bool was_bold = repair->is_bold;
    repair->is_bold &= !promise->is_implied && !promise->condition->has_total;
    bool held = mend_condition(repair, promise->condition);
    repair->is_bold = was_bold;
    return held;
}

static bool fit_block(Repair *repair)
{
    Evaluator *evaluator = &repair->evaluator;
    const Block *block = repair->block;
    size_t records = record_count(evaluator->values, block);
    bool is_tangled = block_is_single(block);
    for (size_t i = 0; i < block->field_count; i++)
        is_tangled |= block->fields[i].domain->each != NULL;
    evaluator->steps += records * block->field_count;

    for (size_t i = 0; is_tangled && i < records; i++) {
        bool fits = fit_record(repair, i, 0);
        for (int tries = 0; !fits && tries < REDRAWS; tries++)
            fits = redraw_record(repair, i, UINT64_MAX);
        if (!fits) return false;
    }
    for (size_t i = 0; !is_tangled && records && i < block->field_count; i++) {
        ValueSet domain;
        evaluate_set(evaluator, block->fields[i].domain, &domain);
        if (!domain.count) return false;
        for (size_t record = 0; record < records; record++) {
            int64_t *value = value_at(evaluator->values, &block->fields[i], record);
            if (!set_contains(&domain, *value)) *value = set_nearest(&domain, *value);
        }
    }
    return true;
}

/* Enough for a few passes over a large block, and for many over a small one. */
static uint64_t steps_allowed(const Repair *repair)
{
    enum { FIXED_STEPS = 2000, STEPS_PER_VALUE = 12, STEPS_PER_PASS = 3, SMALL = 64 };
    const Values *values = repair->evaluator.values;
    const Description *description = values->description;
    uint64_t records = record_count(values, repair->block);
    uint64_t steps = FIXED_STEPS + STEPS_PER_VALUE * records * repair->block->field_count;
    uint64_t lists = repair->block->is_ragged ? table_of(values, repair->block)->rows : 0;
    if (lists) steps += (records + lists) * TRIES * repair->block->fields->domain->terms;
    for (size_t i = 0; i < description->promise_count; i++) {
        const Node *condition = description->promises[i].condition;
        if (!repair_is_in_hand(repair, &description->promises[i])) continue;
        uint64_t most = lists;
        for (const Block *block = description->blocks; block <= repair->block; block++)
            if (node_reads(condition, block)) most = MAX(most, record_count(values, block));
        steps += STEPS_PER_PASS * (most + SMALL) * condition->terms *
                 (condition->each ? TRIES : 1 + (most < SMALL) * TRIES);
    }
    return steps;
}

bool repair_block(Repair *repair, const Block *block)
{
    const Description *description = repair->evaluator.values->description;
    repair->block = block;
    repair->most_steps = repair->evaluator.steps + steps_allowed(repair);
    for (size_t i = 0; i < description->summary_count; i++)
        repair->too_few[i] = repair->too_many[i] = NULL;
    evaluator_forget(&repair->evaluator);

    /* The last pass changes nothing, so it is a full check. */
    bool held = false;
    for (int pass = 0; !held && pass < MOST_PASSES && !repair_is_spent(repair) && fit_block(repair);
         pass++) {
        held = true;
        for (size_t i = 0; i < description->promise_count; i++)
            if (repair_is_in_hand(repair, &description->promises[i]))
                held &= mend_promise(repair, &description->promises[i]);
    }
    free(repair->pins);
    repair->pins = NULL;
    return held;
}

bool repair_finish(Repair *repair)
{
    bool is_ending;
    repair->evaluator.is_out_of_memory |=
        !values_look_like_ending(repair->evaluator.values, &is_ending);
    return !is_ending && !repair->evaluator.is_out_of_memory;
}
