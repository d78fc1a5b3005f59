#include "lib/go/fast/examine.h"

enum { FLOOD_COST = 20, VISIT_COST = 3 };

/* Of these points of a word, notes the liberties and queues the new stones. Returns the new end. */
ALWAYS_INLINE Visit *touch(Examiner *examiner, Part *group, Visit *end, Visit points)
{
    Word word = examiner->board.words[points.index];
    for (uint64_t rest = points.stones & word.empty; rest && group->first != SAFE; rest &= rest - 1)
        part_add_liberty(group, lowest_spot(points.index, rest));

    uint32_t mark = points.mark % MARKS;
    uint64_t stones = points.stones & word.theirs & ~examiner->marks[mark];
    if (!stones) return end;
    stones = spread_up(stones, word.theirs);
    if (stones >> 1 & word.theirs & ~stones)
        stones = spread_down(stones, word.theirs & word.theirs << 1);
    examiner->marks[mark] |= stones;
    *end = (Visit){stones, points.index, mark};
    return end + 1;
}

/* Floods from a stone, a word at a time, unless its group is known. One that can be captured
 * becomes known. `parent` is its first stone. */
static Part flood(Examiner *examiner, Spot stone)
{
    Part group = {0, NO_LIBERTY, 0, stone};
    uint32_t stride = examiner->board.stride, start = stone / WORD_BITS, peak = 0;
    Visit *first = examiner->visits + examiner->visit_count;
    Visit *last =
        touch(examiner, &group, first,
              (Visit){spot_bit(stone), start, start / stride * MARK_STRIDE + start % stride});
    for (const Visit *visit = first; visit < last && group.first != SAFE; visit++) {
        uint64_t stones = visit->stones;
        uint32_t index = visit->index, mark = visit->mark;
        peak = MAX(peak, last - visit);
        group.stones += count_bits(stones);
        group.parent = MIN(group.parent, lowest_spot(index, stones));
        if (examiner->stones + group.stones >= MOST_EXAMINED) {
            examiner->credit = -1;
            group.first = SAFE;
            break;
        }
        last = touch(examiner, &group, last,
                     (Visit){(stones << 1 | stones >> 1) & ~stones, index, mark});
        last = touch(examiner, &group, last, (Visit){stones, index - stride, mark - MARK_STRIDE});
        last = touch(examiner, &group, last, (Visit){stones, index + stride, mark + MARK_STRIDE});
        if (stones << 63)
            last = touch(examiner, &group, last, (Visit){stones << 63, index - 1, mark - 1});
        if (stones >> 63)
            last = touch(examiner, &group, last, (Visit){stones >> 63, index + 1, mark + 1});
    }
    examiner->credit -= last > first ? FLOOD_COST + VISIT_COST * (last - first) : 0;
    work_add(&examiner->tally.work, (Work){.cells = group.stones, .peak = peak});
    if (group.first == SAFE) {
        for (const Visit *visit = first; visit < last; visit++)
            examiner->marks[visit->mark] ^= visit->stones;
    } else if (last > first) {
        examiner->groups[examiner->group_count++] = group;
        examiner->stones += group.stones;
        examiner->visit_count = (uint32_t)(last - examiner->visits);
    }
    return group;
}

static void flood_around(Examiner *examiner, Spot point)
{
    const Board *board = &examiner->board;
    Spot row = board->stride * WORD_BITS,
         around[SIDES] = {point - row, point - 1, point + 1, point + row};
    for (const Spot *at = around; at < around + SIDES; at++)
        if (board->words[*at / WORD_BITS].theirs & spot_bit(*at)) flood(examiner, *at);
}

/* The known stones that have no liberty but these, which may be the same. */
static uint32_t captured_by(const Examiner *examiner, Spot a, Spot b)
{
    uint32_t stones = 0;
    for (const Part *it = examiner->groups; it < examiner->groups + examiner->group_count; it++)
        if ((it->first == a || it->first == b) && (it->last == a || it->last == b))
            stones += it->stones;
    return stones;
}

static void examine_pair(Examiner *examiner, Part group)
{
    flood_around(examiner, group.first);
    flood_around(examiner, group.last);
    tally_pair(&examiner->tally, group.first, group.last,
               captured_by(examiner, group.first, group.last));
}

/* Tallies the point's take, and each pair that it forms with a group's other liberty. */
static void examine_point(Examiner *examiner, Spot point)
{
    flood_around(examiner, point);
    tally_take(&examiner->tally, (Take){captured_by(examiner, point, point), point});
    for (const Part *it = examiner->groups, *end = it + examiner->group_count; it < end; it++)
        if (it->first != it->last) examine_pair(examiner, *it);
}

void examine(Examiner *examiner, Spot spot)
{
    examiner->stones = examiner->group_count = examiner->visit_count = 0;
    Part group = flood(examiner, spot); /* an empty point is its own liberty */
    if (group.first == NO_LIBERTY && group.parent == spot)
        examiner->tally.surrounded += group.stones;
    if (group.first != SAFE && group.first == group.last) examine_point(examiner, group.first);
    if (group.first != SAFE && group.first < group.last) examine_pair(examiner, group);

    for (uint32_t i = 0; i < examiner->visit_count; i++)
        examiner->marks[examiner->visits[i].mark] = 0;
}
