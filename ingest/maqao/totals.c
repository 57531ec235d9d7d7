#include "ingest/maqao/totals.h"

#include <ctype.h>

bool names_summary(const char *cell)
{
    return cell && !strchr(cell, '(') && cell[strspn(cell, "0123456789.,")] &&
           matches_any(cell,
                       "Total|Totals|Subtotal|* Total|Total *|Sum|Mean|Average|Avg|Median|Min|"
                       "Max|Minimum|Maximum|Stdev|Total:|Sum:|Mean:|Average:");
}

static bool cannot_be_function(const char *name)
{
    return strpbrk(name, " :") ||
           (isupper((unsigned char)name[0]) && matches_any(name, "*Total|Totals"));
}

static bool is_near(double value, double expected)
{
    return fabs(value - expected) <= 0.02 * expected;
}

static bool is_summary(const Totals *totals, const char *name, double value)
{
    if (name && !names_summary(name))
        return false;
    if (totals->follows_summary || (name && cannot_be_function(name)))
        return true;
    if (name && matches_any(name, "Mean|Average|Avg"))
        return totals->count > 1 && is_near(value, totals->sum / totals->count);
    return totals->count > (name ? 1 : 0) &&
           (is_near(value, totals->sum) || is_near(value, totals->part));
}

bool totals_take(Totals *totals, const char *name, double value)
{
    bool sums_up = is_summary(totals, name, value);
    totals->follows_summary = sums_up && totals->count;
    totals->part = sums_up ? 0 : totals->part + value;
    totals->sum += sums_up ? 0 : value;
    totals->count += !sums_up;
    return sums_up;
}
