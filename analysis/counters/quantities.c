#include "analysis/counters/quantities.h"

#include <assert.h>
#include <ctype.h>

typedef struct {
    double counted, uncounted_percent;
    bool is_withheld;

    /* Its formulas are being evaluated. This stops a formula that refers back to it. */
    bool is_open;
} Entry;

struct Quantities {
    const CounterModel *model;
    Entry *entries; /* indexed by the numbers of the model's keys */
};

/* A formula that is being evaluated. Formulas are built in, so a malformed one is a bug. */
typedef struct {
    Quantities *quantities;
    const char *at;
    bool has_term, is_partial;
    double uncounted_percent;
} Formula;

Quantities *quantities_new(Run *run)
{
    Quantities *quantities = NEW(run->pool, Quantities);
    quantities->model = counter_model(run);
    quantities->entries = NEW_ARRAY(run->pool, Entry, quantities->model->formulas.count);
    quantities_clear(quantities);
    return quantities;
}

void quantities_clear(Quantities *quantities)
{
    for (size_t i = 0; i < quantities->model->formulas.count; i++)
        quantities->entries[i] = (Entry){.counted = MISSING};
}

static Entry *entry_of(Quantities *quantities, const char *key)
{
    size_t number = intern_find(&quantities->model->keys, span_of(key));
    assert(number != NOT_FOUND);
    return &quantities->entries[number];
}

void quantities_add(Quantities *quantities, const char *key, double value)
{
    Entry *entry = entry_of(quantities, key);
    entry->counted = add_known(entry->counted, value);
}

void quantities_note_running(Quantities *quantities, const char *key, double running_percent)
{
    Entry *entry = entry_of(quantities, key);
    entry->uncounted_percent = fmax(entry->uncounted_percent, 100 - running_percent);
}

void quantities_withhold(Quantities *quantities, const char *key)
{
    entry_of(quantities, key)->is_withheld = true;
}

static bool take(Formula *formula, char sign)
{
    formula->at += strspn(formula->at, " ");
    if (*formula->at != sign)
        return false;
    formula->at++;
    return true;
}

static Quantity numbered(Quantities *quantities, size_t number);
static double sum(Formula *formula);

static double term(Formula *formula)
{
    if (take(formula, '(')) {
        double inside = sum(formula);
        take(formula, ')');
        return inside;
    }
    Span word = {formula->at, strcspn(formula->at, " )?")};
    formula->at = span_end(word);
    if (isdigit((unsigned char)word.at[0]))
        return parse_number(word);
    size_t number = intern_find(&formula->quantities->model->keys, word);
    assert(number != NOT_FOUND);
    Quantity quantity = numbered(formula->quantities, number);
    formula->uncounted_percent = fmax(formula->uncounted_percent, quantity.uncounted_percent);
    formula->has_term |= quantity.basis != BASIS_ABSENT;
    formula->is_partial |= quantity.basis <= BASIS_PARTIAL;
    return take(formula, '?') ? known_or(quantity.value, 0) : quantity.value;
}

static double product(Formula *formula)
{
    double value = term(formula);
    for (bool times; (times = take(formula, '*')) || take(formula, '/');)
        value = times ? value * term(formula) : ratio(value, term(formula));
    return value;
}

static double sum(Formula *formula)
{
    double value = product(formula);
    for (bool plus; (plus = take(formula, '+')) || take(formula, '-');)
        value += plus ? product(formula) : -product(formula);
    return value;
}

static Quantity numbered(Quantities *quantities, size_t number)
{
    Entry *entry = &quantities->entries[number];
    if (entry->is_open || entry->is_withheld)
        return ABSENT;
    if (known(entry->counted))
        return (Quantity){.value = entry->counted,
                          .basis = BASIS_MEASURED,
                          .uncounted_percent = entry->uncounted_percent};
    Quantity result = ABSENT;
    entry->is_open = true;
    EACH (text, quantities->model->formulas.items[number]) {
        Formula formula = {quantities, *text};
        double value = sum(&formula);
        assert(!*formula.at);
        if (known(value) && formula.has_term) {
            result = (Quantity){.value = value,
                                .basis = formula.is_partial ? BASIS_PARTIAL : BASIS_DERIVED,
                                .uncounted_percent = formula.uncounted_percent};
            break;
        }
    }
    entry->is_open = false;
    return result;
}

Quantity quantity_of(Quantities *quantities, const char *key)
{
    size_t number = intern_find(&quantities->model->keys, span_of(key));
    return number == NOT_FOUND ? ABSENT : numbered(quantities, number);
}
