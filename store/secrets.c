#include "store/secrets.h"

#include "base/environment.h"
#include "base/secrets.h"
#include "store/connection.h"
#include "store/vocabulary.h"

typedef void SqlFunction(sqlite3_context *context, int count, sqlite3_value **arguments);

static void define(Store *store, const char *name, int count, SqlFunction *function)
{
    if (!failed(&store->error))
        connection_check(store, sqlite3_create_function(store->db, name, count, SQLITE_UTF8, NULL,
                                                        function, NULL, NULL));
}

static void sql_without_secrets(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    Pool *pool = pool_new();
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    sqlite3_result_text(context, without_secrets(pool, text), -1, SQLITE_TRANSIENT);
    pool_free(pool);
}

static void sql_if_safe(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    const char *value = (const char *)sqlite3_value_text(arguments[1]);
    if (name && value && environment_is_safe(name, value))
        sqlite3_result_value(context, arguments[1]);
}

static void sql_always(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    sqlite3_result_value(context, arguments[1]);
}

void secrets_define_function(Store *store)
{
    define(store, "without_secrets", 1, sql_without_secrets);
}

/* A temporary view hides the table of the same name, so no query can forget to withhold. */
void secrets_withhold_environment(Store *store)
{
    define(store, "shown_value", 2, sql_if_safe);
    connection_script(store,
                      "CREATE TEMP VIEW property AS SELECT source, id, section, key,"
                      " CASE section WHEN '" SECTION_ENVIRONMENT "' THEN shown_value(key, value)"
                      " ELSE value END AS value, content FROM main.property");
}

void secrets_show_environment(Store *store)
{
    define(store, "shown_value", 2, sql_always);
}
