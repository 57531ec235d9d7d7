#include "store/redact/redact.h"

#include "store/copy.h"
#include "store/redact/mask.h"
#include "store/redact/paths.h"
#include "store/schema.h"
#include "store/vocabulary.h"

struct Redactor {
    Mask *mask;
    Text result;
};

Redactor *redactor_new(Pool *pool)
{
    Redactor *redactor = NEW(pool, Redactor);
    *redactor = (Redactor){mask_new(pool), text_new(pool)};
    return redactor;
}

/* From column `first` on, the row has a property's section, key, value and content. */
static Treatment treatment_of_property(const Query *row, int first)
{
    if (!same(query_text(row, first), SECTION_ENVIRONMENT))
        return content_treatment(query_text(row, first + 3));
    const char *value = query_text(row, first + 2);
    return variable_treatment(query_text(row, first + 1), value ? value : "");
}

/*
 * Whether the program's name may really be part of a folder's name. Readers name the program after
 * the first word of its command, so "/home/Acme project/halo" becomes "Acme". That looks the same
 * as a program with a relative path as its argument. The name is trusted only if it is in a folder
 * called bin, or if a thread or a file of the run has the same name.
 */
static bool may_be_folder(Store *store, int64_t run, const char *app, const char *command)
{
    if (!app || !command || !program_path_may_go_on(command))
        return false;
    Span first_word = {command, strcspn(command, " ")}, name = file_part(first_word);
    if (!span_ends(first_word, app))
        return false;
    if (span_ends(span_between(command, name.at), "/bin/"))
        return false;
    return !known(store_number(store,
                               "SELECT 1 FROM source AS s WHERE run = ?1 AND ("
                               " EXISTS (SELECT 1 FROM thread WHERE source = s.id AND name = ?2) OR"
                               " EXISTS (SELECT 1 FROM property WHERE source = s.id"
                               "  AND substr(value, -length(?2) - 1) = '/' || ?2))",
                               VALUES(NUMBER(run), TEXT(app))));
}

/* Collects the run's private names first, so that they can then be replaced in all other text. */
static void learn_names(Mask *mask, Store *store, int64_t run)
{
    Values serial = VALUES(NUMBER(run));
    EACH_ROW (row, store,
              "SELECT user, job, path, app, command FROM source WHERE run = ? ORDER BY id",
              serial) {
        mask_learn(mask, REDACT_USER, query_text(&row, 0));
        mask_learn(mask, REDACT_JOB, query_text(&row, 1));
        mask_learn(mask, REDACT_INPUT, query_text(&row, 2));
        const char *app = query_text(&row, 3);
        if (may_be_folder(store, run, app, query_text(&row, 4)))
            mask_learn_folder(mask, file_part(span_of(app)).at);
        else
            mask_learn_program(mask, app);
    }
    EACH_ROW (row, store,
              "SELECT name FROM source JOIN node ON node.source = source.id WHERE run = ?"
              " ORDER BY source.id, node.id",
              serial)
        mask_learn(mask, REDACT_HOST, query_text(&row, 0));
    EACH_ROW (row, store,
              "SELECT section, key, value, content FROM source"
              " JOIN property AS p ON p.source = source.id"
              " WHERE run = ? ORDER BY source.id, p.id",
              serial)
        mask_learn(mask, treatment_of_property(&row, 0), query_text(&row, 2));
}

static const char *rewrite(void *context, const CopiedText *cell)
{
    Redactor *redactor = context;
    Treatment treatment = column_treatment(cell->table, cell->column);
    if (treatment == REDACT_PROPERTY)
        treatment = treatment_of_property(cell->row, cell->index - 2);
    text_clear(&redactor->result);
    mask_apply(redactor->mask, treatment, query_text(cell->row, cell->index), &redactor->result);
    return redactor->result.data;
}

int64_t redact_run(Redactor *redactor, Store *from, int64_t run, Store *to, const char *without)
{
    learn_names(redactor->mask, from, run);
    Text left_out = text_new(redactor->result.pool);
    text_printf(&left_out, PROGRAM_TEXT_TABLES "|%s", without ? without : "");
    Copier *copier = copier_new(from, to, left_out.data);
    copier_rewrite(copier, rewrite, redactor);
    int64_t copy = copy_run(copier, run);
    copier_free(copier);
    return copy;
}
