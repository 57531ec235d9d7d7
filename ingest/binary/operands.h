/*
 * Splits an instruction's text into mnemonic and operands, for the decoders of both architectures.
 */
#ifndef INGEST_BINARY_OPERANDS_H
#define INGEST_BINARY_OPERANDS_H

#include "ingest/binary/instruction.h"

enum { MNEMONIC_SIZE = 24, OPERAND_LIMIT = 6 };

typedef struct {
    char mnemonic[MNEMONIC_SIZE];
    Span operands[OPERAND_LIMIT]; /* Those past `count` are empty. */
    size_t count;
} InstructionText;

/* Whether the mnemonic matches one of the patterns in "a|b*|*c". A star may stand at either end. */
bool mnemonic_is(const char *mnemonic, const char *patterns);

/* Parses a decimal or hexadecimal number, with an optional # and sign. It wraps at 64 bits. */
bool parse_immediate(Span text, int64_t *number);

/*
 * Returns the number in a register's name after `prefix` letters, or -1 unless it is below `limit`.
 */
int register_number(Span name, size_t prefix, int limit);

void decode_x86(const InstructionText *text, Instruction *instruction);
void decode_aarch64(const InstructionText *text, Instruction *instruction);

#endif
