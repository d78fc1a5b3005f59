#include "lib/go/fast/strips.h"

/* The first bit at or after each start, where a borrow ends. There must be one before the next.
 *
 *     bits            1 1 0 1 1 0 0
 *     starts          0 1 0 0 0 0 1
 *     bits - starts   1 0 0 1 0 1 1
 *     result          0 1 0 0 1 0 0 */
static inline uint64_t first_from(uint64_t starts, uint64_t bits)
{
    return bits & ~(bits - starts);
}

/* Goes through the pieces of a column, and gives the stones in each. */
typedef struct {
    uint64_t upper, lower, ends;
    uint32_t left;
} Pieces;

static inline Pieces pieces_of(const Column *column)
{
    return (Pieces){column->upper, column->lower, column->ends,
                    count_bits(column->upper) + count_bits(column->lower)};
}

static inline uint32_t take_piece(Pieces *pieces)
{
    uint64_t later = ~up_to_lowest(pieces->ends);
    uint32_t before = pieces->left;
    pieces->ends &= later;
    pieces->left = count_bits(pieces->upper & later) + count_bits(pieces->lower & later);
    return before - pieces->left;
}

void column_count_repeats(Column *column, Part *parts)
{
    const uint32_t *label = column_labels(column) + count_bits(column->ends);
    uint32_t repeats = column->repeats;
    for (Pieces pieces = pieces_of(column); pieces.ends;)
        parts[*--label].stones += repeats * take_piece(&pieces);
    column->repeats = 0;
}

typedef struct {
    Part *parts; /* those from `next_label` on are blank */
    uint32_t next_label;
    Link *link;
} Progress;

ALWAYS_INLINE void add_link(Progress *now, uint32_t a, uint32_t b, bool is_real)
{
    *now->link = (Link){{a, b}};
    now->link += is_real & (a != b);
}

/* A piece's anchor is where it first touches the strip above, or else its end. Returns the next new
 * label. Inlined, this loop would run out of registers. */
NEVER_INLINE uint32_t hand_down_labels(Column *column, uint64_t starts_above, uint64_t anchors,
                                       uint64_t touching, Part *parts, uint32_t next_label)
{
    const uint32_t *above = column->labels[column->side ^ 1];
    uint32_t *label = column_labels(column) + count_bits(anchors);
    uint64_t fresh = anchors & ~touching;
    for (Pieces pieces = pieces_of(column); pieces.ends;) {
        uint64_t later = ~up_to_lowest(anchors), later_fresh = fresh & later;
        uint32_t old = (uint32_t)opaque(above[count_bits(starts_above & later)]);
        *--label = later_fresh < fresh ? next_label : old;
        next_label += later_fresh < fresh;
        parts[*label].stones += take_piece(&pieces);
        anchors &= later;
        fresh = later_fresh;
    }
    return next_label;
}

/* The anchors of the pieces that hang from the same piece above as the one before them. A carry
 * runs from each anchor to the next, unless a start stops it. */
static inline uint64_t siblings_among(uint64_t anchors, uint64_t touching, uint64_t starts_above)
{
    uint64_t hanging = anchors & touching, between = ~(anchors | starts_above);
    return (between + (hanging << 1)) & hanging & ~starts_above;
}

ALWAYS_INLINE void label_pieces(Progress *now, Column *column, uint64_t upper, uint64_t lower)
{
    uint64_t joined = (upper & upper << 1) | (lower & lower << 1);
    uint64_t starts = (upper | lower) & ~joined, ends = (upper | lower) & ~(joined >> 1);
    uint64_t touching = upper & column->lower, anchors = first_from(starts, touching | ends);
    if (!((upper ^ column->upper) | (lower ^ column->lower) | (anchors & ~touching))) {
        column->repeats++;
        return;
    }
    if (column->repeats) column_count_repeats(column, now->parts);

    /* Siblings bear one label, so where there are many they go on as one piece. */
    enum { MANY_SIBLINGS = 4 };
    uint64_t starts_above = column->starts,
             siblings = siblings_among(anchors, touching, starts_above);
    if (count_bits(siblings) >= MANY_SIBLINGS) {
        anchors ^= siblings;
        starts &= ~spread_down(siblings, joined);
        ends = (starts & (starts - 1)) >> 1 | spot_bit(WORD_BITS - 1);
    }
    const uint32_t *above = column_labels(column), *labels = column->labels[column->side ^= 1];
    column->upper = upper, column->lower = lower, column->starts = starts, column->ends = ends;
    now->next_label =
        hand_down_labels(column, starts_above, anchors, touching, now->parts, now->next_label);

    /* Between one start and the next, of either strip, all contacts link the same two pieces. */
    uint64_t changes = starts | starts_above;
    uint64_t others = first_from(changes, touching | changes >> 1 | spot_bit(WORD_BITS - 1));
    for (others &= touching & ~anchors; others; others &= others - 1)
        add_link(now, labels[piece_at(starts, others)], above[piece_at(starts_above, others)],
                 true);
}

/* Each of these columns has a stone with the liberty `origin` + column. */
ALWAYS_INLINE void add_liberties(Part *parts, const uint32_t *labels, uint64_t starts,
                                 uint64_t columns, Spot origin)
{
    for (; columns; columns &= columns - 1)
        part_add_liberty(&parts[labels[piece_at(starts, columns)]],
                         origin + (Spot)__builtin_ctzll(columns));
}

/* For these stones of the board's word `index`. */
NEVER_INLINE void add_liberties_around(Part *parts, Column *column, const Board *board,
                                       uint32_t index, uint64_t stones)
{
    const uint32_t *labels = column_labels(column);
    const Word *word = board->words + index;
    ptrdiff_t stride = board->stride;
    Spot origin = index * WORD_BITS, row = board->stride * WORD_BITS;
    uint64_t starts = column->starts, empty = word->empty;
    add_liberties(parts, labels, starts, stones & word[-stride].empty, origin - row);
    add_liberties(parts, labels, starts, stones & (empty << 1 | word[-1].empty >> 63), origin - 1);
    add_liberties(parts, labels, starts, stones & (empty >> 1 | word[1].empty << 63), origin + 1);
    add_liberties(parts, labels, starts, stones & word[stride].empty, origin + row);
}

ALWAYS_INLINE void note_contacts(Part *parts, Column *column, const Board *board, const Band *band,
                                 Contacts contacts, size_t at)
{
    size_t below = at + board->stride;
    uint64_t safe = contacts.safe[at] | contacts.safe[below];
    for (uint64_t rest = safe; rest; rest &= rest - 1)
        parts[column_labels(column)[piece_at(column->starts, rest)]].first = SAFE;
    for (size_t word = at; word <= below; word += board->stride) {
        uint64_t stones = contacts.touching[word] & ~safe;
        if (stones)
            add_liberties_around(parts, column, board, band->origin + (uint32_t)word, stones);
    }
}

bool label_strip(Groups *groups, Column *columns, const Band *band, Contacts contacts, size_t at)
{
    const Board *board = groups->board;
    size_t stride = board->stride;
    if (!groups_prepare(groups, board->cols, board->cols + stride)) return false;
    Progress now = {groups->parts.items, (uint32_t)groups->parts.count, groups->links.items};
    uint64_t upper_before = 0, lower_before = 0;
    uint32_t label_before = 0;

    for (Column *column = columns; column < columns + stride; column++, at++) {
        uint64_t upper = band->stones[at], lower = band->stones[at + stride];
        label_pieces(&now, column, upper, lower);
        const uint32_t *labels = column_labels(column);
        add_link(&now, label_before, labels[count_bits(column->starts >> 1)],
                 (upper & upper_before) | (lower & lower_before));
        upper_before = upper >> 63, lower_before = lower >> 63;
        label_before = labels[0];
        if (contacts.touching[at] | contacts.touching[at + stride])
            note_contacts(now.parts, column, board, band, contacts, at);
    }
    groups->parts.count = now.next_label;
    groups->links.count = (size_t)(now.link - groups->links.items);
    return groups_unite(groups);
}
