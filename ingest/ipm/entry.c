#include "ingest/ipm/entry.h"

/*
 * IPM 2.x writes peer 0 for "any source", "all ranks" and "no rank". Only the end of the key tells
 * these from a real rank 0.
 */
static bool has_special_peer(Span key)
{
    return key.length == 32 && span_starts(span_after(key, 24), "3FFFFFF");
}

IpmEntry entry_of(const EntryAttributes *attributes)
{
    bool is_special = has_special_peer(attributes->key);
    return (IpmEntry){.name = attributes->call,
                      .region = parse_number(attributes->region),
                      .bytes = parse_amount(attributes->bytes),
                      .peer = is_special ? MISSING : parse_amount(attributes->orank),
                      .count = parse_amount(attributes->count),
                      .pointer = attributes->ptr};
}

static double take_amount(Span *rest)
{
    Span field = {0};
    *rest = span_trim(*rest);
    return span_split(rest, ' ', &field) ? parse_amount(field) : MISSING;
}

void entry_set_times(IpmEntry *entry, Span text)
{
    entry->seconds = take_amount(&text);
    entry->min_seconds = take_amount(&text);
    entry->max_seconds = take_amount(&text);
}

/* Inlined, so that each comparison is with a constant. */
static inline bool skip(Span *rest, const char *literal)
{
    if (!span_starts(*rest, literal))
        return false;
    *rest = span_after(*rest, strlen(literal));
    return true;
}

/* Consumes characters up to the first that could have a special meaning in XML. */
static inline Span take_plain(Span *rest)
{
    /* clang-format off */
    static const char is_plain[256] =
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
        " !\0#$%\0'()*+,-./0123456789:;\0=\0?"
        "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";
    /* clang-format on */
    Span plain = {rest->at, 0};
    while (plain.length < rest->length && is_plain[(unsigned char)rest->at[plain.length]])
        plain.length++;
    *rest = span_after(*rest, plain.length);
    return plain;
}

/*
 * Consumes the attribute that starts with `opening` and returns its value, if it comes next and has
 * no special characters.
 */
static inline Span take_attribute(Span *rest, const char *opening)
{
    Span after = *rest, absent = {rest->at, 0};
    if (!skip(&after, opening))
        return absent;
    Span value = take_plain(&after);
    if (!skip(&after, "\""))
        return absent;
    *rest = after;
    return value;
}

/* The attributes are accepted only in IPM's order, which also rules out duplicates. */
bool entry_scan(Span *rest, IpmEntry *entry)
{
    Span line = *rest;
    EntryAttributes attributes;
    if (!skip(&line, "\n<hent"))
        return false;
    attributes.key = take_attribute(&line, " key=\"");
    attributes.call = take_attribute(&line, " call=\"");
    attributes.bytes = take_attribute(&line, " bytes=\"");
    attributes.orank = take_attribute(&line, " orank=\"");
    attributes.region = take_attribute(&line, " region=\"");
    take_attribute(&line, " callsite=\"");
    take_attribute(&line, " commid=\"");
    attributes.count = take_attribute(&line, " count=\"");
    take_attribute(&line, " tid=\"");
    take_attribute(&line, " op=\"");
    take_attribute(&line, " dtype=\"");
    attributes.ptr = take_attribute(&line, " ptr=\"");
    take_attribute(&line, " stream=\"");
    skip(&line, " ");
    if (!skip(&line, ">"))
        return false;
    Span times = take_plain(&line);
    if (!skip(&line, "</hent>"))
        return false;
    *entry = entry_of(&attributes);
    entry_set_times(entry, times);
    *rest = line;
    return true;
}
