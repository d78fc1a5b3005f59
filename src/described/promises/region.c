/* The regions of a grid: connected(map, "."), regions(map, ".") and joins(map, ".", 0, 0, r, c) */
#include "described/promises/promises.h"
#include "described/values/write.h"

#include <stdlib.h>

/* Cells that a flood has met, in that order. */
typedef struct {
    Evaluator *evaluator;
    const Node *node;
    ValueSet set;
    bool *is_met;
    uint32_t *inside, *shore; /* those in the set, and those beside them that are not */
    size_t inside_count, shore_count;
} Flood;

static bool flood_open(Flood *flood, Evaluator *evaluator, const Node *node)
{
    size_t cells = table_in(evaluator, node)->count;
    flood->evaluator = evaluator;
    flood->node = node;
    evaluate_set(evaluator, node->left, &flood->set);
    flood->is_met = evaluator_allocate(evaluator, cells, sizeof *flood->is_met);
    flood->inside = evaluator_allocate(evaluator, cells, sizeof *flood->inside);
    flood->shore = evaluator_allocate(evaluator, cells, sizeof *flood->shore);
    return flood->is_met && flood->inside && flood->shore;
}

static void flood_close(Flood *flood)
{
    free(flood->is_met);
    free(flood->inside);
    free(flood->shore);
}

static bool is_member(const Flood *flood, size_t cell)
{
    return set_contains(&flood->set, *cell_of(flood->evaluator, flood->node, cell));
}

static bool is_cut_off(const Flood *flood, size_t cell)
{
    return !flood->is_met[cell] && is_member(flood, cell);
}

static void meet(Flood *flood, size_t cell)
{
    if (flood->is_met[cell]) return;
    flood->is_met[cell] = true;
    if (is_member(flood, cell))
        flood->inside[flood->inside_count++] = (uint32_t)cell;
    else
        flood->shore[flood->shore_count++] = (uint32_t)cell;
}

/* Returns how many the cell has. */
static size_t list_neighbours(const Flood *flood, size_t cell, size_t neighbours[4])
{
    const Table *table = table_in(flood->evaluator, flood->node);
    size_t count = 0, col = cell % table->cols;
    if (cell >= table->cols) neighbours[count++] = cell - table->cols;
    if (cell + table->cols < table->count) neighbours[count++] = cell + table->cols;
    if (col) neighbours[count++] = cell - 1;
    if (col + 1 < table->cols) neighbours[count++] = cell + 1;
    return count;
}

/* From a member. Returns how many more it met. */
static size_t flood_from(Flood *flood, size_t start)
{
    size_t before = flood->inside_count, neighbours[4];
    flood->is_met[start] = true;
    flood->inside[flood->inside_count++] = (uint32_t)start;
    for (size_t i = before; i < flood->inside_count; i++)
        for (size_t k = 0, count = list_neighbours(flood, flood->inside[i], neighbours); k < count;
             k++)
            meet(flood, neighbours[k]);
    return flood->inside_count - before;
}

static void flood_restart(Flood *flood, size_t cells)
{
    memset(flood->is_met, 0, cells * sizeof *flood->is_met);
    flood->inside_count = flood->shore_count = 0;
}

static size_t find_second_region(Evaluator *evaluator, const Node *node, Records records)
{
    SCOPED(flood_close) Flood flood = {0};
    if (!flood_open(&flood, evaluator, node)) return records.end;
    for (size_t i = 0; i < records.end; i++) {
        if (!is_cut_off(&flood, i)) continue;
        if (flood.inside_count) return i;
        flood_from(&flood, i);
    }
    return flood.inside_count ? NO_BREACH : records.end;
}

static void explain_region(Evaluator *evaluator, const Node *node, size_t breach, Writer *out)
{
    Writer name = {0};
    if (breach == table_in(evaluator, node)->count) {
        write_text(out, _("no cell is in the set"));
        return;
    }
    write_cell_name(&name, evaluator->values, node->variable, breach);
    write_format(out, _("%s lies in a second region"), writer_text(&name));
    writer_release(&name, out);
}

/* A cell of the region to keep: one that a promise has set, or else of the largest. The count of
 * cells if there is no region. */
static size_t find_main_region(const Repair *repair, Flood *flood, size_t cells)
{
    size_t found = cells, most = 0;
    for (size_t i = 0; i < cells; i++) {
        size_t size = is_cut_off(flood, i) ? flood_from(flood, i) : 0;
        if (is_pinned(repair, flood->node->variable, i) && is_member(flood, i)) size = cells;
        if (size > most) found = i;
        most = MAX(most, size);
    }
    flood_restart(flood, cells);
    return found;
}

/* Gives the cell a value inside the set, or outside it, if it may have one. */
static void paint(Repair *repair, const Flood *flood, size_t cell, bool is_inside)
{
    const Variable *variable = flood->node->variable;
    ValueSet options;
    if (is_member(flood, cell) == is_inside || is_pinned(repair, variable, cell)) return;
    focus_on(flood->evaluator, variable->block, cell);
    evaluate_set(flood->evaluator, variable->domain, &options);
    (is_inside ? set_intersect : set_subtract)(&options, &flood->set);
    if (options.count)
        *cell_of(flood->evaluator, flood->node, cell) = set_nearest(&options, variable->simplest);
}

/* One of the last few winds the region into corridors, and any other makes it round. */
static size_t take_from_shore(Repair *repair, Flood *flood, size_t among)
{
    uint32_t *last = &flood->shore[flood->shore_count - 1];
    uint32_t *picked = last - random_index(repair->random, MIN(flood->shore_count, among));
    flood->shore_count--;
    size_t cell = *picked;
    *picked = *last;
    return cell;
}

/* Cells that are cut off change places with cells beside the region, so no count changes. */
static void gather_region(Repair *repair, const Node *node, Records records)
{
    SCOPED(flood_close) Flood flood = {0};
    if (!records.end || !flood_open(&flood, &repair->evaluator, node)) return;
    size_t start = find_main_region(repair, &flood, records.end);
    size_t among = random_chance(repair->random, 2) ? 3 : SIZE_MAX;
    if (start == records.end) {
        paint(repair, &flood, random_index(repair->random, records.end), true);
        return;
    }
    flood_from(&flood, start);
    for (size_t i = 0; i < records.end; i++) {
        while (flood.shore_count && is_cut_off(&flood, i) &&
               !is_pinned(repair, node->variable, i)) {
            size_t cell = take_from_shore(repair, &flood, among);
            if (is_pinned(repair, node->variable, cell)) continue;
            int64_t *stray = cell_of(flood.evaluator, node, i),
                    *beside = cell_of(flood.evaluator, node, cell);
            int64_t moved = *stray;
            *stray = *beside;
            *beside = moved;
            flood_from(&flood, cell);
        }
    }
}

const Rule region_rule = {"connected", TAKES_GRID_AND_SET, .find_breach = find_second_region,
                          .repair = gather_region, .explain = explain_region};

static int64_t count_regions(Evaluator *evaluator, const Node *node, Records records)
{
    SCOPED(flood_close) Flood flood = {0};
    int64_t count = 0;
    if (!flood_open(&flood, evaluator, node)) return 0;
    for (size_t i = 0; i < records.end; i++)
        count += is_cut_off(&flood, i) && flood_from(&flood, i);
    return count;
}

/* Too many lose the smallest first. Too few gain single cells, each with a moat. */
static void steer_regions(Repair *repair, const Node *node, Records records, int64_t count,
                          Range goal)
{
    SCOPED(flood_close) Flood flood = {0};
    if (!records.end || !flood_open(&flood, &repair->evaluator, node)) return;
    for (size_t most = 1; count > goal.high && most / 2 < records.end; most *= 2) {
        flood_restart(&flood, records.end);
        for (size_t i = 0; i < records.end && count > goal.high; i++) {
            size_t size = is_cut_off(&flood, i) ? flood_from(&flood, i) : 0;
            if (!size || size > most) continue;
            while (size) paint(repair, &flood, flood.inside[flood.inside_count - size--], false);
            count--;
        }
    }
    for (size_t tries = records.end; count < goal.low && tries--; count++) {
        size_t cell = random_index(repair->random, records.end), neighbours[4];
        paint(repair, &flood, cell, true);
        for (size_t k = list_neighbours(&flood, cell, neighbours); k-- > 0;)
            paint(repair, &flood, neighbours[k], false);
    }
}

const Rule regions_rule = {"regions", TAKES_GRID_AND_SET, GIVES_COUNT, .measure = count_regions,
                           .steer = steer_regions};

/* Floods from the first of the node's two cells. False if either is outside the grid. */
static bool flood_between(Flood *flood, Evaluator *evaluator, const Node *node, size_t ends[2])
{
    if (!flood_open(flood, evaluator, node) ||
        !evaluate_place(evaluator, node->right->left, &ends[0]) ||
        !evaluate_place(evaluator, node->right->right, &ends[1]))
        return false;
    if (is_member(flood, ends[0])) flood_from(flood, ends[0]);
    return true;
}

static size_t find_no_passage(Evaluator *evaluator, const Node *node, Records records)
{
    SCOPED(flood_close) Flood flood = {0};
    size_t ends[2];
    if (!flood_between(&flood, evaluator, node, ends)) return records.end;
    if (!is_member(&flood, ends[0])) return ends[0];
    return flood.is_met[ends[1]] && is_member(&flood, ends[1]) ? NO_BREACH : ends[1];
}

static void explain_no_passage(Evaluator *evaluator, const Node *node, size_t breach, Writer *out)
{
    Writer name = {0};
    if (breach == table_in(evaluator, node)->count) {
        write_format(out, _("the index is outside %s"), node->variable->name);
        return;
    }
    write_cell_name(&name, evaluator->values, node->variable, breach);
    write_format(out, _("no path leads to %s"), writer_text(&name));
    writer_release(&name, out);
}

/* Whichever comes later gives way. The grid gets a passage from the furthest cell that the start
 * reaches, or else the end moves to one of those. */
static void make_passage(Repair *repair, const Node *node, Records records)
{
    SCOPED(flood_close) Flood flood = {0};
    size_t ends[2], cols = table_in(&repair->evaluator, node)->cols;
    if (!flood_between(&flood, &repair->evaluator, node, ends)) return;
    if (repair->block != node->variable->block) {
        const Node *moved = flood.inside_count ? node->right->right : node->right->left;
        size_t cell = flood.inside_count
                          ? flood.inside[random_index(repair->random, flood.inside_count)]
                          : random_index(repair->random, records.end);
        int64_t row = (int64_t)(cell / cols), col = (int64_t)(cell % cols);
        steer(repair, moved->left, (Range){row, row});
        steer(repair, moved->right, (Range){col, col});
        return;
    }
    size_t at = flood.inside_count ? flood.inside[flood.inside_count - 1] : ends[0], end = ends[1];
    for (paint(repair, &flood, at, true); at != end; paint(repair, &flood, at, true)) {
        if (at % cols == end % cols ||
            (at / cols != end / cols && random_chance(repair->random, 2)))
            at = at < end ? at + cols : at - cols;
        else
            at = at % cols < end % cols ? at + 1 : at - 1;
    }
}

const Rule passage_rule = {"joins", TAKES_GRID_ROUTE, .find_breach = find_no_passage,
                           .repair = make_passage, .explain = explain_no_passage};
