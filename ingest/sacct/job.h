/*
 * The jobs and steps in sacct's output, whether that is text or JSON. A text is NULL, and a number
 * is MISSING, where the output does not give it. The reading's pool owns all memory.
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
    double sampled_cpu_seconds; /* as Slurm polled it while the step ran */
    double memory_bytes;        /* the peaks of the tasks, summed */
    bool spans_job;             /* see slurm_step_spans_job() */
    bool ran_out_of_memory;
} Step;

/* What all the steps of a job used. */
typedef struct {
    double cpu_seconds, system_seconds, sampled_cpu_seconds;
    double memory_bytes;         /* the most that they held at one time */
    double memory_byte_seconds;  /* each step's peak times its length, summed */
    double failed_step_seconds;  /* the length of the longest step that ran out of memory */
    double lost_seconds;         /* the summed lengths of the srun steps that ran out of memory */
    size_t failed_steps;         /* the number of those steps */
    bool ran_out_of_memory;      /* One did, and no much longer step followed. */
    bool last_ran_out_of_memory; /* The last srun step ran out of memory. */
} StepTotals;

typedef struct {
    const char *id, *name, *user, *account, *partition, *node_list, *state;
    double exit_status, started, elapsed, time_limit;
    double cores, nodes, gpus, memory_bytes; /* what the job was allocated */
    double cpu_seconds, system_seconds;      /* from the job's own record */
    StepTotals steps;
} SlurmJob;

/* A step starts and takes its memory or, if `bytes` is negative, ends and gives it back. */
typedef struct {
    size_t job;  /* its index in SlurmJobs.jobs */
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

/*
 * Adds a job of which nothing is known yet. The pointer is valid until the next job is added.
 * Returns NULL if there are too many jobs.
 */
SlurmJob *slurm_add_job(SlurmJobs *jobs, size_t line);

/* Returns a copy of the text that lasts as long as the reading, or NULL if it is empty. */
const char *slurm_keep(SlurmJobs *jobs, Span text);

void slurm_add_step(SlurmJobs *jobs, SlurmJob *job, Step step);

/*
 * Whether a step's name, which follows the dot in its id and may be truncated, is batch, extern or
 * interactive. Those steps last as long as the job, so their peak memory need not coincide with
 * that of any other step.
 */
bool slurm_step_spans_job(Span name);

/*
 * Raises each job's peak memory to the sum over the srun steps that ran at the same time. Call this
 * once all steps have been added.
 */
void slurm_add_overlapping_memory(SlurmJobs *jobs);

/*
 * Whether `state` is the state `name`. It may be truncated to its column's width, or go on as
 * "CANCELLED by 1000" does.
 */
bool slurm_state_is(const char *state, const char *name);

bool slurm_has_started(const SlurmJob *job);

/*
 * For each form of the output, these detect it from a file's first bytes, and read the whole file.
 */
bool slurm_is_text(Span head);
bool slurm_read_text(SlurmJobs *jobs, Stream *stream);
bool slurm_is_json(Span head);
bool slurm_read_json(SlurmJobs *jobs, Stream *stream);

/*
 * Stores a job. The writer's pool may be freed afterwards, because the writer's text belongs to the
 * reading.
 */
void slurm_write_job(Writer *writer, const SlurmJob *job);

#endif
