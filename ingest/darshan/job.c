#include "ingest/darshan/job.h"

#include "base/path.h"

enum { PATH_BYTES_LIMIT = 1 << 28 };

/* The text has six decimals, so a part may seem larger than its whole by this much. */
#define ROUNDING 1e-5

DarshanJob darshan_job(Reading *reading, Writer *writer)
{
    return (DarshanJob){.reading = reading,
                        .writer = writer,
                        .files = files_new(writer),
                        .name = reading->bundle->files.items[0].name,
                        .uid = MISSING,
                        .id = MISSING,
                        .started = MISSING,
                        .ended = MISSING,
                        .ranks = MISSING,
                        .wall_seconds = MISSING};
}

/* An anonymised log scrambles the names of the standard streams, but keeps their ids. */
static const char *stream_of(uint64_t id)
{
    switch (id) {
    case UINT64_C(14734109647742566553):
        return "STDIN";
    case UINT64_C(15920181672442173319):
        return "STDOUT";
    case UINT64_C(7238257241479193519):
        return "STDERR";
    default:
        return NULL;
    }
}

LoggedFile *darshan_file(DarshanJob *job, uint64_t id, Span path)
{
    LoggedFile *file = files_find(job->files, id);
    file->stream = stream_of(id);
    if (!file->path && path.length) {
        path.length = path.length < DARSHAN_PATH_LIMIT ? path.length : DARSHAN_PATH_LIMIT;
        file->path = span_copy(job->writer->pool, path);
        job->path_bytes += path.length;
    }
    return file;
}

void darshan_stripe(LoggedFile *file, double stripes, double stripe_bytes)
{
    if (stripe_bytes > 0 && stripes > known_or(file->stripes, 0)) {
        file->stripes = stripes;
        file->stripe_bytes = stripe_bytes;
    }
}

/* Totals and merged logs leave the slowest rank unset, which shows as less than the mean. */
static bool has_slowest(const FileUse *use)
{
    double seconds = file_use_seconds(use);
    return use->slowest_rank < use->ranks && use->slowest_rank == floor(use->slowest_rank) &&
           use->slowest_seconds > 0 && use->slowest_seconds <= seconds + ROUNDING &&
           use->slowest_seconds >= seconds / use->ranks - ROUNDING;
}

void darshan_add(DarshanJob *job, LoggedFile *file, FileRecord record, bool is_sound)
{
    FileUse *use = &record.use;
    bool has_rank = record.rank >= ALL_RANKS && (double)record.rank < job->ranks;
    job->records++;
    /* Darshan 3.1 logs negative times for the standard streams, which are then just not known. */
    bool is_excused = file && file->stream && known(use->read_bytes + use->written_bytes);
    job->bad_records += !has_rank || !(is_sound || is_excused);
    if (!has_rank)
        return;
    use->ranks = file ? job->ranks : MISSING;
    if (!has_slowest(use))
        use->slowest_rank = use->slowest_seconds = use->slowest_bytes = MISSING;
    files_add(job->files, file, &record);
}

SizeLimit darshan_passed_limit(const DarshanJob *job)
{
    const SizeLimit limits[] = {
        {.what = "files", .count = files_count(job->files), .limit = NAME_COUNT_LIMIT},
        {.what = "records", .count = job->records, .limit = ROW_COUNT_LIMIT},
        {.what = "bytes of file names", .count = job->path_bytes, .limit = PATH_BYTES_LIMIT},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].count > limits[i].limit)
            return limits[i];
    return (SizeLimit){NULL};
}

void darshan_lacks(DarshanJob *job, IncompleteReason reason, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = pool_vprintf(job->writer->pool, format, arguments);
    va_end(arguments);
    writer_incomplete(job->writer, reason, "%s%s", job->name, text);
    writer_flag(job->writer, MEASURE_IO_IS_PARTIAL);
}

void darshan_overflowed(DarshanJob *job, Interface interface)
{
    darshan_lacks(job, INCOMPLETE_UNRECORDED,
                  ": Darshan ran out of room for %s records, so files are missing and the totals "
                  "are too low. Raise MAX_RECORDS and MODMEM in its configuration, or leave files "
                  "out with NAME_EXCLUDE.",
                  darshan_module_name(interface));
}

void darshan_lacks_daos(DarshanJob *job)
{
    darshan_lacks(job, INCOMPLETE_UNRECORDED,
                  ": the job also used DAOS, whose records hpcbrief does not read, so the totals "
                  "are too low. darshan-parser prints them.");
}

bool darshan_check_ranks(const DarshanJob *job)
{
    if (job->ranks >= 1 && job->ranks <= DARSHAN_RANK_LIMIT && job->ranks == floor(job->ranks))
        return true;
    if (!known(job->ranks))
        return fail(job->reading->error,
                    "%s: the number of processes is missing. Keep the whole output of "
                    "darshan-parser, with the comments at its top.",
                    job->name);
    return fail(job->reading->error,
                "%s: the log declares %g processes, and the limit is from 1 to %d. Copy it again.",
                job->name, job->ranks, DARSHAN_RANK_LIMIT);
}

static void describe_job(const DarshanJob *job)
{
    Writer *writer = job->writer;
    Pool *pool = writer->pool;
    writer->tool = job->release ? pool_printf(pool, "Darshan %s", job->release) : "Darshan";
    if (job->command && job->command[0]) {
        writer->command = job->command;
        writer->app = path_base(span_copy(pool, (Span){job->command, strcspn(job->command, " ")}));
    }
    writer->job = job->id > 0 ? pool_printf(pool, "%.0f", job->id) : NULL;
    /* Other tools give the user's name. A number in its place would keep their sources apart. */
    if (job->uid >= 0)
        writer_property(writer, SECTION_EXPERIMENT, "User ID", pool_printf(pool, "%.0f", job->uid));
    writer_measure(writer, MEASURE_RANKS_DECLARED, job->ranks);
    writer_flag(writer, MEASURE_COVERS_ALL_RANKS);
    writer_flag(writer, MEASURE_LOGS_FILES);
}

static void write_times(DarshanJob *job)
{
    const double latest_date = 253402300799; /* the end of the year 9999 */
    Writer *writer = job->writer;
    if (job->started > 0 && job->started <= latest_date)
        writer->started = job->started;
    if (job->ended >= writer->started && job->ended <= latest_date)
        writer_measure(writer, MEASURE_ENDED, floor(job->ended));
    if (!(job->wall_seconds > 0 && job->wall_seconds < latest_date) || !(job->ended > 0)) {
        writer_incomplete(
            writer, INCOMPLETE_FAILED,
            "%s: the log has no time at which the job ended, so the job may have been "
            "killed. Check its output.",
            job->name);
        return;
    }
    writer_measure(writer, MEASURE_WALL_SECONDS, job->wall_seconds);
    if (job->has_whole_seconds)
        writer_measure(writer, MEASURE_WALL_EXCESS_SECONDS, 2);
}

void darshan_finish(DarshanJob *job)
{
    if (job->bad_records)
        darshan_lacks(job, INCOMPLETE_DAMAGED,
                      ": left out impossible figures in %zu record%s, so the totals may be too "
                      "low. Copy the log again, or record it with a later Darshan.",
                      job->bad_records, job->bad_records == 1 ? "" : "s");
    describe_job(job);
    write_times(job);
    files_finish(job->files);
}
