/* One operand of an x86-64 instruction, from objdump's Intel syntax. */
#ifndef INGEST_BINARY_X86_OPERAND_H
#define INGEST_BINARY_X86_OPERAND_H

#include "ingest/binary/instruction.h"

enum { RAX = 1, RCX, RDX, RBX, RSI, RDI };

typedef enum { X86_OTHER, X86_GENERAL, X86_VECTOR, X86_MEMORY, X86_IMMEDIATE } X86OperandKind;

typedef struct {
    X86OperandKind kind;
    Register number; /* of a register; IN_MEMORY for memory */
    uint16_t bits;   /* of a vector register */
    int64_t value;   /* of an immediate */
    Access access;   /* without is_load and is_store */
} X86Operand;

X86Operand parse_x86_operand(Span text);

#endif
