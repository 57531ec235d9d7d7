#include "ingest/stat/stat.h"

#include "ingest/stat/blocks.h"

/* Text without a title is believed only with the time stamp of -I: any log has lines like "3 ok".
 */
static const char *detect(Span head)
{
    static const char *const varieties[] = {[FORM_TEXT] = "text", "csv", "json"};
    if (span_find(head, STAT_TITLE))
        return "text";
    for (Span line; span_split(&head, '\n', &line);) {
        StatRow row;
        StatForm form = row_parse(line, &row);
        if (form != FORM_NONE && row.event.length &&
            (form != FORM_TEXT ||
             (known(row.time) && row.is_aligned && !span_ends(row.event, ":"))))
            return varieties[form];
    }
    return NULL;
}

static bool joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options)
{
    (void)pool, (void)bundle, (void)file;
    return options->grouping == GROUP_ONE_RUN;
}

static bool read_bundle(Reading *reading)
{
    StatSources sources = {reading};
    EACH (file, reading->bundle->files)
        if (!blocks_read(&sources, file, MISSING))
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
    .read = read_bundle,
    .joins = joins,
};
