/* balanced(s) */
#include "described/promises/promises.h"

#include <stdlib.h>

static const char BRACKETS[] = "()[]{}";

/* Its place among the brackets, which is even for one that opens; below 0 for any other value. */
static int bracket_in(const Evaluator *evaluator, const Node *node, size_t record)
{
    int64_t value = *cell_of(evaluator, node, record);
    const char *found = value > ' ' && value <= '~' ? strchr(BRACKETS, (int)value) : NULL;
    return found ? (int)(found - BRACKETS) : -1;
}

static size_t find_unmatched(Evaluator *evaluator, const Node *node, Records records)
{
    SCOPED_FREE size_t *open =
        evaluator_allocate(evaluator, records.end - records.first, sizeof *open);
    size_t depth = 0;
    if (!open) return records.end;
    for (size_t i = records.first; i < records.end; i++) {
        int bracket = bracket_in(evaluator, node, i);
        if (bracket < 0) continue;
        if (bracket % 2 == 0)
            open[depth++] = i;
        else if (!depth || bracket_in(evaluator, node, open[--depth]) != bracket - 1)
            return i;
    }
    return depth ? open[depth - 1] : NO_BREACH;
}

/* Each bracket keeps its way unless nothing is open, or all that follow are needed to close what
 * is. One that is left over becomes another character, if there is any. */
static void match_brackets(Repair *repair, const Node *node, Records records)
{
    Evaluator *evaluator = &repair->evaluator;
    SCOPED_FREE char *closers = evaluator_allocate(evaluator, records.end - records.first, 1);
    size_t depth = 0, left = 0;
    ValueSet others, brackets = {0};
    evaluate_set(evaluator, node->variable->domain, &others);
    for (const char *at = BRACKETS; *at; at++) set_add(&brackets, (Range){*at, *at});
    set_subtract(&others, &brackets);
    for (size_t i = records.first; i < records.end; i++)
        left += bracket_in(evaluator, node, i) >= 0;
    for (size_t i = records.first; closers && left; i++) {
        int bracket = bracket_in(evaluator, node, i);
        int64_t *value = cell_of(evaluator, node, i);
        if (bracket < 0) continue;
        if (depth && (bracket % 2 || depth + 2 > left)) {
            *value = (unsigned char)closers[--depth];
        } else if (left > 1) {
            *value = (unsigned char)BRACKETS[bracket & ~1];
            closers[depth++] = BRACKETS[bracket | 1];
        } else if (others.count) {
            *value = repair_choose(repair, node->variable, &others);
        }
        left--;
    }
}

const Rule balanced_rule = {"balanced", TAKES_CHARACTERS, .find_breach = find_unmatched,
                            .repair = match_brackets};
