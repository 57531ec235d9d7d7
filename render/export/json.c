#include "render/export/json.h"

#include "analysis/catalog.h"
#include "analysis/code/sampling.h"
#include "analysis/findings/verdict.h"
#include "analysis/part.h"
#include "base/version.h"
#include "render/export/findings_json.h"

static void put_sources(json_object *object, const Run *run)
{
    json_object *sources = json_put_array(object, "sources"),
                *warnings = json_put_array(object, "warnings");
    EACH (source, run->sources) {
        json_object *item = json_append(sources, json_new_object());
        json_put_value(item, "path", TEXT(source->path));
        json_put_value(item, "format", TEXT(source->format));
        json_put_value(item, "tool", TEXT(source->tool));
    }
    EACH (warning, run->warnings) {
        json_object *item = json_append(warnings, json_new_object());
        json_put_value(item, "code", TEXT(warning->code));
        json_put_value(item, "text", TEXT(warning->text));
    }
}

static void put_part(json_object *object, ShownPart part)
{
    if (!part.name)
        return;
    json_object *item = json_put_object(object, "part");
    json_put_value(item, "from_seconds", NUMBER(part.from));
    json_put_value(item, "to_seconds", NUMBER(part.to));
    json_put_value(item, "recording_seconds", NUMBER(part.recording_seconds));
    json_put_value(item, "focus", TEXT(part.focus));
    json_put_value(item, "percent", NUMBER(part.percent));
}

static void put_metrics(json_object *object, Run *run)
{
    json_object *values = json_put_object(object, "metrics"),
                *sources = json_put_object(object, "metric_sources");
    Metrics metrics = metrics_of(run);
    EACH (metric, metrics) {
        json_put_value(values, metric->column->key, NUMBER(metric->value));
        json_put_value(sources, metric->column->key, NUMBER(metric->source->index));
    }
}

static void put_tables(json_object *object, Run *run)
{
    json_object *tables = json_put_object(object, "tables"),
                *sources = json_put_object(object, "table_sources");
    for (const TableSpec *const *spec = catalog_tables; *spec; spec++) {
        const Table *table = (*spec)->is_large ? NULL : table_of(run, *spec, 0);
        if (!table || !table->source)
            continue;
        json_object *rows = json_put_array(tables, (*spec)->name);
        EACH (row, table->rows)
            json_append(rows, json_row((*spec)->columns, *row));
        json_put_value(sources, (*spec)->name, NUMBER(table->source->index));
    }
}

static void put_run(json_object *object, Run *run, const Words *words)
{
    json_put_value(object, "id", TEXT(run->id));
    json_put_value(object, "label", TEXT(run->label));
    json_put_value(object, "app", TEXT(run->app));
    json_put_value(object, "command", TEXT(run->command));
    json_put_value(object, "user", TEXT(run->user));
    json_put_value(object, "job", TEXT(run->job));
    json_put_value(object, "started", TEXT(run->started));
    json_put_value(object, "event", TEXT(sampled_event_of(run)));
    put_part(object, shown_part(run));
    json_object *tags = json_put_object(object, "tags");
    EACH (tag, run->tags)
        json_put_value(tags, tag->key, TEXT(tag->value));
    Message verdict = verdict_of(run);
    json_put_value(object, "verdict", TEXT(words_text(words, &verdict)));
    put_sources(object, run);
    json_put_diagnosis(object, words, run);
    put_metrics(object, run);
    put_tables(object, run);
}

json_object *json_report(Runs runs)
{
    Pool *pool = pool_new();
    Words *words = words_load(pool);
    json_object *report = json_new_object();
    json_put_value(report, "format", NUMBER(1));
    json_put_value(report, "generator", TEXT("hpcbrief " HPCBRIEF_VERSION));
    json_object *list = json_put_array(report, "runs");
    EACH (run, runs)
        put_run(json_append(list, json_new_object()), *run, words);
    words_free(words);
    pool_free(pool);
    return report;
}
