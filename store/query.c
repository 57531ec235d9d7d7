#include "store/query.h"

#include "store/connection.h"

static int bind(Store *store, sqlite3_stmt *statement, int index, Value value)
{
    if (value.text) {
        text_clear(&store->scratch);
        text_add_clean(&store->scratch, span_of(value.text));
        return sqlite3_bind_text64(statement, index, store->scratch.data, store->scratch.length,
                                   SQLITE_TRANSIENT, SQLITE_UTF8);
    }
    if (!known(value.number))
        return sqlite3_bind_null(statement, index);
    if (fabs(value.number) < 0x1p63 && (double)(int64_t)value.number == value.number)
        return sqlite3_bind_int64(statement, index, (int64_t)value.number);
    return sqlite3_bind_double(statement, index, value.number);
}

static bool bind_all(Store *store, sqlite3_stmt *statement, Values values)
{
    int wanted = sqlite3_bind_parameter_count(statement), result = SQLITE_OK;
    for (int i = 0; i < wanted && (size_t)i < values.count && result == SQLITE_OK; i++)
        result = bind(store, statement, i + 1, values.items[i]);
    return connection_check(store, result);
}

/* The statement is compiled at its first use, and lasts as long as the store. */
static sqlite3_stmt *kept_statement(Store *store, const char *sql)
{
    size_t number = intern(&store->sql, span_of(sql));
    if (number == store->statements.count)
        PUSH(store->pool, store->statements, connection_prepare(store, sql));
    return store->statements.items[number];
}

void store_do(Store *store, const char *sql, Values values)
{
    sqlite3_stmt *statement = kept_statement(store, sql);
    if (!statement || !bind_all(store, statement, values))
        return;
    connection_check(store, sqlite3_step(statement));
    sqlite3_reset(statement);
}

int64_t store_last_id(const Store *store)
{
    return sqlite3_last_insert_rowid(store->db);
}

int store_changes(const Store *store)
{
    return sqlite3_changes(store->db);
}

Query store_query(Store *store, const char *sql, Values values)
{
    Query query = {store, connection_prepare(store, sql)};
    if (query.statement && !bind_all(store, query.statement, values))
        query_end(&query);
    return query;
}

Query store_query_often(Store *store, const char *sql, Values values)
{
    Query query = {.store = store, .statement = kept_statement(store, sql), .is_kept = true};
    if (query.statement && (failed(&store->error) || !bind_all(store, query.statement, values)))
        query_end(&query);
    return query;
}

bool query_next(Query *query)
{
    if (!query->statement)
        return false;
    int result = sqlite3_step(query->statement);
    if (result == SQLITE_ROW)
        return true;
    connection_check(query->store, result);
    query_end(query);
    return false;
}

void query_end(Query *query)
{
    if (query->is_kept)
        sqlite3_reset(query->statement);
    else
        sqlite3_finalize(query->statement);
    query->statement = NULL;
}

double query_number(const Query *query, int column)
{
    sqlite3_value *value = sqlite3_column_value(query->statement, column);
    return sqlite3_value_type(value) == SQLITE_NULL ? MISSING : sqlite3_value_double(value);
}

int64_t query_id(const Query *query, int column)
{
    return sqlite3_column_int64(query->statement, column);
}

const char *query_text(const Query *query, int column)
{
    return (const char *)sqlite3_column_text(query->statement, column);
}

double store_number(Store *store, const char *sql, Values values)
{
    Query query = store_query(store, sql, values);
    double number = query_next(&query) ? query_number(&query, 0) : MISSING;
    query_end(&query);
    return number;
}

const char *store_text(Store *store, Pool *pool, const char *sql, Values values)
{
    Query query = store_query(store, sql, values);
    const char *text = query_next(&query) ? pool_copy(pool, query_text(&query, 0)) : NULL;
    query_end(&query);
    return text;
}

void query_read(const Query *query, int first, Pool *pool, const char **const *texts,
                double *const *numbers)
{
    for (; *texts; texts++)
        **texts = pool_copy(pool, query_text(query, first++));
    for (; *numbers; numbers++)
        **numbers = query_number(query, first++);
}
