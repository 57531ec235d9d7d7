#include "store/select.h"

#include "base/text.h"
#include "store/query.h"

enum { SHORTEST_ID = 4 };

static const struct {
    const char *key, *condition;
} fields[] = {
    {"id", "instr(id, lower(?)) = 1"},
    {"label", "label = ?"},
    {"app", "app = ?"},
    {"user", "user = ?"},
    {"job", "job = ?"},
    {"date", "instr(started, ?) = 1"},
    {"ranks", "CAST(ranks AS TEXT) = ?"},
};

typedef struct {
    Pool *pool;
    Text sql;
    LIST(Value) values;
    int64_t back; /* the N of latest~N; -1 for all matches */
} Selection;

static const char *condition_for(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (same(key, fields[i].key))
            return fields[i].condition;
    return NULL;
}

bool select_reserves(const char *key)
{
    return condition_for(key) != NULL;
}

static void require(Selection *selection, const char *key, const char *value)
{
    const char *condition = condition_for(key);
    if (!condition) {
        condition = "serial IN (SELECT run FROM tag WHERE key = ? AND value = ?)";
        PUSH(selection->pool, selection->values, TEXT(key));
    }
    PUSH(selection->pool, selection->values, TEXT(value));
    text_join(&selection->sql, " AND ", condition);
}

static bool add_term(Selection *selection, Span term)
{
    char *text = span_copy(selection->pool, term), *equals = strchr(text, '=');
    if (equals && equals != text) {
        *equals = '\0';
        require(selection, text, equals + 1);
    } else if (span_is(term, "latest")) {
        selection->back = 0;
    } else if (span_starts(term, "latest~")) {
        return parse_integer(span_after(term, strlen("latest~")), &selection->back) &&
               selection->back >= 0;
    } else if (term.length >= SHORTEST_ID && !text[strspn(text, "0123456789abcdefABCDEF")]) {
        require(selection, "id", text);
    } else {
        return false;
    }
    return true;
}

static Selection selection_new(Pool *pool)
{
    Selection selection = {pool, text_new(pool), .back = -1};
    text_add(&selection.sql, "SELECT serial FROM runs WHERE 1");
    return selection;
}

static void gather(Store *store, Selection *selection, Serials *runs)
{
    if (selection->back < 0)
        text_add(&selection->sql, " ORDER BY started, serial");
    else
        text_printf(&selection->sql, " ORDER BY started DESC, serial DESC LIMIT 1 OFFSET %lld",
                    (long long)selection->back);
    Values values = {selection->values.items, selection->values.count};
    EACH_ROW (row, store, selection->sql.data, values)
        PUSH(selection->pool, *runs, query_id(&row, 0));
}

bool select_runs(Store *store, Pool *pool, const char *selector, Serials *runs, Error *error)
{
    Selection selection = selection_new(pool);
    Span rest = span_of(selector + (selector[0] == '@'));
    for (Span term; span_split(&rest, ',', &term);)
        if (!add_term(&selection, span_trim(term)))
            return fail(error,
                        "cannot read '%.*s' in the selector %s. Write @ID, @latest, @latest~1 or "
                        "@KEY=VALUE, as in @app=halo,ranks=64.",
                        (int)term.length, term.at, selector);
    gather(store, &selection, runs);
    return store_ok(store, error);
}

void select_all(Store *store, Pool *pool, Serials *runs)
{
    Selection selection = selection_new(pool);
    gather(store, &selection, runs);
}
