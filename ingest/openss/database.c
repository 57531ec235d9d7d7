#include "ingest/openss/database.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/number.h"
#include "base/path.h"

static bool refuse(Foreign *foreign, const char *reason)
{
    if (failed(foreign->error))
        return false;
    return fail(foreign->error,
                "%s is a damaged or cut database (%s). Copy it again, once the experiment has "
                "ended.",
                foreign->name, reason);
}

/* Allows only plain reads. `inside` names the view or trigger that is asking, if any. */
static int authorise(void *context, int action, const char *table, const char *column,
                     const char *database, const char *inside)
{
    (void)context, (void)table, (void)column, (void)database;
    return !inside && (action == SQLITE_SELECT || action == SQLITE_READ) ? SQLITE_OK : SQLITE_DENY;
}

static bool copy_stream(Foreign *foreign, Stream *stream, int descriptor)
{
    FILE *file = allocated(fdopen(descriptor, "w"));
    bool is_written = true;
    for (Span bytes; is_written && stream_bytes(stream, &bytes); foreign->size += bytes.length)
        is_written = fwrite(bytes.at, 1, bytes.length, file) == bytes.length;
    return fclose(file) == 0 && is_written;
}

/*
 * A copy works for pipes and gzipped files too, and keeps SQLite from using a journal beside the
 * original.
 */
static bool open_copy(Foreign *foreign, Stream *stream)
{
    const char *folder = path_temporary_folder();
    char *path = pool_printf(foreign->pool, "%s/hpcbrief-XXXXXX", folder);
    int descriptor = mkstemp(path);
    /* SQLite reads nothing yet, so the file can be unlinked before it is filled. */
    if (descriptor >= 0) {
        sqlite3_open_v2(path, &foreign->db, SQLITE_OPEN_READONLY, NULL);
        unlink(path);
    }
    if (descriptor < 0 || !copy_stream(foreign, stream, descriptor))
        return fail(foreign->error, "cannot copy %s to %s: %s. Set TMPDIR to a folder with room.",
                    foreign->name, folder, strerror(errno));
    return true;
}

/* Returns the page size in the file's header, where 1 stands for 65536, or 0 without a header. */
static uint64_t page_size(Span head)
{
    enum { OFFSET = 16 };
    if (head.length < OFFSET + 2)
        return 0;
    const unsigned char *bytes = (const unsigned char *)head.at + OFFSET;
    return bytes[0] * 0x100U + bytes[1] * 0x10000U;
}

bool foreign_opens_with_number(Span head)
{
    enum { SCHEMA_PAGE = 100, BRANCH = 5, LEAF = 13, CELL_COUNT = 3, FIRST_CELL = 8 };
    size_t size = page_size(head);
    if (size < 512 || head.length < 2 * size || head.at[SCHEMA_PAGE] != BRANCH)
        return false;
    const unsigned char *page = (const unsigned char *)head.at + size;
    size_t cell = page[FIRST_CELL] * 0x100U + page[FIRST_CELL + 1];
    return page[0] == LEAF && page[CELL_COUNT] == 0 && page[CELL_COUNT + 1] == 1 && cell < size &&
           page[cell] <= 3; /* the length of a record of one small number */
}

bool foreign_open(Foreign *foreign, Pool *pool, Stream *stream, const char *name, Error *error)
{
    *foreign = (Foreign){pool, name, error, .tables = {pool}};
    uint64_t page = page_size(stream_head(stream));
    if (!open_copy(foreign, stream))
        return false;
    if (sqlite3_exec(foreign->db, "PRAGMA cell_size_check = ON; PRAGMA trusted_schema = OFF", NULL,
                     NULL, NULL) != SQLITE_OK)
        return refuse(foreign, sqlite3_errmsg(foreign->db));
    if (!page || foreign->size % page) /* SQLite would pad a partial page with zeros. */
        return refuse(foreign, "it ends in the middle of a page");
    sqlite3_set_authorizer(foreign->db, authorise, NULL);
    intern(&foreign->tables, span_of("sqlite_master"));
    EACH_FOREIGN_ROW (row, foreign, "sqlite_master", "type, name, rootpage")
        if (span_is(foreign_bytes(row, 0), "table") && foreign_number(row, 2) > 0)
            intern(&foreign->tables, foreign_bytes(row, 1));
    return !failed(error);
}

void foreign_close(Foreign *foreign)
{
    sqlite3_close(foreign->db);
}

bool foreign_has(const Foreign *foreign, const char *table)
{
    return intern_find(&foreign->tables, span_of(table)) != NOT_FOUND;
}

sqlite3_stmt *foreign_scan(Foreign *foreign, const char *table, const char *columns)
{
    sqlite3_stmt *statement = NULL;
    const char *sql = pool_printf(foreign->pool, "SELECT %s FROM [%s] NOT INDEXED", columns, table);
    if (!foreign_has(foreign, table))
        refuse(foreign, pool_printf(foreign->pool, "it has no table %s", table));
    else if (sqlite3_prepare_v2(foreign->db, sql, -1, &statement, NULL) != SQLITE_OK)
        refuse(foreign, sqlite3_errmsg(foreign->db));
    return statement;
}

bool foreign_next(Foreign *foreign, sqlite3_stmt *row)
{
    int result = failed(foreign->error) ? SQLITE_DONE : sqlite3_step(row);
    if (result == SQLITE_ROW)
        return true;
    if (result != SQLITE_DONE)
        refuse(foreign, sqlite3_errstr(result));
    sqlite3_finalize(row);
    return false;
}

Span foreign_bytes(sqlite3_stmt *row, int column)
{
    const char *bytes = sqlite3_column_blob(row, column);
    return bytes ? (Span){bytes, (size_t)sqlite3_column_bytes(row, column)} : span_of("");
}

double foreign_number(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) == SQLITE_NULL ? MISSING
                                                           : sqlite3_column_double(row, column);
}
