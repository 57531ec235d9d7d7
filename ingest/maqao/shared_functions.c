#include "ingest/maqao/shared_functions.h"

#include <ctype.h>

#include "ingest/maqao/sheet.h"
#include "store/write/samples/symbol.h"

/* Tables spell one function in several ways: "SOLVE", "solve_", "solve(int)", "solve._omp_fn.0". */
static Span plain_name(Pool *pool, const char *symbol)
{
    char *name = pool_copy(pool, readable_name(pool, symbol));
    Span plain = span_trim((Span){name, strcspn(name, "(<[.")});
    while (span_ends(plain, "_"))
        plain.length--;
    for (size_t i = 0; i < plain.length; i++)
        name[plain.at - name + (ptrdiff_t)i] = (char)tolower((unsigned char)plain.at[i]);
    return plain;
}

/* Adds the table's functions to `names`, and stops at the first one that `others` holds too. */
static bool read_until_shared(const Input *file, const char *headings, Interner *names,
                              const Interner *others)
{
    Error ignored = {0};
    Stream *stream = file->pipe || same(file->path, "-")
                         ? NULL
                         : safe_open_stream(file->path, OPEN_FILE, &ignored);
    Csv csv;
    bool is_shared = false;
    if (stream && csv_open(&csv, names->pool, stream, file->name, headings, &ignored)) {
        size_t column = csv_column(&csv, headings);
        while (!is_shared && csv_next(&csv)) {
            if (!csv_text(&csv, column))
                continue;
            Span name = plain_name(names->pool, csv_text(&csv, column));
            intern(names, name);
            is_shared = intern_find(others, name) != NOT_FOUND;
        }
    }
    stream_close(stream);
    return is_shared;
}

bool tables_share_no_function(const Input *loops, const Input *functions)
{
    /* In a table of loops, a column "Name" may name the loop and not its function. */
    static const char function_of_loop[] = "function_name|Source Function|Function|Routine";
    Pool *pool = pool_new();
    Interner of_loops = {.pool = pool}, listed = {.pool = pool};
    read_until_shared(loops, function_of_loop, &of_loops, &listed);
    bool share_none = of_loops.keys.count &&
                      !read_until_shared(functions, NAME_HEADINGS, &listed, &of_loops) &&
                      listed.keys.count;
    pool_free(pool);
    return share_none;
}
