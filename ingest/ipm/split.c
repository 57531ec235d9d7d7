#include "ingest/ipm/split.h"

#include <ctype.h>
#include <stdio.h>

/* libxml2 refuses text longer than 10 MB, and nothing that long is worth showing. */
enum { TEXT_LIMIT = 1 << 20 };

#define END_OF_LABEL "\" nexits="

static const char *const pieces[] = {"task", "taskcopy", "calltable", NULL};
static const char *const free_texts[] = {"job", "host", "switch",   "cmdline", "env",
                                         "pre", "ptr",  "pthreads", NULL};

Splitter splitter_new(Pool *pool, Stream *stream)
{
    return (Splitter){stream, text_new(pool), .scratch = text_new(pool)};
}

static Span name_at(Span text)
{
    size_t length = 0;
    while (length < text.length &&
           (isalnum((unsigned char)text.at[length]) || text.at[length] == '_'))
        length++;
    return (Span){text.at, length};
}

static const char *one_of(Span name, const char *const *names)
{
    while (*names && !span_is(name, *names))
        names++;
    return *names;
}

static Span after_blanks(Span text)
{
    while (text.length && isspace((unsigned char)text.at[0]))
        text = span_after(text, 1);
    return text;
}

/* IPM escapes nothing, so every & is a literal one, even in "&amp;". */
static void add_escaped(Splitter *splitter, Span raw)
{
    text_clear(&splitter->scratch);
    text_add_clean(&splitter->scratch,
                   (Span){raw.at, raw.length < TEXT_LIMIT ? raw.length : TEXT_LIMIT});
    for (const char *at = splitter->scratch.data; *at;) {
        size_t plain = strcspn(at, "&<>\"");
        text_add_span(&splitter->xml, (Span){at, plain});
        at += plain;
        if (*at)
            text_printf(&splitter->xml, "&#%d;", *at++);
    }
}

static void copy(Splitter *splitter, size_t length)
{
    text_add_span(&splitter->xml, (Span){splitter->rest.at, length});
    splitter->rest = span_after(splitter->rest, length);
}

/* Returns the distance to the next tag, not counting one that starts right here. */
static size_t distance_to_tag(Span text)
{
    const char *tag = memchr(text.at + 1, '<', text.length - 1);
    return tag ? (size_t)(tag - text.at) : text.length;
}

static bool ends_tag(Span text)
{
    return span_starts(text, ">") || span_starts(text, "/>");
}

/*
 * A value may contain raw quotes. So it ends only at a quote that is followed by the end of the tag
 * or by another attribute.
 */
static const char *end_of_value(Span name, Span text)
{
    const char *quote = span_is(name, "label") ? span_find(text, END_OF_LABEL) : NULL;
    if (quote)
        return quote;
    while ((quote = memchr(text.at, '"', text.length))) {
        text = span_between(quote + 1, span_end(text));
        Span next = after_blanks(text), word = name_at(next);
        if (!next.length || ends_tag(next) ||
            (next.at > text.at && word.length && span_starts(span_after(next, word.length), "=\"")))
            return quote;
    }
    return NULL;
}

/*
 * Copies a value up to and including the quote at `end`. If `end` is NULL, the value continues on
 * the next line.
 */
static void copy_value(Splitter *splitter, const char *end)
{
    const char *line_end = span_end(splitter->rest);
    add_escaped(splitter, span_between(splitter->rest.at, end ? end : line_end));
    splitter->rest = span_between(end ? end : line_end, line_end);
    splitter->is_in_label = !end;
    if (end)
        copy(splitter, 1);
}

static bool copy_attribute(Splitter *splitter)
{
    Span text = after_blanks(splitter->rest), name = name_at(text);
    text = span_after(text, name.length);
    const char *end = span_starts(text, "=\"") ? end_of_value(name, span_after(text, 2)) : NULL;
    if (!end && !(span_is(name, "label") && span_starts(text, "=\"")))
        return false;
    copy(splitter, (size_t)(text.at + 2 - splitter->rest.at));
    copy_value(splitter, end);
    return end != NULL;
}

/* A region's label may hold line breaks. What follows its last part needs no escaping. */
static void copy_rest_of_label(Splitter *splitter)
{
    copy_value(splitter, span_find(splitter->rest, END_OF_LABEL));
}

static void copy_start_tag(Splitter *splitter, Span name)
{
    copy(splitter, 1 + name.length);
    while (copy_attribute(splitter))
        continue;
    const char *end = memchr(splitter->rest.at, '>', splitter->rest.length);
    if (!end)
        return;
    copy(splitter, (size_t)(end + 1 - splitter->rest.at));
    if (end[-1] != '/')
        splitter->free_text = one_of(name, free_texts);
    else if (span_is(name, splitter->element))
        splitter->element = NULL;
}

/*
 * For logs that have lost their line breaks: returns the next `start_tag` that follows a tag or a
 * lone CR, or the end of the text.
 */
static const char *next_element(Span text, const char *start_tag)
{
    for (const char *at; (at = span_find(text, start_tag));
         text = span_between(at + 1, span_end(text)))
        if (at > text.at && (at[-1] == '>' || at[-1] == '\r'))
            return at;
    return span_end(text);
}

/*
 * Raw text may contain its own end tag. So it extends to the last end tag before the next element
 * of the same name.
 */
static void copy_free_text(Splitter *splitter)
{
    char start_tag[16], end_tag[16];
    snprintf(start_tag, sizeof start_tag, "<%s", splitter->free_text);
    snprintf(end_tag, sizeof end_tag, "</%s>", splitter->free_text);
    const char *line_end = span_end(splitter->rest), *end = span_find(splitter->rest, end_tag);
    const char *limit = end ? next_element(span_between(end, line_end), start_tag) : line_end;
    for (const char *next = end; next; next = span_find(span_between(end + 1, limit), end_tag))
        end = next;
    add_escaped(splitter, span_between(splitter->rest.at, end ? end : line_end));
    splitter->rest = span_between(end ? end : line_end, line_end);
    if (end)
        splitter->free_text = NULL;
}

static bool is_header(Span text)
{
    return span_starts(text, "<?xml") || span_starts(text, "<ipm_job_profile");
}

static bool begins_anew(Span text)
{
    return is_header(text) || span_starts(text, "<task ipm_version=");
}

static void copy_end_tag(Splitter *splitter)
{
    Span name = name_at(span_after(splitter->rest, 2));
    bool closes = span_is(name, splitter->element) &&
                  span_starts(span_after(splitter->rest, 2 + name.length), ">");
    copy(splitter, closes ? name.length + 3 : distance_to_tag(splitter->rest));
    if (closes)
        splitter->element = NULL;
}

/* Whether the text is exactly one hash entry. Most lines are, and they need no escaping. */
static bool is_entry(Span text)
{
    return span_starts(text, "<hent ") &&
           span_is(span_after(text, distance_to_tag(text)), "</hent>");
}

/*
 * Copies the next tag or text of an open piece. If a new piece begins here instead, copies nothing
 * and returns false.
 */
static bool step_inside(Splitter *splitter)
{
    Span rest = splitter->rest;
    if (splitter->is_in_label && !begins_anew(rest))
        copy_rest_of_label(splitter);
    else if (!splitter->free_text && is_entry(rest))
        copy(splitter, rest.length);
    else if (!splitter->free_text && (rest.at[0] != '<' || span_starts(rest, "<hent ")))
        copy(splitter, distance_to_tag(rest));
    else if (!splitter->free_text && span_starts(rest, "</"))
        copy_end_tag(splitter);
    else if (begins_anew(rest))
        return false;
    else if (splitter->free_text)
        copy_free_text(splitter);
    else
        copy_start_tag(splitter, name_at(span_after(rest, 1)));
    return true;
}

/* Between pieces there may be anything: padding, a job's own output, the tail of an older log. */
static PieceKind step_outside(Splitter *splitter)
{
    Span rest = splitter->rest, name = name_at(span_after(rest, 1));
    splitter->element = rest.at[0] == '<' ? one_of(name, pieces) : NULL;
    if (!splitter->element) {
        splitter->rest = span_after(rest, distance_to_tag(rest));
        return is_header(rest) ? PIECE_HEADER : PIECE_NONE;
    }
    text_clear(&splitter->xml);
    splitter->line = stream_line_number(splitter->stream);
    copy_start_tag(splitter, name);
    return splitter->element ? PIECE_NONE : PIECE_ELEMENT;
}

static PieceKind abandon(Splitter *splitter)
{
    PieceKind kind = splitter->xml.length > PIECE_LIMIT ? PIECE_ENDLESS : PIECE_CUT;
    kind = splitter->element ? kind : PIECE_NONE;
    splitter->element = splitter->free_text = NULL;
    splitter->is_in_label = false;
    return kind;
}

PieceKind splitter_next(Splitter *splitter)
{
    for (;;) {
        if (splitter->element && splitter->xml.length > PIECE_LIMIT)
            return abandon(splitter);
        if (!splitter->rest.length) {
            if (!stream_line(splitter->stream, &splitter->rest))
                return abandon(splitter);
            if (splitter->element)
                text_add(&splitter->xml, "\n");
        } else if (!splitter->element) {
            PieceKind kind = step_outside(splitter);
            if (kind != PIECE_NONE)
                return kind;
        } else if (!step_inside(splitter)) {
            return abandon(splitter);
        } else if (!splitter->element) {
            return PIECE_ELEMENT;
        }
    }
}
