#include "site/index_json.h"

#include "base/version.h"
#include "render/export/json.h"
#include "site/site.h"

/* Each run is written as its own line, so that only one run's JSON is in memory at a time. */
void index_json_write(RunIndex rows, FILE *file)
{
    Pool *pool = pool_new();
    fputs("{\"format\": 1, \"generator\": \"hpcbrief " HPCBRIEF_VERSION "\", \"runs\": [", file);
    EACH (entry, rows) {
        const char *program = index_row_text(*entry, INDEX_PROGRAM);
        json_object *row = json_row(index_columns, (*entry)->cells);
        if (!(*entry)->lacks_page)
            json_put_value(row, "page",
                           TEXT(site_run_path(pool, index_row_text(*entry, INDEX_ID))));
        if (!(*entry)->lacks_program_page)
            json_put_value(row, "program_page", TEXT(site_program_path(pool, program, "html")));
        fputs(entry == rows.items ? "\n" : ",\n", file);
        json_write(row, false, file);
    }
    fputs("\n]}\n", file);
    pool_free(pool);
}
