#include "analysis/compare/setup.h"

#include <ctype.h>

#include "analysis/run_store.h"
#include "base/text.h"
#include "store/vocabulary.h"

/* These variables identify a job or a login, so they differ between any two runs. */
#define PER_JOB_VARIABLES                                                                   \
    "*JOB*ID|*_PID|*PID|*PORT*|*_UID|*_GID|*_TIME|*TMPDIR*|*SESSION*|*_URI*|*NODELIST|PWD|" \
    "OLDPWD|*_NODENAME|*_ADDR|*_IPADDR|*STEP*ID|*NAMESPACE|*_FILE_LOCATION|*_RANK"

#define MAIN_FIELDS "program|threads|input|cpu|machine|compiler|libraries"

#define UNSET "(not set)"

static bool names_field(const char *name, const SetupField *field)
{
    return matches_any(name, field->key) || matches_any(name, field->aliases);
}

bool setup_varies(Strings varying, const char *key)
{
    EACH (name, varying) {
        for (size_t i = 0; setup_fields[i].key; i++)
            if (same(setup_fields[i].key, key) && names_field(*name, &setup_fields[i]))
                return true;
    }
    return strings_have(varying, key);
}

Strings setup_also_varying(Pool *pool, Strings varying, const char *name)
{
    Strings longer = {0};
    EACH (other, varying)
        PUSH(pool, longer, *other);
    PUSH(pool, longer, name);
    return longer;
}

static bool differ(const char *a, const char *b)
{
    return a && b && !same(a, b);
}

static Mismatch first_difference(Run *a, Run *b, SetupRole least, Strings varying)
{
    for (const SetupField *field = setup_fields; field->key; field++)
        if (field->role >= least && !setup_varies(varying, field->key) &&
            differ(setup_value(a, field), setup_value(b, field)))
            return (Mismatch){field->key, setup_value(a, field), setup_value(b, field)};
    return (Mismatch){NULL};
}

Mismatch setup_confounder(Run *a, Run *b, Strings varying)
{
    return first_difference(a, b, SETUP_CONFOUNDS, varying);
}

const char *setup_signature(Run *run, Strings varying)
{
    Text signature = text_new(run->pool);
    for (const SetupField *field = setup_fields; field->key; field++)
        if (field->role >= SETUP_CONFOUNDS && !setup_varies(varying, field->key) &&
            setup_value(run, field))
            text_printf(&signature, "%s=%s\n", field->key, setup_value(run, field));
    return signature.data;
}

double setup_threads(Run *run)
{
    for (const SetupField *field = setup_fields; field->key; field++)
        if (same(field->key, "threads") && setup_value(run, field))
            return parse_number(span_of(setup_value(run, field)));
    return MISSING;
}

bool setup_differs(Run *a, Run *b, const char *key)
{
    for (const SetupField *field = setup_fields; field->key; field++)
        if (same(field->key, key))
            return differ(setup_value(a, field), setup_value(b, field));
    return false;
}

Mismatch setup_mismatch(Run *a, Run *b)
{
    return first_difference(a, b, SETUP_DEFINES, (Strings){0});
}

/* Reads one setting of a run. `what` is a SetupField, or the name of a variable or tag. */
typedef const char *ValueReader(Run *run, const void *what);

static const char *read_field(Run *run, const void *field)
{
    return setup_value(run, field);
}

static const Source *environment_of(Run *run)
{
    return run_source(run, "property WHERE section = '" SECTION_ENVIRONMENT "'");
}

static const char *read_variable(Run *run, const void *name)
{
    const Source *source = environment_of(run);
    return source ? store_text(run->store, run->pool,
                               "SELECT CASE count(*) WHEN 0 THEN ?4 ELSE min(value) END"
                               " FROM property WHERE source = ?1 AND section = ?2 AND key = ?3",
                               VALUES(NUMBER(source->id), TEXT(SECTION_ENVIRONMENT), TEXT(name),
                                      TEXT(UNSET)))
                  : NULL;
}

static const char *read_tag(Run *run, const void *key)
{
    EACH (tag, run->tags)
        if (same(tag->key, key))
            return tag->value;
    return NULL;
}

typedef struct {
    Pool *pool;
    const Runs *sides;
    size_t count;
    Strings varying;
    SetupDifferences found;
} SetupDiff;

/* The values are sorted, so that the order of the runs makes no difference. */
static Strings distinct_values(Pool *pool, Runs side, ValueReader *read, const void *what)
{
    Interner seen = {pool};
    Strings values = {0};
    EACH (run, side) {
        const char *value = read(*run, what);
        if (value && intern_is_new(&seen, span_of(value)))
            PUSH(pool, values, value);
    }
    SORT(values, by_rising_string);
    return values;
}

/*
 * A tag or variable that has a new value in most repetitions only identifies them, so it is left
 * out. A setting that the user said would differ is listed even if it does not, because that is
 * worth knowing.
 */
static void diff_field(SetupDiff *diff, SetupDifference row, ValueReader *read, const void *what)
{
    const char *first = NULL;
    bool differs = false, is_mixed = false, is_per_run = false;
    row.values = NEW_ARRAY(diff->pool, const char *, diff->count);
    for (size_t side = 0; side < diff->count; side++) {
        Strings values = distinct_values(diff->pool, diff->sides[side], read, what);
        Text joined = text_new(diff->pool);
        EACH (value, values)
            text_join(&joined, " | ", *value);
        row.values[side] = values.count ? joined.data : NULL;
        first = first ? first : row.values[side];
        differs |= differ(first, row.values[side]);
        is_mixed |= values.count > 1;
        is_per_run |=
            read != read_field && values.count > 1 && 2 * values.count > diff->sides[side].count;
    }
    if ((differs && !is_per_run) || (is_mixed && row.confounds) ||
        (first && strings_have(diff->varying, row.key)))
        PUSH(diff->pool, diff->found, row);
}

static Interner variable_names(SetupDiff *diff)
{
    Interner names = {diff->pool};
    for (size_t side = 0; side < diff->count; side++) {
        Run *run = LAST(diff->sides[side]); /* In a history, this is the newest run. */
        EACH_ROW (row, run->store,
                  "SELECT key FROM source JOIN property ON property.source = source.id"
                  " WHERE run = ? AND section = ? AND value NOT NULL ORDER BY key",
                  VALUES(NUMBER(run->serial), TEXT(SECTION_ENVIRONMENT)))
            if (!matches_any(query_text(&row, 0), PER_JOB_VARIABLES))
                intern(&names, span_of(query_text(&row, 0)));
    }
    return names;
}

SetupDifferences setup_differences(Pool *pool, const Runs *sides, size_t count, Strings varying)
{
    SetupDiff diff = {pool, sides, count, varying};
    for (const SetupField *field = setup_fields; field->key; field++) {
        bool varies = setup_varies(varying, field->key);
        diff_field(&diff,
                   (SetupDifference){field->key, field->heading, NULL, varies,
                                     !varies && field->role >= SETUP_CONFOUNDS},
                   read_field, field);
    }
    EACH (tag, sides[0].items[0]->tags)
        diff_field(&diff,
                   (SetupDifference){tag->key, pool_printf(pool, "Tag %s", tag->key), NULL,
                                     setup_varies(varying, tag->key)},
                   read_tag, tag->key);
    Interner variables = variable_names(&diff);
    EACH (name, variables.keys) {
        bool varies = setup_varies(varying, name->at) || setup_varies(varying, "environment");
        diff_field(&diff, (SetupDifference){name->at, name->at, NULL, varies}, read_variable,
                   name->at);
    }
    SetupDifferences ordered = {0};
    for (int wanted = 1; wanted >= 0; wanted--)
        EACH (row, diff.found)
            if ((row->confounds || row->is_varying) == wanted)
                PUSH(pool, ordered, *row);
    return ordered;
}

const char *setup_unrecorded(Pool *pool, Runs runs)
{
    Text names = text_new(pool);
    for (const SetupField *field = setup_fields; field->key; field++) {
        bool is_lacking = false;
        EACH (run, runs)
            is_lacking |= matches_any(field->key, MAIN_FIELDS) && !setup_value(*run, field);
        if (is_lacking)
            text_join(&names, ", ",
                      pool_printf(pool, "%c%s", tolower((unsigned char)field->heading[0]),
                                  field->heading + 1));
    }
    bool has_environment = true;
    EACH (run, runs)
        has_environment &= environment_of(*run) != NULL;
    if (!has_environment)
        text_join(&names, ", ", "environment");
    return names.length ? names.data : NULL;
}

bool setup_knows(Runs runs, const char *name)
{
    for (size_t i = 0; setup_fields[i].key; i++)
        if (names_field(name, &setup_fields[i]))
            return true;
    EACH (run, runs)
        if (read_tag(*run, name) || run_property(*run, SECTION_ENVIRONMENT, name))
            return true;
    return same(name, "environment");
}

const char *setup_keys(Pool *pool)
{
    Text keys = text_new(pool);
    for (size_t i = 0; setup_fields[i].key; i++)
        text_join(&keys, ", ", setup_fields[i].key);
    text_join(&keys, ", ", "environment");
    return keys.data;
}
