#include "ingest/perf/stat/failure.h"

#include "base/list.h"

/* perf prints "PROGRAM: DESCRIPTION" with psignal(). These are glibc's and musl's descriptions. */
static const char *const signal_descriptions[] = {
    "Aborted",
    "Alarm clock",
    "Arithmetic exception",
    "Bad system call",
    "Broken pipe",
    "Bus error",
    "CPU time limit exceeded",
    "File size limit exceeded",
    "Floating point exception",
    "Hangup",
    "Illegal instruction",
    "Interrupt",
    "Killed",
    "Quit",
    "Segmentation fault",
    "Terminated",
    "Trace/breakpoint trap",
    "User defined signal 1",
    "User defined signal 2",
};

/* A line must contain both marks. The second may be empty. */
static const struct {
    const char *mark, *other_mark, *what;
} messages[] = {
    {"Workload failed: ", "", "perf could not start it"},
    {"Command terminated by signal ", "", "ended by a signal"},
    {"Command exited with non-zero status ", "", "exited with an error"},
    {"Program received signal SIG", "", "ended by a signal"},
    {"forrtl: severe", "", "stopped by a Fortran error"},
    {"Error termination. Backtrace:", "", "stopped by a Fortran error"},
    {"Fortran runtime error: ", "", "stopped by a Fortran error"},
    {"ERROR STOP", "", "stopped by a Fortran error"},
    {"terminate called ", " an ", "stopped by a C++ exception"},
    {"Traceback (most recent call last):", "", "stopped by a Python exception"},
    {"srun: error: ", ": task", "srun reported a failed task"},
    {"slurmstepd", " CANCELLED AT ", "cancelled by Slurm"},
    {"slurmstepd", "oom-kill", "out of memory"},
    {"slurmstepd", "oom_kill", "out of memory"},
    {"=>> PBS: job killed", "", "killed by PBS"},
    {"noticed that process rank ", " exited on signal ", "a rank was ended by a signal"},
    {"detected that one or more processes exited with non-zero", "", "a rank exited with an error"},
    {"MPI_ABORT was invoked on rank", "", "MPI_Abort was called"},
    {"application called MPI_Abort", "", "MPI_Abort was called"},
    {"BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES", "", "a rank failed"},
};

static JobFailure signal_in(Pool *pool, Span line)
{
    const char *colon = span_find(line, ": ");
    if (!colon)
        return (JobFailure){NULL};
    Span description = span_between(colon + strlen(": "), span_end(line));
    if (span_ends(description, " (core dumped)"))
        description.length -= strlen(" (core dumped)");
    for (size_t i = 0; i < COUNT_OF(signal_descriptions); i++)
        if (span_is(description, signal_descriptions[i]))
            return (JobFailure){.what = signal_descriptions[i],
                                .program = span_copy(pool, span_between(line.at, colon))};
    return (JobFailure){NULL};
}

JobFailure job_failure_in(Pool *pool, Span line)
{
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        if (span_find(line, messages[i].mark) &&
            (!messages[i].other_mark[0] || span_find(line, messages[i].other_mark)))
            return (JobFailure){.what = messages[i].what};
    return signal_in(pool, line);
}

bool job_failure_is_of(JobFailure failure, const char *command)
{
    if (!failure.what || !failure.program || !command)
        return failure.what != NULL;
    /* The program's unfinished last line of output may stand in front of its name. */
    Span named = span_of(failure.program), program = {command, strcspn(command, " ")};
    return named.length >= program.length &&
           span_equals(span_after(named, named.length - program.length), program);
}
