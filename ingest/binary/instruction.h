/*
 * What one machine instruction does, as far as the analysis of loops needs to know. It is the same
 * for every architecture: x86.c and aarch64.c fill it in from objdump's text.
 */
#ifndef INGEST_BINARY_INSTRUCTION_H
#define INGEST_BINARY_INSTRUCTION_H

#include <stdint.h>

#include "base/span.h"

typedef enum { ARCHITECTURE_X86_64, ARCHITECTURE_AARCH64, ARCHITECTURE_COUNT } Architecture;

/* General registers are numbered from 1, so that a zeroed field means no register. */
typedef uint8_t Register;

enum {
    NO_REGISTER = 0,
    RESULT_REGISTER = 1, /* rax or x0 */
    FRAME_POINTER = 30,
    STACK_POINTER = 32,
    REGISTER_COUNT,
    IN_MEMORY = REGISTER_COUNT, /* stands for the instruction's memory operand */
    VECTOR_REGISTER_COUNT = 32, /* vector registers are numbered from 0 */
};

#define REGISTER_BIT(number) ((uint64_t)1 << (number))

/* Stands for the width of SVE's registers, which is known only at run time. */
enum { SCALABLE_BITS = UINT16_MAX };

typedef enum {
    FLOW_NEXT,
    FLOW_CALL,
    FLOW_BRANCH, /* a conditional branch */
    FLOW_JUMP,
    FLOW_INDIRECT_JUMP,
    FLOW_STOP, /* a return or a trap */
} Flow;

typedef enum {
    WORK_NONE,    /* it touches no vector register */
    WORK_PADDING, /* it does nothing at all */
    WORK_MOVE,
    WORK_ARITHMETIC, /* floating-point arithmetic */
    WORK_DIVISION,   /* a floating-point division or square root */
    WORK_INTEGER,    /* integer arithmetic in vector registers */
    WORK_OTHER,      /* a shuffle, a conversion, a comparison or logic */
} VectorWork;

/* A memory operand, at base + index * scale + displacement. */
typedef struct {
    Register base, index;
    uint8_t scale;
    uint16_t bytes;
    int64_t displacement;
    bool is_load, is_store;
    bool is_gather;   /* a gather or a scatter: the index is a vector */
    bool is_constant; /* the address is relative to the program counter */
} Access;

typedef struct {
    Register source;
    int64_t factor;
} Term;

typedef enum {
    FORMULA_SUM,     /* the sum of the terms and the constant */
    FORMULA_PRODUCT, /* the product of the first two terms, plus the third */
    FORMULA_OPAQUE,  /* some other function of the terms */
} Formula;

/* How a general register, or an integer in memory, gets its new value. */
typedef struct {
    Register target; /* NO_REGISTER if nothing is assigned */
    Formula formula;
    Term terms[3];
    int64_t constant;
} Assignment;

typedef struct {
    uint64_t address;
    bool is_invalid; /* objdump could not decode it */
    Flow flow;
    uint64_t target; /* of a branch or a jump */
    Span callee;     /* points into the text; empty if unknown */

    VectorWork work;
    bool is_packed; /* it works on all the elements of a vector */
    uint16_t bits;  /* the width of the data that it works on */
    uint8_t element_bits;
    uint8_t operations; /* floating-point operations on each element */
    bool divides_integers;
    bool uses_x87;
    uint32_t vectors_read, vectors_written; /* a bit for each register */

    Access access;
    uint64_t registers_read;   /* a REGISTER_BIT() for each */
    Assignment assignments[3]; /* Each uses the values from before the instruction. */
} Instruction;

static inline bool accesses_memory(const Instruction *instruction)
{
    return instruction->access.is_load || instruction->access.is_store;
}

static inline bool is_floating_point(const Instruction *instruction)
{
    return instruction->work == WORK_ARITHMETIC || instruction->work == WORK_DIVISION;
}

/*
 * Decodes the text that objdump prints after the address, which for x86 is in Intel syntax.
 * Malformed text is safe to pass.
 */
Instruction decode_instruction(Architecture architecture, uint64_t address, Span text);

#endif
