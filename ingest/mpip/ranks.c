#include "ingest/mpip/ranks.h"

#include "ingest/mpip/sites.h"
#include "store/write/locations.h"

/* The totals of a call over all its sites. */
typedef struct {
    double calls, seconds, bytes; /* missing if any site lacks them */
    bool has_every_rank;
} Call;

typedef struct {
    MpipReport *report;
    CallWriter *writer;
    int64_t *call_of; /* by site */
    Call *calls;      /* by id - 1 */
    size_t call_count;
} Job;

static void total_calls(Job *job, const bool *is_whole)
{
    const MpipReport *report = job->report;
    for (size_t i = 0; i < report->sites.count; i++) {
        const MpipSite *site = &report->sites.items[i];
        job->call_of[i] = mpip_call(job->writer, site);
        Call *call = &job->calls[job->call_of[i] - 1];
        if ((size_t)job->call_of[i] > job->call_count) {
            *call = (Call){0, report->has_all_sites ? 0 : MISSING, 0, report->has_all_sites};
            job->call_count++;
        }
        call->calls += site->calls;
        call->seconds += site->seconds;
        call->bytes += site->bytes;
        call->has_every_rank &= is_whole[i];
    }
}

static void add_rank_row(Job *job, const MpipRankRow *rank_row)
{
    int64_t call = job->call_of[rank_row->site];
    if (!job->calls[call - 1].has_every_rank)
        return;
    calls_add(job->writer, 0, call, rank_row->calls, rank_row->seconds, rank_row->bytes);
    calls_add_event(job->writer, &(Event){0, call, round(ratio(rank_row->bytes, rank_row->calls)),
                                          MISSING, rank_row->calls, rank_row->seconds,
                                          rank_row->min_seconds, rank_row->max_seconds});
}

/* Writes a rank, and consumes its rank rows, which start at `*at`. */
static void write_rank(Job *job, size_t rank, size_t *at)
{
    const MpipReport *report = job->report;
    int64_t process = calls_begin_rank(job->writer, (int64_t)rank);
    ProcessTime time = UNMEASURED_TIME;
    time.wall = report->ranks.items[rank].wall;
    time.mpi = report->ranks.items[rank].mpi;
    for (; *at < report->rank_rows.count && report->rank_rows.items[*at].rank == rank; ++*at) {
        const MpipRankRow *rank_row = &report->rank_rows.items[*at];
        add_rank_row(job, rank_row);
        /* mpiP counts MPI-IO as MPI time, and the store as I/O. */
        if (mpip_is_io(&report->sites.items[rank_row->site]) &&
            job->calls[job->call_of[rank_row->site] - 1].has_every_rank)
            time.mpi = fmax(0, time.mpi - known_or(rank_row->seconds, 0));
    }
    calls_add_time(job->writer, 0, time);
    calls_end_rank(job->writer);
    ProcessRow row = process_row(process, (double)rank);
    row.host = rank < report->hosts.count ? report->hosts.items[rank] : NULL;
    writer_process(report->writer, row);
}

/* Writes the totals of the calls that have no figures by rank, and returns their number. */
static size_t write_bare_totals(const Job *job)
{
    size_t count = 0;
    for (const Call *call = job->calls; call < job->calls + job->call_count; call++) {
        if (call->has_every_rank)
            continue;
        writer_flag(job->report->writer, MEASURE_CALLS_ARE_PARTIAL);
        if (!known(call->seconds))
            continue;
        count++;
        writer_put(job->report->writer, "call_total(region, call, calls, seconds, bytes)",
                   VALUES(NUMBER(0), NUMBER(call - job->calls + 1), NUMBER(call->calls),
                          NUMBER(call->seconds), NUMBER(call->bytes)));
    }
    return count;
}

/* The ranks' I/O times would be too low if a call were left out of them. */
static void forget_partial_io(const Job *job)
{
    const MpipReport *report = job->report;
    EACH (site, report->sites)
        if (mpip_is_io(site) &&
            !job->calls[job->call_of[site - report->sites.items] - 1].has_every_rank) {
            writer_do(report->writer, "UPDATE process_time SET io_seconds = NULL WHERE source = ?1",
                      NO_VALUES);
            return;
        }
}

static void write_measures(const MpipReport *report)
{
    Writer *writer = report->writer;
    if (report->ranks.count) {
        writer_measure(writer, MEASURE_RANKS_DECLARED,
                       fmax((double)report->hosts.count, (double)report->ranks.count));
        writer_flag(writer, MEASURE_SIZES_ARE_MEANS);
        return;
    }
    writer_measure(writer, MEASURE_RANKS_DECLARED,
                   round(ratio(report->sum.wall, report->mean.wall)));
    writer_measure(writer, MEASURE_WALL_SECONDS, report->longest.wall);
    writer_measure(writer, MEASURE_MPI_SECONDS, report->sum.mpi);
    writer_measure(writer, MEASURE_MEAN_WALL_SECONDS, report->mean.wall);
    writer_measure(writer, MEASURE_LEAST_WALL_SECONDS, report->shortest.wall);
    writer_measure(writer, MEASURE_LEAST_MPI_SECONDS, report->shortest.mpi);
    writer_measure(writer, MEASURE_LEAST_MPI_RANK, report->least_mpi_rank);
}

size_t mpip_write(MpipReport *report, bool keep_events)
{
    Writer *writer = report->writer;
    Job job = {report, calls_new(writer, (int64_t)report->ranks.count, keep_events),
               NEW_ARRAY(writer->pool, int64_t, report->sites.count + 1),
               NEW_ARRAY(writer->pool, Call, report->sites.count + 1)};
    const bool *is_whole = mpip_sum_sites(report);
    total_calls(&job, is_whole);
    for (size_t rank = 0, at = 0; rank < report->ranks.count; rank++)
        write_rank(&job, rank, &at);
    calls_finish(job.writer);
    forget_partial_io(&job);
    mpip_write_sites(report, is_whole, job.writer);
    write_measures(report);
    return write_bare_totals(&job);
}
