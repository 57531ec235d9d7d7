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

/* One step of a job. */
typedef struct {
    double started, elapsed;
    double cpu_seconds, system_seconds;
    double sampled_cpu_seconds; /* which Slurm looked up now and then while the step ran */
    double memory_bytes;        /* the peaks of the tasks, summed */
    bool spans_job;             /* see slurm_step_spans_job() */
    bool ran_out_of_memory;
} Step;

/* What all the steps of a job used. */
typedef struct {
    double cpu_seconds, system_seconds, sampled_cpu_seconds;
    double memory_bytes;        /* the most that they held at one time */
    double memory_byte_seconds; /* each step's peak times its length, summed */
    double failed_step_seconds; /* the length of the longest step that ran out of memory */
    double lost_seconds;        /* the lengths of the steps of srun that did, summed */
    bool ran_out_of_memory;
    bool last_ran_out_of_memory; /* the last step of srun */
} StepTotals;

typedef struct {
    const char *id, *name, *user, *account, *partition, *node_list, *state;
    double exit_status, started, elapsed, time_limit;
    double cores, nodes, gpus, memory_bytes; /* that it was given */
    double cpu_seconds, system_seconds;      /* from the job's own record */
    StepTotals steps;
} SlurmJob;

/* A step takes its memory, or with negative bytes gives it back. */
typedef struct {
    size_t job;  /* its place in the list of jobs */
    double time; /* since the job's start */
    double bytes;
} MemoryChange;

typedef struct {
    Reading *reading;
    const char *file; /* for messages */
    LIST(SlurmJob) jobs;
    LIST(MemoryChange) memory_changes;
    Interner names; /* Most text recurs in many jobs, so it is kept once. */
    Text scratch;
} SlurmJobs;

/* A job of which nothing is known yet, valid until the next is added. NULL past the limit. */
SlurmJob *slurm_add_job(SlurmJobs *jobs, size_t line);

/* A lasting copy of text from the file; NULL if it is empty. */
const char *slurm_keep(SlurmJobs *jobs, Span text);

void slurm_add_step(SlurmJobs *jobs, SlurmJob *job, Step step);

/*
 * Whether the name after the dot, which may be cut short, is batch, extern or interactive. Those
 * steps last as long as the job, so their peaks may lie before or after every other step.
 */
bool slurm_step_spans_job(Span name);

/* After the last step: raises each job's memory to what its steps of srun held side by side. */
void slurm_add_overlapping_memory(SlurmJobs *jobs);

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
