#include "analysis/history/run_list.h"

#include "analysis/metric.h"
#include "base/text.h"

const Column run_list_columns[] = {
    {"id", "ID", UNIT_TEXT},
    {"label", "Label", UNIT_TEXT},
    {"started", "Started", UNIT_TEXT},
    {"app", "Program", UNIT_TEXT},
    {"user", "User", UNIT_TEXT},
    {"job", "Job", UNIT_TEXT},
    {"ranks", "Ranks", UNIT_COUNT},
    {"wall_seconds", "Time", UNIT_SECONDS},
    {"formats", "Formats", UNIT_TEXT},
    {"tags", "Tags", UNIT_TEXT},
    {NULL},
};

const Value *run_list_row(Run *run)
{
    Text formats = text_new(run->pool), tags = text_new(run->pool);
    EACH (source, run->sources)
        text_join(&formats, ",", source->format);
    EACH (tag, run->tags)
        text_join(&tags, ",", pool_printf(run->pool, "%s=%s", tag->key, tag->value));
    const Value cells[] = {
        TEXT(run->id),
        TEXT(run->label),
        TEXT(run->started),
        TEXT(run->app),
        TEXT(run->user),
        TEXT(run->job),
        NUMBER(metric_value(run, METRIC_RANKS)),
        NUMBER(metric_value(run, METRIC_WALL_SECONDS)),
        TEXT(formats.data),
        TEXT(tags.length ? tags.data : NULL),
    };
    return memcpy(pool_alloc(run->pool, 1, sizeof cells), cells, sizeof cells);
}
