/* The lines "# KEY : VALUE" with which perf script and perf report describe a recording. */
#include "ingest/perf/recording.h"
#include "ingest/perf/words.h"

/* The options of perf record that take the next word as their value. */
#define SHORT_WITH_VALUE "CcDeFGjkmoprtu"
#define LONG_WITH_VALUE                                                                    \
    "--event|--freq|--count|--output|--call-graph|--mmap-pages|--pid|--tid|--cpu|--delay|" \
    "--clockid|--cgroup|--branch-filter|--filter|--realtime|--uid|--max-size|--control|--affinity"

static bool takes_value(Pool *pool, Span option)
{
    if (span_starts(option, "--"))
        return matches_any(span_copy(pool, option), LONG_WITH_VALUE);
    for (size_t i = 1; i < option.length; i++)
        if (strchr(SHORT_WITH_VALUE, option.at[i]))
            return i + 1 == option.length;
    return false;
}

/* Returns the command that perf ran, taken from perf's own command line, or NULL if it ran none. */
static const char *program_of(Pool *pool, Span line)
{
    const char *record = span_find(line, " record ");
    if (!record)
        return NULL;
    Span rest = span_between(record + strlen(" record "), span_end(line)), word;
    while (span_starts(word = take_word(&rest), "-") && !span_is(word, "--"))
        if (takes_value(pool, word))
            take_word(&rest);
    Span program = span_trim(span_is(word, "--") ? rest : span_between(word.at, span_end(line)));
    return program.length ? span_copy(pool, program) : NULL;
}

/* The value of "NAME = VALUE, " in the description of an event. */
static Span attribute(Span line, const char *start)
{
    const char *at = span_find(line, start);
    Span rest = span_between(at ? at + strlen(start) : span_end(line), span_end(line));
    const char *end = span_find(rest, ", ");
    return end ? span_between(rest.at, end) : rest;
}

static void read_event(Recording *recording, Span line)
{
    SampledEvent *event = event_spelled(&recording->events, attribute(line, "name = "));
    double rate = parse_number(attribute(line, "sample_freq } = "));
    Span fields = attribute(line, "sample_type = ");
    bool is_frequency = span_is(attribute(line, ", freq = "), "1");
    *(is_frequency ? &event->hertz : &event->period) = rate;
    event->lacks_periods = is_frequency && span_find(fields, "IP") && !span_find(fields, "PERIOD");
    event->by_header.user |= !span_is(attribute(line, ", exclude_user = "), "1");
    event->by_header.kernel |= !span_is(attribute(line, ", exclude_kernel = "), "1");
    event->hides_kernel = span_is(attribute(line, "exclude_callchain_kernel = "), "1");
}

/* Stores a header field. With several ranks, only the first rank's value is kept. */
static void keep_first(Recording *recording, Span key, Span text)
{
    static const struct {
        const char *key, *property;
    } kept[] = {
        {"os release", PROPERTY_OS},     {"arch", PROPERTY_ARCHITECTURE},
        {"cpudesc", PROPERTY_CPU},       {"nrcpus online", "CPUs Online"},
        {"total memory", "Node Memory"},
    };
    Writer *writer = recording->writer;
    if (!intern_is_new(&recording->properties, key))
        return;
    const char *value = span_copy(writer->pool, text);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (span_is(key, kept[i].key))
            writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, kept[i].property, value);
    if (span_is(key, "nrcpus online"))
        writer_measure(writer, MEASURE_NODE_CPUS, parse_amount(text));
    else if (span_is(key, "cmdline")) {
        writer_property(writer, SECTION_TOOL, "Recorded with", value);
        writer->command = program_of(writer->pool, text);
    } else if (span_is(key, "perf version")) {
        writer->tool = pool_printf(writer->pool, "perf %s", value);
    } else if (span_is(key, "captured on")) {
        writer->started = parse_perf_date(value);
    }
}

void recording_read_header(Recording *recording, Span line)
{
    const char *colon = memchr(line.at, ':', line.length);
    if (!colon)
        return;
    Span key = span_trim(span_between(line.at + 1, colon));
    Span value = span_trim(span_between(colon + 1, span_end(line)));
    if (!value.length)
        return;
    if (span_is(key, "captured on") && recording->rows)
        fail(recording->reading->error,
             "%s: a second recording, captured on %.*s, follows the first. Give each a file of its "
             "own.",
             recording->name, (int)value.length, value.at);
    else if (span_is(key, "hostname"))
        recording->host = span_copy(recording->writer->pool, value);
    else if (span_is(key, "event"))
        read_event(recording, value);
    else if (span_is(key, "Total Lost Samples"))
        recording->lost = add_known(recording->lost, parse_number(value));
    else
        keep_first(recording, key, value);
}
