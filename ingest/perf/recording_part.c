#include "ingest/perf/recording_part.h"

#include <regex.h>

struct FocusPattern {
    const char *text;
    regex_t expression;
    bool is_expression;
};

/*
 * The pattern is also tried as plain text, so that a name copied from a page, such as
 * operator[](int), matches.
 */
static bool is_in_focus(const void *context, const char *name)
{
    const FocusPattern *pattern = context;
    return strstr(name, pattern->text) ||
           (pattern->is_expression && regexec(&pattern->expression, name, 0, NULL, 0) == 0);
}

FocusPattern *part_begin(Recording *recording)
{
    RunPart part = recording->reading->options->part;
    FocusPattern *pattern = part.focus ? NEW(recording->reading->pool, FocusPattern) : NULL;
    if (pattern) {
        pattern->text = part.focus;
        pattern->is_expression =
            regcomp(&pattern->expression, part.focus, REG_EXTENDED | REG_NOSUB) == 0;
    }
    if (!run_part_is_whole(part))
        samples_set_filter(recording->samples,
                           (SampleFilter){.from = part.from,
                                          .to = part.to > 0 ? part.to : INFINITY,
                                          .is_in_focus = pattern ? is_in_focus : NULL,
                                          .context = pattern});
    return pattern;
}

void part_end(FocusPattern *pattern)
{
    if (pattern && pattern->is_expression)
        regfree(&pattern->expression);
}

static bool check_part(const Recording *recording, SampleTotals kept)
{
    const Reading *reading = recording->reading;
    RunPart part = reading->options->part;
    const char *name = reading->bundle->files.items[0].name;
    if (run_part_cuts_time(part) && (!known(recording->duration) || recording->is_unordered))
        return fail(
            reading->error,
            "%s has no time stamps that --time could go by. Write it with: " PERF_SCRIPT_COMMAND,
            name);
    if (kept.weight > 0)
        return true;
    if (!part.focus || part.from > recording->duration)
        return fail(reading->error, "%s has no samples in --time %s. The recording lasts %.3f s.",
                    name, run_part_time_text(reading->pool, part), recording->duration);
    return fail(reading->error,
                "%s has no call stack%s through a function that matches '%s'. The pattern is a "
                "piece of a name or an extended regular expression, and letter case counts. "
                "`hpcbrief export functions` lists the names.",
                name, run_part_cuts_time(part) ? " in that time" : "", part.focus);
}

static void describe_part(const Recording *recording, double share)
{
    Writer *writer = recording->writer;
    RunPart part = recording->reading->options->part;
    double end = part.to > 0 && part.to < recording->duration ? part.to : recording->duration;
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_TOOL, PROPERTY_PART,
                    run_part_text(writer->pool, part));
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_TOOL, PROPERTY_FOCUS, part.focus);
    writer_measure(writer, MEASURE_PART_PERCENT, 100 * share);
    if (!known(end) || recording->is_unordered)
        return;
    writer_measure(writer, MEASURE_PART_FROM_SECONDS, part.from);
    writer_measure(writer, MEASURE_PART_TO_SECONDS, end);
    writer_measure(writer, MEASURE_RECORDING_SECONDS, recording->duration);
}

static void warn_of_omissions(const Recording *recording, size_t idle_files)
{
    const Bundle *bundle = recording->reading->bundle;
    if (idle_files)
        writer_warn(recording->writer, "idle-ranks",
                    "%s: %zu of the %zu ranks have no samples in this part, and are left out.",
                    bundle->label, idle_files, bundle->files.count);
    if (recording->has_sleeps && run_part_cuts_time(recording->reading->options->part))
        writer_warn(recording->writer, "untimed-sleeps",
                    "%s: off-CPU samples do not say when a thread slept, so --time leaves them "
                    "out. Record with --switch-events to see the sleeps of a part.",
                    bundle->label);
}

bool part_finish(Recording *recording, size_t idle_files)
{
    if (run_part_is_whole(recording->reading->options->part))
        return true;
    SampledEvents *events = &recording->events;
    SampleTotals kept = samples_totals(recording->samples);
    if (!check_part(recording, kept))
        return false;
    SampledEvent *main = &events->all.items[events->main - 1];
    describe_part(recording, kept.weight / main->weight);
    warn_of_omissions(recording, idle_files);
    /* Lost samples have no stack, so they are assumed to be in the focus in the same proportion. */
    if (recording->reading->options->part.focus)
        recording->lost = round(recording->lost * known_or(kept.count / main->samples, 1));
    EACH (event, events->all)
        event->samples = event->weight = MISSING;
    main->samples = kept.count;
    main->weight = kept.weight;
    return true;
}
