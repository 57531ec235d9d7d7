#include "ingest/binary/x86_operand.h"

#include "base/word.h"
#include "ingest/binary/operands.h"

/* A part of a register, such as eax or al, counts as the whole. */
static Register general_register(Span name)
{
    static const struct {
        const char *names;
        Register number;
    } named[] = {
        {"rax|eax|ax|al|ah", RAX},         {"rcx|ecx|cx|cl|ch", RCX},
        {"rdx|edx|dx|dl|dh", RDX},         {"rbx|ebx|bx|bl|bh", RBX},
        {"rsi|esi|si|sil", RSI},           {"rdi|edi|di|dil", RDI},
        {"rbp|ebp|bp|bpl", FRAME_POINTER}, {"rsp|esp|sp|spl", STACK_POINTER},
    };
    char letters[sizeof "r15d"] = "";
    if (!name.length || name.length >= sizeof letters)
        return NO_REGISTER;
    int number = name.at[0] == 'r' ? register_number(name, 1, FRAME_POINTER) : -1;
    if (number > RDI)
        return (Register)number;
    memcpy(letters, name.at, name.length);
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (mnemonic_is(letters, named[i].names))
            return named[i].number;
    return NO_REGISTER;
}

static uint16_t vector_bits(Span name)
{
    return span_starts(name, "xmm")   ? 128
           : span_starts(name, "ymm") ? 256
           : span_starts(name, "zmm") ? 512
                                      : 0;
}

static uint16_t bytes_of(Span size)
{
    static const char *const names[] = {"BYTE",    "WORD",    "DWORD",  "QWORD",
                                        "XMMWORD", "YMMWORD", "ZMMWORD"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_is(size, names[i]))
            return (uint16_t)(1U << i);
    return span_is(size, "TBYTE") ? 16 : 8;
}

/* A term is a register, a register times a scale, or a signed number. */
static void add_term(Access *access, Span term)
{
    term = span_after(term, span_starts(term, "+"));
    if (parse_immediate(term, &access->displacement))
        return;
    Span name = term;
    int64_t scale = 0;
    if (span_split(&term, '*', &name) && term.length)
        parse_immediate(term, &scale);
    if (span_is(name, "rip")) {
        access->is_constant = true;
    } else if (vector_bits(name)) {
        access->is_gather = true;
    } else if (scale || access->base) {
        access->index = general_register(name);
        access->scale = scale ? (uint8_t)scale : 1;
    } else {
        access->base = general_register(name);
    }
}

/* Parses "QWORD PTR [rax+rcx*8-0x10]" or "QWORD PTR fs:0x28". */
static Access parse_access(Span text)
{
    Span words = text;
    Access access = {.bytes = bytes_of(take_word(&words))};
    const char *open = span_find(text, "["), *close = span_find(text, "]");
    if (!open || !close || close < open) {
        access.is_constant = true;
        return access;
    }
    for (const char *start = open + 1, *at = start + 1; at <= close; at++)
        if (at == close || *at == '+' || *at == '-') {
            add_term(&access, span_between(start, at));
            start = at;
        }
    return access;
}

X86Operand parse_x86_operand(Span text)
{
    X86Operand operand = {.kind = X86_OTHER};
    int vector = vector_bits(text) ? register_number(text, 3, VECTOR_REGISTER_COUNT) : -1;
    if (vector >= 0)
        return (X86Operand){
            .kind = X86_VECTOR, .number = (Register)vector, .bits = vector_bits(text)};
    if (span_find(text, "[") || span_find(text, ":"))
        return (X86Operand){.kind = X86_MEMORY, .number = IN_MEMORY, .access = parse_access(text)};
    if (parse_immediate(text, &operand.value))
        operand.kind = X86_IMMEDIATE;
    else if ((operand.number = general_register(text)))
        operand.kind = X86_GENERAL;
    return operand;
}
