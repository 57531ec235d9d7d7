#include "analysis/part.h"

#include "analysis/code/sampling.h"
#include "analysis/metric.h"
#include "analysis/run_store.h"
#include "analysis/timeline/timeline.h"
#include "base/path.h"
#include "base/text.h"
#include "store/run_part.h"

ShownPart shown_part(Run *run)
{
    const Source *source = run_source(run, "measure WHERE key = 'part_percent'");
    ShownPart part = {
        .name = source ? run_property(run, SECTION_TOOL, PROPERTY_PART) : NULL,
        .focus = source ? run_property(run, SECTION_TOOL, PROPERTY_FOCUS) : NULL,
        .from = source_measure(run, source, MEASURE_PART_FROM_SECONDS),
        .to = source_measure(run, source, MEASURE_PART_TO_SECONDS),
        .recording_seconds = source_measure(run, source, MEASURE_RECORDING_SECONDS),
        .percent = source_measure(run, source, MEASURE_PART_PERCENT),
    };
    part.cuts_time = source && (!part.focus || part.from > 0 || part.to < part.recording_seconds);
    return part;
}

Message part_message(Run *run, const char *key)
{
    ShownPart part = shown_part(run);
    return (Message){key,
                     {{"share", UNIT_PERCENT, NUMBER(part.percent)},
                      {"from", UNIT_SECONDS, NUMBER(part.cuts_time ? part.from : MISSING)},
                      {"to", UNIT_SECONDS, NUMBER(part.to)},
                      {"whole", UNIT_SECONDS, NUMBER(part.recording_seconds)},
                      {"focus", UNIT_CODE, TEXT(part.focus)}}};
}

Message part_note(Run *run)
{
    return part_message(run, "part.note");
}

/* Appends the text as one word for a POSIX shell, quoted if that is needed. */
static void add_quoted(Text *command, Span text)
{
    static const char inert[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_./:,+-";
    bool is_inert = true;
    for (size_t i = 0; i < text.length; i++)
        is_inert &= strchr(inert, text.at[i]) != NULL;
    text_add(command, is_inert ? "" : "'");
    for (size_t i = 0; i < text.length; i++)
        text_add_span(command, text.at[i] == '\'' ? span_of("'\\''") : (Span){text.at + i, 1});
    text_add(command, is_inert ? "" : "'");
}

/* Returns the digits of the rank in a name such as job-rank3.data, or an empty span. */
static Span rank_digits(const char *name)
{
    Span digits = {name, 0};
    for (const char *at = name; (at = strcasestr(at, "rank"));) {
        at += strlen("rank");
        at += *at == '_' || *at == '-';
        if (strspn(at, "0123456789"))
            digits = (Span){at, strspn(at, "0123456789")};
    }
    return digits;
}

/*
 * Appends the profile's name, without its folder. Only the first rank's path is stored, so the rank
 * number becomes a wildcard. A pipe has no name, and gets a placeholder.
 */
static void add_files(Text *command, Run *run, const Source *source)
{
    const char *name = path_base(source->path);
    bool has_rank_files = metric_in(run, source, METRIC_RANKS) > 1 &&
                          !source_flag(run, source, MEASURE_RANKS_ARE_ASSUMED);
    Span rank = has_rank_files ? rank_digits(name) : (Span){name, 0};
    if (matches_any(source->path, "-|/dev/*") || (has_rank_files && !rank.length)) {
        text_add(command, "PROFILE...");
        return;
    }
    text_add(command, name[0] == '-' || name[0] == '@' ? "./" : "");
    add_quoted(command, span_between(name, rank.at));
    text_add(command, rank.length ? "*" : "");
    add_quoted(command, span_of(span_end(rank)));
}

static void add_option(Text *command, const char *option, const char *value)
{
    text_printf(command, "--%s ", option);
    add_quoted(command, span_of(value));
    text_add(command, " ");
}

const char *part_command(Run *run, double start, double stop)
{
    const Timeline *timeline = timeline_of(run);
    if (!timeline)
        return NULL;
    ShownPart shown = shown_part(run);
    double offset = known_or(shown.from, 0);
    bool runs_to_end = stop >= timeline->seconds && !(shown.to < shown.recording_seconds);
    RunPart part = {.from = offset + start, .to = runs_to_end ? 0 : offset + stop};
    Text command = text_new(run->pool);
    text_add(&command, "hpcbrief report ");
    add_option(&command, "time", run_part_time_text(run->pool, part));
    if (shown.focus)
        add_option(&command, "focus", shown.focus);
    const char *event = sampled_event_of(run);
    if (event && source_measure(run, timeline->source, MEASURE_SAMPLES_ARE_TIME) == 0)
        add_option(&command, "event", event);
    add_files(&command, run, timeline->source);
    return command.data;
}
