/* The widest vectors of the instruction set that this file is being compiled for. */
#pragma once

#include "lib/base/simd.h"
#include "lib/go/board.h"

#include <string.h>

#if defined SIMD_AVX512
enum { VECTOR_BYTES = 64 };
#elif defined SIMD_AVX2
enum { VECTOR_BYTES = 32 };
#else
enum { VECTOR_BYTES = 16 };
#endif

enum { VECTOR_WORDS = VECTOR_BYTES / sizeof(uint64_t) };

typedef uint64_t Bits __attribute__((vector_size(VECTOR_BYTES)));

static inline Bits load(const uint64_t *words)
{
    Bits bits;
    memcpy(&bits, words, sizeof bits);
    return bits;
}

static inline void store(uint64_t *words, Bits bits)
{
    memcpy(words, &bits, sizeof bits);
}

/* A bit for each word that is not zero. */
static inline unsigned set_words(Bits bits)
{
#if defined SIMD_AVX512
    return _mm512_test_epi64_mask((__m512i)bits, (__m512i)bits);
#elif defined SIMD_AVX2
    return (unsigned)_mm256_movemask_pd((__m256d)(bits == 0)) ^ 0xf;
#else
    return (bits[0] != 0) + 2U * (bits[1] != 0);
#endif
}

static inline bool any(Bits bits)
{
    return set_words(bits);
}

/* What each point sees so many places to its left, or to its right: from 1 to a word. */
static inline Bits to_left(const uint64_t *words, unsigned places)
{
    return load(words) << (places - 1) << 1 | load(words - 1) >> (WORD_BITS - places);
}

static inline Bits to_right(const uint64_t *words, unsigned places)
{
    return load(words) >> (places - 1) >> 1 | load(words + 1) << (WORD_BITS - places);
}

/* The seeds that are stones, spread within each word: to the high end of their runs, as spread_up
 * does, and three stones towards the low end. */
static inline Bits along_runs(Bits seeds, Bits stones)
{
    Bits spread = seeds & stones;
    spread |= stones & (~(stones + spread) | spread >> 1);
    return spread | (spread >> 2 & stones & stones >> 1);
}
