#include "ingest/sacct/sacct.h"

#include "ingest/sacct/job.h"

static const char *detect(Span head)
{
    return slurm_is_json(head) ? "json" : slurm_is_text(head) ? "text" : NULL;
}

/*
 * A centre's file has very many jobs. So each is written from a pool of its own, and the reading
 * keeps only what completes the source's row.
 */
static void write_further_job(Reading *reading, const SlurmJob *job)
{
    Pool *pool = pool_new();
    Writer *writer = writer_new(pool, reading->writer->store, sacct_reader.name, sacct_reader.kind,
                                reading->bundle->path);
    slurm_write_job(writer, job);
    Writer *kept = NEW(reading->pool, Writer);
    *kept = (Writer){.tool = writer->tool,
                     .app = writer->app,
                     .user = writer->user,
                     .job = writer->job,
                     .started = writer->started,
                     .content = writer->content,
                     .pool = reading->pool,
                     .store = writer->store,
                     .id = writer->id};
    PUSH(reading->pool, reading->writers, kept);
    pool_free(pool);
}

static bool write_jobs(const SlurmJobs *jobs)
{
    Reading *reading = jobs->reading;
    size_t count = 0;
    EACH (job, jobs->jobs) {
        if (!slurm_has_started(job))
            continue;
        if (count++)
            write_further_job(reading, job);
        else
            slurm_write_job(reading->writer, job);
        LAST(reading->writers)->label = pool_printf(reading->pool, "job-%s", job->id);
    }
    return count || fail(reading->error,
                         "%s holds no job that has started. When the job has run, save the output "
                         "of: " SACCT_COMMAND,
                         jobs->file);
}

static bool read_accounting(Reading *reading)
{
    Input *file = &reading->bundle->files.items[0];
    Stream *stream = reading_open(reading, file);
    if (!stream)
        return false;
    SlurmJobs jobs = {.reading = reading,
                      .file = file->name,
                      .names = {.pool = reading->pool},
                      .scratch = text_new(reading->pool)};
    Span head = stream_head(stream);
    bool is_read = slurm_is_json(head) || span_starts(span_trim(head), "{")
                       ? slurm_read_json(&jobs, stream)
                       : slurm_read_text(&jobs, stream);
    slurm_add_overlapping_memory(&jobs);
    return reading_close(reading, stream) && is_read && write_jobs(&jobs);
}

const Reader sacct_reader = {
    .name = "sacct",
    .description = "Slurm's accounting, from sacct as text or JSON",
    .kind = KIND_ACCOUNTING,
    .detect = detect,
    .read = read_accounting,
};
