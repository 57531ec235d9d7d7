#include "ingest/openss/block.h"

enum { WORD = 4, LONG_WORD = 8 };

static uint64_t big_endian(const char *bytes, size_t count)
{
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++)
        number = number << 8 | (unsigned char)bytes[i];
    return number;
}

/* The layout, in XDR: the interval, the addresses and the counts. Each list follows its length. */
bool block_decode(Span bytes, Block *block)
{
    const size_t fixed = LONG_WORD + WORD + WORD;
    if (bytes.length < fixed)
        return false;
    uint64_t length = big_endian(bytes.at + LONG_WORD, WORD);
    if (length > (bytes.length - fixed) / (LONG_WORD + WORD))
        return false;
    *block = (Block){(double)big_endian(bytes.at, LONG_WORD), length, bytes.at + LONG_WORD + WORD};
    block->counts = block->addresses + length * LONG_WORD + WORD;
    return block->interval > 0 && big_endian(block->counts - WORD, WORD) == length;
}

uint64_t block_address(const Block *block, size_t at)
{
    return big_endian(block->addresses + at * LONG_WORD, LONG_WORD);
}

double block_count(const Block *block, size_t at)
{
    return (double)big_endian(block->counts + at * WORD, WORD);
}
