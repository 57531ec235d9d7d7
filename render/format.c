#include "render/format.h"

#include <stdio.h>

#include "base/list.h"
#include <time.h>

#include "base/text.h"

enum { HOUR_SECONDS = 3600 };

/* Formats a number with fixed decimals, and with commas between the thousands. */
static const char *fixed(Pool *pool, double number, int decimals)
{
    if (fabs(number) >= 1e18)
        return pool_printf(pool, "%.3g", number);
    char digits[48];
    snprintf(digits, sizeof digits, "%.*f", decimals, fabs(number));
    Text text = text_new(pool);
    if (number < 0 && digits[strspn(digits, "0.")])
        text_add(&text, "-");
    size_t whole = strcspn(digits, ".");
    for (size_t i = 0; digits[i]; i++) {
        if (i && i < whole && (whole - i) % 3 == 0)
            text_add(&text, ",");
        text_add_span(&text, (Span){digits + i, 1});
    }
    return text.data;
}

static int decimals_for(double number, int digits)
{
    if (number == 0)
        return 0;
    /* The factor makes 99.97 count as 100, to which it rounds. */
    double whole = floor(log10(fabs(number) * 1.0005)) + 1;
    return (int)fmin(fmax(digits - whole, 0), 12);
}

static const char *significant(Pool *pool, double number, int digits)
{
    if (number != 0 && fabs(number) < 1e-5)
        return pool_printf(pool, "%.*g", digits, number);
    return fixed(pool, number, number == floor(number) ? 0 : decimals_for(number, digits));
}

/* A figure that is not zero never reads as zero. */
static const char *never_zero(Pool *pool, double number, int decimals)
{
    double smallest = pow(10, -decimals);
    if (number > 0 && number < smallest / 2)
        return pool_printf(pool, "<%.*f", decimals, smallest);
    return fixed(pool, number, number == 0 ? 0 : decimals);
}

static const char *bytes(Pool *pool, double number)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; fabs(number) >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        number /= 1024;
    return pool_printf(pool, "%s %s", significant(pool, number, 3), units[unit]);
}

static const char *amount(Pool *pool, double number)
{
    static const char *const units[] = {"", " k", " M", " G", " T", " P"};
    size_t unit = 0;
    for (; fabs(number) >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        number /= 1000;
    return pool_printf(pool, "%s%s", significant(pool, number, 3), units[unit]);
}

static const char *duration(Pool *pool, double number)
{
    static const char *const units[] = {"s", "ms", "\u00B5s", "ns"};
    size_t unit = 0;
    for (; number != 0 && fabs(number) < 0.9995 && unit + 1 < COUNT_OF(units); unit++)
        number *= 1000;
    return pool_printf(pool, "%s %s", significant(pool, number, 3), units[unit]);
}

/* Formats whole percentages, but adds a decimal where the value would wrongly read as 0 or 100. */
static const char *fraction(Pool *pool, double number)
{
    double percent = 100 * number;
    bool is_near_end = (percent > 0 && percent < 1) || (percent > 99.5 && percent < 99.95);
    return never_zero(pool, percent, is_near_end);
}

const char *format_bare(Pool *pool, Unit unit, double number)
{
    if (!known(number))
        return NULL;
    switch (unit) {
    case UNIT_ID:
    case UNIT_RANK:
        return pool_printf(pool, "%.0f", number);
    case UNIT_COUNT:
        return fabs(number) < 10 ? significant(pool, number, 3) : fixed(pool, number, 0);
    case UNIT_SECONDS:
        return fixed(pool, number, decimals_for(number, fabs(number) < 9.95 ? 2 : 3));
    case UNIT_AMOUNT:
        return amount(pool, number);
    case UNIT_DURATION:
        return number >= 2 * HOUR_SECONDS
                   ? pool_printf(pool, "%s h", fixed(pool, number / HOUR_SECONDS, 1))
                   : duration(pool, number);
    case UNIT_BYTES:
        return bytes(pool, number);
    case UNIT_PERCENT:
        return never_zero(pool, number, fabs(number) < 1 ? 2 : 1);
    case UNIT_FRACTION:
        return fraction(pool, number);
    case UNIT_FACTOR:
        return fixed(pool, number, 2);
    default:
        return significant(pool, number, 3);
    }
}

const char *format_unit(Unit unit)
{
    if (unit == UNIT_SECONDS)
        return "s";
    return unit == UNIT_PERCENT || unit == UNIT_FRACTION ? "%" : NULL;
}

const char *format_exact_unit(Unit unit)
{
    return unit == UNIT_BYTES ? "B" : format_unit(unit == UNIT_DURATION ? UNIT_SECONDS : unit);
}

const char *format_number(Pool *pool, Unit unit, double number)
{
    if (unit == UNIT_SECONDS && fabs(number) < SMALL_SECONDS)
        unit = UNIT_DURATION;
    const char *bare = format_bare(pool, unit, number);
    if (bare && unit == UNIT_RANK)
        return pool_printf(pool, "rank %s", bare);
    if (bare && unit == UNIT_FACTOR)
        return pool_printf(pool, "%s\u00D7", bare);
    return bare && format_unit(unit) ? pool_printf(pool, "%s %s", bare, format_unit(unit)) : bare;
}

const char *format_cell(Pool *pool, Unit unit, double number, double largest)
{
    int digits = largest < 10 ? 3 : largest < 1000 ? 4 : 5;
    if (known(number) && unit == UNIT_SECONDS)
        return never_zero(pool, number, (int)fmin(decimals_for(largest, digits), 6));
    if (known(number) && unit == UNIT_PERCENT)
        return never_zero(pool, number, 2);
    return format_bare(pool, unit, number);
}

const char *format_tick(Pool *pool, Unit unit, double number, double step, double top)
{
    static const char *const prefixes[] = {"", " k", " M", " G", " T", " P", " E"};
    if (number == 0)
        return "0";
    if (unit == UNIT_BYTES)
        return bytes(pool, number);
    if (unit == UNIT_DURATION || (unit == UNIT_SECONDS && top < 0.1))
        return duration(pool, number);
    double scale = unit == UNIT_FRACTION ? 0.01 : 1;
    size_t prefix = 0;
    for (; top / scale >= 1e4 && prefix + 1 < COUNT_OF(prefixes); prefix++)
        scale *= 1000;
    const char *digits = fixed(pool, number / scale, decimals_for(step / scale, 1));
    const char *symbol = unit == UNIT_FACTOR ? "\u00D7" : format_unit(unit);
    bool needs_space = format_unit(unit) && !prefix;
    return pool_printf(pool, "%s%s%s%s", digits, prefixes[prefix], needs_space ? " " : "",
                       symbol ? symbol : "");
}

/* Replaces what stands inside each outermost pair of brackets by an ellipsis. */
static const char *elide(Pool *pool, const char *name, char open, char close)
{
    Text text = text_new(pool);
    size_t depth = 0;
    for (const char *at = name; *at; at++) {
        bool is_plain = span_ends(span_between(name, at), "operator") || at[1] == close ||
                        span_starts(span_of(at), "(anonymous");
        if (*at == close && depth && !--depth)
            text_add(&text, "\u2026");
        if (!depth)
            text_add_span(&text, (Span){at, 1});
        depth += *at == open && (depth || !is_plain);
    }
    if (depth && !span_ends(span_of(name), "\u2026"))
        return name;
    text_add(&text, depth ? "\u2026" : ""); /* The tool has cut the name off inside the brackets. */
    return text.data;
}

const char *format_path(Pool *pool, const char *path, size_t limit)
{
    if (utf8_length(path) <= limit || !strchr(path, '/'))
        return path;
    const char *tail = strrchr(path, '/');
    for (const char *slash = tail; slash > path && utf8_length(slash) < limit; slash--)
        tail = *slash == '/' ? slash : tail;
    return pool_printf(pool, "\u2026%s", tail);
}

/* The first folder tells the file system, so it stays if the file's own name still fits. */
static const char *shorten_absolute_path(Pool *pool, const char *path, size_t limit)
{
    const char *first = span_copy(pool, (Span){path, strcspn(path + 1, "/") + 2});
    size_t room = limit - utf8_length(first);
    bool both_fit = utf8_length(first) + utf8_length(strrchr(path, '/')) < limit;
    return both_fit ? pool_printf(pool, "%s%s", first, format_path(pool, path, room))
                    : format_path(pool, path, limit);
}

const char *format_name(Pool *pool, const char *name, size_t limit)
{
    if (utf8_length(name) > limit && name[0] == '/' && strchr(name + 1, '/'))
        name = shorten_absolute_path(pool, name, limit);
    if (utf8_length(name) > limit)
        name = elide(pool, name, '(', ')');
    if (utf8_length(name) > limit)
        name = elide(pool, name, '<', '>');
    size_t length = utf8_length(name);
    if (length <= limit)
        return name;
    Span head = utf8_head(name, limit / 3);
    const char *tail = span_end(utf8_head(name, length - (limit - limit / 3 - 1)));
    return pool_printf(pool, "%.*s\u2026%s", (int)head.length, head.at, tail);
}

const char *format_text(Pool *pool, const char *text, size_t limit)
{
    Span head = utf8_head(text, limit);
    return text[head.length] ? pool_printf(pool, "%.*s\u2026", (int)head.length, text) : text;
}

const char *format_moment(Pool *pool, double seconds)
{
    time_t moment = seconds > 0 && seconds < 1e11 ? (time_t)seconds : 0;
    struct tm parts;
    char text[32];
    if (!moment || !strftime(text, sizeof text, "%F %R UTC", gmtime_r(&moment, &parts)))
        return NULL;
    return pool_copy(pool, text);
}

const char *format_date(Pool *pool, const char *iso)
{
    if (!iso || strlen(iso) < strlen("2026-12-25T17:22"))
        return iso;
    return pool_printf(pool, "%.10s %.5s UTC", iso, iso + strlen("2026-12-25T"));
}

const char *format_grade(const Column *column, double number)
{
    double sign = COMPARE(column->good, column->bad);
    if (sign == 0 || !known(number))
        return NULL;
    /* A figure that is at a limit must not get the worse grade from an error of rounding. */
    double merit = sign * number + 1e-9 * fabs(number);
    if (merit >= sign * column->good)
        return "good";
    return merit < sign * column->bad ? "bad" : "fair";
}
