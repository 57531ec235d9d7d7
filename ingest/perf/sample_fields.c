#include "ingest/perf/sample_fields.h"

#include "ingest/perf/words.h"

/* A number with fewer digits could be anything, unless it is padded as an address is. */
enum { ADDRESS_DIGITS = 6 };

static bool has_digit(Span word)
{
    for (size_t i = 0; i < word.length; i++)
        if (word.at[i] >= '0' && word.at[i] <= '9')
            return true;
    return false;
}

/*
 * A function may well be called "add" or "facade", so hexadecimal letters alone are not an address.
 */
static const char *last_address(Span text)
{
    const char *found = NULL;
    Span rest = text;
    for (const char *before = rest.at; rest.length; before = rest.at) {
        Span word = take_word(&rest);
        if (is_hexadecimal(word) &&
            (before == text.at || span_end(word) - before >= ADDRESS_WIDTH ||
             (word.length >= ADDRESS_DIGITS && has_digit(word))))
            found = word.at;
    }
    return found;
}

/* Returns the next "(/PATH)" or "([NAME])", which may contain parentheses, or an empty span. */
static Span next_object(Span text)
{
    const char *end = span_end(text), *open = text.at;
    while ((open = memchr(open, '(', (size_t)(end - open))) && ++open < end) {
        if (*open != '/' && *open != '[')
            continue;
        size_t depth = 1;
        for (const char *at = open; at < end; at++) {
            depth += *at == '(';
            if (*at == ')' && --depth == 0)
                return span_between(open - 1, at + 1);
        }
        break;
    }
    return (Span){end, 0};
}

/* The data address may have an object too, so the frame is the last one before any branch. */
static Span frame_with_object(Span fields)
{
    Span frame = {fields.at, 0}, rest = fields;
    for (Span object; (object = next_object(rest)).length;) {
        const char *address = last_address(span_between(rest.at, object.at));
        rest = span_between(span_end(object), span_end(fields));
        if (span_starts(rest, "/")) /* A branch is FROM (OBJECT)/TO (OBJECT)/FLAGS. */
            break;
        if (address || frame.length)
            frame = span_between(address ? address : frame.at, span_end(object));
    }
    return frame;
}

Span without_trailing_fields(Span text)
{
    static const char *const starts[] = {" ABI:", " 0x", " ilen: ", " insn: ", "\t\t", " \t"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const char *next = span_find(text, starts[i]);
        text = next ? span_trim(span_between(text.at, next)) : text;
    }
    return text;
}

static Span frame_without_object(Span fields)
{
    Span after_first = fields;
    if (!is_hexadecimal(take_word(&after_first)))
        return (Span){fields.at, 0};
    fields = without_trailing_fields(fields);
    Span before_last = fields;
    Span last = take_last_word(&before_last);
    const char *address = last_address(before_last);
    if (!address)
        return (Span){fields.at, 0};
    bool ends_in_number = is_hexadecimal(last) && last.at[0] <= '9'; /* such as phys_addr */
    Span frame = span_trim(span_between(address, ends_in_number ? last.at : span_end(fields)));
    Span symbol = frame;
    take_word(&symbol);
    bool is_data_source = span_find(symbol, "|SNP ") != NULL;
    return symbol.length && !is_data_source ? frame : (Span){fields.at, 0};
}

Span frame_among_fields(Span fields)
{
    if (!fields.length)
        return fields;
    Span frame = frame_with_object(fields);
    return frame.length ? frame : frame_without_object(fields);
}

static bool is_page_size(Span word)
{
    return span_is(word, "N/A") || (word.length > 1 && is_digits(span_before(word, 1)) &&
                                    strchr("KMG", word.at[word.length - 1]));
}

/* After its two ends, a branch has flags that begin with whether it was predicted. */
static bool has_branch(Span line)
{
    return span_find(line, "/P/") || span_find(line, "/M/") || span_find(line, "/-/");
}

bool is_trailing_fields(Span line)
{
    Span rest = line, first = take_word(&rest);
    bool is_physical_address = is_hexadecimal(first) &&
                               span_end(first) - line.at == ADDRESS_WIDTH &&
                               (!span_trim(rest).length || is_page_size(take_word(&rest)));
    return span_starts(first, "ABI:") || span_is(first, "ilen:") || span_is(first, "insn:") ||
           span_is(first, "IPC:") || is_page_size(first) || is_physical_address || has_branch(line);
}

bool is_source_code(Span line)
{
    return span_starts(line, "|") && is_digits(span_after(take_word(&line), 1));
}
