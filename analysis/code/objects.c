#include "analysis/code/objects.h"

#include "analysis/code/compiler.h"
#include "analysis/code/functions.h"
#include "analysis/run_store.h"
#include "base/path.h"
#include "base/text.h"

bool has_inspected_code(Run *run, const Source *source)
{
    return known(store_number(run->store,
                              "SELECT 1 FROM module WHERE source = ? AND inspection NOT NULL",
                              VALUES(NUMBER(source->id))));
}

/* Scores flags that no tool has scored. Flags that were not recorded are unknown, not wrong. */
static void assess(Run *run, Object *object)
{
    enum { CHECKS = 3 };
    Pool *pool = run->pool;
    Compiler compiler = compiler_of(run, object->compiler);
    if (!compiler.has_flags)
        return;
    if (!compiler.is_optimised)
        PUSH(pool, object->issues,
             pool_printf(pool, "It is built at %s. Use -O2 or -O3.", compiler.level));
    if (compiler.vectorise)
        PUSH(pool, object->issues,
             pool_printf(pool, "Few loops are vectorised with these flags, if any. Use %s.",
                         compiler.vectorise));
    if (!compiler.has_target)
        PUSH(pool, object->issues,
             pool_printf(pool, "It is built for a generic processor. Use %s.", compiler.target));
    object->score = 100 * (double)(CHECKS - object->issues.count) / CHECKS;
}

static void link_functions(Run *run, Objects *objects)
{
    Interner ids = {run->pool};
    EACH (object, objects->all)
        intern(&ids, KEY(object->id));
    objects->functions.pool = run->pool;
    EACH_ROW (row, run->store, "SELECT function, object FROM object_function WHERE source = ?",
              VALUES(NUMBER(objects->source->id))) {
        int64_t function = query_id(&row, 0), object = query_id(&row, 1);
        if (intern_is_new(&objects->functions, KEY(function)))
            PUSH(run->pool, objects->places, intern_find(&ids, KEY(object)));
    }
}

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
    link_functions(run, objects);
    if (has_inspected_code(run, source))
        EACH (object, objects->all)
            if (!object->issues.count)
                assess(run, object);
    return objects;
}

const Object *object_of_function(const Objects *objects, const Function *function)
{
    size_t number = intern_find(&objects->functions, KEY(function->id));
    size_t place = number < objects->places.count ? objects->places.items[number] : NOT_FOUND;
    return place < objects->all.count ? &objects->all.items[place] : NULL;
}

double objects_score(Run *run, const Source *source)
{
    const Objects *objects = run_memo(run, compute_objects, source, 0);
    double sum = 0, percent = 0;
    EACH (object, objects->all)
        if (known(object->score * object->percent)) {
            sum += object->score * object->percent;
            percent += object->percent;
        }
    return ratio(sum, percent);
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

static void fill_binaries(Table *table)
{
    EACH_ROW (
        row, table->run->store,
        "SELECT name, inspection, (SELECT total(self_percent) FROM function"
        "  WHERE source = ?1 AND module = m.name) AS percent"
        " FROM module AS m WHERE source = ?1 AND inspection NOT NULL ORDER BY percent DESC, name",
        VALUES(NUMBER(table->source->id)))
        table_add(table, VALUES(TEXT(query_text(&row, 0)), NUMBER(query_number(&row, 2)),
                                TEXT(query_text(&row, 1))));
}

static const Column binary_columns[] = {
    {"module", "Module", UNIT_CODE},
    {"self_percent", "Coverage", UNIT_PERCENT, COVERAGE_HELP, FOLD_SUM},
    {"inspection", "Read", UNIT_TEXT, "\"complete\", or what kept it from being read in full."},
    {NULL},
};

const TableSpec binaries_table = {
    .name = "binaries",
    .help = "the executables and libraries that were searched for loops, and how far",
    .columns = binary_columns,
    .needs = "module WHERE inspection NOT NULL",
    .fill = fill_binaries,
};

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
