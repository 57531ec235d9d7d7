#include "render/export/findings_json.h"

#include "analysis/findings/tuning.h"

static json_object *new_item(json_object *array, const char *rule)
{
    json_object *item = json_new_object();
    json_append(array, item);
    json_put_value(item, "rule", TEXT(rule));
    return item;
}

static void put_part(json_object *item, const Words *words, Pool *pool, const Finding *finding,
                     const char *part)
{
    Message message = finding_part(pool, finding, part);
    if (words_have(words, message.key))
        json_put_value(item, part, TEXT(words_text(words, &message)));
}

static void put_culprit(json_object *item, const Words *words, const Finding *finding)
{
    Message where = finding_message(finding, "finding.where");
    json_object *at = json_new_object();
    for (const Argument *argument = where.arguments; argument < where.arguments + COMMON_ARGUMENTS;
         argument++)
        if (matches_any(argument->name, "rank|pid|host|thread|call|function|location|region|path"))
            json_put_value(at, argument->name, argument->value);
    if (finding->at.loop)
        json_put_value(at, "loop", NUMBER(finding->at.loop->number));
    json_put(item, "at", at);
    const char *text = words_text(words, &where);
    text += strspn(text, ", ");
    json_put_value(item, "where", TEXT(text[0] ? text : NULL));
}

static void put_evidence(json_object *item, const Finding *finding)
{
    json_object *evidence = json_new_object();
    for (size_t i = 0; i < COUNT_OF(finding->evidence) && finding->evidence[i].name; i++)
        json_put_value(evidence, finding->evidence[i].name, finding->evidence[i].value);
    json_put(item, "evidence", evidence);
}

static void put_finding(json_object *item, const Words *words, Pool *pool, const Finding *finding)
{
    json_put_value(item, "parent", TEXT(finding->parent ? finding->parent->rule : NULL));
    json_put_value(item, "severity", TEXT(severity_name(finding->severity)));
    json_put_value(item, "confidence", TEXT(confidence_name(finding->confidence)));
    json_put_value(item, "seconds", NUMBER(finding->seconds));
    json_put_value(item, "percent", NUMBER(100 * finding->share));
    json_put_value(item, "source",
                   NUMBER(finding->source ? (double)finding->source->index : MISSING));
    put_culprit(item, words, finding);
    put_part(item, words, pool, finding, "title");
    put_part(item, words, pool, finding, "text");
    put_part(item, words, pool, finding, "advice");
    put_evidence(item, finding);
}

json_object *json_findings(const Words *words, Pool *pool, Findings findings)
{
    json_object *array = allocated(json_object_new_array());
    EACH (finding, findings)
        put_finding(new_item(array, (*finding)->rule), words, pool, *finding);
    return array;
}

static json_object *json_caveats(const Words *words, Pool *pool, Findings caveats)
{
    json_object *array = allocated(json_object_new_array());
    EACH (caveat, caveats)
        put_part(new_item(array, (*caveat)->rule), words, pool, *caveat, "text");
    return array;
}

static json_object *json_names(Strings names)
{
    json_object *array = allocated(json_object_new_array());
    EACH (name, names)
        json_append(array, allocated(json_object_new_string(*name)));
    return array;
}

static void put_tuning(json_object *object, const Tuning *tuning)
{
    json_object *changed = json_new_object();
    EACH (threshold, tuning->thresholds)
        if (threshold->value != threshold->usual)
            json_put_value(changed, threshold->key, NUMBER(threshold->value));
    json_put(object, "thresholds", changed);
    json_put(object, "ignored", json_names(tuning->ignored));
}

void json_put_diagnosis(json_object *object, const Words *words, Run *run)
{
    const Diagnosis *diagnosis = diagnosis_of(run);
    const Finding *cause = diagnosis_cause(diagnosis);
    if (cause) {
        json_object *item = json_new_object();
        json_put_value(item, "rule", TEXT(cause->rule));
        put_finding(item, words, run->pool, cause);
        json_put(object, "cause", item);
    }
    json_put(object, "caveats", json_caveats(words, run->pool, diagnosis->caveats));
    json_put(object, "findings", json_findings(words, run->pool, diagnosis->findings));
    json_put(object, "passed", json_names(diagnosis->passed));
    json_object *array = allocated(json_object_new_array());
    EACH (unchecked, diagnosis->unchecked)
        json_put_value(new_item(array, unchecked->rule), "needs", TEXT(unchecked->needs));
    json_put(object, "not_checkable", array);
    if (run->tuning)
        put_tuning(object, run->tuning);
}
