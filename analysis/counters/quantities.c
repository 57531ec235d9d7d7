#include "analysis/counters/quantities.h"

#include <assert.h>
#include <ctype.h>

typedef struct {
    double counted;
    bool is_open; /* its formulas are being tried, so they cannot lead back to it */
} Entry;

struct Quantities {
    const CounterModel *model;
    Entry *entries; /* by key */
};

/* A formula being worked out. They are the project's own, so a malformed one is a bug. */
typedef struct {
    Quantities *quantities;
    const char *at;
    bool has_term, is_partial;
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
        quantities->entries[i].counted = MISSING;
}

void quantities_add(Quantities *quantities, const char *key, double value)
{
    size_t number = intern_find(&quantities->model->keys, span_of(key));
    assert(number != NOT_FOUND);
    quantities->entries[number].counted = add_known(quantities->entries[number].counted, value);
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
    if (known(entry->counted))
        return (Quantity){entry->counted, BASIS_MEASURED};
    if (entry->is_open)
        return ABSENT;
    Quantity result = ABSENT;
    entry->is_open = true;
    EACH (text, quantities->model->formulas.items[number]) {
        Formula formula = {quantities, *text};
        double value = sum(&formula);
        assert(!*formula.at);
        if (known(value) && formula.has_term) {
            result = (Quantity){value, formula.is_partial ? BASIS_PARTIAL : BASIS_DERIVED};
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
