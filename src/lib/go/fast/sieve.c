/* All of this works on whole vectors of points, and never branches on what they hold. */
#include "lib/go/fast/band.h"
#include "lib/go/fast/narrow.h"

enum { SAFE_HALO = 4 };

/* Words of a plane. A loop may run on to the end of its last vector. */
typedef struct {
    ptrdiff_t from, to;
} WordRange;

static WordRange with_halo(const Band *band, uint32_t halo)
{
    return (WordRange){-band->stride * MIN(halo, band->above),
                       band->stride * (band->rows + MIN(halo, band->below))};
}

/* Zeroes what a loop over so many rows around the band can see of the plane outside the range. */
static void clear_around(const Band *band, uint64_t *plane, WordRange range, uint32_t halo)
{
    ptrdiff_t margin = (halo + 1) * band->stride + VECTOR_WORDS;
    memset(plane - margin, 0, (range.from + margin) * sizeof *plane);
    memset(plane + range.to, 0, (band->rows * band->stride + margin - range.to) * sizeof *plane);
}

Band band_load(const Board *board, uint32_t first, uint32_t rows, uint32_t halo, uint64_t *room)
{
    size_t size = band_plane_words(board);
    uint64_t *origin = room + (MAX_HALO + 1) * board->stride + PLANE_SLACK;
    Band band = {
        .origin = board_row(board, first),
        .rows = rows,
        .stride = board->stride,
        .halo = halo,
        .above = MIN(halo, first),
        .below = MIN(halo, board->rows - first - rows),
        .stones = origin,
        .air = origin + size,
        .safe = origin + 2 * size,
        .spare = {origin + 3 * size, origin + 4 * size, origin + 5 * size},
        .colours = room + BAND_PLANES * size,
    };
    const Word *restrict words = board->words + band.origin;
    uint64_t *restrict stones = band.stones, *restrict air = band.air;
    WordRange range = with_halo(&band, halo);
    for (ptrdiff_t i = range.from; i < range.to; i++)
        stones[i] = words[i].theirs, air[i] = words[i].empty;
    clear_around(&band, stones, range, halo);
    clear_around(&band, air, range, halo);
    return band;
}

static inline Bits three_of(const Bits colours[COLOURS])
{
    Bits one = colours[0], two = {0}, three = {0};
    for (int k = 1; k < COLOURS; k++) {
        three |= two & colours[k];
        two |= one & colours[k];
        one |= colours[k];
    }
    return three;
}

/* Each liberty has one of five colours, and each colour runs down and up through the groups that it
 * touches. A stone that three colours reach has three liberties, and that too runs down and up. A
 * colour never leaves its column of words, so each column may start the pattern afresh:
 *
 *     0 1 2 3 4 0 1
 *     2 3 4 0 1 2 3      a point's four neighbours all differ
 *     4 0 1 2 3 4 0 */
static void sweep_colours(const Band *band, WordRange range, ptrdiff_t word)
{
    const uint64_t every_fifth = 0x1084210842108421;
    const Band p = *band;
    Bits *reach = p.colours, now[COLOURS] = {0}, safe = {0};
    uint64_t patterns[3 * COLOURS];
    for (int k = 0; k < 3 * COLOURS; k++) patterns[k] = every_fifth << k % COLOURS;

    ptrdiff_t i = range.from + word;
    for (unsigned turn = 0; i < range.to; i += p.stride, reach += COLOURS) {
        Bits stones = load(p.stones + i);
        Bits left = to_left(p.air + i, 1), right = to_right(p.air + i, 1);
        Bits up = load(p.air + i - p.stride), down = load(p.air + i + p.stride);
        for (int k = 0; k < COLOURS; k++) {
            const uint64_t *pattern = patterns + turn + k;
            Bits seeds = (left & pattern[1]) | (up & pattern[2]) | (down & pattern[3]) |
                         (right & pattern[4]);
            reach[k] = now[k] = along_runs(seeds | now[k], stones);
        }
        turn = turn < 2 ? turn + 3 : turn - 2;
    }
    while ((i -= p.stride) >= range.from) {
        Bits stones = load(p.stones + i);
        reach -= COLOURS;
        for (int k = 0; k < COLOURS; k++) now[k] = along_runs(now[k] | reach[k], stones);
        *reach = safe = along_runs(safe | three_of(now), stones);
    }
    for (; (i += p.stride) < range.to; reach += COLOURS)
        *reach = safe = along_runs(safe | *reach, load(p.stones + i));
    while ((i -= p.stride) >= range.from) {
        reach -= COLOURS;
        safe = along_runs(safe | *reach, load(p.stones + i));
        store(p.safe + i, safe);
    }
}

/* A safe stone becomes air. Only its own group is next to it, so no other gains a liberty. */
void band_set_safe_stones_aside(const Band *band)
{
    const Band p = *band;
    WordRange range = with_halo(band, MIN(SAFE_HALO, p.halo));
    ptrdiff_t at = range.from, last = (p.stride - 1) / VECTOR_WORDS * VECTOR_WORDS;
    if (p.stride == 1) /* a sweep would use one lane */
        find_safe_stones((Narrow){p.stones + at, p.air + at, p.safe + at, p.spare[0] + at,
                                  range.to - at, WORD_BITS},
                         2);
    else
        for (ptrdiff_t word = last; word >= 0; word -= VECTOR_WORDS)
            sweep_colours(band, range, word);
    clear_around(band, p.safe, range, MIN(SAFE_HALO, p.halo));
    for (ptrdiff_t i = range.from; i < range.to; i += VECTOR_WORDS) {
        Bits safe = load(p.safe + i);
        store(p.stones + i, load(p.stones + i) ^ safe);
        store(p.air + i, load(p.air + i) | safe);
    }
}

static inline Bits beside(const uint64_t *words, ptrdiff_t stride)
{
    return to_left(words, 1) | to_right(words, 1) | load(words - stride) | load(words + stride);
}

/* For each word that a sweep would pass over, going by every seventh. */
static bool has_many_empty_points(const Band *band)
{
    enum { STEP = 7, MANY_IN_A_WORD = 2 };
    ptrdiff_t words = band->rows * band->stride, count = 0;
    for (ptrdiff_t i = 0; i < words; i += STEP) count += count_bits(band->air[i]);
    return STEP * count >= MANY_IN_A_WORD * MAX(words, band->rows * VECTOR_WORDS);
}

Contacts band_find_contacts(const Band *band)
{
    const Band p = *band;
    WordRange rows = with_halo(band, 0);
    uint64_t *touching = p.spare[0], *safe = p.spare[1], *lone = p.spare[2];
    bool sets_aside = has_many_empty_points(band);
    if (sets_aside) band_set_safe_stones_aside(band);

    Bits any_lone = {0};
    for (ptrdiff_t i = 0; i < rows.to; i += VECTOR_WORDS) {
        Bits stones = load(p.stones + i), breathing = stones & beside(p.air + i, p.stride);
        Bits alone = stones & ~breathing & ~beside(p.stones + i, p.stride);
        store(touching + i, breathing);
        store(safe + i, sets_aside ? stones & beside(p.safe + i, p.stride) : (Bits){0});
        store(lone + i, alone);
        any_lone |= alone;
    }
    uint32_t surrounded = 0;
    for (ptrdiff_t i = 0; i < rows.to && any(any_lone); i++) {
        surrounded += count_bits(lone[i]);
        p.stones[i] ^= lone[i];
    }
    for (ptrdiff_t i = 0; sets_aside && i < 2 * p.stride; i++) {
        ptrdiff_t at = i < p.stride ? i : rows.to - 2 * p.stride + i;
        p.stones[at] |= p.safe[at];
        touching[at] |= p.safe[at];
        safe[at] |= p.safe[at];
    }
    clear_around(band, touching, rows, 0);
    clear_around(band, safe, rows, 0);
    return (Contacts){touching, safe, surrounded};
}

/* 4 + 8 + ... + 4 * steps */
static uint32_t points_within(uint32_t steps)
{
    return 2 * steps * (steps + 1);
}

/* Returns a plane of the stones that are at most `depth` steps from air. */
static const uint64_t *find_shallow_stones(const Band *band, uint32_t depth)
{
    const Band p = *band;
    const uint64_t *near = p.air;
    for (uint32_t step = 1; step <= depth; step++) {
        WordRange range = with_halo(band, depth - step);
        uint64_t *next = p.spare[step % 2];
        clear_around(band, next, range, depth - step);

        Bits gained = {0};
        for (ptrdiff_t i = range.from; i < range.to; i += VECTOR_WORDS) {
            Bits before = load(near + i);
            Bits now = load(p.stones + i) & (before | beside(near + i, p.stride));
            gained |= now & ~before;
            store(next + i, now);
        }
        near = next;
        if (!any(gained)) break;
    }
    return near;
}

/* A point that weighs more than points_within(depth) has a stone that lies deeper than that, and so
 * has every surrounded group. One suspect a group is enough, so a deep stone is left out if it is
 * joined, directly or through one stone, to one of these earlier ones:
 *
 *       e e e
 *     e e X */
static void suspect_deep_stones(const Band *band, uint32_t depth, uint64_t *suspects)
{
    const Band p = *band;
    const uint64_t *shallow = find_shallow_stones(band, depth);
    for (ptrdiff_t i = 0; i < p.rows * p.stride; i += VECTOR_WORDS) {
        Bits stones = load(p.stones + i), deep = stones & ~load(shallow + i);
        Bits above = load(p.stones + i - p.stride), deep_above = {0};
        if (i >= p.stride) deep_above = above & ~load(shallow + i - p.stride);

        Bits direct = stones & (deep_above | deep << 1);
        Bits joined = direct | direct << 1 | (stones & deep_above) >> 1 |
                      (above & (deep_above << 1 | deep_above >> 1));
        store(suspects + i, deep & ~joined);
    }
}

typedef struct {
    Bits sum, carry;
} Digits;

static inline Digits add(Bits a, Bits b, Bits c)
{
    return (Digits){a ^ b ^ c, (a & b) | ((a ^ b) & c)};
}

/* For each point, the four binary digits of the number of stones within two steps of it. */
static inline void count_near_stones(const uint64_t *at, ptrdiff_t stride, Bits digits[4])
{
    Bits n = load(at - stride), e = to_right(at, 1), s = load(at + stride), w = to_left(at, 1);
    Digits a = add(n, n & load(at - 2 * stride), (n | w) & to_left(at - stride, 1));
    Digits b = add(e, e & to_right(at, 2), (e | n) & to_right(at - stride, 1));
    Digits c = add(s, s & load(at + 2 * stride), (s | e) & to_right(at + stride, 1));
    Digits d = add(w, w & to_left(at, 2), (w | s) & to_left(at + stride, 1));

    Digits ones = add(a.sum, b.sum, c.sum), twos = add(a.carry, b.carry, c.carry);
    Digits more_twos = add(d.carry, ones.carry, ones.sum & d.sum);
    Digits fours = add(twos.carry, more_twos.carry, twos.sum & more_twos.sum);
    digits[0] = ones.sum ^ d.sum;
    digits[1] = twos.sum ^ more_twos.sum;
    digits[2] = fours.sum;
    digits[3] = fours.carry;
}

/* Two steps hold room enough for a small need, so there the stones are counted. */
static void suspect_crowded_points(const Band *band, uint32_t need, uint64_t *suspects)
{
    const Band p = *band;
    Bits need_digits[4];
    for (int k = 0; k < 4; k++) need_digits[k] = (Bits){0} - (need >> k & 1);

    for (ptrdiff_t i = 0; i < p.rows * p.stride; i += VECTOR_WORDS) {
        Bits digits[4], enough = ~(Bits){0};
        count_near_stones(p.stones + i, p.stride, digits);
        for (int k = 0; k < 4; k++) enough = add(enough, digits[k], ~need_digits[k]).carry;
        store(suspects + i, load(suspects + i) | (enough & load(p.air + i) & ~load(p.safe + i)));
    }
}

Suspects band_find_suspects(const Board *board, uint32_t first, uint32_t rows, uint32_t need,
                            uint64_t *room)
{
    uint32_t depth = 2;
    while (depth < MAX_DEPTH && points_within(depth + 1) < need) depth++;
    uint32_t halo = 2 * depth + 2; /* most groups of such a depth fit in this */
    Band band = band_load(board, first, rows, halo, room);
    uint64_t *plane = band.spare[2];

    band_set_safe_stones_aside(&band);
    suspect_deep_stones(&band, depth, plane);
    if (need <= points_within(2)) suspect_crowded_points(&band, need, plane);

    uint32_t *list = (uint32_t *)band.spare[0], listed = 0;
#pragma GCC unroll 4
    for (uint32_t i = 0, words = rows * board->stride; i < words; i++) {
        list[listed] = i;
        listed += plane[i] != 0;
    }
    return (Suspects){band, plane, list, list + listed};
}
