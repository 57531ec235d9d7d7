#include "base/number.h"
#include "base/word.h"
#include "ingest/binary/operands.h"

#define PREFIXES "lock|rep*|notrack|bnd|data16|addr32|rex*|cs|ds|es|ss|fs|gs|{*"

static bool fits_pattern(Span name, Span pattern)
{
    bool any_start = span_starts(pattern, "*");
    pattern = span_after(pattern, any_start);
    bool any_end = span_ends(pattern, "*");
    pattern.length -= any_end;
    if (name.length < pattern.length)
        return false;
    if (any_start && any_end)
        return memmem(name.at, name.length, pattern.at, pattern.length) != NULL;
    if (any_start)
        name = span_after(name, name.length - pattern.length);
    if (any_end)
        name.length = pattern.length;
    return span_equals(name, pattern);
}

/* This does not use matches_any(), because fnmatch() would then take most of the decoding time. */
bool mnemonic_is(const char *mnemonic, const char *patterns)
{
    Span name = span_of(mnemonic);
    for (Span rest = span_of(patterns), pattern; span_split(&rest, '|', &pattern);)
        if (fits_pattern(name, pattern))
            return true;
    return false;
}

bool parse_immediate(Span text, int64_t *number)
{
    text = span_after(text, span_starts(text, "#"));
    bool is_negative = span_starts(text, "-");
    text = span_after(text, is_negative);
    uint64_t value = 0;
    if (span_starts(text, "0x")) {
        if (!parse_hexadecimal(span_after(text, 2), &value))
            return false;
    } else if (is_digits(text) && parse_integer(text, number)) {
        value = (uint64_t)*number;
    } else {
        return false;
    }
    *number = (int64_t)(is_negative ? 0 - value : value);
    return true;
}

int register_number(Span name, size_t prefix, int limit)
{
    if (name.length <= prefix)
        return -1;
    Span digits = span_after(name, prefix);
    digits.length = leading_digits(digits);
    int64_t number = 0;
    return parse_integer(digits, &number) && number < limit ? (int)number : -1;
}

static void take_mnemonic(Span *rest, InstructionText *text)
{
    do {
        Span word = take_word(rest);
        size_t length = word.length < MNEMONIC_SIZE ? word.length : MNEMONIC_SIZE - 1;
        memcpy(text->mnemonic, word.at, length);
        text->mnemonic[length] = '\0';
    } while (rest->length && mnemonic_is(text->mnemonic, PREFIXES));
}

/* Commas inside brackets and braces belong to one operand. */
static void take_operands(Span rest, InstructionText *text)
{
    const char *start = rest.at, *end = span_end(rest);
    for (size_t i = 0; i < OPERAND_LIMIT; i++)
        text->operands[i] = span_of("");
    int depth = 0;
    for (const char *at = start; rest.length && at <= end && text->count < OPERAND_LIMIT; at++) {
        if (at < end)
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        if (at == end || (*at == ',' && depth == 0)) {
            text->operands[text->count++] = span_trim(span_between(start, at));
            start = at + 1;
        }
    }
}

Instruction decode_instruction(Architecture architecture, uint64_t address, Span text)
{
    Instruction instruction = {.address = address};
    const char *name = span_find(text, " <");
    if (name && span_ends(text, ">")) {
        instruction.callee = span_between(name + strlen(" <"), span_end(text) - 1);
        text = span_between(text.at, name);
    }
    InstructionText parts = {0};
    instruction.is_invalid = span_find(text, "(bad)") || span_starts(text, ".");
    take_mnemonic(&text, &parts);
    take_operands(span_trim(text), &parts);
    (architecture == ARCHITECTURE_X86_64 ? decode_x86 : decode_aarch64)(&parts, &instruction);

    const Access *access = &instruction.access;
    if (accesses_memory(&instruction))
        instruction.registers_read |= REGISTER_BIT(access->base) | REGISTER_BIT(access->index);
    for (size_t i = 0; i < COUNT_OF(instruction.assignments); i++)
        for (size_t j = 0; j < COUNT_OF(instruction.assignments[i].terms); j++)
            instruction.registers_read |= REGISTER_BIT(instruction.assignments[i].terms[j].source);
    instruction.registers_read &= ~(REGISTER_BIT(NO_REGISTER) | REGISTER_BIT(IN_MEMORY));
    return instruction;
}
