/* A band of rows, copied into the cache, and what whole vectors of points can tell about it. */
#pragma once

#include "lib/go/board.h"

#define band_load SIMD_NAME(band_load)
#define band_set_safe_stones_aside SIMD_NAME(band_set_safe_stones_aside)
#define band_find_contacts SIMD_NAME(band_find_contacts)
#define band_find_suspects SIMD_NAME(band_find_suspects)
#define band_next_survivors SIMD_NAME(band_next_survivors)

/* A plane has a bit for each point and is laid out like the board, but from the band's first row.
 * Spots in a band count from there too. */
typedef struct {
    uint32_t origin; /* the board's index of the first word */
    ptrdiff_t rows, stride;
    uint32_t halo;         /* `stones` and `air` also hold so many rows above and below */
    uint32_t above, below; /* of which so many are on the board */
    uint64_t *stones;      /* theirs, less those that were set aside */
    uint64_t *air;         /* the empty points, and the stones that were set aside */
    uint64_t *safe;        /* those stones */
    uint64_t *spare[3];
    void *colours; /* for each row, a vector of each colour */
} Band;

/* A stone is deep if it is further from every liberty than the need allows, or than MAX_DEPTH. */
enum { MAX_DEPTH = 7, MAX_HALO = 2 * MAX_DEPTH + 2 };

/* Vectors reach this many words past either end of the rows that a loop is meant for. */
enum { PLANE_SLACK = 16 };

/* So many rows keep the planes in the cache, and the halo the smaller part. The number is even. */
static inline uint32_t band_rows(const Board *board)
{
    enum { WORDS = 4096, FEWEST_ROWS = 64, MOST_ROWS = 256 };
    return (MIN(MIN(board->rows, MOST_ROWS), MAX(FEWEST_ROWS, WORDS / board->stride)) + 1) / 2 * 2;
}

static inline size_t band_plane_words(const Board *board)
{
    size_t words = (size_t)(band_rows(board) + 2 * MAX_HALO + 2) * board->stride;
    return (words / PLANE_SLACK + 3) * PLANE_SLACK;
}

enum { BAND_PLANES = 6, COLOURS = 5 };

/* The functions that take `room` need so much, aligned to a cache line. */
static inline size_t band_room_words(const Board *board)
{
    return BAND_PLANES * band_plane_words(board) +
           (size_t)(band_rows(board) + 2 * MAX_HALO) * COLOURS * CACHE_LINE / sizeof(uint64_t);
}

Band band_load(const Board *board, uint32_t first, uint32_t rows, uint32_t halo, uint64_t *room);

/* Finds most of the stones whose groups have three liberties, and no others. */
void band_set_safe_stones_aside(const Band *band);

/* For labelling */

typedef struct {
    const uint64_t *touching; /* the stones that are beside a liberty, or are in `safe` */
    const uint64_t *safe;     /* at least one stone of each group that has lost any */
    uint32_t surrounded;      /* lone stones, which have been taken off */
} Contacts;

/* First sets safe stones aside if liberties are so many that this pays, but never those of the
 * first and the last row, by which groups go on into other bands. Needs a halo. */
Contacts band_find_contacts(const Band *band);

/* For the filter.
 *
 * Give each stone that a play captures to the nearer of its two points, as measured along the
 * group. A point's weight is the stones that it gets, and it is heavy if that meets the need. The
 * sieve and the window may keep too much, but each heavy point of a play that reaches the target
 * keeps a suspect: itself, or a stone of a group that the play captures there. So does each
 * surrounded group. */

enum { MAX_SURVIVORS = 32 };

typedef struct {
    uint32_t target; /* the least that a play must capture to be of interest */
    uint32_t need;
} Limits;

typedef struct {
    Band band;
    uint64_t *plane;
    const uint32_t *next, *end; /* a list of the words that have any left */
    uint32_t taken;             /* by the last closer look */
} Suspects;

/* The sieve. It loads the band itself. */
Suspects band_find_suspects(const Board *board, uint32_t first, uint32_t rows, uint32_t need,
                            uint64_t *room);

/* The window: takes one vector of suspects, of which some must be left, and gives the board's spots
 * of those that survive a closer look. Returns how many did. */
unsigned band_next_survivors(Suspects *suspects, Limits limits, Spot survivors[MAX_SURVIVORS]);
