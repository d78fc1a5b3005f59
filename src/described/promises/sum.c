/* sum(a), and sum(e.a * e.b) */
#include "described/language/parser.h"
#include "described/promises/promises.h"

/* Wide enough for MAX_VALUES terms of 64 bits. */
__extension__ typedef __int128 Wide;

static Wide add_cells(const Evaluator *evaluator, const Node *node, Records records)
{
    Wide sum = 0;
    for (size_t i = records.first; i < records.end; i++) sum += *cell_of(evaluator, node, i);
    return sum;
}

static int64_t within_limits(Wide number)
{
    return (int64_t)MIN(MAX(number, -INT64_MAX), INT64_MAX);
}

static int64_t measure_sum(Evaluator *evaluator, const Node *node, Records records)
{
    return within_limits(add_cells(evaluator, node, records));
}

/* Brings the sum towards the target, by moving each cell in turn as far as it takes or as it can
 * go. With `shares`, a cell takes only its part of what is missing, and keeps its rank among the
 * others. */
static void spread(Repair *repair, const Node *node, Records records, Wide missing, bool shares)
{
    Evaluator *evaluator = &repair->evaluator;
    size_t count = records.end - records.first;
    size_t start = repair->is_bold ? random_index(repair->random, count) : 0;
    bool rises = missing > 0;
    ValueSet domain = {0};
    Wide room = 0;
    for (size_t i = records.first; i < records.end; i++) {
        visit_record(evaluator, node->variable, i, &domain);
        if (!domain.count) return;
        room += (Wide)set_member(&domain, rises ? UINT64_MAX : 0) - *cell_of(evaluator, node, i);
    }
    for (size_t left = count; left-- && missing && room && (missing > 0) == rises;) {
        size_t record = records.first + (start + left) % count;
        int64_t *value = cell_of(evaluator, node, record), old = *value;
        visit_record(evaluator, node->variable, record, &domain);
        if (!domain.count) continue;
        Wide own_room = (Wide)set_member(&domain, rises ? UINT64_MAX : 0) - old;
        Wide step = shares ? (Wide)((double)missing * ((double)own_room / (double)room)) : missing;
        *value = set_nearest(&domain, within_limits(old + step));
        missing -= (Wide)*value - old;
        room -= own_room;
    }
}

static void steer_sum(Repair *repair, const Node *node, Records records, int64_t sum, Range goal)
{
    if (records.first == records.end) return;
    int64_t target = sum < goal.low ? goal.low : goal.high;
    if (repair->is_bold && !random_chance(repair->random, 4))
        spread(repair, node, records, target - add_cells(&repair->evaluator, node, records), true);
    spread(repair, node, records, target - add_cells(&repair->evaluator, node, records), false);
}

/* The sum where each value is at one end of its set. */
static const Node *sum_at_end(Parser *parser, const Node *sum, bool is_high)
{
    const Variable *variable = sum->variable;
    const Node *set = sum->rule->takes == TAKES_TERM ? sum->left : variable->domain;
    const Node *end = is_high ? set->right : set->left;
    if (set->kind != NODE_RANGE || end->each)
        end = node_of_number(parser, is_high ? set->bounds.high : set->bounds.low, set->type);
    return node_join(parser, NODE_MULTIPLY, node_of_extent(parser, variable->block), end);
}

/* sum(a) <= S leaves room for only so many values, and sum(a) >= S needs enough of them. */
static const Node *imply_extent(Parser *parser, const Node *node, const Node *condition)
{
    bool is_left = condition->left == node, is_equal = condition->kind == NODE_EQUAL;
    const Node *other = is_left ? condition->right : condition->left;
    if (condition->kind == NODE_UNEQUAL || node_reads(other, node->variable->block)) return NULL;
    NodeKind kind = is_equal ? NODE_AT_MOST : condition->kind;
    const Node *room = NULL, *enough = NULL;
    if (is_equal || is_left) room = node_join(parser, kind, sum_at_end(parser, node, false), other);
    if (is_equal || !is_left)
        enough = node_join(parser, kind, other, sum_at_end(parser, node, true));
    return room && enough ? node_join(parser, NODE_AND, room, enough) : room ? room : enough;
}

const Rule sum_rule = {"sum",
                       TAKES_VALUES,
                       GIVES_SUM,
                       .measure = measure_sum,
                       .steer = steer_sum,
                       .imply = imply_extent};

/* One that has no value adds nothing. */
static int64_t term_of(Evaluator *evaluator, const Node *node, size_t record)
{
    int64_t term;
    evaluator->record = record;
    return evaluate(evaluator, node->left, &term) ? term : 0;
}

static int64_t measure_terms(Evaluator *evaluator, const Node *node, Records records)
{
    Wide sum = 0;
    for (size_t i = records.first; i < records.end; i++) sum += term_of(evaluator, node, i);
    return within_limits(sum);
}

/* One term after another makes up as much of the difference as it can. */
static void steer_terms(Repair *repair, const Node *node, Records records, int64_t sum, Range goal)
{
    Evaluator *evaluator = &repair->evaluator;
    size_t count = records.end, start = count ? random_index(repair->random, count) : 0;
    Wide now = sum;
    for (size_t i = 0; i < count && (now < goal.low || now > goal.high); i++) {
        size_t record = (start + i) % count;
        now -= term_of(evaluator, node, record);
        steer(repair, node->left,
              (Range){within_limits(goal.low - now), within_limits(goal.high - now)});
        now += term_of(evaluator, node, record);
    }
}

const Rule term_sum_rule = {"sum",
                            TAKES_TERM,
                            GIVES_SUM,
                            .measure = measure_terms,
                            .steer = steer_terms,
                            .imply = imply_extent};
