/* Safe stones among rows of at most a word, of which a vector holds many. */
#pragma once

#include "lib/go/fast/vector.h"

typedef struct {
    const uint64_t *stones, *air;
    uint64_t *safe, *spare;
    size_t words;
    unsigned pitch; /* the bits from one row to the next */
} Narrow;

static inline Bits beside_narrow(const uint64_t *words, unsigned pitch)
{
    return to_left(words, 1) | to_right(words, 1) | to_left(words, pitch) | to_right(words, pitch);
}

/* Two neighbours have no neighbour in common, so a stone with two liberties is safe beside one that
 * has any. That spreads through the group in rounds. Returns whether it came to its end. */
ALWAYS_INLINE bool find_safe_stones(Narrow p, unsigned rounds)
{
    size_t i = 0;
    for (; i < p.words; i += VECTOR_WORDS)
        store(p.spare + i, load(p.stones + i) & beside_narrow(p.air + i, p.pitch));
    p.spare[-1] = p.safe[-1] = p.spare[i] = p.safe[i] = 0;
    for (i = 0; i < p.words; i += VECTOR_WORDS) {
        Bits a = to_left(p.air + i, 1), b = to_right(p.air + i, 1);
        Bits c = to_left(p.air + i, p.pitch), d = to_right(p.air + i, p.pitch);
        Bits two = (a & b) | (c & d) | ((a | b) & (c | d));
        Bits three = (a & b & (c | d)) | (c & d & (a | b));
        store(p.safe + i,
              load(p.stones + i) & (three | (two & beside_narrow(p.spare + i, p.pitch))));
    }
    Bits gained = ~(Bits){0};
    while (any(gained) && rounds--)
        for (gained = (Bits){0}, i = 0; i < p.words; i += VECTOR_WORDS) {
            Bits before = load(p.safe + i), rest = load(p.stones + i) & ~before;
            Bits more = along_runs(beside_narrow(p.safe + i, p.pitch), rest);
            store(p.safe + i, before | more);
            gained |= more;
        }
    return !any(gained);
}
