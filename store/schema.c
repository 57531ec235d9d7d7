#include "store/schema.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/resource.h"
#include "store/connection.h"
#include "store/query.h"
#include "store/secrets.h"

enum { HEADER_SIZE = 100, VERSION_AT = 60, APPLICATION_AT = 68 };

static int64_t big_endian(const unsigned char *bytes)
{
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static bool refuse_newer(const char *path, int64_t version, const Schema *schema, Error *error)
{
    return version <= schema->version ||
           fail(error,
                "%s has format %lld, and this hpcbrief reads up to format %d. Upgrade hpcbrief.",
                path, (long long)version, schema->version);
}

/*
 * Merely opening a database with SQLite can replay its journal and so change it. Another program's
 * database is therefore recognised from the bytes of its header.
 */
static bool check_header(const Schema *schema, const char *path, StoreAccess access, Error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail(error, "%s is not a plain file, as a database must be. Name another.", path);
    FILE *file = fopen(path, "rbe");
    if (!file && errno == ENOENT)
        return access == STORE_CREATE ||
               fail(error, "there is no database %s. `hpcbrief ingest --db` makes one.", path);
    if (!file)
        return fail(error, "cannot read %s: %s.", path, strerror(errno));
    unsigned char header[HEADER_SIZE] = {0};
    size_t size = fread(header, 1, sizeof header, file);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return fail(error, "cannot read %s: %s.", path, strerror(cause));
    if (size && big_endian(header + APPLICATION_AT) != SCHEMA_APPLICATION_ID)
        return fail(error,
                    "%s is not an hpcbrief database, and was left as it is. Name another file.",
                    path);
    return refuse_newer(path, big_endian(header + VERSION_AT), schema, error);
}

static int version_of(Store *store)
{
    return (int)known_or(store_number(store, "PRAGMA user_version", NO_VALUES), 0);
}

static Store *open_temporary(const char *name)
{
    return connection_open("", name, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
}

/*
 * Builds a script with one statement for each view of the store. `statement` is an SQL expression
 * over sqlite_master that yields that statement.
 */
static const char *for_each_view(Store *store, const char *statement)
{
    const char *sql = pool_printf(
        store->pool, "SELECT group_concat(%s, ';') FROM sqlite_master WHERE type = 'view'",
        statement);
    const char *script = store_text(store, store->pool, sql, NO_VALUES);
    return script ? script : "";
}

static void create_views(Store *store, const Schema *schema)
{
    Store *fresh = open_temporary(store->name);
    connection_script(fresh, schema->create);
    connection_script(store, for_each_view(fresh, "sql"));
    if (!failed(&store->error))
        store_ok(fresh, &store->error);
    store_close(fresh);
}

static void migrate(Store *store, const Schema *schema, int from)
{
    secrets_define_function(store);
    connection_script(store, for_each_view(store, "'DROP VIEW ' || quote(name)"));
    for (int next = from + 1; next <= schema->version && !failed(&store->error); next++) {
        const char *migration = schema->migrations[next];
        if (migration && migration[0])
            connection_script(store, migration);
        else
            fail(&store->error,
                 "%s has format %d, and this hpcbrief was built without the migration to format "
                 "%d. The file was left as it is. Install a complete build.",
                 store->name, from, next);
    }
    create_views(store, schema);
}

static void upgrade(Store *store, const Schema *schema)
{
    connection_script(store, "PRAGMA page_size = 8192");
    store_begin(store);
    int version = version_of(store); /* Another command may have got here first. */
    if (version == 0)
        connection_script(store, schema->create);
    else if (version < schema->version)
        migrate(store, schema, version);
    if (version < schema->version)
        connection_script(store, pool_printf(store->pool,
                                             "PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             SCHEMA_APPLICATION_ID, schema->version));
    connection_script(store, "COMMIT");
}

/* Closes the store, and returns a temporary one with the same content. */
static Store *move_to_temporary(Store *store)
{
    Store *copy = open_temporary(store->name);
    sqlite3_backup *backup = sqlite3_backup_init(copy->db, "main", store->db, "main");
    connection_check(copy, backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR);
    sqlite3_backup_finish(backup);
    store_close(store);
    return copy;
}

static Store *unless_failed(Store *store, Error *error)
{
    if (store_ok(store, error))
        return store;
    store_close(store);
    return NULL;
}

Store *schema_open(const Schema *schema, const char *path, StoreAccess access, Error *error)
{
    if (!check_header(schema, path, access, error))
        return NULL;
    /*
     * Even a reading command opens the file for writing if it may, because SQLite needs that to
     * roll back the changes of a writer that was killed.
     */
    int flags = SQLITE_OPEN_READWRITE | (access == STORE_CREATE ? SQLITE_OPEN_CREATE : 0);
    Store *store = connection_open(path, path, flags);
    int version = version_of(store);
    refuse_newer(path, version, schema, &store->error);
    if (version < schema->version && !failed(&store->error)) {
        if (access == STORE_READ)
            store = move_to_temporary(store);
        upgrade(store, schema);
    }
    if (access == STORE_READ) {
        secrets_withhold_environment(store);
        /* All reading happens in one transaction, so that no run changes while it is read. */
        connection_script(store, "PRAGMA query_only = 1; BEGIN");
    }
    return unless_failed(store, error);
}

static Schema built_in(Pool *pool)
{
    const char **migrations = NEW_ARRAY(pool, const char *, SCHEMA_VERSION + 1);
    for (int version = 0; version <= SCHEMA_VERSION; version++)
        migrations[version] =
            resource_join(pool, pool_printf(pool, "store/migrations/%d/*.sql", version));
    return (Schema){SCHEMA_VERSION, resource_join(pool, "store/schema/*.sql"), migrations};
}

Store *store_open(const char *path, StoreAccess access, Error *error)
{
    Pool *pool = pool_new();
    Schema schema = built_in(pool);
    Store *store = schema_open(&schema, path, access, error);
    pool_free(pool);
    return store;
}

Store *schema_temporary(int version, const char *name, Error *error)
{
    Store *store = open_temporary(name);
    Pool *pool = store->pool;
    const char *files = version == SCHEMA_VERSION
                            ? "store/schema/*.sql"
                            : pool_printf(pool, "store/formats/%d.sql", version);
    connection_script(store, "PRAGMA cache_size = -16384");
    upgrade(store, &(Schema){.version = version, .create = resource_join(pool, files)});
    return unless_failed(store, error);
}

bool schema_migrate(Store *store, Error *error)
{
    Schema schema = built_in(store->pool);
    upgrade(store, &schema);
    return store_ok(store, error);
}

Store *store_temporary(Error *error)
{
    return schema_temporary(SCHEMA_VERSION, "the temporary database", error);
}
