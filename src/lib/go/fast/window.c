/* Floods around each suspect in a window 32 points wide. Each lane of a vector
 * holds a row of a different suspect's window, so that a batch of them shares every branch. */
#include "lib/go/fast/band.h"
#include "lib/go/fast/vector.h"
#include "lib/go/tally.h"

#include <stdlib.h>

typedef uint32_t Rows __attribute__((vector_size(VECTOR_BYTES)));

enum { LANES = sizeof(Rows) / sizeof(uint32_t) };

/* The suspects are in row CENTRE. Rows are cut out only as the floods come near them: `radius` on
 * either side so far, and then one of zeros. */
enum { CENTRE = MAX_HALO + 1 };
typedef Rows Window[2 * CENTRE + 1];

typedef struct {
    const Band *band;
    int radius, most_radius;
    int32_t offsets[LANES]; /* in bytes, of the centre rows */
    Window stones, air;     /* as in the band */
    Window reached;         /* stones */
    Window liberties;       /* of the suspect's group, or the suspect itself if it is empty */
} Batch;

static inline void cut_row(Batch *batch, int distance)
{
    ptrdiff_t skipped = distance * (ptrdiff_t)batch->band->stride;
    const char *stones = (const char *)(batch->band->stones + skipped);
    const char *air = (const char *)(batch->band->air + skipped);
    for (int lane = 0; lane < LANES; lane++) {
        ptrdiff_t at = batch->offsets[lane];
        memcpy((uint32_t *)&batch->stones[CENTRE + distance] + lane, stones + at, sizeof(uint32_t));
        memcpy((uint32_t *)&batch->air[CENTRE + distance] + lane, air + at, sizeof(uint32_t));
    }
}

static inline void widen(Batch *batch)
{
    int radius = ++batch->radius;
    for (int sign = -1; sign <= 1; sign += 2) {
        int beyond = CENTRE + sign * (radius + 1);
        batch->reached[beyond] = batch->liberties[beyond] = batch->air[beyond] = (Rows){0};
        cut_row(batch, sign * radius);
    }
}

/* Keeps what the window holds away from its first and last rows, as far as the band allows. */
static inline void widen_around(Batch *batch, const Window window)
{
    Rows ends = window[CENTRE - batch->radius] | window[CENTRE + batch->radius];
    if (batch->radius < batch->most_radius && any((Bits)ends)) widen(batch);
}

/* A window starts at a whole byte, which leaves its suspect in one of columns 12 to 19. */
static inline void open_windows(Batch *batch, const Band *band, const Spot spots[LANES])
{
    Rows at;
    memcpy(&at, spots, sizeof at);
    Rows offsets = (at + 4) / 8 - 2, suspects = ((Rows){0} + (1 << 12)) << (at + 4) % 8;
    memcpy(batch->offsets, &offsets, sizeof offsets);
    batch->band = band;
    batch->radius = 0;
    batch->most_radius = band->halo;

    cut_row(batch, 0);
    widen(batch);
    for (int row = CENTRE - 1; row <= CENTRE + 1; row += 2)
        batch->reached[row] = batch->liberties[row] = (Rows){0};
    batch->reached[CENTRE] = suspects & batch->stones[CENTRE];
    batch->liberties[CENTRE] = suspects & batch->air[CENTRE];
}

static inline Rows beside(const Window window, int row)
{
    return window[row - 1] | window[row] << 1 | window[row] >> 1 | window[row + 1];
}

/* Floods into a row from another, and some way along it. Returns all that is reached there. */
ALWAYS_INLINE Rows flood_row(Batch *batch, int row, Rows from, Rows *gained)
{
    Rows stones = batch->stones[row], before = batch->reached[row], now = before | (from & stones);
    now |= stones & (~(stones + now) | now >> 1 | (before >> 2 & stones >> 1));
    *gained |= now ^ before;
    return batch->reached[row] = now;
}

/* The sweeps return whether any window gained a stone. Each goes through both halves at once. */
ALWAYS_INLINE bool sweep_outwards(Batch *batch)
{
    Rows gained = {0}, up = flood_row(batch, CENTRE, gained, &gained), down = up;
    for (int distance = 1; distance <= batch->radius; distance++) {
        up = flood_row(batch, CENTRE - distance, up, &gained);
        down = flood_row(batch, CENTRE + distance, down, &gained);
        if (distance == batch->radius) widen_around(batch, batch->reached);
    }
    return any((Bits)gained);
}

ALWAYS_INLINE bool sweep_inwards(Batch *batch)
{
    Rows gained = {0}, up = {0}, down = {0};
    for (int distance = batch->radius; distance > 0; distance--) {
        down = flood_row(batch, CENTRE - distance, down, &gained);
        up = flood_row(batch, CENTRE + distance, up, &gained);
    }
    flood_row(batch, CENTRE, up | down, &gained);
    return any((Bits)gained);
}

static inline void flood(Batch *batch)
{
    sweep_outwards(batch);
    while (sweep_inwards(batch) && sweep_outwards(batch)) continue;
}

/* The set bits of each byte. */
static inline Rows count_by_byte(Rows bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (bits + (bits >> 4)) & 0x0f0f0f0f;
}

static inline Rows sum_bytes(Rows bytes)
{
    bytes = (bytes & 0x00ff00ff) + (bytes >> 8 & 0x00ff00ff);
    return (bytes & 0xffff) + (bytes >> 16);
}

/* Moves the air beside the reached stones to `liberties`, and counts it: exactly, up to three. */
static inline Rows take_liberties(Batch *batch)
{
    Rows one = {0}, two = {0}, three = {0}; /* the columns that hold at least so many */
    for (int row = CENTRE - batch->radius; row <= CENTRE + batch->radius; row++) {
        Rows found = batch->liberties[row] |= beside(batch->reached, row) & batch->air[row];
        batch->air[row] ^= found;
        three |= two & found;
        two |= one & found;
        one |= found;
    }
    return sum_bytes(count_by_byte(one) + count_by_byte(two) + count_by_byte(three));
}

/* Bounds what the liberties weigh, in the wanted lanes, by all the stones that they reach. A stone
 * that touches other air and not them is nearer to that, and so is whatever lies behind it. */
static inline Rows weigh_liberties(Batch *batch, Rows wanted)
{
    widen_around(batch, batch->liberties);
    for (int row = CENTRE - batch->radius; row <= CENTRE + batch->radius; row++) {
        Rows touched = beside(batch->liberties, row);
        batch->stones[row] &= (touched | ~beside(batch->air, row)) & wanted;
        batch->reached[row] = (batch->reached[row] | touched) & batch->stones[row];
    }
    flood(batch);

    Rows bytes = {0}; /* one can overflow only in a window that is filled to the rim */
    for (int row = CENTRE - batch->radius; row <= CENTRE + batch->radius; row++)
        bytes += count_by_byte(batch->reached[row]);
    return sum_bytes(bytes);
}

/* Lanes that are not zero may go on outside their window. */
static inline Rows touches_rim(const Batch *batch)
{
    Rows rim = {0};
    for (int row = CENTRE - batch->radius; row <= CENTRE + batch->radius; row++) {
        uint32_t edge = abs(row - CENTRE) == batch->most_radius ? UINT32_MAX : 0x80000001;
        rim |= (batch->reached[row] | batch->liberties[row]) & edge;
    }
    return rim;
}

/* A suspect is cleared if its group is safe, or if all that its liberties reach is in sight and too
 * little. Two liberties are the only play that captures it, so they must reach the whole target.
 * Returns ones in the other lanes. */
static Rows find_survivors(const Band *band, const Spot spots[LANES], Limits limits)
{
    Batch batch;
    open_windows(&batch, band, spots);
    flood(&batch);

    Rows liberty_count = take_liberties(&batch);
    Rows unsafe = (Rows)(liberty_count < SAFE_LIBERTIES);
    Rows weight = weigh_liberties(&batch, unsafe);
    Rows enough =
        ((Rows)(liberty_count == 1) & limits.need) | ((Rows)(liberty_count == 2) & limits.target);
    return unsafe & ((Rows)(weight >= enough) | (Rows)(touches_rim(&batch) != 0));
}

unsigned band_next_survivors(Suspects *suspects, Limits limits, Spot survivors[MAX_SURVIVORS])
{
    _Static_assert((int)LANES <= (int)MAX_SURVIVORS, "every lane may survive");
    Spot spots[LANES] = {0};
    unsigned count = 0, found = 0;
    const uint32_t *next = suspects->next;
    for (; count < LANES && next < suspects->end; count++) {
        uint64_t *bits = &suspects->plane[*next];
        spots[count] = lowest_spot(*next, *bits);
        next += !(*bits &= *bits - 1);
    }
    suspects->next = next;
    suspects->taken = count;
    Rows survives = find_survivors(&suspects->band, spots, limits);
    if (!any((Bits)survives)) return 0;
    for (unsigned lane = 0; lane < count; lane++) {
        survivors[found] = suspects->band.origin * WORD_BITS + spots[lane];
        found += survives[lane] & 1;
    }
    return found;
}
