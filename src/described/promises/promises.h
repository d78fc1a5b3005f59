/* The kinds of promise, and what they share. To add one, define its Rule and name it in rules.c. */
#pragma once

#include "described/values/pattern.h"
#include "described/values/repair.h"
#include "described/values/validate.h"
#include "lib/base/memory.h"

extern const Rule min_rule, max_rule, sum_rule, border_rule, diagonal_rule, symmetric_rule,
    region_rule, increasing_rule, sorted_rule, distinct_rule, distinct_strings_rule, tree_rule,
    connected_rule, simple_rule, acyclic_rule, joins_rule, reaches_rule, unique_rule, balanced_rule,
    regions_rule, passage_rule;

static inline int64_t *cell_of(const Evaluator *evaluator, const Node *node, size_t record)
{
    return value_at(evaluator->values, node->variable, record);
}

static inline const Table *table_in(const Evaluator *evaluator, const Node *node)
{
    return table_of(evaluator->values, node->variable->block);
}

/* Slots enough for a table of hashes that is at most half full; a power of two. */
static inline size_t slots_for(size_t items)
{
    size_t slots = 4;
    while (slots < 2 * items) slots *= 2;
    return slots;
}

static inline uint64_t hash_more(uint64_t hash, uint64_t value)
{
    return random_next(&(Random){hash ^ value});
}
