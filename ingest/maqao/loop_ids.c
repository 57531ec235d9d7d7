#include "ingest/maqao/loop_ids.h"

#include <ctype.h>

#include "ingest/maqao/cells.h"

const char *loop_id_name(const Csv *csv, size_t column)
{
    const char *cell = csv_text(csv, column);
    return cell && !matches_any(cell, "[-+.0-9]*|Loop [0-9]*|none") ? cell : NULL;
}

/* Reserves the number, or returns false if it is already in use. */
static bool take(LoopIds *ids, double number, bool is_named)
{
    if (!intern_is_new(&ids->taken, KEY(number)))
        return false;
    PUSH(ids->taken.pool, ids->is_named, is_named);
    return true;
}

static double number_for(LoopIds *ids, Span name)
{
    size_t index = intern(&ids->names, name);
    if (index < ids->numbers.count)
        return ids->numbers.items[index];
    const char *digits = span_end(name);
    while (digits > name.at && isdigit((unsigned char)digits[-1]))
        digits--;
    double number = parse_number(span_between(digits, span_end(name)));
    while (!known(number) || !take(ids, number, true))
        number = ++ids->last;
    PUSH(ids->names.pool, ids->numbers, number);
    return number;
}

double loop_id(LoopIds *ids, Csv *csv, size_t column)
{
    const char *name = loop_id_name(csv, column);
    if (name)
        return number_for(ids, span_of(name));
    if (csv_text(csv, column) && matches_any(csv_text(csv, column), "none"))
        return MISSING;
    double number = table_first_number(csv, column);
    if (known(number) && !take(ids, number, false) &&
        ids->is_named.items[intern_find(&ids->taken, KEY(number))])
        csv_fail(
            csv, column,
            "a loop with a name has got the number %.0f. Give all loops names, or all numbers.",
            number);
    return number;
}
