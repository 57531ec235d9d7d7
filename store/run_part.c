#include "store/run_part.h"

#include "base/number.h"
#include "base/text.h"

enum { TIME_DECIMALS = 6 };

/* A time that is left out is 0, and one that cannot be read is MISSING. */
static double parse_seconds(Span text)
{
    static const struct {
        const char *suffix;
        double seconds;
    } units[] = {{"ms", 1e-3}, {"s", 1}, {"min", 60}, {"h", 3600}, {"", 1}};
    text = span_trim(text);
    if (!text.length)
        return 0;
    size_t unit = 0;
    while (!span_ends(text, units[unit].suffix))
        unit++;
    text.length -= strlen(units[unit].suffix);
    double seconds = parse_number(text) * units[unit].seconds;
    return seconds >= 0 ? known_or(seconds, MISSING) : MISSING;
}

bool run_part_parse_time(const char *text, RunPart *part, Error *error)
{
    const char *dots = strstr(text, "..");
    bool is_range = dots && dots[strlen("..")] != '.';
    Span end = span_trim(span_of(is_range ? dots + strlen("..") : ""));
    part->from = is_range ? parse_seconds(span_between(text, dots)) : MISSING;
    part->to = parse_seconds(end);
    if (!known(part->from + part->to))
        return fail(error,
                    "--time takes FROM..TO in seconds from the start of the recording, such as "
                    "2..10, 1.5min.. or ..500ms, not '%s'.",
                    text);
    return !end.length || part->to > part->from ||
           fail(error, "--time %s does not end after it begins.", text);
}

const char *run_part_time_text(Pool *pool, RunPart part)
{
    Digits from = rounded_digits(part.from, TIME_DECIMALS);
    Digits to = rounded_digits(part.to, TIME_DECIMALS);
    return pool_printf(pool, "%s..%s", from.text, part.to > 0 ? to.text : "");
}

const char *run_part_text(Pool *pool, RunPart part)
{
    Text text = text_new(pool);
    if (run_part_cuts_time(part))
        text_printf(&text, "time %s", run_part_time_text(pool, part));
    if (part.focus)
        text_join(&text, ", ", pool_printf(pool, "focus %s", part.focus));
    return text.data;
}
