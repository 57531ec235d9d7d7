#include "ingest/rank_labels.h"

/* Returns the first Open MPI label in the text, or an empty span at the text's end. */
static Span find_tag(Span text)
{
    const char *close = span_find(text, "]<std");
    const char *open = close ? memrchr(text.at, '[', (size_t)(close - text.at)) : NULL;
    const char *end = open ? span_find(span_between(close, span_end(text)), ">:") : NULL;
    return end ? span_between(open, end + strlen(">:")) : (Span){span_end(text), 0};
}

static double rank_in_tag(Span tag)
{
    const char *comma = memchr(tag.at, ',', tag.length);
    Span rest = comma ? span_between(comma + 1, span_end(tag)) : tag;
    return parse_number((Span){rest.at, leading_digits(rest)});
}

static LabelledText after_plain_label(Span line)
{
    Span rest = line;
    while (span_starts(rest, " "))
        rest = span_after(rest, 1);
    bool is_bracketed = span_starts(rest, "[");
    rest = span_after(rest, is_bracketed);
    Span digits = {rest.at, leading_digits(rest)};
    rest = span_after(rest, digits.length);
    if (!digits.length || !span_starts(rest, is_bracketed ? "]" : ":") ||
        (rest.length > 1 && rest.at[1] != ' '))
        return (LabelledText){.rank = MISSING, .text = line};
    return (LabelledText){.rank = parse_number(digits),
                          .text = span_after(rest, rest.length > 1 ? 2 : 1)};
}

LabelledText take_labelled_text(Span *line)
{
    Span whole = *line, tag = find_tag(whole);
    Span rest = span_between(span_end(tag), span_end(whole));
    *line = span_between(find_tag(rest).at, span_end(whole));
    if (!tag.length)
        return after_plain_label(whole);
    return (LabelledText){.rank = rank_in_tag(tag), .text = span_between(rest.at, line->at)};
}
