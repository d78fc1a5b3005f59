/* On a small board, time goes to mispredicted branches. So the rows are laid end to end, the points
 * are sorted into lists by what lies around them, and each list gets one loop that branches on
 * little but its length.
 *
 *     x x o x      s f . s      s  a seed: no stone is above it or to its left
 *     o x x x      . f f j      f  a follower, which takes a label from one of those
 *                               j  a follower that may also join two labels */
#include "lib/go/fast/fast.h"
#include "lib/go/fast/list_bits.h"
#include "lib/go/fast/narrow.h"

/* A point's number is its place in the string of rows, which opens with a blank word. It fits in a
 * field, as a number of stones does, with the top bit to spare. */
enum { MAX_WORDS = SMALL_BYTES / 8 + 4 };
enum { MAX_POINTS = MAX_WORDS * WORD_BITS, FIELD_BITS = 16 };

/* Labels below BLANKS are for the points without a stone. Were there only one, all that is written
 * to it would make one long chain. */
enum { BLANKS = WORD_BITS, MAX_LABELS = BLANKS + MAX_POINTS / 2 };

typedef struct {
    uint16_t *end;
    uint16_t items[MAX_POINTS + LIST_SLACK];
} List;

#define FOR_EACH_LISTED(at, list)                                                                  \
    for (const uint16_t *(at) = (list).items; (at) < (list).end; (at)++)

typedef uint64_t Plane[MAX_WORDS + VECTOR_WORDS];

typedef struct {
    uint32_t pitch, last_word, label_count;
    Plane theirs, empty, safe, spare;
    List seeds, followers, joints, liberties; /* points */
    List joined, singles, doubles; /* labels: of no root, and of groups with so many liberties */

    /* By point */
    uint16_t labels[MAX_POINTS], takes[MAX_POINTS];
    uint64_t partners[MAX_POINTS], partnered[MAX_POINTS]; /* see add_pair */

    /* By label */
    uint16_t parents[MAX_LABELS];
    uint64_t sizes[MAX_LABELS],
        last_liberties[MAX_LABELS]; /* a field for each, the latest lowest */
} Workspace;

/* Each row takes whole bytes, with at least one spare bit. */
static void join_rows(Workspace *work, const Board *board)
{
    char *theirs = (char *)work->theirs, *empty = (char *)work->empty;
    size_t bytes = board->cols / 8 + 1, at = sizeof(uint64_t);
    for (const Word *row = board->words + 1, *end = row + board->rows; row < end;
         row++, at += bytes) {
        memcpy(theirs + at, &row->theirs, sizeof row->theirs);
        memcpy(empty + at, &row->empty, sizeof row->empty);
    }
    memset(theirs + at, 0, sizeof(Bits) + sizeof(Word));
    memset(empty + at, 0, sizeof(Bits) + sizeof(Word));
    work->theirs[0] = work->empty[0] = 0;
    work->pitch = 8 * (uint32_t)bytes;
    work->last_word = (uint32_t)(at - 1) / 8;
}

static void drop_safe_groups(Workspace *work)
{
    enum { FEWEST_EMPTY_POINTS = 48, MOST_ROUNDS = 16 };
    size_t last = work->last_word;
    Narrow rows = {work->theirs + 1, work->empty + 1, work->safe + 1, work->spare + 1, last,
                   work->pitch};
    if (count_bits(work->empty[1]) * last < FEWEST_EMPTY_POINTS ||
        !find_safe_stones(rows, MOST_ROUNDS))
        return;
    for (size_t i = 1; i <= last; i += VECTOR_WORDS)
        store(work->theirs + i, load(work->theirs + i) ^ load(work->safe + i));
}

static inline void blank_word(uint16_t *labels)
{
    for (int i = 0; i < BLANKS; i++) labels[i] = (uint16_t)i;
}

static void list_points(Workspace *work)
{
    uint16_t *seeds = work->seeds.items, *followers = work->followers.items;
    uint16_t *joints = work->joints.items, *liberties = work->liberties.items;
    uint32_t pitch = work->pitch;
    blank_word(work->parents);
    blank_word(work->labels);
    blank_word(work->labels + WORD_BITS);
    for (uint32_t i = 1, last = work->last_word; i <= last;) {
        const uint64_t *at = &work->theirs[i];
        Bits stones = load(at), left = to_left(at, 1), above = to_left(at, pitch);
        Bits joining = stones & left & above & ~(above << 1); /* else they are joined already */
        Bits following = stones & (left | above);
        Bits touched = load(work->empty + i) & beside_narrow(at, pitch);
        for (uint32_t lane = 0; lane < VECTOR_WORDS && i <= last; lane++, i++) {
            uint16_t origin = (uint16_t)(i * WORD_BITS);
            seeds = list_bits(seeds, stones[lane] ^ following[lane], origin);
            followers = list_bits(followers, following[lane], origin);
            joints = list_bits(joints, joining[lane], origin);
            liberties = list_bits(liberties, touched[lane], origin);
            blank_word(work->labels + origin + WORD_BITS);
        }
    }
    work->seeds.end = seeds;
    work->followers.end = followers;
    work->joints.end = joints;
    work->liberties.end = liberties;
}

static inline uint32_t root_of(uint16_t *parents, uint32_t label)
{
    label = parents[label] = parents[parents[label]];
    while (parents[label] != label) label = parents[label] = parents[parents[label]];
    return label;
}

static void label_stones(Workspace *work)
{
    uint16_t *labels = work->labels;
    uint64_t *sizes = work->sizes;
    size_t count = BLANKS;
    ptrdiff_t pitch = work->pitch;
    FOR_EACH_LISTED (at, work->seeds) {
        labels[*at] = work->parents[count] = (uint16_t)count;
        sizes[count] = 1;
        work->last_liberties[count++] = 0;
    }
    store(sizes + count, (Bits){0});
    store(work->last_liberties + count, (Bits){0});
    FOR_EACH_LISTED (at, work->followers) {
        uint16_t *here = labels + *at;
        sizes[ *here = MAX(here[-1], here[-pitch])]++;
    }
    work->label_count = count;
}

/* Leaves each label with its root as its parent, and the stones of a group with its root alone. */
static void join_labels(Workspace *work)
{
    uint16_t *parents = work->parents, *end = work->joined.items;
    ptrdiff_t pitch = work->pitch;
    FOR_EACH_LISTED (at, work->joints) {
        const uint16_t *here = work->labels + *at;
        uint32_t left = root_of(parents, here[-1]), above = root_of(parents, here[-pitch]);
        parents[ *end = (uint16_t)left] = above;
        end += left != above;
    }
    while (end > work->joined.items) { /* latest first, so the parent has been dealt with */
        uint32_t label = *--end, root = parents[label] = parents[parents[label]];
        work->sizes[root] += work->sizes[label];
        work->sizes[label] = 0;
    }
}

/* All four are read before any is written, so a group on two sides gets the liberty once. */
static void note_liberties(Workspace *work)
{
    const ptrdiff_t steps[] = {-(ptrdiff_t)work->pitch, -1, 1, work->pitch};
    FOR_EACH_LISTED (at, work->liberties) {
        size_t point = *at;
        uint64_t *fields[4], known[4];
        for (int i = 0; i < 4; i++)
            known[i] =
                *(fields[i] = &work->last_liberties[work->parents[work->labels[point + steps[i]]]]);
        for (int i = 0; i < 4; i++) *fields[i] = known[i] << FIELD_BITS | point;
        work->partners[point] = work->takes[point] = 0;
    }
}

/* Returns the stones of those that have no liberty. */
static uint32_t sort_groups(Workspace *work)
{
    uint16_t *singles = work->singles.items, *doubles = work->doubles.items;
    Bits surrounded = {0};
    for (size_t label = BLANKS, labels = work->label_count; label < labels;) {
        uint64_t one = 0, two = 0, three = 0;
        uint16_t origin = (uint16_t)label;
        for (unsigned at = 0; at < WORD_BITS && label < labels;
             at += VECTOR_WORDS, label += VECTOR_WORDS) {
            Bits liberties = load(work->last_liberties + label);
            surrounded += load(work->sizes + label) & (Bits)(liberties == 0);
            one |= (uint64_t)set_words(liberties) << at;
            two |= (uint64_t)set_words(liberties >> FIELD_BITS) << at;
            three |= (uint64_t)set_words(liberties >> 2 * FIELD_BITS) << at;
        }
        singles = list_bits(singles, one ^ two, origin);
        doubles = list_bits(doubles, two ^ three, origin);
    }
    work->singles.end = singles;
    work->doubles.end = doubles;
    for (unsigned lane = 1; lane < VECTOR_WORDS; lane++) surrounded[0] += surrounded[lane];
    return (uint32_t)surrounded[0];
}

/* Takes and plays are compared as numbers: the stones, and below them the points, inverted. */
static inline uint64_t rank_of(uint64_t stones, uint32_t points)
{
    return stones << 32 | ~points;
}

static Spot spot_of(const Workspace *work, uint32_t point)
{
    point -= WORD_BITS;
    return (point / work->pitch + 1) * WORD_BITS + point % work->pitch;
}

static void tally_takes(Workspace *work, Tally *tally)
{
    uint64_t top = 0, second = 0;
    FOR_EACH_LISTED (label, work->singles) {
        uint32_t point = (uint32_t)work->last_liberties[*label];
        uint64_t rank = rank_of(work->takes[point] += work->sizes[*label], point);
        uint64_t other = MIN(top, rank) & -(uint64_t)((uint32_t)top != (uint32_t)rank);
        second = MAX(second, other);
        top = MAX(top, rank);
    }
    if (top) tally->top[0] = (Take){(uint32_t)(top >> 32), spot_of(work, ~(uint32_t)top)};
    if (second)
        tally_take(tally, (Take){(uint32_t)(second >> 32), spot_of(work, ~(uint32_t)second)});
}

/* A liberty keeps a field for each of the up to four groups that have it as the first of two: their
 * other point in `partners`, and their stones in `partnered`. Adds one, and returns the stones of
 * all so far with the same partner. A field that differs from it borrows from its top bit. */
static inline uint32_t add_pair(Workspace *work, size_t point, uint64_t partner, uint64_t size)
{
    const uint64_t ones = 0x0001000100010001, tops = ones << (FIELD_BITS - 1);
    uint64_t partners = work->partners[point] = work->partners[point] << FIELD_BITS | partner;
    uint64_t sizes = work->partnered[point] = work->partnered[point] << FIELD_BITS | size;
    uint64_t same = (tops - (partners ^ partner * ones)) & tops;
    return (uint32_t)((sizes & (same - (same >> (FIELD_BITS - 1)))) * ones >> 3 * FIELD_BITS);
}

static void tally_pairs(Workspace *work, Tally *tally)
{
    uint64_t best = 0, captured = 0;
    FOR_EACH_LISTED (label, work->doubles) {
        uint32_t both = (uint32_t)work->last_liberties[*label];
        uint32_t first = both >> FIELD_BITS, last = (uint16_t)both;
        uint32_t stones = add_pair(work, first, last, work->sizes[*label]) + work->takes[first] +
                          work->takes[last];
        best = MAX(best, rank_of(stones, both));
        captured += stones;
    }
    work_add(&tally->work, (Work){(uint64_t)(work->doubles.end - work->doubles.items), captured});
    uint32_t both = ~(uint32_t)best;
    if (best && best >> 32 >= tally->best)
        tally_keep_best(tally, spot_of(work, both >> FIELD_BITS), spot_of(work, (uint16_t)both),
                        (uint32_t)(best >> 32));
}

bool tally_small_board(Search *search, const Board *board, Tally *tally)
{
    Workspace *work = search_scratch(search, sizeof *work);
    if (!work) return false;
    join_rows(work, board);
    drop_safe_groups(work);
    list_points(work);
    label_stones(work);
    join_labels(work);
    note_liberties(work);
    tally->surrounded = sort_groups(work);
    tally_takes(work, tally);
    tally_pairs(work, tally);
    return true;
}
