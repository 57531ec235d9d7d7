/* One file profile.N.C.T, which holds one thread's timers in one metric. */
#include "ingest/tau/profile.h"
#include "ingest/xml/xml.h"

#define METRIC_MARK "templated_functions_MULTI_"
#define GROUP_MARK " GROUP=\""

enum { TIMER_NUMBERS = 5, EVENT_NUMBERS = 5 };

typedef struct {
    TauProfile *profile;
    size_t thread;
    Text name;
} Metadata;

static bool on_start(void *context, const char *name, XmlAttributes attributes)
{
    (void)context, (void)name, (void)attributes;
    return true;
}

static bool on_end(void *context, const char *name, const char *parent, Span text)
{
    Metadata *metadata = context;
    if (same(parent, "attribute") && same(name, "name")) {
        text_clear(&metadata->name);
        text_add_span(&metadata->name, text);
    } else if (same(parent, "attribute") && same(name, "value")) {
        tau_add_fact(metadata->profile, metadata->thread, text_span(&metadata->name), text);
    }
    return true;
}

/* No figure depends on the metadata, so what follows a flaw in it is merely not known. */
static void read_metadata(TauProfile *profile, size_t thread, Span line)
{
    const char *start = span_find(line, "<metadata>");
    if (!start)
        return;
    Metadata metadata = {.profile = profile, .thread = thread, .name = text_new(pool_new())};
    XmlReader *xml =
        xml_open((XmlHandlers){.start = on_start, .end = on_end, .context = &metadata});
    xml_feed(xml, span_between(start, span_end(line)));
    xml_close(xml);
    pool_free(metadata.name.pool);
}

static const char *last_of(Span text, const char *mark)
{
    for (size_t at = text.length; at-- > 0;)
        if (text.at[at] == mark[0] && span_starts(span_after(text, at), mark))
            return text.at + at;
    return NULL;
}

/* A name is in quotes, and may itself hold any. The numbers after it hold none. */
static bool split_row(Span row, Span *name, double *numbers, size_t count)
{
    const char *quote = last_of(row, "\"");
    if (!quote || quote == row.at || row.at[0] != '"')
        return false;
    *name = span_between(row.at + 1, quote);
    Span rest = span_between(quote + 1, span_end(row));
    for (size_t i = 0; i < count; i++)
        if (!known(numbers[i] = tau_take_number(&rest)))
            return false;
    return true;
}

/* False if the line is no timer, and past a limit. */
static bool read_timer(TauProfile *profile, TauCell cell, Span line)
{
    const char *mark = last_of(line, GROUP_MARK);
    Span name, groups = span_of("");
    double numbers[TIMER_NUMBERS];
    if (mark) {
        Span rest = span_between(mark + strlen(GROUP_MARK), span_end(line));
        span_split(&rest, '"', &groups);
        line = span_between(line.at, mark);
    }
    if (!split_row(line, &name, numbers, TIMER_NUMBERS))
        return false;
    size_t timer = tau_timer(profile, name, groups);
    cell.timer = (uint32_t)timer;
    cell.calls = numbers[0];
    cell.exclusive = numbers[2];
    cell.inclusive = numbers[3];
    return timer != NOT_FOUND && tau_add_cell(profile, cell);
}

static bool next_line(TauProfile *profile, Stream *stream, Span *line)
{
    while (stream_line(stream, line)) {
        profile->line = stream_line_number(stream);
        *line = span_trim(*line);
        if (line->length)
            return true;
    }
    return false;
}

static void read_timers(TauProfile *profile, Stream *stream, TauCell cell, double promised)
{
    Reading *reading = profile->reading;
    size_t count = 0, damaged_line = 0;
    Span line;
    for (; (double)count < promised && !failed(reading->error); count++) {
        if (!next_line(profile, stream, &line) || !stream_line_is_whole(stream) ||
            span_ends(line, " aggregates"))
            break;
        if (!read_timer(profile, cell, line) && !damaged_line)
            damaged_line = profile->line;
    }
    if ((double)count < promised)
        writer_incomplete(reading->writer, INCOMPLETE_TRUNCATED,
                          "%s:%zu: the file ends after %zu of its %.0f timers. Copy it again, once "
                          "the job has ended.",
                          profile->name, profile->line, count, promised);
    else if (damaged_line)
        writer_incomplete(
            reading->writer, INCOMPLETE_DAMAGED,
            "%s:%zu: a timer could not be read and was left out. Copy the file again.",
            profile->name, damaged_line);
}

bool tau_read_text(TauProfile *profile, Stream *stream, TauPlace place)
{
    Error *error = profile->reading->error;
    Span line = {0};
    double promised = next_line(profile, stream, &line) ? tau_take_number(&line) : MISSING;
    if (!(promised >= 0) || !span_starts(line, "templated_functions")) {
        writer_incomplete(profile->reading->writer, INCOMPLETE_DAMAGED,
                          "%s:1: the file is empty or not TAU's, and was left out. Copy it again, "
                          "once the job has ended.",
                          profile->name);
        return true;
    }
    size_t metric =
        tau_metric(profile, span_starts(line, METRIC_MARK) ? span_after(line, strlen(METRIC_MARK))
                                                           : span_of("TIME"));
    size_t thread = tau_thread(profile, place);
    if (failed(error))
        return false;
    if (next_line(profile, stream, &line))
        read_metadata(profile, thread, line);
    read_timers(profile, stream, (TauCell){.thread = (uint32_t)thread, .metric = (uint32_t)metric},
                promised);
    /*
     * User events follow, the same in each metric's file: count, largest, least, mean and squares.
     */
    double numbers[EVENT_NUMBERS];
    for (Span name; metric == 0 && !failed(error) && next_line(profile, stream, &line);)
        if (split_row(line, &name, numbers, EVENT_NUMBERS))
            tau_add_event(profile, thread, name, numbers[0], numbers[3]);
    return !failed(error);
}
