/* What labelling knows of the groups: their parts, and how whole ones become plays. */
#pragma once

#include "lib/base/memory.h"
#include "lib/go/board.h"
#include "lib/go/tally.h"

#define groups_prepare SIMD_NAME(groups_prepare)
#define groups_unite SIMD_NAME(groups_unite)
#define groups_settle SIMD_NAME(groups_settle)
#define groups_free SIMD_NAME(groups_free)

/* A group, or as much of one as bears one label. Its liberties are told by the first and the last:
 *
 *     none        first is NO_LIBERTY
 *     one or two  first <= last
 *     more        first is SAFE */
typedef struct {
    uint32_t stones;
    Spot first, last;
    uint32_t parent; /* in a union-find forest of labels */
} Part;

#define NO_LIBERTY UINT32_MAX
enum { SAFE = 0 };

/* Takes a liberty any number of times, or SAFE. */
static inline void part_add_liberty(Part *part, Spot point)
{
    Spot first = part->first, last = part->last;
    if (first >= last) {
        part->first = MIN(first, point);
        part->last = MAX(last, point);
    } else if (point != first && point != last) {
        part->first = SAFE;
    }
}

typedef struct {
    uint32_t labels[2];
} Link;

typedef VECTOR(Part) Parts;

/* What the whole groups have made of one empty point. */
typedef struct {
    uint32_t take;
    uint32_t pair; /* the last waiting group of which it is the first liberty, from 1 */
    bool is_open, has_open_partner;
} Point;

/* Zeroed, and given the first two fields, there are none. */
typedef struct {
    const Board *board;
    uint32_t *first_points; /* by word: where its `points` are, or 0 as between settlings */

    Parts parts;             /* by label */
    size_t blank_end;        /* those from the count up to here are ready for use */
    VECTOR(Link) links;      /* yet to be united */
    VECTOR(uint32_t) joined; /* the labels that are no roots */
    Parts waiting;           /* whole groups with one or two liberties */

    /* For settling, and empty or zero in between. */
    Parts open;
    VECTOR(Point) points;   /* all those of each word that has any in use */
    VECTOR(uint32_t) words; /* that have some there */
    VECTOR(Spot) takers;    /* the points that have a take */
} Groups;

/* Readies so many blank parts and room for so many links, past their counts. Here and below, false
 * means that memory ran out. */
MUST_CHECK bool groups_prepare(Groups *groups, size_t parts, size_t links);

/* Makes one group of the two labels of each link, and forgets the links. */
MUST_CHECK bool groups_unite(Groups *groups);

/* The groups that may still grow, and the points that a group which is yet to come may touch. */
typedef struct {
    uint32_t *labels;
    size_t count;
    Spot before, from; /* the points outside this range */
} Frontier;

/* Tallies the plays of all groups that are whole, and forgets what no later play can need. The
 * frontier gets new labels, from 0, and no others are left. */
MUST_CHECK bool groups_settle(Groups *groups, Frontier frontier, Tally *tally);

void groups_free(Groups *groups);
