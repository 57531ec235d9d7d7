#include "ingest/perf/file_period.h"

#include <time.h>
#include <unistd.h>

#include "base/safe_open.h"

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
    Span value = value_after(head, key);
    struct tm parts = {0};
    bool is_date = value.length && strptime(span_copy(pool, value), "%a %b %d %H:%M:%S %Y", &parts);
    pool_free(pool);
    return is_date ? (double)timegm(&parts) : 0;
}

static double number_after(Span head, const char *key)
{
    return known_or(parse_number(value_after(head, key)), 0);
}

/* perf dates a recording by its end. */
static FilePeriod ending_at(FilePeriod period, double end)
{
    period.start = end - (period.last_sample - period.first_sample);
    period.end = end;
    return period;
}

FilePeriod perf_text_period(Span head, const char *path)
{
    (void)path;
    double started = date_after(head, "# started on ");
    if (started > 0)
        return (FilePeriod){.start = started, .end = started};
    Span host = value_after(head, "# hostname");
    FilePeriod period = {.host = host.length ? hash_bytes(host) : 0,
                         .first_sample = number_after(head, "# time of first sample"),
                         .last_sample = number_after(head, "# time of last sample")};
    return ending_at(period, date_after(head, "# captured on"));
}

/* The layout is that of tools/perf/Documentation/perf.data-file-format.txt in Linux. */
typedef struct {
    uint64_t offset, size;
} Section;

typedef struct {
    uint64_t magic, size, attribute_size;
    Section attributes, data, event_types;
    uint64_t features[4]; /* a bit for each section that follows the data */
} FileHeader;

enum { FEATURE_HOSTNAME = 3, FEATURE_SAMPLE_TIME = 21 };

static bool read_feature(int descriptor, const FileHeader *header, unsigned feature, void *into,
                         size_t size)
{
    uint64_t bit = (uint64_t)1 << feature;
    uint64_t before = (uint64_t)__builtin_popcountll(header->features[0] & (bit - 1));
    uint64_t entry = header->data.offset + header->data.size + before * sizeof(Section);
    Section section;
    return (header->features[0] & bit) &&
           pread(descriptor, &section, sizeof section, (off_t)entry) == sizeof section &&
           section.size >= size &&
           pread(descriptor, into, size, (off_t)section.offset) == (ssize_t)size;
}

static FilePeriod sampled_period(int descriptor)
{
    FileHeader header;
    uint64_t nanoseconds[2];
    struct {
        uint32_t length;
        char name[64]; /* perf pads a string to a multiple of this */
    } host;
    if (pread(descriptor, &header, sizeof header, 0) != sizeof header ||
        header.size != sizeof header ||
        !read_feature(descriptor, &header, FEATURE_SAMPLE_TIME, nanoseconds, sizeof nanoseconds) ||
        !read_feature(descriptor, &header, FEATURE_HOSTNAME, &host, sizeof host))
        return (FilePeriod){0};
    return (FilePeriod){.host = hash_bytes((Span){host.name, strnlen(host.name, sizeof host.name)}),
                        .first_sample = (double)nanoseconds[0] / 1e9,
                        .last_sample = (double)nanoseconds[1] / 1e9};
}

FilePeriod perf_data_period(Span head, const char *path)
{
    (void)head;
    struct stat status;
    Error ignored = {0};
    if (same(path, "-") || !safe_stat(path, &status, &ignored) || !S_ISREG(status.st_mode))
        return (FilePeriod){0};
    int descriptor = safe_open(path, OPEN_FILE, &ignored);
    if (descriptor < 0)
        return (FilePeriod){0};
    FilePeriod period = sampled_period(descriptor);
    close(descriptor);
    return ending_at(period, (double)status.st_mtime);
}
