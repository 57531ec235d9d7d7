/* Decodes x86-64 instructions in Intel syntax, in which the first operand is the destination. */
#include "ingest/binary/operands.h"
#include "ingest/binary/x86_operand.h"

#define ONLY_READS "cmp|test|bt|push|call|j*|mul|div|idiv|prefetch*|fld*|fild|fadd|fsub*|fmul|fdiv*"
#define OVERWRITES "mov*|lea|pop*|set*|lzcnt|tzcnt|bs*|kmov*|rorx|shlx|shrx|sarx|fst*|fist*"

/* These patterns omit the "v" with which AVX mnemonics start. */
#define VECTOR_COMPARISONS "comis*|ucomis*|ptest|test*"
#define VECTOR_MOVES "mov*|lddqu|*broadcast*|*maskmov*|*gather*|*scatter*"
#define VECTOR_OVERWRITES "mov*|cvt*|sqrt*|rcp*|rsqrt*|round*|pshuf*|pmov*|lddqu"
#define FUSED "fmadd*|fmsub*|fnmadd*|fnmsub*"
#define ARITHMETIC "add*|sub*|mul*|min*|max*|hadd*|hsub*|rcp*|rsqrt*|dp*|" FUSED
#define INTEGER_ARITHMETIC "padd*|psub*|pmul*|pmadd*|pmin*|pmax*|pavg*|psad*|pabs*|pdp*|pcmp*"
#define ONE_ELEMENT                                                                               \
    "movd|movq|movw|movhp*|movlp*|movddup|cvts*|cvtts*|cvtusi*|pinsr*|pextr*|insertps|extractps|" \
    "broadcasts*|pbroadcast*"

typedef struct {
    const char *name;
    X86Operand operands[OPERAND_LIMIT];
    size_t count;
} Decoded;

static void decode_flow(const Decoded *decoded, Instruction *instruction)
{
    const X86Operand *first = decoded->operands;
    instruction->target = (uint64_t)first->value;
    if (same(decoded->name, "call"))
        instruction->flow = FLOW_CALL;
    else if (same(decoded->name, "jmp") && first->kind == X86_IMMEDIATE)
        instruction->flow = FLOW_JUMP;
    else if (same(decoded->name, "jmp")) /* A jump through the GOT is a tail call. */
        instruction->flow = first->access.is_constant ? FLOW_STOP : FLOW_INDIRECT_JUMP;
    else if (mnemonic_is(decoded->name, "j*|loop*"))
        instruction->flow = FLOW_BRANCH;
    else if (mnemonic_is(decoded->name, "ret*|ud2|hlt|int3"))
        instruction->flow = FLOW_STOP;
}

static void decode_access(const Decoded *decoded, bool reads_first, bool writes_first,
                          Instruction *instruction)
{
    if (mnemonic_is(decoded->name, "lea|prefetch*"))
        return;
    for (size_t i = 0; i < decoded->count; i++)
        if (decoded->operands[i].kind == X86_MEMORY) {
            instruction->access = decoded->operands[i].access;
            instruction->access.is_load = i > 0 || reads_first;
            instruction->access.is_store = i == 0 && writes_first;
        }
}

static Term term_of(const X86Operand *operand, int64_t factor)
{
    bool is_integer = operand->kind == X86_GENERAL || operand->kind == X86_MEMORY;
    return (Term){is_integer ? operand->number : NO_REGISTER, factor};
}

static bool clears_register(const Decoded *decoded)
{
    const X86Operand *last = &decoded->operands[decoded->count > 1 ? decoded->count - 1 : 1];
    return mnemonic_is(decoded->name, "*xor*|sub") && last->kind != X86_MEMORY &&
           last->kind == last[-1].kind && last->number == last[-1].number;
}

/* Recognises the instructions with which compilers advance pointers and compute subscripts. */
static Assignment assignment_of(const Decoded *decoded, bool reads_first)
{
    const char *name = decoded->name;
    const X86Operand *a = decoded->operands, *b = a + 1, *c = a + 2;
    Assignment result = {.target = a->number, .formula = FORMULA_SUM};
    int64_t sign = mnemonic_is(name, "sub|dec|neg") ? -1 : 1;
    if (clears_register(decoded))
        return result;
    if (mnemonic_is(name, "mov|movabs|movsx*|movzx")) {
        result.terms[0] = term_of(b, 1);
        result.constant = b->value;
    } else if (same(name, "lea") && !b->access.is_constant) {
        result.terms[0] = (Term){b->access.base, 1};
        result.terms[1] = (Term){b->access.index, b->access.scale};
        result.constant = b->access.displacement;
    } else if (mnemonic_is(name, "add|sub|inc|dec")) {
        result.terms[0] = term_of(a, 1);
        result.terms[1] = term_of(b, sign);
        result.constant =
            decoded->count > 1 ? (int64_t)((uint64_t)sign * (uint64_t)b->value) : sign;
    } else if (same(name, "neg")) {
        result.terms[0] = term_of(a, sign);
    } else if (same(name, "shl") && b->kind == X86_IMMEDIATE) {
        result.terms[0] = term_of(a, (int64_t)((uint64_t)1 << (b->value & 63)));
    } else if (same(name, "imul") && c->kind == X86_IMMEDIATE) {
        result.terms[0] = term_of(b, c->value);
    } else {
        result.formula = same(name, "imul") ? FORMULA_PRODUCT : FORMULA_OPAQUE;
        result.terms[0] = reads_first ? term_of(a, 1) : (Term){0};
        result.terms[1] = term_of(b, 1);
        result.terms[2] = term_of(c, 1);
    }
    return result;
}

static void decode_integer(const Decoded *decoded, Instruction *instruction)
{
    const char *name = decoded->name;
    const X86Operand *first = decoded->operands;
    bool is_wide = mnemonic_is(name, "mul|div|idiv") || (same(name, "imul") && decoded->count == 1);
    bool reads_first = !mnemonic_is(name, OVERWRITES) && decoded->count < 3;
    bool writes_first = !is_wide && !mnemonic_is(name, ONLY_READS);
    decode_access(decoded, reads_first, writes_first, instruction);
    instruction->divides_integers = mnemonic_is(name, "div|idiv");
    if (is_wide || mnemonic_is(name, "cdq|cqo")) {
        Assignment result = {RDX, FORMULA_OPAQUE, {{RAX, 1}, term_of(first, 1)}};
        instruction->assignments[0] = result;
        result.target = is_wide ? RAX : NO_REGISTER;
        instruction->assignments[1] = result;
    } else if (writes_first && term_of(first, 1).source) {
        instruction->assignments[0] = assignment_of(decoded, reads_first);
    } else {
        instruction->registers_read =
            REGISTER_BIT(term_of(first, 1).source) | REGISTER_BIT(term_of(first + 1, 1).source);
    }
}

static VectorWork work_of(const char *name)
{
    if (mnemonic_is(name, VECTOR_MOVES) && !mnemonic_is(name, "*movmsk*"))
        return WORK_MOVE;
    if (mnemonic_is(name, "div*|sqrt*"))
        return WORK_DIVISION;
    if (mnemonic_is(name, ARITHMETIC))
        return WORK_ARITHMETIC;
    return mnemonic_is(name, INTEGER_ARITHMETIC) ? WORK_INTEGER : WORK_OTHER;
}

static void decode_width(const Decoded *decoded, const char *name, Instruction *instruction)
{
    bool is_scalar =
        mnemonic_is(name, ONE_ELEMENT) || (name[0] != 'p' && mnemonic_is(name, "*ss|*sd|*sh"));
    bool is_single = mnemonic_is(name, "*ss|*ps|movd|cvtss2si|cvttss2si|pinsrd|pextrd");
    instruction->is_packed = !is_scalar;
    instruction->element_bits = mnemonic_is(name, "*sh|*ph") ? 16 : is_single ? 32 : 64;
    instruction->bits = instruction->element_bits;
    for (size_t i = 0; i < decoded->count && !is_scalar; i++)
        if (decoded->operands[i].bits > instruction->bits)
            instruction->bits = decoded->operands[i].bits;
}

static void decode_vector(const Decoded *decoded, Instruction *instruction)
{
    const X86Operand *first = decoded->operands;
    bool is_avx = decoded->name[0] == 'v';
    const char *name = decoded->name + is_avx;
    bool writes_first = !mnemonic_is(name, VECTOR_COMPARISONS);
    bool reads_first = !writes_first || mnemonic_is(name, FUSED) ||
                       (!is_avx && !mnemonic_is(name, VECTOR_OVERWRITES));
    instruction->work = work_of(name);
    instruction->operations = mnemonic_is(name, FUSED) ? 2 : is_floating_point(instruction);
    decode_width(decoded, name, instruction);
    decode_access(decoded, false, true, instruction);
    for (size_t i = 0; i < decoded->count && !clears_register(decoded); i++) {
        const X86Operand *operand = &decoded->operands[i];
        if (operand->kind == X86_VECTOR && (i > 0 || reads_first))
            instruction->vectors_read |= 1U << operand->number;
        else if (operand->kind == X86_GENERAL && i > 0)
            instruction->registers_read |= REGISTER_BIT(operand->number);
    }
    if (first->kind == X86_VECTOR && writes_first)
        instruction->vectors_written = 1U << first->number;
    else if (first->kind == X86_GENERAL)
        instruction->assignments[0] = (Assignment){first->number, FORMULA_OPAQUE};
}

/* The x87 unit does the arithmetic of long double, one number at a time. */
static void decode_x87(const char *name, Instruction *instruction)
{
    instruction->uses_x87 = true;
    instruction->work = mnemonic_is(name, "fdiv*|fsqrt")         ? WORK_DIVISION
                        : mnemonic_is(name, "fadd*|fsub*|fmul*") ? WORK_ARITHMETIC
                                                                 : WORK_OTHER;
    instruction->operations = is_floating_point(instruction);
    instruction->bits = instruction->element_bits = 64;
}

void decode_x86(const InstructionText *text, Instruction *instruction)
{
    Decoded decoded = {.name = text->mnemonic, .count = text->count};
    if (mnemonic_is(decoded.name, "nop*|endbr*") ||
        (same(decoded.name, "xchg") && span_is(text->operands[0], "ax"))) {
        instruction->work = WORK_PADDING;
        return;
    }
    bool has_vector = false;
    for (size_t i = 0; i < text->count; i++) {
        decoded.operands[i] = parse_x86_operand(text->operands[i]);
        has_vector |= decoded.operands[i].kind == X86_VECTOR;
    }
    decode_flow(&decoded, instruction);
    (has_vector ? decode_vector : decode_integer)(&decoded, instruction);
    if (decoded.name[0] == 'f')
        decode_x87(decoded.name, instruction);
}
