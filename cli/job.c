#include "cli/job.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "cli/process.h"
#include "cli/say.h"

enum { SIGNAL_STATUS_BASE = 128 };

Status job_run(Request *request, const char *folder, Recorded *recorded)
{
    Error error = {0};
    RecordPlan plan = {.words = request->operands,
                       .folder = folder,
                       .joins_folder = request->job_folder != NULL,
                       .hertz = request->hertz,
                       .keeps_environment = request->ingest.keep_environment,
                       .finds_source_lines = request->ingest.source_lines};
    process_outlive_pipes();
    if (!record_job(request->pool, &plan, recorded, &error))
        return say_failure("%s", error.message);
    if (recorded->start_error)
        say_failure("cannot run %s: %s.", plan.words.items[0], strerror(recorded->start_error));
    if (recorded->problem)
        say_warning(request, "the job ran, but was not fully recorded: %s", recorded->problem);
    return STATUS_DONE;
}

Status job_pass_on_status(const Recorded *recorded)
{
    if (!WIFSIGNALED(recorded->status))
        return (Status)WEXITSTATUS(recorded->status);
    int number = WTERMSIG(recorded->status);
    fflush(NULL);
    /* A core file of ours must not replace the job's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(number, SIG_DFL);
    raise(number);
    return (Status)(SIGNAL_STATUS_BASE + number);
}
