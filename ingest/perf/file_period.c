#include "ingest/perf/file_period.h"

#include <unistd.h>

#include "base/safe_open.h"
#include "ingest/perf/data_header.h"
#include "ingest/perf/words.h"

/* The rest of the first line that holds `key`, without the colon before the value. */
static Span value_after(Span head, const char *key)
{
    const char *found = span_find(head, key);
    Span value = {0};
    if (!found)
        return value;
    Span rest = span_between(found + strlen(key), span_end(head));
    span_split(&rest, '\n', &value);
    value = span_trim(value);
    return span_starts(value, ":") ? span_trim(span_after(value, 1)) : value;
}

static double date_after(Span head, const char *key)
{
    Pool *pool = pool_new();
    double date = parse_perf_date(span_copy(pool, value_after(head, key)));
    pool_free(pool);
    return known_or(date, 0);
}

static double number_after(Span head, const char *key)
{
    return known_or(parse_number(value_after(head, key)), 0);
}

/* perf's date is that of the end of the recording. */
static FilePeriod ending_at(FilePeriod period, double end)
{
    period.start = end - (period.last_sample - period.first_sample);
    period.end = end;
    return period;
}

/* 0 unless the path names a regular file. */
static double modification_time(const char *path)
{
    struct stat status;
    Error ignored = {0};
    bool is_file =
        !same(path, "-") && safe_stat(path, &status, &ignored) && S_ISREG(status.st_mode);
    return is_file ? (double)status.st_mtime : 0;
}

FilePeriod perf_text_period(Span head, const char *path)
{
    double modified = modification_time(path);
    double started = date_after(head, "# started on ");
    if (started > 0)
        return (FilePeriod){.start = started, .end = started, .modified = modified};
    Span host = value_after(head, "# hostname");
    FilePeriod period = {.host = host.length ? hash_bytes(host) : 0,
                         .first_sample = number_after(head, "# time of first sample"),
                         .last_sample = number_after(head, "# time of last sample"),
                         .modified = modified};
    return ending_at(period, date_after(head, "# captured on"));
}

static FilePeriod sampled_period(int descriptor)
{
    Pool *pool = pool_new();
    Span times = perf_data_feature(pool, descriptor, FEATURE_SAMPLE_TIME);
    Span host = perf_data_feature(pool, descriptor, FEATURE_HOSTNAME);
    uint64_t nanoseconds[2];
    FilePeriod period = {0};
    if (times.length >= sizeof nanoseconds && host.length > sizeof(uint32_t)) {
        memcpy(nanoseconds, times.at, sizeof nanoseconds);
        host = span_after(host, sizeof(uint32_t)); /* skips the length field */
        period = (FilePeriod){.host = hash_bytes((Span){host.at, strnlen(host.at, host.length)}),
                              .first_sample = (double)nanoseconds[0] / 1e9,
                              .last_sample = (double)nanoseconds[1] / 1e9};
    }
    pool_free(pool);
    return period;
}

FilePeriod perf_data_period(Span head, const char *path)
{
    (void)head;
    double modified = modification_time(path);
    Error ignored = {0};
    int descriptor = modified > 0 ? safe_open(path, OPEN_FILE, &ignored) : -1;
    if (descriptor < 0)
        return (FilePeriod){0};
    FilePeriod period = sampled_period(descriptor);
    close(descriptor);
    return ending_at(period, modified);
}
