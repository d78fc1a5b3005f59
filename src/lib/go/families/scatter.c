/* Families of many groups, drawn 64 points at a time. The canvas gives each group a liberty. */
#include "lib/go/families/canvas.h"
#include "lib/go/go.h"

/* Each bit is set with this chance in 16. From the lowest digit of the chance up, OR with a fair
 * word takes a chance p to (1 + p) / 2, and AND takes it to p / 2. */
ALWAYS_INLINE uint64_t draw_bits(Random *random, unsigned sixteenths)
{
    uint64_t bits = 0;
    for (int digit = __builtin_ctz(sixteenths); digit < 4; digit++) {
        uint64_t fair = random_next(random);
        bits = sixteenths >> digit & 1 ? bits | fair : bits & fair;
    }
    return bits;
}

/* The chances in 16 that a point is empty, and that a stone is theirs. */
ALWAYS_INLINE Word draw_word(Random *random, unsigned empty_odds, unsigned their_odds)
{
    uint64_t empty = draw_bits(random, empty_odds);
    return (Word){draw_bits(random, their_odds) & ~empty, empty};
}

ALWAYS_INLINE void draw_row(Canvas *canvas, Word *words, unsigned empty_odds, unsigned their_odds)
{
    Random random = canvas->random;
    for (uint32_t i = 0; i < canvas->stride; i++)
        words[i] = draw_word(&random, empty_odds, their_odds);
    canvas->random = random;
}

static void paint_noise(Canvas *canvas, uint32_t row, Word *words)
{
    (void)row;
    draw_row(canvas, words, 5, 8);
}

static void paint_tight(Canvas *canvas, uint32_t row, Word *words)
{
    (void)row;
    draw_row(canvas, words, 1, 9);
}

static void paint_open(Canvas *canvas, uint32_t row, Word *words)
{
    (void)row;
    draw_row(canvas, words, 11, 8);
}

/* Gives each point in `copies` the bit of the point to its left, which may be a copy itself. */
static uint64_t copy_from_left(uint64_t bits, uint64_t copies, uint64_t word_before)
{
    bits &= ~copies;
    return bits | spread_up((bits << 1 | word_before >> 63) & copies, copies);
}

/* Most points copy the one above or the one to the left. */
static void paint_blobs(Canvas *canvas, uint32_t row, Word *words)
{
    const Word *above = words - canvas->stride;
    Random random = canvas->random;
    Word word = {0};
    for (uint32_t i = 0; i < canvas->stride; i++) {
        Word fresh = draw_word(&random, 4, 8);
        uint64_t from_above = row > 0 ? draw_bits(&random, 12) : 0;
        uint64_t from_left = draw_bits(&random, 8) << (i == 0);

        fresh.theirs ^= (fresh.theirs ^ above[i].theirs) & from_above;
        fresh.empty ^= (fresh.empty ^ above[i].empty) & from_above;
        words[i] = word = (Word){copy_from_left(fresh.theirs, from_left, word.theirs),
                                 copy_from_left(fresh.empty, from_left, word.empty)};
    }
    canvas->random = random;
}

static uint64_t dark_squares(const Canvas *canvas, uint32_t row)
{
    return EVEN_BITS << (row + canvas->choice) % 2;
}

static void paint_checker(Canvas *canvas, uint32_t row, Word *words)
{
    uint64_t dark = dark_squares(canvas, row);
    for (uint32_t i = 0; i < canvas->stride; i++) {
        uint64_t empty = draw_bits(&canvas->random, 4);
        words[i] = (Word){dark & ~empty, empty};
    }
}

/* Empty points a knight's move apart touch every other point exactly once. A few stones change
 * sides, which joins their neighbours.
 *
 *     . x o x o . o
 *     o x . x o x o
 *     x o x o . o x */
static void paint_atari(Canvas *canvas, uint32_t row, Word *words)
{
    const uint64_t every_fifth = 0x1084210842108421;
    for (uint32_t i = 0; i < canvas->stride; i++) {
        uint64_t empty = every_fifth << (2 * row + i + canvas->choice) % 5;
        uint64_t turned = draw_bits(&canvas->random, 1);
        words[i] = (Word){(dark_squares(canvas, row) ^ turned) & ~empty, empty};
    }
}

/* Bars of their stones with an empty point at each end, between rows of ours. */
static void paint_pairs(Canvas *canvas, uint32_t row, Word *words)
{
    for (uint32_t i = 0; i < canvas->stride; i++) {
        if ((row + canvas->choice) % 2) {
            words[i] = (Word){0};
            continue;
        }
        uint64_t empty = draw_bits(&canvas->random, 12) & EVEN_BITS;
        words[i] = (Word){~empty, empty};
    }
}

/* Upright bars of 31 stones between our walls, with an empty point at each end. */
static void paint_bars(Canvas *canvas, uint32_t row, Word *words)
{
    uint64_t empty = spot_bit(14 * (row + canvas->choice));
    for (uint32_t i = 0; i < canvas->stride; i++) words[i] = (Word){EVEN_BITS ^ empty, empty};
}

/* Fills the row with the first `width` points of `unit`, again and again. */
static void repeat(const Canvas *canvas, Word *words, Word unit, uint32_t width)
{
    uint64_t mask = spot_bit(width) - 1;
    for (uint32_t i = 0; i < canvas->stride; i++) {
        uint32_t phase = i * WORD_BITS % width;
        Word word = {(unit.theirs >> phase | unit.theirs << (width - phase)) & mask,
                     (unit.empty >> phase | unit.empty << (width - phase)) & mask};
        for (uint32_t done = width; done < WORD_BITS; done *= 2)
            word = (Word){word.theirs | word.theirs << done, word.empty | word.empty << done};
        words[i] = word;
    }
}

/* Diagonal stripes two stones wide. Every so often a row cuts them, and gives each a liberty. */
static void paint_stripes(Canvas *canvas, uint32_t row, Word *words)
{
    uint32_t phase = (canvas->choice % 2 ? row : -row) % 4;
    bool cuts = row % (20 + 10 * canvas->choice) == 0;
    Word unit = {cuts ? 0 : 0x33 >> phase & 15, cuts ? 0x33 >> phase & 15 : 0};
    repeat(canvas, words, unit, 4);
}

/* The canvas's numbers are not used up, so each row draws the same picture. */
static void paint_tiled(Canvas *canvas, uint32_t row, Word *words)
{
    Random random = canvas->random;
    uint32_t height = random_between(&random, 3, 12), width = random_between(&random, 3, 12);
    Word unit = {0};
    for (uint32_t i = 0; i <= row % height; i++) unit = draw_word(&random, 1, 9);
    uint64_t mask = spot_bit(width) - 1;
    repeat(canvas, words, (Word){unit.theirs & mask, unit.empty & mask}, width);
}

static void repeat_digits(Canvas *canvas, Word *words, const char *digits)
{
    Word unit = {0};
    uint32_t width = 0;
    do {
        unit.theirs |= (uint64_t)(digits[width] - '0' == THEIRS) << width;
        unit.empty |= (uint64_t)(digits[width] - '0' == EMPTY) << width;
    } while (digits[++width]);
    repeat(canvas, words, unit, width);
}

/* These two pictures are from bench/slowest.py. */
static void paint_ties(Canvas *canvas, uint32_t row, Word *words)
{
    static const char *const picture[] = {"01200", "22111", "11122", "21121", "01121"};
    repeat_digits(canvas, words, picture[(row + canvas->choice) % COUNT_OF(picture)]);
}

static void paint_specks(Canvas *canvas, uint32_t row, Word *words)
{
    static const char *const picture[] = {"221111", "221201", "110122",
                                          "221111", "221121", "011201"};
    repeat_digits(canvas, words, picture[(row + canvas->choice) % COUNT_OF(picture)]);
}

static bool scatter(Shape shape, Random *random, Painter *paint, Writer *out)
{
    Canvas canvas = canvas_for(shape, random);
    canvas.choice = random_below(random, 10); /* a pattern's phase, modulo 2 and 5 */
    return canvas_write(&canvas, paint, out);
}

#define SCATTERED(name, description)                                                               \
    static bool generate_##name(Shape shape, Random *random, Writer *out)                          \
    {                                                                                              \
        return scatter(shape, random, paint_##name, out);                                          \
    }                                                                                              \
    const Family go_##name = {#name, description, generate_##name}

SCATTERED(noise, N_("a third each of empty points, our stones and theirs"));
SCATTERED(tight, N_("few empty points, so large groups are short of liberties"));
SCATTERED(open, N_("mostly empty points, so there are many pairs and few captures"));
SCATTERED(blobs, N_("patches of one colour, as in a game"));
SCATTERED(checker, N_("a checkerboard with gaps, so that every stone is a group"));
SCATTERED(atari, N_("as many groups with one liberty as will fit"));
SCATTERED(pairs, N_("chains of short groups that each have two liberties"));
SCATTERED(bars, N_("chains of upright groups of one length, which no filter can rule out"));
SCATTERED(stripes, N_("diagonal stripes, cut now and then by empty points"));
SCATTERED(tiled, N_("a small random picture, repeated, so that every play ties with many"));
SCATTERED(ties, N_("a repeated picture of small groups, all nearly as good as the best"));
SCATTERED(specks, N_("the repeated picture on which fast gains least"));
