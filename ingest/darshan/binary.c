/* A binary Darshan log: a header that maps the file, and then the regions that it lists. */
#include "ingest/darshan/darshan.h"
#include "ingest/darshan/records.h"

enum { MAGIC = 6567223, MAGIC_AT = 8, COMPRESSION_AT = 16, PREAMBLE_SIZE = 24 };
enum { COMPRESSION_ZLIB, COMPRESSION_BZIP2, COMPRESSION_NONE };
enum { EXTENT_SIZE = 16, VERSION_SIZE = 4, LONGEST_HEADER = 1328 };

/* The header has a slot for each module. They moved as modules were added. */
typedef struct {
    const char *version;
    int number;
    size_t slots, names_at, flags_at, flags_size;
    size_t lustre_slot, stdio_slot;
    size_t daos_slot; /* the first of two, or 0 */
} Format;

#define NARROW_HEADER .slots = 16, .names_at = 24, .flags_at = 20, .flags_size = 4
#define WIDE_HEADER .slots = 64, .names_at = 32, .flags_at = 24, .flags_size = 8

static const Format formats[] = {
    {"3.00", 300, NARROW_HEADER, .lustre_slot = 6, .stdio_slot = 7},
    {"3.10", 310, NARROW_HEADER, .lustre_slot = 6, .stdio_slot = 7},
    {"3.20", 320, NARROW_HEADER, .lustre_slot = 7, .stdio_slot = 8},
    {"3.21", 321, NARROW_HEADER, .lustre_slot = 7, .stdio_slot = 8},
    {"3.41", 341, WIDE_HEADER, .lustre_slot = 8, .stdio_slot = 9, .daos_slot = 16},
};

typedef struct {
    const Format *format;
    size_t size;
    bool is_packed;
    char bytes[LONGEST_HEADER];
} Header;

typedef enum { HOLDS_JOB, HOLDS_NAMES, HOLDS_MODULE, HOLDS_STRIPES } Content;

typedef struct {
    Content content;
    Interface interface; /* of a module */
    uint64_t version;
    Extent extent;
} Region;

typedef LIST(Region) Regions;

static bool has_magic(const char *preamble, bool is_big_endian)
{
    return darshan_number(&(BinaryLog){.is_big_endian = is_big_endian}, preamble + MAGIC_AT, 8) ==
           MAGIC;
}

static const char *detect(Span head)
{
    bool is_log =
        head.length >= COMPRESSION_AT && (has_magic(head.at, false) || has_magic(head.at, true));
    return is_log ? "log" : NULL;
}

static bool fail_cut(const DarshanJob *job)
{
    return fail(job->reading->error,
                "%s: the Darshan log ends before it has described the job. Check the quota, and "
                "that it was copied whole.",
                job->name);
}

static bool read_header(BinaryLog *log, Header *header)
{
    const DarshanJob *job = &log->job;
    char *bytes = header->bytes;
    region_open(log->region, (Extent){.length = PREAMBLE_SIZE}, false);
    if (!detect((Span){bytes, region_read(log->region, bytes, PREAMBLE_SIZE)}))
        return fail(job->reading->error,
                    "%s is not a binary Darshan log. The output of darshan-parser has the format "
                    "darshan-text.",
                    job->name);
    log->is_big_endian = has_magic(bytes, true);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strncmp(bytes, formats[i].version, MAGIC_AT) == 0)
            header->format = &formats[i];
    if (!header->format)
        return fail(job->reading->error,
                    "%s is a Darshan log of format %.*s, and hpcbrief reads 3.00 to 3.41. For a "
                    "later one, name the output of `darshan-parser --show-incomplete` instead.",
                    job->name, (int)strspn(bytes, "0123456789."), bytes);
    const Format *format = header->format;
    log->format = format->number;
    header->size = format->names_at + EXTENT_SIZE + format->slots * (EXTENT_SIZE + VERSION_SIZE);
    size_t rest = header->size - PREAMBLE_SIZE;
    region_open(log->region, (Extent){.offset = PREAMBLE_SIZE, .length = rest}, false);
    if (region_read(log->region, bytes + PREAMBLE_SIZE, rest) < rest)
        return fail_cut(job);
    if (bytes[COMPRESSION_AT] == COMPRESSION_BZIP2)
        return fail(job->reading->error,
                    "%s is packed with bzip2. Repack it with `darshan-convert OLD NEW`.",
                    job->name);
    header->is_packed = bytes[COMPRESSION_AT] != COMPRESSION_NONE;
    return true;
}

static Extent extent_at(const BinaryLog *log, const char *bytes)
{
    return (Extent){.offset = darshan_number(log, bytes, 8),
                    .length = darshan_number(log, bytes + 8, 8)};
}

static Region region_in_slot(const BinaryLog *log, const Header *header, size_t slot,
                             Content content)
{
    const char *extents = header->bytes + header->format->names_at + EXTENT_SIZE;
    const char *versions = extents + header->format->slots * EXTENT_SIZE;
    return (Region){.content = content,
                    .version = darshan_number(log, versions + slot * VERSION_SIZE, VERSION_SIZE),
                    .extent = extent_at(log, extents + slot * EXTENT_SIZE)};
}

static size_t slot_of(const Format *format, Interface interface)
{
    return interface == INTERFACE_POSIX ? 1 : interface == INTERFACE_MPIIO ? 2 : format->stdio_slot;
}

/*
 * The job has no extent of its own. It reaches to the names, the first module, or the file's end.
 */
static Region job_region(const BinaryLog *log, const Header *header)
{
    uint64_t end = extent_at(log, header->bytes + header->format->names_at).offset;
    end = end > header->size ? end : UINT64_MAX;
    for (size_t slot = 0; slot < header->format->slots; slot++) {
        Extent module = region_in_slot(log, header, slot, HOLDS_MODULE).extent;
        if (module.length && module.offset > header->size && module.offset < end)
            end = module.offset;
    }
    return (Region){.content = HOLDS_JOB,
                    .extent = {.offset = header->size, .length = end - header->size}};
}

static int by_offset(const void *left, const void *right)
{
    const Region *a = left, *b = right;
    return COMPARE(a->extent.offset, b->extent.offset);
}

/* The regions after the job that are of use, in the order of the file. */
static Regions list_regions(const BinaryLog *log, const Header *header)
{
    Pool *pool = log->job.reading->pool;
    const Format *format = header->format;
    Regions regions = {0};
    PUSH(pool, regions,
         (Region){.content = HOLDS_NAMES,
                  .extent = extent_at(log, header->bytes + format->names_at)});
    PUSH(pool, regions, region_in_slot(log, header, format->lustre_slot, HOLDS_STRIPES));
    for (Interface interface = 0; interface < INTERFACE_COUNT; interface++) {
        PUSH(pool, regions, region_in_slot(log, header, slot_of(format, interface), HOLDS_MODULE));
        LAST(regions).interface = interface;
    }
    SORT(regions, by_offset);
    return regions;
}

static bool read_content(BinaryLog *log, const Region *region)
{
    switch (region->content) {
    case HOLDS_JOB:
        return darshan_read_job(log);
    case HOLDS_NAMES:
        return darshan_read_names(log);
    case HOLDS_MODULE:
        return darshan_read_module(log, region->interface, region->version);
    case HOLDS_STRIPES:
        break;
    }
    return darshan_read_stripes(log, region->version);
}

/* Sets the reading's error if it returns REGION_DAMAGED. */
static RegionState read_region(BinaryLog *log, const Header *header, const Region *region)
{
    const DarshanJob *job = &log->job;
    region_open(log->region, region->extent, header->is_packed);
    bool is_whole = read_content(log, region);
    SizeLimit passed = darshan_passed_limit(job);
    if (passed.what) {
        fail(job->reading->error,
             "%s: there are more %s than the limit of %zu. Name the output of `darshan-parser "
             "--total` instead.",
             job->name, passed.what, passed.limit);
        return REGION_DAMAGED;
    }
    RegionState state = region_close(log->region);
    if (state == REGION_CUT || (state == REGION_ENDED && is_whole))
        return state;
    fail(job->reading->error,
         "%s: the Darshan log is damaged in the part that starts at byte %llu. Copy it again, in "
         "binary mode.",
         job->name, (unsigned long long)region->extent.offset);
    return REGION_DAMAGED;
}

static void warn_of_gaps(BinaryLog *log, const Header *header)
{
    const Format *format = header->format;
    uint64_t overflowed = darshan_number(log, header->bytes + format->flags_at, format->flags_size);
    for (Interface interface = 0; interface < INTERFACE_COUNT; interface++)
        if (overflowed >> slot_of(format, interface) & 1)
            darshan_overflowed(&log->job, interface);
    if (format->daos_slot &&
        (region_in_slot(log, header, format->daos_slot, HOLDS_MODULE).extent.length ||
         region_in_slot(log, header, format->daos_slot + 1, HOLDS_MODULE).extent.length))
        darshan_lacks_daos(&log->job);
}

static bool read_log(BinaryLog *log)
{
    Header header = {0};
    if (!read_header(log, &header))
        return false;
    Region job = job_region(log, &header);
    RegionState state = read_region(log, &header, &job);
    if (state == REGION_DAMAGED)
        return false;
    bool ends_with_file = job.extent.offset + job.extent.length == UINT64_MAX;
    if (state == REGION_CUT && !(ends_with_file && known(log->job.ranks)))
        return fail_cut(&log->job);
    if (!darshan_check_ranks(&log->job))
        return false;
    Regions regions = list_regions(log, &header);
    state = REGION_ENDED;
    EACH (region, regions)
        if (region->extent.length && state == REGION_ENDED)
            state = read_region(log, &header, region);
    if (state == REGION_DAMAGED)
        return false;
    if (state == REGION_CUT)
        darshan_lacks(&log->job, INCOMPLETE_TRUNCATED,
                      ": the log breaks off, so files may be missing and the totals too low. Check "
                      "the quota, and that it was copied whole.");
    warn_of_gaps(log, &header);
    darshan_finish(&log->job);
    return true;
}

static bool read_file(Reading *reading)
{
    Stream *stream = reading_open(reading, &reading->bundle->files.items[0]);
    if (!stream)
        return false;
    BinaryLog log = {.job = darshan_job(reading, reading->writer),
                     .region = region_reader_new(reading->pool, stream)};
    bool read = read_log(&log);
    region_reader_free(log.region);
    return reading_close(reading, stream) && read;
}

const Reader darshan_reader = {
    .name = "darshan",
    .description = "Darshan 3 log",
    .kind = KIND_IO,
    .detect = detect,
    .read = read_file,
};
