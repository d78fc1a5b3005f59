/* The best play, put together from the groups that have at most two liberties.
 *
 * Call a point's `take` the stones in the groups whose only liberty it is. A pair of points
 * captures both takes, and the groups whose two liberties are just that pair. So the best pair is
 * either the two largest takes or the two liberties of some group. Groups with no liberty add to
 * every pair.
 *
 * Points may be numbered in any way that keeps their reading order and does not use 0. */
#pragma once

#include "lib/puzzle/puzzle.h"

enum { SAFE_LIBERTIES = 3 };

typedef struct {
    uint32_t stones, point;
} Take;

typedef struct {
    uint32_t surrounded;
    Take top[2];      /* the largest takes, the earlier point first among equals */
    uint32_t best;    /* without the surrounded stones */
    uint32_t pair[2]; /* that captures `best`, in order */
    Work work;
} Tally;

/* Starts from the two points that are the play if nothing can be captured. */
static inline Tally tally_start(const uint32_t first[2])
{
    return (Tally){.top = {{0, first[0]}, {0, first[1]}}, .pair = {first[0], first[1]}};
}

/* The points are in order. */
static inline void tally_keep_best(Tally *tally, uint32_t low, uint32_t high, uint32_t stones)
{
    if (stones < tally->best) return;
    bool is_earlier = low < tally->pair[0] || (low == tally->pair[0] && high < tally->pair[1]);
    if (stones == tally->best && !is_earlier) return;
    tally->best = stones;
    tally->pair[0] = low;
    tally->pair[1] = high;
}

/* The same in any order, and it counts as work. */
static inline void tally_pair(Tally *tally, uint32_t a, uint32_t b, uint32_t stones)
{
    tally->work.moves++;
    tally->work.removed += stones;
    tally_keep_best(tally, MIN(a, b), MAX(a, b), stones);
}

static inline bool take_beats(Take a, Take b)
{
    return a.stones > b.stones || (a.stones == b.stones && a.point < b.point);
}

/* A point may be given more than once, and with only a part of its take. */
static inline void tally_take(Tally *tally, Take take)
{
    Take *top = tally->top;
    if (!take_beats(take, top[1])) return;

    if (take.point == top[0].point) {
        top[0].stones = MAX(top[0].stones, take.stones);
    } else if (take_beats(take, top[0])) {
        top[1] = top[0];
        top[0] = take;
    } else {
        top[1] = take;
    }
    tally_pair(tally, top[0].point, top[1].point, top[0].stones + top[1].stones);
}

/* Adds what another worker has found in another part of the board. */
static inline void tally_add(Tally *tally, const Tally *other)
{
    Work work = tally->work;
    tally_take(tally, other->top[0]);
    tally_take(tally, other->top[1]);
    tally_pair(tally, other->pair[0], other->pair[1], other->best);
    tally->surrounded += other->surrounded;
    tally->work = work;
    work_add(&tally->work, other->work);
}
