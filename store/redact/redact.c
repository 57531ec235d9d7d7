#include "store/redact/redact.h"

#include "store/copy.h"
#include "store/redact/mask.h"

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

/* The row starts with section and key. */
static Treatment treatment_of_property(const Query *row, int first)
{
    const char *value = query_text(row, first + 2);
    return property_treatment(query_text(row, first), query_text(row, first + 1),
                              value ? value : "");
}

/* Other text can be rid of the run's names only once they are all known. */
static void learn_names(Mask *mask, Store *store, int64_t run)
{
    Values serial = VALUES(NUMBER(run));
    EACH_ROW (row, store, "SELECT user, job, path, app FROM source WHERE run = ? ORDER BY id",
              serial) {
        mask_learn(mask, REDACT_USER, query_text(&row, 0));
        mask_learn(mask, REDACT_JOB, query_text(&row, 1));
        mask_learn(mask, REDACT_INPUT, query_text(&row, 2));
        mask_learn_program(mask, query_text(&row, 3));
    }
    EACH_ROW (row, store,
              "SELECT name FROM source JOIN node ON node.source = source.id WHERE run = ?"
              " ORDER BY source.id, node.id",
              serial)
        mask_learn(mask, REDACT_HOST, query_text(&row, 0));
    EACH_ROW (row, store,
              "SELECT section, key, value FROM source JOIN property AS p ON p.source = source.id"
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
    Copier *copier = copier_new(from, to, without);
    copier_rewrite(copier, rewrite, redactor);
    int64_t copy = copy_run(copier, run);
    copier_free(copier);
    return copy;
}
