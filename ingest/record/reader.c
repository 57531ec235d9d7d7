#include "ingest/record/reader.h"

#include <unistd.h>

#include "base/path.h"
#include "ingest/binary/listing_file.h"
#include "ingest/perf/sample_readers.h"
#include "ingest/record/folder.h"
#include "ingest/record/job.h"
#include "ingest/record/sets.h"
#include "ingest/secrets.h"

#define JOB_FOLDERS "run-[0-9]*|mpi-*-[0-9]*|slurm-*-[0-9]*"

static bool is_job_folder(Pool *pool, const char *folder)
{
    return access(path_join(pool, folder, RECORD_MARKER), F_OK) == 0;
}

static Strings claim_folder(Pool *pool, const char *folder)
{
    Strings parts = {0};
    if (is_job_folder(pool, folder))
        PUSH(pool, parts, "job");
    return parts;
}

/*
 * Labels a set of repetitions with the name of the folder around it. The set's own name is added if
 * that folder holds other sets or jobs too.
 */
static const char *label_of_set(Pool *pool, const char *set)
{
    const char *around = path_folder(pool, set);
    return path_list(pool, around, SET_PREFIX "[0-9]*|" JOB_FOLDERS).count > 1
               ? pool_printf(pool, "%s %s", path_base(around), path_base(set))
               : path_base(around);
}

/*
 * Labels a job with the name of the folder that the user chose. The name of the job's own folder,
 * such as run-2, is added if there are other jobs beside it.
 */
static const char *label_of_job(Pool *pool, const char *job_folder)
{
    const char *path = path_resolve(pool, job_folder), *parent = path_folder(pool, path);
    const char *name = path_base(path);
    if (!matches_any(name, JOB_FOLDERS) || !path_base(parent)[0])
        return name;
    const char *chosen = set_of_job(pool, path) ? label_of_set(pool, parent) : path_base(parent);
    Strings neighbours = path_list(pool, parent, JOB_FOLDERS);
    EACH (other, neighbours)
        if (!same(*other, name) && is_job_folder(pool, path_join(pool, parent, *other)))
            return pool_printf(pool, "%s %s", chosen, name);
    return chosen;
}

typedef struct {
    LIST(const Facts *) parts; /* the facts that belong to each file */
    bool is_empty; /* Every file so far was cut off before its first sample, as on a full disk. */
} SampleFiles;

static bool read_samples_file(Recording *recording, Input *file)
{
    Reading *reading = recording->reading;
    SampleFiles *sampled = recording->context;
    const Facts *facts = sampled->parts.items[file - reading->bundle->files.items];
    reading->expects_cut = !facts_have_end(facts) || facts->sampling_problem;
    Stream *stream = reading_open(reading, file);
    if (stream)
        read_script(recording, stream);
    bool done = stream && reading_close(reading, stream);
    sampled->is_empty &= done && reading->expects_cut && !recording->rows;
    return done;
}

/*
 * Reads each part's file of code. There is none if hpcbrief was killed while it recorded that part.
 * These files do not count towards the run's id.
 */
static void read_code_files(Recording *recording, Listing *listing)
{
    Pool *pool = recording->reading->pool;
    EACH (file, recording->reading->bundle->files) {
        const char *path =
            pool_printf(pool, "%.*s" CODE_ENDING,
                        (int)(strlen(file->path) - strlen(SAMPLES_ENDING)), file->path);
        Error problem = {0};
        Stream *stream =
            access(path, F_OK) == 0 ? safe_open_stream(path, OPEN_FILE, &problem) : NULL;
        if (stream) {
            listing_read(listing, stream, path, &problem);
            stream_close(stream);
        }
        if (failed(&problem))
            writer_warn(recording->writer, "damaged-code", "%s Some loops may be missing.",
                        problem.message);
    }
}

static bool read_samples(Reading *reading, const RecordedJob *job)
{
    Pool *pool = reading->pool;
    Bundle *folder = reading->bundle, files = *folder;
    SampleFiles sampled = {.is_empty = true};
    LIST(double) ranks = {0};
    EACH (part, job->parts) {
        if (!part->samples_path)
            continue;
        PUSH(pool, files.files, (Input){.path = part->samples_path, .name = part->samples_path});
        PUSH(pool, sampled.parts, &part->facts);
        PUSH(pool, ranks, part->facts.rank);
    }
    if (!ranks.count)
        return run_part_is_whole(reading->options->part) ||
               fail(reading->error, "%s has no samples, so no part of it can be shown.",
                    folder->path);
    const RecordingFormat format = {
        .read_file = read_samples_file,
        .remedy = "Copy the folder again.",
        .loss_remedy = "Record again with a lower --rate.",
        .naming_remedy =
            "The program or its libraries were stripped of their symbols. Link without -s and do "
            "not strip them, or install their debug packages, and record again.",
        .context = &sampled,
        .ranks = ranks.items,
        .list_code = read_code_files};
    reading->bundle = &files;
    bool done = read_recording(reading, reading->writer, &format);
    reading->bundle = folder;
    if (sampled.is_empty)
        *reading->error = (Error){0};
    return done || sampled.is_empty;
}

static const char *number_text(Pool *pool, double number)
{
    return known(number) ? pool_copy(pool, rounded_digits(number, 2).text) : NULL;
}

static void describe_sampling(const RecordedJob *job, Writer *writer)
{
    const Facts *first = &job->parts.items[0].facts;
    double thinning = 1;
    EACH (part, job->parts)
        thinning = fmax(thinning, part->facts.thinning);
    if (first->sampler)
        writer_describe(writer, CONTENT_TECHNICAL, SECTION_TOOL, "Recorded with",
                        pool_printf(writer->pool, "perf record %s", first->sampler));
    if (thinning > 1)
        writer_describe(
            writer, CONTENT_TECHNICAL, SECTION_TOOL, "Thinning",
            pool_printf(writer->pool,
                        "To limit the cost of recording, some samples were dropped. One "
                        "that was kept stands for up to %.0f.",
                        thinning));
    writer_measure(writer, MEASURE_SAMPLING_HERTZ, first->sampling_hertz);
}

/* Stores the job's description. The machine and the environment are those of the first rank. */
static void describe(const RecordedJob *job, Reading *reading)
{
    Writer *writer = reading->writer;
    Pool *pool = writer->pool;
    const Facts *first = &job->parts.items[0].facts;
    writer->tool = "hpcbrief record";
    writer->app = writer->app ? writer->app : first->program;
    writer->user = first->user;
    writer->job = first->job;
    EACH (part, job->parts)
        writer->started = fmin(writer->started, part->facts.started);
    if (job->launcher)
        writer_property(writer, SECTION_EXPERIMENT, "Launched With", job->launcher->command);
    EACH (setting, first->machine)
        writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, setting->name,
                        setting->value);
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, "CPUs Online",
                    number_text(pool, first->node_cpus));
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, "Load at the Start",
                    number_text(pool, first->node_load));
    EACH (setting, first->environment)
        store_variable(writer, reading->options,
                       pool_printf(pool, "%s=%s", setting->name, setting->value));
    writer_measure(writer, MEASURE_NODE_CPUS, first->node_cpus);
    writer_measure(writer, MEASURE_RANKS_DECLARED, first->ranks);
    describe_sampling(job, writer);
}

static bool read_bundle(Reading *reading)
{
    Bundle *bundle = reading->bundle;
    RecordedJob job;
    if (!bundle->part)
        return fail(reading->error,
                    "%s is not a folder that `hpcbrief record` wrote. Name the whole folder.",
                    bundle->path);
    if (!job_read(reading, &job))
        return false;
    bundle->label = reading->options->label ? reading->options->label
                                            : label_of_job(reading->pool, bundle->path);
    reading->writer->command = job.parts.items[0].facts.command;
    job_write_outcome(&job, reading->writer, bundle->label);
    if (!read_samples(reading, &job))
        return false;
    describe(&job, reading);
    /* The resource usage covers the whole run, so it is left out under --time or --focus. */
    if (run_part_is_whole(reading->options->part))
        job_write_usage(&job, reading->writer);
    return true;
}

static const char *detect(Span head)
{
    (void)head;
    return NULL; /* Only a whole folder is of this format. */
}

const Reader record_reader = {
    .name = "record",
    .description = "the folder of hpcbrief record",
    .kind = KIND_SAMPLES,
    .detect = detect,
    .read = read_bundle,
    .claim_folder = claim_folder,
    .takes_time = true,
    .takes_focus = true,
};
