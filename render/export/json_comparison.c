#include "render/export/json_comparison.h"

#include "analysis/compare/comparison_findings.h"
#include "analysis/compare/comparison_rows.h"
#include "analysis/compare/comparison_words.h"
#include "render/export/findings_json.h"

typedef struct {
    Pool *pool;
    const Words *words;
    const Comparison *comparison;
} Writing;

static void put_message(const Writing *writing, json_object *object, const char *key,
                        Message message)
{
    json_put_value(object, key, TEXT(words_text(writing->words, &message)));
}

static void put_flag(json_object *object, const char *key, bool flag)
{
    json_put(object, key, allocated(json_object_new_boolean(flag)));
}

static json_object *json_side(const Writing *writing, const ComparedSide *side)
{
    json_object *object = json_row(side_columns, side_row(writing->pool, side).items);
    json_object *ids = json_put_array(object, "runs");
    EACH (run, side->runs)
        json_append(ids, allocated(json_object_new_string((*run)->id)));
    if (side->test.outcome == OUTCOME_BASE)
        return object;
    put_message(writing, object, "text", side_verdict(writing->pool, writing->comparison, side));
    const ComparedSide *base = writing->comparison->sides.items;
    json_put(
        object, "came",
        json_findings(writing->words, writing->pool, findings_only_in(writing->pool, side, base)));
    json_put(
        object, "went",
        json_findings(writing->words, writing->pool, findings_only_in(writing->pool, base, side)));
    json_object *libraries = json_put_array(object, "changed_libraries");
    EACH (change, side->libraries) {
        json_object *item = json_append(libraries, json_new_object());
        json_put_value(item, "activity", TEXT(activity_name(change->activity)));
        json_put_value(item, "before", TEXT(change->before));
        json_put_value(item, "after", TEXT(change->after));
    }
    json_object *culprits = json_put_array(object, "culprits");
    EACH (change, side->main_changes) {
        json_object *item = json_append(culprits, json_new_object());
        json_put_value(item, "table", TEXT(item_kind_name((*change)->kind)));
        json_put_value(item, "name", TEXT(item_exported_name(&(*change)->item)));
        json_put_value(item, "change", NUMBER((*change)->change));
    }
    return object;
}

static void put_changes(const Writing *writing, json_object *tables, ItemKind kind)
{
    json_object *rows = NULL;
    EACH (side, writing->comparison->sides)
        EACH (change, side->changes[kind].all) {
            rows = rows ? rows : json_put_array(tables, item_kind_name(kind));
            json_append(rows,
                        json_row(change_columns, change_row(writing->pool, side, change).items));
        }
}

static void put_setup(const Comparison *comparison, json_object *tables)
{
    json_object *rows = json_put_array(tables, "setup");
    EACH (difference, comparison->setup) {
        json_object *row = json_append(rows, json_new_object());
        json_put_value(row, "key", TEXT(difference->key));
        put_flag(row, "varying", difference->is_varying);
        put_flag(row, "confounds", difference->confounds);
        json_object *values = json_put_object(row, "values");
        for (size_t i = 0; i < comparison->sides.count; i++)
            json_put_value(values, comparison->sides.items[i].label, TEXT(difference->values[i]));
    }
}

static void put_scaling(const Writing *writing, json_object *object, const Scaling *scaling)
{
    json_object *sizes = json_put_array(object, "scaling");
    EACH (size, scaling->sizes)
        json_append(sizes, json_row(size_columns, size_row(writing->pool, size).items));
    json_object *model = json_put_object(object, "scaling_model");
    json_put_value(model, "kind", TEXT(scaling_kind_name(scaling->kind)));
    put_flag(model, "guessed", scaling->is_guess);
    json_put_value(model, "advised_workers", NUMBER(scaling->advised->workers));
    json_put_value(model, "serial_seconds", NUMBER(scaling->serial_seconds));
    json_put_value(model, "parallel_seconds", NUMBER(scaling->parallel_seconds));
    json_put_value(model, "doubled_seconds", NUMBER(scaling->doubled_seconds));
    put_message(writing, model, "text", scaling_verdict(scaling));
    put_message(writing, model, "cause", scaling_cause(scaling));
}

static void put_findings(const Writing *writing, json_object *object)
{
    const Scaling *scaling = writing->comparison->scaling;
    Findings all = regression_findings(writing->pool, writing->comparison);
    Findings of_scaling = scaling ? scaling_findings(writing->pool, scaling) : (Findings){0};
    Findings of_clocks = clock_findings(writing->pool, writing->comparison);
    EACH (finding, of_clocks)
        PUSH(writing->pool, all, *finding);
    EACH (finding, of_scaling)
        PUSH(writing->pool, all, *finding);
    json_put(object, "findings", json_findings(writing->words, writing->pool, all));
}

static void put_comparison(const Writing *writing, json_object *object)
{
    const Comparison *comparison = writing->comparison;
    if (comparison->refusal.key) {
        put_message(writing, object, "refused", comparison->refusal);
        return;
    }
    json_put_value(object, "tolerance", NUMBER(100 * comparison->options.tolerance));
    if (comparison->gate)
        json_put_value(object, "limit", NUMBER(comparison->gate->limit));
    json_object *sides = json_put_array(object, "sides");
    EACH (side, comparison->sides)
        json_append(sides, json_side(writing, side));
    if (comparison->scaling)
        put_scaling(writing, object, comparison->scaling);
    put_findings(writing, object);
    json_object *caveats = json_put_array(object, "caveats");
    EACH (caveat, comparison->caveats) {
        json_object *item = json_append(caveats, json_new_object());
        json_put_value(item, "rule", TEXT(caveat->rule));
        put_message(writing, item, "text", caveat->text);
    }
    json_object *tables = json_put_object(object, "tables");
    put_setup(comparison, tables);
    for (ItemKind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        put_changes(writing, tables, kind);
}

static void put_check(const Writing *writing, json_object *object, const CiCheck *check)
{
    json_put_value(object, "result", TEXT(result_name(check->result)));
    json_object *trials = json_put_array(object, "trials");
    EACH (criterion, check->criteria) {
        json_object *item = json_append(trials, json_new_object());
        json_put_value(item, "name", TEXT(criterion->name));
        json_put_value(item, "result", TEXT(result_name(criterion->result)));
        json_put_value(item, "value", NUMBER(criterion->value));
        put_message(writing, item, "text", criterion->text);
    }
}

void json_put_comparison(json_object *report, const Comparison *comparison, const CiCheck *check)
{
    if (!comparison && !check)
        return;
    Pool *pool = pool_new();
    Words *words = words_load(pool);
    Writing writing = {pool, words, comparison};
    if (check)
        put_check(&writing, json_put_object(report, "check"), check);
    if (comparison)
        put_comparison(&writing, json_put_object(report, "comparison"));
    words_free(words);
    pool_free(pool);
}
