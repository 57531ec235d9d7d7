#include "base/digest.h"

#include <endian.h>

/*
 * This function is a bijection in each argument, so two contents that differ in a single word never
 * have the same hash.
 */
static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9E3779B97F4A7C15U;
    state = (state ^ state >> 32) * 0xD6E8FEB86659FD93U;
    return state + 1;
}

/* The lanes are independent, so the processor computes them in parallel. */
static inline void add_block(Digester *digester, const char *block)
{
    uint64_t words[DIGEST_LANES];
    memcpy(words, block, sizeof words);
#pragma GCC unroll 4
    for (size_t i = 0; i < DIGEST_LANES; i++)
        digester->lanes[i] = mix(digester->lanes[i], le64toh(words[i]));
}

void digester_add(Digester *digester, Span part)
{
    Digester state = *digester; /* a copy, which the compiler can keep in registers */
    state.length += part.length;
    for (; part.length >= DIGEST_BLOCK; part = span_after(part, DIGEST_BLOCK))
        add_block(&state, part.at);
    if (part.length) {
        char padded[DIGEST_BLOCK] = {0};
        add_block(&state, memcpy(padded, part.at, part.length));
    }
    *digester = state;
}

Digest digester_result(const Digester *digester)
{
    uint64_t hash = digester->length;
    for (size_t i = 0; i < DIGEST_LANES; i++)
        hash = mix(mix(hash, digester->lanes[i]), 0);
    return (Digest){hash, digester->length};
}

Digest digest_of(Span content)
{
    Digester digester = {0};
    digester_add(&digester, content);
    return digester_result(&digester);
}
