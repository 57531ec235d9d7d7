#include "ingest/record/job.h"

#include "base/path.h"
#include "ingest/record/folder.h"

enum { FACTS_SIZE_LIMIT = 16 << 20 };

/*
 * Returns false if the file cannot be used. A damaged file only marks the run as incomplete and
 * sets no error, because the other ranks are still worth a report.
 */
static bool read_facts(Reading *reading, const char *path, Facts *facts)
{
    Stream *stream = reading_open_path(reading, path);
    if (!stream)
        return false;
    Text json = text_new(reading->pool);
    for (Span bytes; json.length < FACTS_SIZE_LIMIT && stream_bytes(stream, &bytes);)
        text_add_span(&json, bytes);
    if (!reading_close(reading, stream))
        return false;
    Error problem = {0};
    ParsedFacts parsed;
    bool is_sound = facts_from_json(reading->pool, json.data, path, &parsed, &problem);
    pool_release(json.data);
    *facts = parsed.facts;
    if (parsed.is_newer)
        *reading->error = problem;
    else if (!is_sound)
        writer_incomplete(reading->writer, INCOMPLETE_DAMAGED, "%s", problem.message);
    return is_sound;
}

static const char *samples_beside(Reading *reading, const char *path, const Facts *facts)
{
    if (!(facts->samples > 0))
        return NULL;
    const char *samples = pool_printf(reading->pool, "%.*s" SAMPLES_ENDING,
                                      (int)(strlen(path) - strlen(FACTS_ENDING)), path);
    Error problem = {0};
    struct stat status;
    if (safe_stat(samples, &status, &problem))
        return status.st_size ? samples : NULL;
    writer_incomplete(reading->writer, INCOMPLETE_DAMAGED, "%s Copy the folder again.",
                      problem.message);
    return NULL;
}

bool job_read(Reading *reading, RecordedJob *job)
{
    Pool *pool = reading->pool;
    const char *folder = reading->bundle->path;
    Strings names = path_list(pool, folder,
                              PART_RANK "[0-9]*" FACTS_ENDING "|" PART_PROCESS FACTS_ENDING
                                        "|" PART_LAUNCHER FACTS_ENDING);
    *job = (RecordedJob){0};
    EACH (name, names) {
        const char *path = path_join(pool, folder, *name);
        Facts *facts = NEW(pool, Facts);
        bool is_read = read_facts(reading, path, facts);
        if (failed(reading->error))
            return false;
        if (is_read && same(*name, PART_LAUNCHER FACTS_ENDING))
            job->launcher = facts;
        else if (is_read)
            PUSH(pool, job->parts,
                 (JobPart){.facts = *facts, .samples_path = samples_beside(reading, path, facts)});
    }
    if (!job->parts.count && job->launcher) {
        JobPart whole = {.facts = *job->launcher};
        whole.facts.usage = usage_new(); /* The launcher's own use says nothing about the ranks. */
        whole.facts.threads.count = 0;
        PUSH(pool, job->parts, whole);
    }
    return job->parts.count ||
           fail(reading->error,
                "%s has no readable .json file of a rank or process. The disk may have been full "
                "when the job started. Otherwise, copy the folder again.",
                folder);
}
