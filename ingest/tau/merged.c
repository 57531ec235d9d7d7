/* tauprofile.xml: a series of XML documents, which define timers and give each thread's values. */
#include "ingest/tau/profile.h"
#include "ingest/xml/xml.h"

typedef enum { DEFINES_METRIC, DEFINES_TIMER, DEFINES_EVENT } Defined;

/* Ids hold for all threads, unless one thread's own definitions give them another meaning. */
typedef struct {
    size_t thread; /* NOT_FOUND for all */
    size_t kind;
    int64_t id;
} DefinitionKey;

typedef struct {
    TauProfile *profile;
    Pool *pool;
    Interner thread_ids, keys, event_names;
    LIST(size_t) threads;  /* by id */
    LIST(size_t) meanings; /* by key */
    size_t derived;        /* the open elements that hold totals or means, and no thread's values */

    /* Of the elements that are open. */
    size_t thread;
    int64_t id;
    Text name, groups;
    LIST(size_t) metrics;
} Merged;

static void define(Merged *merged, Defined kind, size_t meaning)
{
    DefinitionKey key = {.thread = merged->thread, .kind = kind, .id = merged->id};
    size_t number = intern(&merged->keys, KEY(key));
    if (number == merged->meanings.count)
        PUSH(merged->pool, merged->meanings, meaning);
    merged->meanings.items[number] = meaning;
}

static size_t meaning_of(const Merged *merged, Defined kind, double id)
{
    if (!(id >= 0 && id < INT32_MAX))
        return NOT_FOUND;
    DefinitionKey key = {.thread = merged->thread, .kind = kind, .id = (int64_t)id};
    size_t number = intern_find(&merged->keys, KEY(key));
    key.thread = NOT_FOUND;
    number = number == NOT_FOUND ? intern_find(&merged->keys, KEY(key)) : number;
    return number == NOT_FOUND ? NOT_FOUND : merged->meanings.items[number];
}

static bool start_thread(Merged *merged, XmlAttributes attributes)
{
    TauPlace place = {0};
    if (!parse_integer(xml_attribute(attributes, "node"), &place.node) ||
        !parse_integer(xml_attribute(attributes, "context"), &place.context) ||
        !parse_integer(xml_attribute(attributes, "thread"), &place.thread) || place.thread < 0)
        return false;
    place.node = place.node < 0 ? 0 : place.node; /* TAU's -1 is a process without a rank. */
    merged->thread = tau_thread(merged->profile, place);
    if (intern_is_new(&merged->thread_ids, xml_attribute(attributes, "id")))
        PUSH(merged->pool, merged->threads, merged->thread);
    return merged->thread != NOT_FOUND;
}

static void select_thread(Merged *merged, XmlAttributes attributes)
{
    size_t number = intern_find(&merged->thread_ids, xml_attribute(attributes, "thread"));
    merged->thread = number < merged->threads.count ? merged->threads.items[number] : NOT_FOUND;
}

/* A thread's profiles are cumulative snapshots, so the last replaces the others. */
static bool start_values(Merged *merged, XmlAttributes attributes)
{
    if (merged->thread == NOT_FOUND)
        return false;
    merged->profile->threads.items[merged->thread].first_cell = merged->profile->cells.count;
    merged->metrics.count = 0;
    for (Span rest = span_trim(xml_attribute(attributes, "metrics")); rest.length;) {
        PUSH(merged->pool, merged->metrics,
             meaning_of(merged, DEFINES_METRIC, tau_take_number(&rest)));
        if (LAST(merged->metrics) == NOT_FOUND)
            return false;
    }
    return true;
}

static bool on_start(void *context, const char *name, XmlAttributes attributes)
{
    Merged *merged = context;
    if (merged->derived || strstr(name, "derived")) {
        merged->derived++;
    } else if (same(name, "thread")) {
        return start_thread(merged, attributes);
    } else if (same(name, "definitions") || same(name, "profile")) {
        select_thread(merged, attributes);
    } else if (same(name, "interval_data")) {
        return start_values(merged, attributes);
    } else if (same(name, "metric") || same(name, "event") || same(name, "userevent")) {
        text_clear(&merged->name);
        text_clear(&merged->groups);
        return parse_integer(xml_attribute(attributes, "id"), &merged->id);
    }
    return true;
}

/*
 * A timer's id, calls and child calls, and then its exclusive and inclusive value in each metric.
 */
static bool read_timer(Merged *merged, Span rest)
{
    size_t timer = meaning_of(merged, DEFINES_TIMER, tau_take_number(&rest));
    TauCell cell = {.timer = (uint32_t)timer,
                    .thread = (uint32_t)merged->thread,
                    .calls = tau_take_number(&rest)};
    tau_take_number(&rest);
    EACH (metric, merged->metrics) {
        cell.metric = (uint32_t)*metric;
        cell.exclusive = tau_take_number(&rest);
        cell.inclusive = tau_take_number(&rest);
        if (timer == NOT_FOUND || !known(cell.calls + cell.exclusive + cell.inclusive) ||
            !tau_add_cell(merged->profile, cell))
            return false;
    }
    return true;
}

/* A user event's id, count, largest, least and mean. */
static bool read_event(Merged *merged, Span rest)
{
    size_t event = meaning_of(merged, DEFINES_EVENT, tau_take_number(&rest));
    double numbers[4];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = tau_take_number(&rest);
    if (event != NOT_FOUND)
        tau_add_event(merged->profile, merged->thread, merged->event_names.keys.items[event],
                      numbers[0], numbers[3]);
    return true;
}

static bool read_lines(Merged *merged, Span text, bool (*read)(Merged *merged, Span line))
{
    bool is_sound = merged->thread != NOT_FOUND;
    for (Span line; is_sound && span_split(&text, '\n', &line);)
        is_sound = !span_trim(line).length || read(merged, line);
    return is_sound;
}

static bool on_end(void *context, const char *name, const char *parent, Span text)
{
    Merged *merged = context;
    TauProfile *profile = merged->profile;
    Span own_name = text_span(&merged->name);
    if (merged->derived) {
        merged->derived--;
    } else if (same(name, "name") || same(name, "group")) {
        Text *field = same(name, "name") ? &merged->name : &merged->groups;
        text_clear(field);
        text_add_span(field, text);
    } else if (same(name, "value") && same(parent, "attribute") && merged->thread != NOT_FOUND) {
        tau_add_fact(profile, merged->thread, own_name, text);
    } else if (same(name, "metric")) {
        define(merged, DEFINES_METRIC, tau_metric(profile, own_name));
    } else if (same(name, "event")) {
        define(merged, DEFINES_TIMER, tau_timer(profile, own_name, text_span(&merged->groups)));
    } else if (same(name, "userevent")) {
        define(merged, DEFINES_EVENT, intern(&merged->event_names, own_name));
    } else if (same(name, "interval_data")) {
        return read_lines(merged, text, read_timer);
    } else if (same(name, "atomic_data")) {
        return read_lines(merged, text, read_event);
    }
    return !failed(profile->reading->error);
}

/* The documents get one root. The NUL bytes that TAU leaves between them become harmless text. */
bool tau_read_merged(TauProfile *profile, Stream *stream)
{
    Reading *reading = profile->reading;
    Interner empty = {.pool = reading->pool};
    Merged merged = {.profile = profile,
                     .pool = reading->pool,
                     .thread_ids = empty,
                     .keys = empty,
                     .event_names = empty,
                     .thread = NOT_FOUND,
                     .name = text_new(reading->pool),
                     .groups = text_new(reading->pool)};
    XmlReader *xml = xml_open((XmlHandlers){.start = on_start, .end = on_end, .context = &merged});
    bool is_sound = xml_feed(xml, span_of("<all>"));
    for (Span line; is_sound && stream_line(stream, &line);) {
        profile->line = stream_line_number(stream);
        is_sound =
            (span_starts(line, "<?xml") || xml_feed(xml, line)) && xml_feed(xml, span_of("\n"));
    }
    xml_feed(xml, span_of("</all>"));
    bool is_whole = xml_close(xml);
    if (failed(reading->error))
        return false;
    if (!is_whole)
        writer_incomplete(reading->writer, is_sound ? INCOMPLETE_TRUNCATED : INCOMPLETE_DAMAGED,
                          "%s:%zu: the file %s, so any later threads are missing. Copy it again, "
                          "once the job has ended.",
                          profile->name, profile->line, is_sound ? "ends early" : "is damaged");
    return true;
}
