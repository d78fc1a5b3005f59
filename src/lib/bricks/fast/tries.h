/* Many bursts at a time. Alone, a burst is a chain of waves that wait for each other, and ends in a
 * mispredicted branch. Here bursts take turns, so their waves overlap and they share the branches.
 */
#pragma once

#include "lib/bricks/fast/first_dig.h"

/* AT_ONCE bursts, and their boards. */
typedef struct {
    Reach reach;
    Masks bricks, hit;
} Group;

enum { MOST_GROUPS = MOST_TRIES / AT_ONCE };

/* A set of groups, by index. */
typedef uint64_t Groups;
_Static_assert(MOST_GROUPS <= 64, "a set holds every group");

ALWAYS_INLINE Boards boards_of(const Position *first, const Position *last, bool is_mild)
{
    Boards boards = boards_join(&first->board, &last->board);
    if (is_mild) boards.bit4 = boards.bit8 = (Masks){0};
    return boards;
}

/* Hits these cells. A mild wave goes before each full one: it costs less than finding out whether
 * it is needed, and takes the short steps of any chain at a quarter of the price. */
ALWAYS_INLINE void start_bursts(Group *group, const Reach *reach, Masks hit, bool is_mild)
{
    FOR_EACH_DISTANCE (distance, is_mild)
        group->reach.at_least[distance - 1] = reach->at_least[distance - 1];
    next_wave(reach, &hit, true);
    group->hit = hit;
}

/* Of the groups that hold the first `count` bursts. */
ALWAYS_INLINE void finish_bursts(Group *groups, unsigned count, bool is_mild)
{
    if (!count) return;
    for (Groups unfinished = UINT64_MAX >> (63 - (count - 1) / AT_ONCE); unfinished;) {
        Groups rest = unfinished;
        for (unfinished = 0; rest; rest &= rest - 1) {
            Group *group = &groups[lowest_bit(rest)];
            unfinished |= (Groups)next_wave(&group->reach, &group->hit, is_mild)
                          << lowest_bit(rest);
        }
        for (rest = unfinished; rest; rest &= rest - 1) {
            Group *group = &groups[lowest_bit(rest)];
            next_wave(&group->reach, &group->hit, true);
        }
    }
}

ALWAYS_INLINE Masks broken_by(const Group *group)
{
    return group->hit & group->bricks;
}

/* Written by the group and read one by one, or the other way round. */
typedef union {
    Masks groups[MOST_GROUPS];
    Mask each[MOST_TRIES];
} MaskList;

/* Trying moves, and keeping the best line that ends with one. */

/* A move, or several that are fired together. */
typedef struct {
    Position *at;
    uint16_t columns;
    uint16_t gain, span; /* the bricks that break, and their columns */
} Try;

typedef struct {
    Try all[MOST_TRIES + 4]; /* lists are written ahead of their ends */
    MaskList broken;
    Group groups[MOST_GROUPS + 1];
} Tries;

/* Works out the first `count` tries. */
ALWAYS_INLINE void fire(Walker *walker, Tries *tries, unsigned count, bool is_mild)
{
    Try *all = tries->all;
    all[count].at = all[0].at, all[count].columns = 0;
    for (unsigned i = 0; i < count; i += AT_ONCE) {
        const Try *first = &all[i], *last = &all[i + LAST];
        Boards boards = boards_of(first->at, last->at, is_mild);
        Masks hit = masks_only(masks_join(first->at->targets, last->at->targets),
                               columns_join(first->columns, last->columns));
        tries->groups[i / AT_ONCE].bricks = BRICKS(boards);
        Reach reach = reach_of(&boards, is_mild);
        start_bursts(&tries->groups[i / AT_ONCE], &reach, hit, is_mild);
    }
    finish_bursts(tries->groups, count, is_mild);

    unsigned removed = 0;
    for (unsigned i = 0; i < count; i += AT_ONCE) {
        Masks broken = tries->broken.groups[i / AT_ONCE] = broken_by(&tries->groups[i / AT_ONCE]);
        EachColumns spans = masks_columns(broken);
        uint16_t gains[AT_ONCE];
        masks_count(broken, gains);
        for (unsigned part = 0; part < AT_ONCE; part++) {
            removed += all[i + part].gain = gains[part];
            all[i + part].span = columns_part(spans, part);
        }
    }
    walker->work.moves += count;
    walker->work.removed += removed;
    for (unsigned i = 0; walker->counts_cells && i < count; i++)
        walker->work.cells += mask_count(tries->broken.each[i] & BOMBS(all[i].at->board));
}

/* Shots that are left over take a brick each. */
ALWAYS_INLINE bool beats_best(const Walker *walker, const Try *try, unsigned cost)
{
    return try->at->left + cost < walker->limit + try->gain + try->at->shots;
}

static void record(Walker *walker, const Tries *tries, const Try *try, unsigned cost)
{
    const Position *at = try->at;
    unsigned left = at->left - try->gain, spare_shots = at->shots - cost;
    Ending *found = &walker->found;
    Line line = at->line;
    line_add(&line, at->shots, lowest_bit(try->columns));
    Mask broken = tries->broken.each[try - tries->all];
    Debt debt = debt_after(at, try->columns, broken);
    bool owes = debt.first_shot == FIRST_DIG_OWED, is_wasted = owes && !debt.first_digs;
    left -= MIN(left, spare_shots - is_wasted);
    if (left >= walker->limit || (left == found->left && !line_comes_before(&line, &found->line)))
        return;

    walker->limit = left + walker->keeps_ties;
    found->line = line;
    found->starts = at->starts | 1U << (at->shots - 1);
    found->left = (uint16_t)left;
    found->spare_shots = (uint16_t)spare_shots;
    Columns digs = is_wasted ? walker->first_digs : debt.first_digs;
    found->first_dig = (uint16_t)(digs & -digs);
    found->first_dig_is_spare = owes;
    if (spare_shots) found->board = board_without(&at->board, broken);
}

/* Lists a set of several moves again, as its first and the two halves of the rest. */
ALWAYS_INLINE Try *list_parts(Try *end, Position *at, Columns moves)
{
    Columns rest = moves & (moves - 1);
    Columns half = rest & ((2U << (lowest_bit(rest) + highest_bit(rest)) / 2) - 1);
    end[0] = (Try){at, (uint16_t)(moves ^ rest)};
    end[1] = (Try){at, (uint16_t)half};
    end[2] = (Try){at, (uint16_t)(rest ^ half)};
    return end + 2 + (half != rest);
}

/* A position's last moves have been fired together, as the tries from `first` on. None of them
 * breaks more than all do, which seldom beats the best. If it does, the set is tried in parts. */
ALWAYS_INLINE void finish_last_moves(Walker *walker, Tries *tries, unsigned first, unsigned count,
                                     bool is_mild)
{
    enum { PARTS_AT_A_TIME = 24 }; /* more would be tried before the best has caught up */
    Try hopeful[FULL_ROUND * SIDE / 2 + 1];
    for (unsigned waiting = 0;; first = 0) {
        for (const Try *try = tries->all + first; try < tries->all + count; try++) {
            bool beats = beats_best(walker, try, try->at->shots);
            bool is_set = try->columns & (try->columns - 1);
            if (beats & !is_set) record(walker, tries, try, try->at->shots);
            hopeful[waiting] = *try;
            waiting += beats & is_set;
        }
        Try *end = tries->all;
        while (waiting && end < tries->all + PARTS_AT_A_TIME) {
            const Try *try = &hopeful[--waiting];
            if (beats_best(walker, try, try->at->shots))
                end = list_parts(end, try->at, try->columns);
        }
        count = (unsigned)(end - tries->all);
        if (!count || walker->limit <= walker->goal) return;
        fire(walker, tries, count, is_mild);
    }
}
