#include "ingest/darshan/records.h"

enum { WORD = 8, METADATA_SIZE = 1024, JOB_TEXT_LIMIT = 1 << 16 };

uint64_t darshan_number(const BinaryLog *log, const char *bytes, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | (unsigned char)bytes[log->is_big_endian ? i : size - 1 - i];
    return number;
}

static uint64_t word_at(const BinaryLog *log, const char *words, size_t place)
{
    return darshan_number(log, words + WORD * place, WORD);
}

static double integer_at(const BinaryLog *log, const char *words, size_t place)
{
    return (double)(int64_t)word_at(log, words, place);
}

static double real_at(const BinaryLog *log, const char *words, size_t place)
{
    uint64_t bits = word_at(log, words, place);
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static bool take(BinaryLog *log, void *bytes, size_t size)
{
    return region_read(log->region, bytes, size) == size;
}

static bool has_room(const BinaryLog *log)
{
    return !darshan_passed_limit(&log->job).what;
}

static void read_release(DarshanJob *job, Span metadata)
{
    for (Span line; span_split(&metadata, '\n', &line);)
        if (span_starts(line, "lib_ver="))
            job->release = span_copy(job->writer->pool, span_after(line, strlen("lib_ver=")));
}

/* The command comes first, and then a line for each file system: its type, a tab and its path. */
static void read_command_and_mounts(DarshanJob *job, Span text)
{
    Span line = {0}, type;
    span_split(&text, '\n', &line);
    job->command = span_copy(job->writer->pool, span_trim(line));
    while (span_split(&text, '\n', &line))
        if (span_split(&line, '\t', &type))
            files_mount(job->files, line, type);
}

bool darshan_read_job(BinaryLog *log)
{
    DarshanJob *job = &log->job;
    job->has_whole_seconds = log->format < 341;
    size_t time_words = job->has_whole_seconds ? 1 : 2, end = 1 + time_words;
    char words[7 * WORD], metadata[METADATA_SIZE + 1] = "";
    if (!take(log, words, (3 + 2 * time_words) * WORD) || !take(log, metadata, METADATA_SIZE))
        return false;
    job->uid = integer_at(log, words, 0);
    job->started = integer_at(log, words, 1);
    job->ended = integer_at(log, words, end);
    job->ranks = integer_at(log, words, end + time_words);
    job->id = integer_at(log, words, end + time_words + 1);
    double nanoseconds = integer_at(log, words, end + 1) - integer_at(log, words, 2);
    job->wall_seconds =
        job->ended - job->started + (job->has_whole_seconds ? 1 : nanoseconds / 1e9);
    read_release(job, span_of(metadata));

    char *text = NEW_ARRAY(job->writer->pool, char, JOB_TEXT_LIMIT + 1);
    region_read(log->region, text, JOB_TEXT_LIMIT);
    read_command_and_mounts(job, span_of(text));
    pool_release(text);
    return true;
}

/* In format 3.00 a path follows its length. Later it ends in a NUL. */
static bool take_path(BinaryLog *log, char *path, size_t *length)
{
    if (log->format == 300) {
        char size[4];
        if (!take(log, size, sizeof size))
            return false;
        *length = darshan_number(log, size, sizeof size);
        return *length < DARSHAN_PATH_LIMIT && take(log, path, *length);
    }
    for (*length = 0; *length < DARSHAN_PATH_LIMIT && take(log, &path[*length], 1); ++*length)
        if (!path[*length])
            return true;
    return false;
}

bool darshan_read_names(BinaryLog *log)
{
    char id[WORD], path[DARSHAN_PATH_LIMIT];
    for (size_t count, length; (count = region_read(log->region, id, sizeof id));) {
        if (count < sizeof id || !take_path(log, path, &length) || !has_room(log))
            return false;
        darshan_file(&log->job, word_at(log, id, 0), (Span){path, length});
    }
    return true;
}

/* A version of a module's records, by how it differs from the latest. */
typedef struct {
    Interface interface;
    uint64_t version;
    int integers, reals;                      /* how many it has */
    uint32_t lacking_integers, lacking_reals; /* a bit for each place of the latest that it lacks */
    bool counts_streams; /* Four counters of the C library's streams follow the sixth integer. */
} Layout;

enum { RECORD_HEAD = 2, LONGEST_RECORD = RECORD_HEAD + 69 + 17 };
enum { STREAM_COUNTERS_AT = 6, STREAM_COUNTERS = 4 };

#define BIT(place) (UINT32_C(1) << (place))
#define DUPS_AND_RENAMES (BIT(1) | BIT(2) | BIT(10) | BIT(11) | BIT(12))
#define TWO_TIMESTAMPS (BIT(3) | BIT(4))

static const Layout layouts[] = {
    {INTERFACE_POSIX, 4, .integers = 69, .reals = 17},
    {INTERFACE_POSIX, 3, .integers = 64, .reals = 17, .lacking_integers = DUPS_AND_RENAMES},
    {INTERFACE_POSIX, 2, .integers = 64, .reals = 15, .lacking_integers = DUPS_AND_RENAMES,
     .lacking_reals = TWO_TIMESTAMPS},
    {INTERFACE_POSIX, 1, .integers = 68, .reals = 15, .lacking_integers = DUPS_AND_RENAMES,
     .lacking_reals = TWO_TIMESTAMPS, .counts_streams = true},
    {INTERFACE_MPIIO, 3, .integers = 51, .reals = 17},
    {INTERFACE_MPIIO, 2, .integers = 51, .reals = 15, .lacking_reals = TWO_TIMESTAMPS},
    {INTERFACE_MPIIO, 1, .integers = 51, .reals = 15, .lacking_reals = TWO_TIMESTAMPS},
    {INTERFACE_STDIO, 2, .integers = 14, .reals = 15},
    {INTERFACE_STDIO, 1, .integers = 13, .reals = 15, .lacking_integers = BIT(1)},
};

/* Every version has the counters that are read, but those that it lacks move them forward. */
static size_t place_without(uint32_t lacking, int place)
{
    return (size_t)(place - __builtin_popcount(place < 32 ? lacking & (BIT(place) - 1) : lacking));
}

static double counter_at(const BinaryLog *log, const Layout *layout, const char *words, int place)
{
    if (place >= REAL)
        return real_at(log, words,
                       RECORD_HEAD + (size_t)layout->integers +
                           place_without(layout->lacking_reals, place - REAL));
    size_t at = place_without(layout->lacking_integers, place);
    at += layout->counts_streams && at >= STREAM_COUNTERS_AT ? STREAM_COUNTERS : 0;
    return integer_at(log, words, RECORD_HEAD + at);
}

static void add_record(BinaryLog *log, const Layout *layout, const char *words)
{
    FileRecord record = darshan_record(layout->interface, (int64_t)word_at(log, words, 1));
    bool is_sound = true;
    for (const DarshanCounter *counter = darshan_counters; counter->name; counter++) {
        int place = counter->places[layout->interface];
        if (place >= 0)
            is_sound &= darshan_count(&record, counter, counter_at(log, layout, words, place));
    }
    darshan_add(&log->job, darshan_file(&log->job, word_at(log, words, 0), (Span){0}), record,
                is_sound);
}

static bool read_records(BinaryLog *log, const Layout *layout)
{
    char words[LONGEST_RECORD * WORD];
    size_t size = (size_t)(RECORD_HEAD + layout->integers + layout->reals) * WORD;
    size_t count, streams = 0;
    while ((count = region_read(log->region, words, size)) == size && has_room(log))
        if (layout->counts_streams && integer_at(log, words, RECORD_HEAD + STREAM_COUNTERS_AT) > 0)
            streams++;
        else
            add_record(log, layout, words);
    if (streams)
        darshan_lacks(&log->job, INCOMPLETE_UNRECORDED,
                      ": Darshan 3.0 mixed the counts of fopen with those of open in %zu record%s. "
                      "They are left out, as by darshan-parser. Record with a later Darshan.",
                      streams, streams == 1 ? "" : "s");
    return !count;
}

bool darshan_read_module(BinaryLog *log, Interface interface, uint64_t version)
{
    for (const Layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++)
        if (layout->interface == interface && layout->version == version)
            return read_records(log, layout);
    darshan_lacks(&log->job, INCOMPLETE_DAMAGED,
                  ": left out the %s records, whose version %llu hpcbrief does not know. Name the "
                  "output of darshan-parser instead.",
                  darshan_module_name(interface), (unsigned long long)version);
    return true;
}

static bool skip_targets(BinaryLog *log, double count)
{
    return count >= 0 && count <= UINT16_MAX * 256.0 && take(log, NULL, (size_t)count * WORD);
}

/* Version 1 has five integers that end in the stripe size and count, and then the targets. */
static bool read_plain_layout(BinaryLog *log, LoggedFile *file)
{
    char words[5 * WORD];
    if (!take(log, words, sizeof words))
        return false;
    darshan_stripe(file, integer_at(log, words, 4), integer_at(log, words, 3));
    return skip_targets(log, integer_at(log, words, 4));
}

/* Version 2 counts its components and targets. A component starts with its size and count. */
static bool read_composite_layout(BinaryLog *log, LoggedFile *file)
{
    char counts[2 * WORD], component[9 * WORD];
    if (!take(log, counts, sizeof counts))
        return false;
    int64_t components = (int64_t)word_at(log, counts, 0);
    bool is_used = true; /* From the first unused component on, the memory was never set. */
    for (int64_t i = 0; i < components; i++) {
        if (!take(log, component, sizeof component))
            return false;
        is_used &= integer_at(log, component, 0) != -1;
        if (is_used)
            darshan_stripe(file, integer_at(log, component, 1), integer_at(log, component, 0));
    }
    return components < 1 || skip_targets(log, integer_at(log, counts, 1));
}

bool darshan_read_stripes(BinaryLog *log, uint64_t version)
{
    if (version != 1 && version != 2)
        return true; /* No total rests on the striping, which is then simply not known. */
    char head[RECORD_HEAD * WORD];
    for (size_t count; (count = region_read(log->region, head, sizeof head));) {
        if (count < sizeof head || !has_room(log))
            return false;
        LoggedFile *file = darshan_file(&log->job, word_at(log, head, 0), (Span){0});
        if (!(version == 1 ? read_plain_layout(log, file) : read_composite_layout(log, file)))
            return false;
    }
    return true;
}
