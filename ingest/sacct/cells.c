#include "ingest/sacct/cells.h"

#include <time.h>

double slurm_duration(Span text)
{
    const char *dash = text.length ? memchr(text.at, '-', text.length) : NULL;
    double days = dash ? parse_amount(span_between(text.at, dash)) : 0, seconds = 0;
    size_t parts = 0;
    Span rest = dash ? span_between(dash + 1, span_end(text)) : text;
    for (Span part; span_split(&rest, ':', &part); parts++)
        seconds = 60 * seconds + parse_amount(part);
    return parts == 3 || (parts == 2 && !dash) ? 86400 * days + seconds : MISSING;
}

double slurm_amount(Span text, double bare_unit)
{
    static const char prefixes[] = "KMGTP";
    if (!text.length)
        return MISSING;
    const char *prefix = memchr(prefixes, text.at[text.length - 1], sizeof prefixes - 1);
    if (!prefix)
        return parse_amount(text) * bare_unit;
    text.length--;
    return ldexp(parse_amount(text), 10 * (int)(prefix - prefixes + 1));
}

double slurm_date(Span text)
{
    static const char *const formats[] = {"%Y-%m-%dT%T", "%Y-%m-%d %T", "%Y-%m-%d %R"};
    char date[32] = "";
    if (is_digits(text)) /* as under SLURM_TIME_FORMAT=%s */
        return text.length == 10 ? parse_amount(text) : MISSING;
    if (!text.length || text.length >= sizeof date)
        return MISSING;
    memcpy(date, text.at, text.length);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct tm parts = {0};
        if (strptime(date, formats[i], &parts))
            return (double)timegm(&parts);
    }
    return MISSING;
}

Span slurm_resource(Span list, const char *name)
{
    for (Span entry, key; span_split(&list, ',', &entry);)
        if (span_split(&entry, '=', &key) && span_is(key, name) && !span_ends(entry, "+"))
            return entry;
    return (Span){0};
}
