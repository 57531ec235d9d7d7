#include "store/redact/rules.h"

#include "base/span.h"
#include "store/vocabulary.h"

/* Every text column of the schema; tests/unit/test_redact.c fails for one that is not here. */
static const struct {
    const char *table, *columns;
    Treatment treatment;
} columns[] = {
    {"run", "uid", REDACT_NOTHING},
    {"run", "label", REDACT_LABEL},
    {"tag", "key", REDACT_WORDS},
    {"tag", "value", REDACT_VALUE},
    {"source", "format|kind", REDACT_NOTHING},
    {"source", "digest", REDACT_AWAY},
    {"source", "path", REDACT_INPUT},
    {"source", "tool|app", REDACT_WORDS},
    {"source", "command", REDACT_COMMAND},
    {"source", "user", REDACT_USER},
    {"source", "job", REDACT_JOB},
    {"warning", "code", REDACT_NOTHING},
    {"warning", "text", REDACT_MESSAGE},
    {"property", "section|content", REDACT_NOTHING},
    {"property", "key", REDACT_WORDS},
    {"property", "value", REDACT_PROPERTY},
    {"measure", "key", REDACT_NOTHING},
    {"node", "name", REDACT_HOST},
    {"usage", "cpus", REDACT_CODE},
    {"thread_usage", "cpus", REDACT_CODE},
    {"thread_sleep", "call|target", REDACT_CODE},
    {"region", "name", REDACT_CODE},
    {"call", "name", REDACT_CODE},
    {"call", "family|role", REDACT_NOTHING},
    {"call_site", "file", REDACT_FILE},
    {"call_site", "function|address", REDACT_CODE},
    {"call_site", "callers", REDACT_WORDS},
    {"mount", "path", REDACT_FOLDER},
    {"mount", "type", REDACT_WORDS},
    {"file", "path", REDACT_INPUT},
    {"file", "stream", REDACT_CODE},
    {"file_use", "interface", REDACT_NOTHING},
    {"request_size", "interface", REDACT_NOTHING},
    {"counter", "name|unit|state", REDACT_CODE},
    {"counter_scope", "name", REDACT_WORDS},
    {"counter_share", "name", REDACT_CODE},
    {"group_metric", "name", REDACT_CODE},
    {"thread", "name", REDACT_WORDS},
    {"category_share", "scope", REDACT_NOTHING},
    {"category_share", "category", REDACT_CODE},
    {"module", "name|path", REDACT_FILE},
    {"module", "build_id", REDACT_AWAY},
    {"module", "inspection", REDACT_NOTHING},
    {"function", "type", REDACT_NOTHING},
    {"function", "name|symbol|category", REDACT_CODE},
    {"function", "module|location", REDACT_FILE},
    {"line_time", "file", REDACT_FILE},
    {"gpu_activity", "kind|role", REDACT_NOTHING},
    {"gpu_activity", "name", REDACT_CODE},
    {"compiler", "command", REDACT_FLAGS},
    {"loop", "module|location", REDACT_FILE},
    {"loop", "function_name|level|unrolling", REDACT_CODE},
    {"loop_model", "bottleneck", REDACT_CODE},
    {"loop_body", "callee", REDACT_CODE},
    {"loop_line", "text", REDACT_AWAY},
    {"loop_instruction", "text", REDACT_AWAY},
    {"object", "module|file", REDACT_FILE},
    {"object_issue", "text", REDACT_WORDS},
    {"library", "path", REDACT_FILE},
    {"sampled_event", "name", REDACT_CODE},
};

static const Treatment contents[CONTENT_COUNT] = {
    [CONTENT_PRIVATE] = REDACT_VALUE, [CONTENT_TECHNICAL] = REDACT_WORDS,
    [CONTENT_PATH] = REDACT_FILE,     [CONTENT_FLAGS] = REDACT_FLAGS,
    [CONTENT_HOST] = REDACT_HOST,     [CONTENT_GROUP] = REDACT_GROUP,
};

/* The variables whose values are names that may occur in other text too. */
static const struct {
    const char *names;
    Treatment treatment;
} variables[] = {
    {"USER|LOGNAME|SLURM_JOB_USER|PBS_O_LOGNAME", REDACT_USER},
    {"SLURM_JOB_ACCOUNT|PBS_ACCOUNT|SGE_ACCOUNT", REDACT_ACCOUNT},
    {"SLURM_JOB_ID|SLURM_JOBID|PBS_JOBID|LSB_JOBID", REDACT_JOB},
    {"HOST|HOSTNAME|SLURMD_NODENAME|SLURM_SUBMIT_HOST|PBS_O_HOST", REDACT_HOST},
};

Treatment column_treatment(const char *table, const char *column)
{
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (same(table, columns[i].table) && matches_any(column, columns[i].columns))
            return columns[i].treatment;
    return REDACT_UNLISTED;
}

/* Whether a value consists only of numbers and OpenMP keywords, and so cannot identify anyone. */
static bool is_impersonal(const char *value)
{
    static const char filling[] = "0123456789,(x): {}-";
    for (value += strspn(value, filling); *value; value += strspn(value, filling)) {
        char word[sizeof "nonmonotonic"] = "";
        size_t length = strcspn(value, filling);
        memcpy(word, value, length < sizeof word ? length : 0);
        if (!matches_any(
                word, "static|dynamic|guided|auto|monotonic|nonmonotonic|true|false|master|primary|"
                      "close|spread|threads|cores|sockets|compact|scatter"))
            return false;
        value += length;
    }
    return true;
}

/*
 * Whether a variable gives the job's size, schedule or binding. Findings need these, so they stay.
 */
static bool is_figure(const char *name, const char *value)
{
    return matches_any(name, "*_NUM_THREADS|OMP_SCHEDULE|SLURM_CPUS_*|SLURM_JOB_CPUS_PER_NODE|"
                             "SLURM_NTASKS*|SLURM_TASKS_PER_NODE|SLURM_NNODES|SLURM_JOB_NUM_NODES|"
                             "SLURM_MEM_PER_*|PBS_NUM_PPN|PBS_NP|LSB_DJOB_NUMPROC|"
                             "OMP_PLACES|OMP_PROC_BIND|GOMP_CPU_AFFINITY|KMP_AFFINITY") &&
           is_impersonal(value);
}

Treatment variable_treatment(const char *name, const char *value)
{
    if (is_figure(name, value))
        return REDACT_NOTHING;
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (matches_any(name, variables[i].names))
            return variables[i].treatment;
    return REDACT_VALUE;
}

Treatment content_treatment(const char *name)
{
    for (PropertyContent content = 0; content < CONTENT_COUNT; content++)
        if (same(name, content_name(content)))
            return contents[content];
    return REDACT_VALUE;
}
