/* Decodes AArch64 instructions, including NEON and SVE. */
#include "ingest/binary/operands.h"

#define ONLY_READS "cmp|cmn|tst|ccm*|fcmp*|fccmp*|cbz|cbnz|tbz|tbnz|br*|blr*|ret*|while*|ptest"
#define FUSED "fmla*|fmls*|fmad*|fmsb|fmsub|fnmadd|fnmsub|fnml*|fnmad|fnmsb|fcmla"
#define ARITHMETIC "fadd*|fsub*|fmul*|fnmul|fmin*|fmax*|fabd|frecp*|frsqrt*|fcadd|" FUSED
#define INTEGER_ARITHMETIC "add*|sub*|mul|mla|mls|*min*|*max*|*mull*|*mlal*|*addw*|*addl*|*dot|cm*"

/*
 * The assumed width of SVE registers, for uses in which only the ratio of step to access matters.
 */
enum { NOMINAL_SVE_BYTES = 16 };

typedef struct {
    int number; /* -1 if the operand is not a vector or floating-point register */
    uint16_t bits;
    uint8_t element_bits;
    bool is_packed;
} VectorOperand;

static Register general_register(Span name)
{
    if (span_is(name, "sp") || span_is(name, "wsp"))
        return STACK_POINTER;
    bool is_general = span_starts(name, "x") || span_starts(name, "w");
    return is_general ? (Register)(register_number(name, 1, STACK_POINTER - 1) + 1) : NO_REGISTER;
}

static uint8_t bits_of_letter(char letter)
{
    static const char letters[] = "bhsdq";
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (uint8_t)(8 << (found - letters)) : 0;
}

/* Parses "d3", "q3", "v3.2d", "v3.d[1]" or "z3.d". Of a list in braces, it parses the first. */
static VectorOperand vector_operand(Span name)
{
    name = span_trim(span_after(name, span_starts(name, "{")));
    VectorOperand operand = {.number = register_number(name, 1, VECTOR_REGISTER_COUNT)};
    if (operand.number < 0)
        return operand;
    const char *dot = span_find(name, ".");
    Span shape = span_between(dot ? dot + 1 : span_end(name), span_end(name));
    int lanes = register_number(shape, 0, 17);
    size_t digits = lanes < 0 ? 0 : lanes < 10 ? 1 : 2;
    operand.element_bits = shape.length > digits ? bits_of_letter(shape.at[digits]) : 0;
    operand.element_bits = operand.element_bits ? operand.element_bits : 64;
    if (name.at[0] == 'z')
        operand.bits = SCALABLE_BITS;
    else if (name.at[0] == 'v')
        operand.bits = (uint16_t)(operand.element_bits * (lanes > 1 ? lanes : 1));
    else if ((operand.bits = bits_of_letter(name.at[0])))
        operand.element_bits = operand.bits < 64 ? (uint8_t)operand.bits : 64;
    else
        operand.number = -1;
    operand.is_packed = operand.bits > operand.element_bits;
    return operand;
}

static void decode_flow(const InstructionText *text, Instruction *instruction)
{
    const char *name = text->mnemonic;
    int64_t target = 0;
    parse_immediate(text->operands[text->count ? text->count - 1 : 0], &target);
    instruction->target = (uint64_t)target;
    if (mnemonic_is(name, "bl|blr*"))
        instruction->flow = FLOW_CALL;
    else if (same(name, "b"))
        instruction->flow = FLOW_JUMP;
    else if (mnemonic_is(name, "b.*|bc.*|cbz|cbnz|tbz|tbnz"))
        instruction->flow = FLOW_BRANCH;
    else if (mnemonic_is(name, "br|braa*|brab*"))
        instruction->flow = FLOW_INDIRECT_JUMP;
    else if (mnemonic_is(name, "ret*|brk|udf|hlt"))
        instruction->flow = FLOW_STOP;
}

/* Returns the factor of a shift such as "lsl #3" or "sxtw #3", or 1 for anything else. */
static int64_t factor_of(Span shift)
{
    const char *amount = span_find(shift, "#");
    int64_t bits = 0;
    if (amount && (span_starts(shift, "lsl") || span_find(shift, "xt")))
        parse_immediate(span_between(amount, span_end(shift)), &bits);
    return (int64_t)((uint64_t)1 << (bits & 63));
}

/* Parses "[x0]", "[x0, #8]", "[x0, x1, lsl #3]", "[x0, #1, mul vl]" or "[x0, z1.d, lsl #3]". */
static Access parse_address(Span text)
{
    const char *close = span_find(text, "]");
    Span rest = span_between(text.at + 1, close ? close : span_end(text));
    Span base = span_of(""), offset = base, shift = base;
    (void)(span_split(&rest, ',', &base) && span_split(&rest, ',', &offset) &&
           span_split(&rest, ',', &shift));
    offset = span_trim(offset);
    Access access = {.base = general_register(base),
                     .index = general_register(offset),
                     .scale = (uint8_t)factor_of(span_trim(shift)),
                     .is_gather = span_starts(base, "z") || span_starts(offset, "z")};
    if (parse_immediate(offset, &access.displacement) && span_find(shift, "mul vl"))
        access.displacement = (int64_t)((uint64_t)access.displacement * NOMINAL_SVE_BYTES);
    return access;
}

static uint16_t bytes_moved(const InstructionText *text, const Instruction *instruction)
{
    const char *name = text->mnemonic;
    unsigned bytes = instruction->bits == SCALABLE_BITS    ? NOMINAL_SVE_BYTES
                     : instruction->bits                   ? instruction->bits / 8U
                     : mnemonic_is(name, "*b")             ? 1
                     : mnemonic_is(name, "*h")             ? 2
                     : mnemonic_is(name, "*sw")            ? 4
                     : span_starts(text->operands[0], "w") ? 4
                                                           : 8;
    unsigned registers = mnemonic_is(name, "ldp*|stp|ldnp|stnp|ld2*|st2*") ? 2
                         : mnemonic_is(name, "ld3*|st3*")                  ? 3
                         : mnemonic_is(name, "ld4*|st4*")                  ? 4
                                                                           : 1;
    return (uint16_t)(bytes * registers);
}

/*
 * Decodes a load or store. The operands before the address are the data, and an operand after it is
 * a post-increment of the base register.
 */
static void decode_transfer(const InstructionText *text, size_t place, Instruction *instruction)
{
    Access *access = &instruction->access;
    Assignment *next = instruction->assignments;
    *access = parse_address(text->operands[place]);
    access->is_store = mnemonic_is(text->mnemonic, "st*");
    access->is_load = !access->is_store;
    access->bytes = bytes_moved(text, instruction);
    for (size_t i = 0; i < place && i < 2; i++) {
        Register data = general_register(text->operands[i]);
        Formula formula = i == 0 ? FORMULA_SUM : FORMULA_OPAQUE;
        if (data && access->is_load)
            *next++ = (Assignment){data, formula, {{IN_MEMORY, 1}}};
        else if (data && i == 0)
            *next++ = (Assignment){IN_MEMORY, formula, {{data, 1}}};
    }
    if (span_ends(text->operands[place], "!")) {
        *next = (Assignment){access->base, FORMULA_SUM, {{access->base, 1}}, access->displacement};
    } else if (place + 1 < text->count) {
        Span step = text->operands[place + 1];
        *next = (Assignment){
            access->base, FORMULA_SUM, {{access->base, 1}, {general_register(step), 1}}};
        parse_immediate(step, &next->constant);
    }
}

/* Recognises the instructions with which compilers advance pointers and compute subscripts. */
static Assignment assignment_of(const InstructionText *text)
{
    const char *name = text->mnemonic;
    const Span *operands = text->operands;
    Assignment result = {.target = general_register(operands[0]), .formula = FORMULA_SUM};
    for (size_t i = 0; i < COUNT_OF(result.terms); i++)
        result.terms[i] = (Term){general_register(operands[i + 1]), 1};
    int64_t number = 0;
    if (mnemonic_is(name, "mov|sxtw|uxtw")) {
        parse_immediate(operands[1], &result.constant);
    } else if (mnemonic_is(name, "add|adds|sub|subs")) {
        uint64_t factor = (uint64_t)factor_of(operands[3]);
        result.terms[1].factor = (int64_t)(name[0] == 's' ? 0 - factor : factor);
        parse_immediate(operands[2], &number);
        result.constant = (int64_t)((uint64_t)number * (uint64_t)result.terms[1].factor);
    } else if (mnemonic_is(name, "lsl|sbfiz|ubfiz") && parse_immediate(operands[2], &number)) {
        result.terms[0].factor = (int64_t)((uint64_t)1 << (number & 63));
    } else if (mnemonic_is(name, "incb|inch|incw|incd")) {
        result.terms[0].source = result.target;
        uint8_t element_bits = same(name, "incw") ? 32 : bits_of_letter(name[3]);
        result.constant = NOMINAL_SVE_BYTES * 8 / element_bits;
    } else {
        bool multiplies = mnemonic_is(name, "mul|madd|smull|umull|smaddl|umaddl");
        result.formula = multiplies ? FORMULA_PRODUCT : FORMULA_OPAQUE;
    }
    return result;
}

static VectorWork work_of(const char *name)
{
    if (mnemonic_is(name, "ld*|st*|mov*|fmov|dup"))
        return WORK_MOVE;
    if (mnemonic_is(name, "fdiv*|fsqrt"))
        return WORK_DIVISION;
    if (mnemonic_is(name, ARITHMETIC))
        return WORK_ARITHMETIC;
    return mnemonic_is(name, INTEGER_ARITHMETIC) ? WORK_INTEGER : WORK_OTHER;
}

static void decode_vectors(const InstructionText *text, Instruction *instruction)
{
    const char *name = text->mnemonic;
    size_t written = mnemonic_is(name, "st*|" ONLY_READS) ? 0 : mnemonic_is(name, "ld*") ? 2 : 1;
    for (size_t i = 0; i < text->count; i++) {
        VectorOperand operand = vector_operand(text->operands[i]);
        if (operand.number < 0)
            continue;
        if (i < written)
            instruction->vectors_written |= 1U << operand.number;
        if (i >= written || mnemonic_is(name, "fmla*|fmls*|fmad|fmsb|fcmla"))
            instruction->vectors_read |= 1U << operand.number;
        if (operand.bits > instruction->bits) {
            instruction->bits = operand.bits;
            instruction->element_bits = operand.element_bits;
            instruction->is_packed = operand.is_packed;
        }
    }
    if (!instruction->bits)
        return;
    instruction->work = work_of(name);
    instruction->operations = mnemonic_is(name, FUSED) ? 2 : is_floating_point(instruction);
}

void decode_aarch64(const InstructionText *text, Instruction *instruction)
{
    const char *name = text->mnemonic;
    if (mnemonic_is(name, "nop|bti")) {
        instruction->work = WORK_PADDING;
        return;
    }
    decode_flow(text, instruction);
    decode_vectors(text, instruction);
    instruction->divides_integers = mnemonic_is(name, "sdiv|udiv");
    for (size_t i = 0; i < text->count; i++)
        if (span_starts(text->operands[i], "[")) {
            if (!mnemonic_is(name, "prf*"))
                decode_transfer(text, i, instruction);
            return;
        }
    if (general_register(text->operands[0]) && !mnemonic_is(name, ONLY_READS))
        instruction->assignments[0] = assignment_of(text);
    else
        for (size_t i = 0; i < text->count; i++)
            instruction->registers_read |= REGISTER_BIT(general_register(text->operands[i]));
}
