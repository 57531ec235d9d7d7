#include "analysis/compare/setup.h"

#include <ctype.h>

#include "base/text.h"
#include "store/vocabulary.h"

/* Variables that name a job or a login, and so differ whatever was changed. */
#define PASSING_VARIABLES                                                                   \
    "*JOB*ID|*_PID|*PID|*PORT*|*_UID|*_GID|*_TIME|*TMPDIR*|*SESSION*|*_URI*|*NODELIST|PWD|" \
    "OLDPWD|*_NODENAME|*_ADDR|*_IPADDR|*STEP*ID|*NAMESPACE|*_FILE_LOCATION|*_RANK"

#define MAIN_TRAITS "program|threads|input|cpu|machine|compiler|libraries"

#define UNSET "(not set)"

static bool names_trait(const char *name, const Trait *trait)
{
    return matches_any(name, trait->key) || matches_any(name, trait->also);
}

/* Whether one of the names given to --varying stands for the key. */
static bool setup_varies(Strings varying, const char *key)
{
    EACH (name, varying) {
        for (size_t i = 0; traits[i].key; i++)
            if (same(traits[i].key, key) && names_trait(*name, &traits[i]))
                return true;
    }
    return strings_have(varying, key);
}

static bool differ(const char *a, const char *b)
{
    return a && b && !same(a, b);
}

static Mismatch first_difference(Run *a, Run *b, Weight least, Strings varying)
{
    for (const Trait *trait = traits; trait->key; trait++)
        if (trait->weight >= least && !setup_varies(varying, trait->key) &&
            differ(trait_of(a, trait), trait_of(b, trait)))
            return (Mismatch){trait->key, trait_of(a, trait), trait_of(b, trait)};
    return (Mismatch){NULL};
}

Mismatch setup_obstacle(Run *a, Run *b, Strings varying)
{
    return first_difference(a, b, CONFOUNDS, varying);
}

const char *setup_signature(Run *run, Strings varying)
{
    Text signature = text_new(run->pool);
    for (const Trait *trait = traits; trait->key; trait++)
        if (trait->weight >= CONFOUNDS && !setup_varies(varying, trait->key) &&
            trait_of(run, trait))
            text_printf(&signature, "%s=%s\n", trait->key, trait_of(run, trait));
    return signature.data;
}

bool setup_differs(Run *a, Run *b, const char *key)
{
    for (const Trait *trait = traits; trait->key; trait++)
        if (same(trait->key, key))
            return differ(trait_of(a, trait), trait_of(b, trait));
    return false;
}

Mismatch setup_mismatch(Run *a, Run *b)
{
    return first_difference(a, b, DEFINES, (Strings){0});
}

/* Reads one thing of a run: `what` is a Trait, or the name of a variable or tag. */
typedef const char *Reading(Run *run, const void *what);

static const char *read_trait(Run *run, const void *trait)
{
    return trait_of(run, trait);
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
} Survey;

/* Sorted, so that the order of the runs makes no difference. */
static Strings distinct_values(Pool *pool, Runs side, Reading *read, const void *what)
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
 * A tag or variable that has a new value in most repetitions only names them, and is left out.
 * What the user said would differ is listed even if it does not, as that is worth knowing.
 */
static void survey_one(Survey *survey, SetupDifference row, Reading *read, const void *what)
{
    const char *first = NULL;
    bool differs = false, is_mixed = false, is_passing = false;
    row.values = NEW_ARRAY(survey->pool, const char *, survey->count);
    for (size_t side = 0; side < survey->count; side++) {
        Strings values = distinct_values(survey->pool, survey->sides[side], read, what);
        Text joined = text_new(survey->pool);
        EACH (value, values)
            text_join(&joined, " | ", *value);
        row.values[side] = values.count ? joined.data : NULL;
        first = first ? first : row.values[side];
        differs |= differ(first, row.values[side]);
        is_mixed |= values.count > 1;
        is_passing |=
            read != read_trait && values.count > 1 && 2 * values.count > survey->sides[side].count;
    }
    if ((differs && !is_passing) || (is_mixed && row.confounds) ||
        (first && strings_have(survey->varying, row.key)))
        PUSH(survey->pool, survey->found, row);
}

static Interner variable_names(Survey *survey)
{
    Interner names = {survey->pool};
    for (size_t side = 0; side < survey->count; side++) {
        Run *run = LAST(survey->sides[side]); /* of a history, the newest */
        EACH_ROW (row, run->store,
                  "SELECT key FROM source JOIN property ON property.source = source.id"
                  " WHERE run = ? AND section = ? AND value NOT NULL ORDER BY key",
                  VALUES(NUMBER(run->serial), TEXT(SECTION_ENVIRONMENT)))
            if (!matches_any(query_text(&row, 0), PASSING_VARIABLES))
                intern(&names, span_of(query_text(&row, 0)));
    }
    return names;
}

SetupDifferences setup_differences(Pool *pool, const Runs *sides, size_t count, Strings varying)
{
    Survey survey = {pool, sides, count, varying};
    for (const Trait *trait = traits; trait->key; trait++) {
        bool varies = setup_varies(varying, trait->key);
        survey_one(&survey,
                   (SetupDifference){trait->key, trait->heading, NULL, varies,
                                     !varies && trait->weight >= CONFOUNDS},
                   read_trait, trait);
    }
    EACH (tag, sides[0].items[0]->tags)
        survey_one(&survey,
                   (SetupDifference){tag->key, pool_printf(pool, "Tag %s", tag->key), NULL,
                                     setup_varies(varying, tag->key)},
                   read_tag, tag->key);
    Interner variables = variable_names(&survey);
    EACH (name, variables.keys) {
        bool varies = setup_varies(varying, name->at) || setup_varies(varying, "environment");
        survey_one(&survey, (SetupDifference){name->at, name->at, NULL, varies}, read_variable,
                   name->at);
    }
    SetupDifferences ordered = {0};
    for (int wanted = 1; wanted >= 0; wanted--)
        EACH (row, survey.found)
            if ((row->confounds || row->is_varying) == wanted)
                PUSH(pool, ordered, *row);
    return ordered;
}

const char *setup_unrecorded(Pool *pool, Runs runs)
{
    Text names = text_new(pool);
    for (const Trait *trait = traits; trait->key; trait++) {
        bool is_lacking = false;
        EACH (run, runs)
            is_lacking |= matches_any(trait->key, MAIN_TRAITS) && !trait_of(*run, trait);
        if (is_lacking)
            text_join(&names, ", ",
                      pool_printf(pool, "%c%s", tolower((unsigned char)trait->heading[0]),
                                  trait->heading + 1));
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
    for (size_t i = 0; traits[i].key; i++)
        if (names_trait(name, &traits[i]))
            return true;
    EACH (run, runs)
        if (read_tag(*run, name) || run_property(*run, SECTION_ENVIRONMENT, name))
            return true;
    return same(name, "environment");
}

const char *setup_keys(Pool *pool)
{
    Text keys = text_new(pool);
    for (size_t i = 0; traits[i].key; i++)
        text_join(&keys, ", ", traits[i].key);
    text_join(&keys, ", ", "environment");
    return keys.data;
}
