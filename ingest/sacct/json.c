/*
 * The output of `sacct --json`, from Slurm 21.08 on. A job takes some 14 kB, so the list of jobs is
 * cut into its objects as it streams by, and only one of them is parsed at a time.
 */
#include <json.h>

#include "ingest/sacct/job.h"

enum { JOB_DEPTH = 3, JOB_SIZE_LIMIT = 1 << 28 };

/* A centre's wrapper of sacct may print a message first, so the JSON may start on a later line. */
bool slurm_is_json(Span head)
{
    bool has_object = span_starts(span_trim(head), "{") || span_find(head, "\n{");
    return has_object && span_find(head, "\"jobs\"") &&
           (span_find(head, "\"allocation_nodes\"") || span_find(head, "\"sacct\"") ||
            span_find(head, "Slurm OpenAPI DB"));
}

/* The member at a path such as "time.total"; NULL if there is none. */
static json_object *member(json_object *object, const char *path)
{
    for (Span rest = span_of(path), name; object && span_split(&rest, '.', &name);) {
        char key[32] = "";
        memcpy(key, name.at, name.length < sizeof key ? name.length : 0);
        if (!json_object_object_get_ex(object, key, &object))
            return NULL;
    }
    return object;
}

static size_t length_of(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

/* From 23.02 on, a number may be an object that says whether it is set. */
static double number_at(json_object *object, const char *path)
{
    json_object *value = member(object, path);
    if (json_object_get_boolean(member(value, "set")) &&
        !json_object_get_boolean(member(value, "infinite")))
        value = member(value, "number");
    if (!json_object_is_type(value, json_type_int) && !json_object_is_type(value, json_type_double))
        return MISSING;
    double number = json_object_get_double(value);
    return number >= 0 && number < 0x1p62 ? number : MISSING;
}

/* From 23.11 on, a state is a list that begins with the state itself. */
static const char *string_at(json_object *object, const char *path)
{
    json_object *value = member(object, path);
    if (length_of(value))
        value = json_object_array_get_idx(value, 0);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
}

static double seconds_at(json_object *object, const char *path)
{
    json_object *time = member(object, path);
    return number_at(time, "seconds") + number_at(time, "microseconds") / 1e6;
}

static double resource(json_object *list, const char *type, const char *name)
{
    for (size_t i = 0; i < length_of(list); i++) {
        json_object *entry = json_object_array_get_idx(list, i);
        if (same(string_at(entry, "type"), type) && same(string_at(entry, "name"), name))
            return number_at(entry, "count");
    }
    return MISSING;
}

/* What a step used is listed under "requested". */
static Step step_of(json_object *step)
{
    json_object *total = member(step, "tres.requested.total");
    double largest = resource(member(step, "tres.requested.max"), "mem", "");
    double started = number_at(step, "time.start");
    return (Step){
        .started = started > 0 ? started : MISSING,
        .spans_job = matches_any(string_at(step, "step.name"), "batch|extern|interactive"),
        .cpu_seconds = seconds_at(step, "time.total"),
        .system_seconds = seconds_at(step, "time.system"),
        .sampled_cpu_seconds = resource(total, "cpu", "") / 1000,
        .memory_bytes = known_or(resource(total, "mem", ""),
                                 largest * known_or(number_at(step, "tasks.count"), 1)),
        .elapsed = number_at(step, "time.elapsed"),
        .ran_out_of_memory = slurm_state_is(string_at(step, "state"), "OUT_OF_MEMORY"),
    };
}

/* The id as the text has it. NULL for the tasks of an array that have not started. */
static const char *id_of(Pool *pool, json_object *record)
{
    double array = number_at(record, "array.job_id"), task = number_at(record, "array.task_id");
    double leader = number_at(record, "het.job_id"), part = number_at(record, "het.job_offset");
    double id = number_at(record, "job_id");
    if (array > 0)
        return known(task) ? pool_printf(pool, "%.0f_%.0f", array, task) : NULL;
    if (leader > 0 && known(part))
        return pool_printf(pool, "%.0f+%.0f", leader, part);
    return known(id) ? pool_printf(pool, "%.0f", id) : NULL;
}

static void fill_job(SlurmJobs *jobs, SlurmJob *job, json_object *record)
{
    json_object *given = member(record, "tres.allocated"), *steps = member(record, "steps");
    double started = number_at(record, "time.start"), minutes = number_at(record, "time.limit");
    job->id = id_of(jobs->reading->pool, record);
    job->name = slurm_keep(jobs, span_of(string_at(record, "name")));
    job->user = slurm_keep(jobs, span_of(string_at(record, "user")));
    job->account = slurm_keep(jobs, span_of(string_at(record, "account")));
    job->partition = slurm_keep(jobs, span_of(string_at(record, "partition")));
    job->node_list = slurm_keep(jobs, span_of(string_at(record, "nodes")));
    job->state = slurm_keep(jobs, span_of(string_at(record, "state.current")));
    job->exit_status = number_at(record, "exit_code.return_code");
    job->started = started > 0 && started < UINT32_MAX - 1 ? started : MISSING;
    job->elapsed = number_at(record, "time.elapsed");
    job->time_limit = minutes < INT32_MAX ? 60 * minutes : MISSING;
    job->cores = resource(given, "cpu", "");
    job->nodes = resource(given, "node", "");
    job->gpus = resource(given, "gres", "gpu");
    job->memory_bytes = resource(given, "mem", "") * MEBIBYTE;
    for (size_t i = 0; i < length_of(steps); i++)
        slurm_add_step(jobs, job, step_of(json_object_array_get_idx(steps, i)));
    if (length_of(steps))
        return; /* Some releases leave the job's own times at zero. */
    job->cpu_seconds = seconds_at(record, "time.total");
    job->system_seconds = seconds_at(record, "time.system");
}

typedef struct {
    SlurmJobs *jobs;
    Text key;    /* the last string directly inside the outermost object */
    Text record; /* the job so far, without the blanks between its tokens */
    size_t depth, line;
    bool in_string, is_escaped;
    bool in_message; /* in a line of other text, outside the JSON */
} Splitter;

static bool read_record(Splitter *splitter)
{
    SlurmJobs *jobs = splitter->jobs;
    json_object *record = json_tokener_parse(splitter->record.data);
    text_clear(&splitter->record);
    if (!record)
        return fail(jobs->reading->error,
                    "%s:%zu: the job that ends here is not valid JSON. Run sacct --json again.",
                    jobs->file, splitter->line);
    SlurmJob *job = slurm_add_job(jobs, splitter->line);
    if (job)
        fill_job(jobs, job, record);
    json_object_put(record);
    return job != NULL;
}

static bool take_byte(Splitter *splitter, const char *at)
{
    bool is_syntax = !splitter->in_string;
    splitter->line += *at == '\n';
    if (!splitter->depth && !is_ascii_space(*at) && *at != '{')
        splitter->in_message = true;
    splitter->in_message &= *at != '\n';
    if (splitter->in_message || (is_syntax && is_ascii_space(*at)))
        return true;
    if (*at == '"' && !splitter->is_escaped)
        splitter->in_string = is_syntax;
    splitter->is_escaped = !is_syntax && *at == '\\' && !splitter->is_escaped;
    splitter->depth += is_syntax && (*at == '{' || *at == '[');
    if (splitter->depth == 1 && is_syntax && splitter->in_string)
        text_clear(&splitter->key);
    else if (splitter->depth == 1 && splitter->in_string)
        text_add_span(&splitter->key, (Span){at, 1});
    bool is_in_job = splitter->depth >= JOB_DEPTH && span_is(text_span(&splitter->key), "jobs");
    if (is_in_job)
        text_add_span(&splitter->record, (Span){at, 1});
    if (!is_syntax || (*at != '}' && *at != ']') || !splitter->depth)
        return true;
    splitter->depth--;
    return !is_in_job || splitter->depth >= JOB_DEPTH || read_record(splitter);
}

bool slurm_read_json(SlurmJobs *jobs, Stream *stream)
{
    Reading *reading = jobs->reading;
    Splitter splitter = {
        .jobs = jobs, .key = text_new(reading->pool), .record = text_new(reading->pool), .line = 1};
    for (Span bytes; stream_bytes(stream, &bytes);) {
        for (size_t i = 0; i < bytes.length; i++)
            if (!take_byte(&splitter, bytes.at + i))
                return false;
        if (splitter.record.length + splitter.key.length > JOB_SIZE_LIMIT)
            return fail(reading->error,
                        "%s:%zu: a job takes more than the limit of 256 MB. Run sacct with -P "
                        "instead of --json.",
                        jobs->file, splitter.line);
    }
    if (splitter.depth && !jobs->jobs.count)
        return fail(reading->error,
                    "%s:%zu: the file breaks off before the end of its first job. Copy it again.",
                    jobs->file, splitter.line);
    if (splitter.depth)
        writer_warn(reading->writer, "cut-accounting",
                    "%s:%zu: the file breaks off, so later jobs are missing. Copy it again.",
                    jobs->file, splitter.line);
    return true;
}
