#include "analysis/code/objects.h"

#include "analysis/run_store.h"
#include "base/path.h"
#include "base/text.h"

static const void *compute_objects(Run *run, const void *source, int64_t scope)
{
    (void)scope;
    Objects *objects = NEW(run->pool, Objects);
    objects->source = source;
    EACH_ROW (row, run->store,
              "SELECT o.id, module, file, command, score, percent FROM object AS o"
              " LEFT JOIN compiler AS c ON c.source = ?1 AND c.id = o.compiler"
              " LEFT JOIN (SELECT object, sum(self_percent) AS percent FROM object_function AS l"
              "  JOIN function AS f ON f.source = ?1 AND f.id = l.function WHERE l.source = ?1"
              "  GROUP BY object) ON object = o.id"
              " WHERE o.source = ?1 ORDER BY percent DESC, module, file",
              VALUES(NUMBER(objects->source->id))) {
        Object o = {query_id(&row, 0)};
        query_read(&row, 1, run->pool, TEXTS(&o.module, &o.file, &o.compiler),
                   NUMBERS(&o.score, &o.percent));
        PUSH(run->pool, objects->all, o);
    }
    EACH (object, objects->all)
        EACH_ROW (row, run->store,
                  "SELECT text FROM object_issue WHERE source = ? AND object = ? ORDER BY id",
                  VALUES(NUMBER(objects->source->id), NUMBER(object->id)))
            PUSH(run->pool, object->issues, pool_copy(run->pool, query_text(&row, 0)));
    return objects;
}

const Objects *objects_of(Run *run)
{
    const Source *source = run_source(run, "object");
    return source ? run_memo(run, compute_objects, source, 0) : NULL;
}

static void fill_objects(Table *table)
{
    const Objects *objects = run_memo(table->run, compute_objects, table->source, 0);
    Text issues = text_new(table->run->pool);
    EACH (object, objects->all) {
        text_clear(&issues);
        EACH (issue, object->issues)
            text_join(&issues, " ", *issue);
        table_add(table, VALUES(TEXT(object->module), TEXT(object->file), NUMBER(object->percent),
                                NUMBER(object->score), TEXT(issues.length ? issues.data : NULL),
                                TEXT(object->compiler)));
    }
}

static const Column object_columns[] = {
    {"module", "Module", UNIT_CODE},
    {"file", "Source file", UNIT_CODE},
    OBJECT_FIGURE_COLUMNS,
    {"issues", "Issues", UNIT_TEXT},
    {"compiler", "Compiler and flags", UNIT_TEXT},
    {NULL},
};

const TableSpec objects_table = {"objects", "each source file, with its compiler flags and issues",
                                 object_columns, "object", .fill = fill_objects};

static void fill_libraries(Table *table)
{
    EACH_ROW (row, table->run->store, "SELECT path FROM library WHERE source = ? ORDER BY path",
              VALUES(NUMBER(table->source->id)))
        table_add(table, VALUES(TEXT(path_base(query_text(&row, 0))), TEXT(query_text(&row, 0))));
}

static const Column library_columns[] = {
    {"library", "Library", UNIT_CODE},
    {"path", "Path", UNIT_CODE},
    {NULL},
};

const TableSpec libraries_table = {"libraries", "the shared libraries that were loaded",
                                   library_columns, "library", .fill = fill_libraries};
