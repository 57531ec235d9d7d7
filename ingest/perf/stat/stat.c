#include "ingest/perf/stat/stat.h"

#include "ingest/perf/file_period.h"
#include "ingest/perf/rank_files.h"
#include "ingest/perf/stat/blocks.h"
#include "ingest/rank_labels.h"

/*
 * Most lines of `perf script` end in "(OBJECT)". Skipping them keeps the detection of such files
 * fast.
 */
static bool is_frame(Span line)
{
    return span_ends(line, ")") && !span_find(line, "%");
}

static const char *detect(Span head)
{
    static const char *const varieties[] = {[FORM_TEXT] = "text", "csv", "json"};
    if (span_find(head, STAT_TITLE))
        return "text";
    for (Span line; span_split(&head, '\n', &line);) {
        StatForm form =
            is_frame(line) ? FORM_NONE : row_proves_form(take_labelled_text(&line).text);
        if (form != FORM_NONE)
            return varieties[form];
    }
    return NULL;
}

static bool joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options)
{
    return options->grouping == GROUP_ONE_RUN || rank_file_joins(pool, bundle, file, options);
}

/*
 * Under --one-run, a bare number in a file's name is not taken as a rank, because it may just as
 * well number a set of counters.
 */
static bool read_files(StatSources *sources)
{
    Reading *reading = sources->reading;
    const Bundle *bundle = reading->bundle;
    bool merges = reading->options->grouping == GROUP_ONE_RUN;
    const double *ranks = merges ? marked_ranks(reading) : ranks_of_files(reading);
    for (size_t i = 0; ranks && i < bundle->files.count; i++)
        if (!blocks_read(sources, &bundle->files.items[i], ranks[i]))
            return false;
    return ranks != NULL;
}

static bool read_bundle(Reading *reading)
{
    StatSources sources = {reading};
    if (!read_files(&sources))
        return false;
    EACH (source, sources.list)
        tally_finish(source->tally);
    return true;
}

const Reader stat_reader = {
    .name = "perf-stat",
    .description = "perf stat as text, CSV (-x) or JSON (-j)",
    .kind = KIND_COUNTERS,
    .detect = detect,
    .landmarks = (const char *const[]){STAT_TITLE, "counter-value", "-clock", "cycles",
                                       "instructions", ",100.00,", NULL},
    .read = read_bundle,
    .joins = joins,
    .group_key = rank_file_key,
    .period_of = perf_text_period,
};
