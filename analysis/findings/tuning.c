#include "analysis/findings/tuning.h"

#include <assert.h>

#include "analysis/findings/rules/rule.h"
#include "base/resource.h"
#include "base/stream.h"
#include "base/text.h"
#include "base/word.h"

typedef struct {
    Span key, value;
} Setting;

/*
 * Parses "key value", "key = value" or two cells of CSV. Whatever follows the value is a remark. A
 * blank line or a comment gives an empty key. A comma inside the value is kept, so that "0,5" is
 * never read as 0.
 */
static Setting setting_of(Pool *pool, Span line)
{
    char *text = span_copy(pool, take_cell(&line, "#"));
    for (char *at = text; (at = strpbrk(at, "=:;\""));)
        *at = ' ';
    char *key = text + strspn(text, " \t,"), *gap = key + strcspn(key, " \t,");
    Span rest = span_of(gap + strspn(gap, " \t,"));
    return (Setting){.key = span_between(key, gap), .value = take_word(&rest)};
}

Tuning *tuning_new(Pool *pool)
{
    Tuning *tuning = NEW(pool, Tuning);
    *tuning = (Tuning){pool, .cores = MISSING, .peak_gflops = MISSING, .peak_bandwidth = MISSING};
    Span rest = span_of(resource_find("analysis/findings/thresholds.tsv")->data), line;
    while (span_split(&rest, '\n', &line)) {
        Setting setting = setting_of(tuning->pool, line);
        double value = parse_number(setting.value);
        if (setting.key.length)
            PUSH(pool, tuning->thresholds, (Threshold){span_copy(pool, setting.key), value, value});
    }
    return tuning;
}

static const void *make_default(Run *run, const void *subject, int64_t scope)
{
    (void)subject, (void)scope;
    return tuning_new(run->pool);
}

const Tuning *run_tuning(Run *run)
{
    return run->tuning ? run->tuning : run_memo(run, make_default, NULL, 0);
}

static Threshold *find(const Tuning *tuning, const char *key)
{
    EACH (threshold, tuning->thresholds)
        if (!strcasecmp(threshold->key, key))
            return threshold;
    return NULL;
}

static const char *shown(Pool *pool, Span bytes)
{
    Text text = text_new(pool);
    text_add_clean(&text, bytes);
    return span_copy(pool, utf8_head(text.data, 60));
}

static bool apply(Tuning *tuning, Setting setting, const char *place, Error *error)
{
    const char *key = shown(tuning->pool, setting.key);
    char *digits = pool_copy(tuning->pool, shown(tuning->pool, setting.value));
    char *comma = strchr(digits, ',');
    if (comma && span_starts(span_of(digits), "0,"))
        *comma = '.'; /* A comma is certain to be a decimal mark only after a leading zero. */
    Threshold *threshold = find(tuning, key);
    double value = parse_number(span_of(digits));
    if (!threshold)
        return fail(error, "%s: there is no threshold '%s'. docs/rules.md lists them.", place, key);
    if (!(value >= 0))
        return fail(error, "%s: %s needs a number such as %g, with a decimal point, not '%s'.",
                    place, key, threshold->usual, digits);
    if (value > 1 && threshold->usual < 1 && !matches_any(key, "*seconds|*shortest_run"))
        return fail(error, "%s: %s is a fraction such as %g, not a percentage. Write %g for %s %%.",
                    place, key, threshold->usual, value / 100, digits);
    threshold->value = value;
    return true;
}

bool tuning_read(Tuning *tuning, const char *path, Error *error)
{
    Stream *stream = stream_open(path, error);
    bool is_sound = stream != NULL;
    for (Span line; is_sound && stream_line(stream, &line);) {
        Setting setting = setting_of(tuning->pool, line);
        const char *place = pool_printf(tuning->pool, "%s:%zu", path, stream_line_number(stream));
        is_sound = !setting.key.length || apply(tuning, setting, place, error);
    }
    is_sound = is_sound && stream_status(stream, error) == STREAM_WHOLE;
    if (stream)
        stream_close(stream);
    return is_sound;
}

bool tuning_ignore(Tuning *tuning, const char *name, Error *error)
{
    Text names = text_new(tuning->pool);
    for (const Rule *const *set = rule_sets; *set; set++) {
        for (const Rule *rule = *set; rule->name; rule++) {
            text_join(&names, ", ", rule->name);
            if (strcasecmp(rule->name, name) != 0)
                continue;
            if (!tuning_ignores(tuning, rule->name))
                PUSH(tuning->pool, tuning->ignored, rule->name);
            return true;
        }
    }
    return fail(error, "there is no rule '%s'. Choose from: %s.", name, names.data);
}

double tuning_threshold(const Tuning *tuning, const char *key)
{
    const Threshold *threshold = find(tuning, key);
    assert(threshold);
    return threshold->value;
}

bool tuning_ignores(const Tuning *tuning, const char *rule)
{
    EACH (ignored, tuning->ignored)
        if (same(*ignored, rule))
            return true;
    return false;
}

const char *tuning_changes(const Tuning *tuning, Pool *pool)
{
    Text changes = text_new(pool);
    EACH (threshold, tuning->thresholds)
        if (threshold->value != threshold->usual)
            text_join(&changes, ", ",
                      pool_printf(pool, "%s = %g", threshold->key, threshold->value));
    return changes.data;
}
