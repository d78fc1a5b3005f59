/* Tallies exactly the few plays that the filter could not rule out, by flooding their groups. */
#pragma once

#include "lib/go/fast/groups.h"

#define examine SIMD_NAME(examine)

/* An examination gives up at so many stones. They hang together, so their marks can wrap round
 * after this many rows and words of a row, and no two words share one. */
enum { MOST_EXAMINED = 320, MARK_STRIDE = 8, MARKS = 512 * MARK_STRIDE, SIDES = 4 };
_Static_assert(MOST_EXAMINED / WORD_BITS + 3 <= MARK_STRIDE, "a row of marks is wide enough");

typedef struct {
    uint64_t stones; /* whole runs */
    uint32_t index, mark;
} Visit;

/* One for each worker. It starts with its first three fields, and no marks. */
typedef struct {
    Board board;
    Tally tally;
    int64_t credit; /* pays for each flood and its stones; below 0, the tally means nothing */

    /* Of the examination in hand: the groups that can be captured, and their words. */
    uint32_t stones, group_count, visit_count;
    uint64_t marks[MARKS];
    Part groups[SIDES * SIDES + 1];
    Visit visits[MOST_EXAMINED * SIDES + 1];
} Examiner;

/* Tallies the plays at an empty point, or those that capture a stone. A surrounded group
 * counts when this is its first stone, which is always a suspect. */
void examine(Examiner *examiner, Spot spot);
