/*
 * What both forms of sacct's output are read into. Text is NULL, and a number is missing, where the
 * output does not give it. All memory is the reading's.
 */
#ifndef INGEST_SACCT_JOB_H
#define INGEST_SACCT_JOB_H

#include "ingest/reader.h"

#define SACCT_COMMAND                                                                       \
    "sacct -P -j JOB -o JobID,JobName,User,Account,Partition,State,ExitCode,Start,Elapsed," \
    "Timelimit,NNodes,NTasks,AllocCPUS,TotalCPU,SystemCPU,ReqMem,MaxRSS,AllocTRES,"         \
    "TRESUsageInTot,NodeList"

#define MEBIBYTE 1048576.0

/* What one step used, or all the steps of a job. */
typedef struct {
    double cpu_seconds, system_seconds;
    double sampled_cpu_seconds; /* which Slurm looked up now and then while the step ran */
    double memory_bytes;        /* the peaks of the tasks, summed */
    double elapsed;
    bool ran_out_of_memory;
} StepUsage;

typedef struct {
    const char *id, *name, *user, *account, *partition, *node_list, *state;
    double exit_status, started, elapsed, time_limit;
    double cores, nodes, gpus, memory_bytes; /* that it was given */
    double cpu_seconds, system_seconds;      /* from the job's own record */
    StepUsage steps;            /* `elapsed` is that of the step that ran out of memory */
    double memory_byte_seconds; /* each step's peak times its length, summed */
} SlurmJob;

typedef struct {
    Reading *reading;
    const char *file; /* for messages */
    LIST(SlurmJob) jobs;
    Interner names; /* Most text recurs in many jobs, so it is kept once. */
    Text scratch;
} SlurmJobs;

/* A job of which nothing is known yet, valid until the next is added. NULL past the limit. */
SlurmJob *slurm_add_job(SlurmJobs *jobs, size_t line);

/* A lasting copy of text from the file; NULL if it is empty. */
const char *slurm_keep(SlurmJobs *jobs, Span text);

void slurm_add_step(SlurmJob *job, StepUsage step);

/* Whether a state is this one, also if it was cut to a column's width or says who cancelled. */
bool slurm_state_is(const char *state, const char *name);

bool slurm_has_started(const SlurmJob *job);

/* Each says whether a file's first bytes are in its form, and reads the whole file. */
bool slurm_is_text(Span head);
bool slurm_read_text(SlurmJobs *jobs, Stream *stream);
bool slurm_is_json(Span head);
bool slurm_read_json(SlurmJobs *jobs, Stream *stream);

/* The writer's pool may end afterwards: the writer then points only to text of the reading. */
void slurm_write_job(Writer *writer, const SlurmJob *job);

#endif
