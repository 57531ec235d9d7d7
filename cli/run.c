#include <errno.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/document.h"
#include "cli/job.h"
#include "cli/say.h"
#include "record/job_files.h"
#include "record/launcher.h"
#include "record/machine.h"
#include "record/rank.h"
#include "store/classify/programs.h"

typedef LIST(Recorded) Repetitions;

/* Without -o, the page gets a name that is free, so only its folder has to be tried. */
static Status check_output(const Request *request)
{
    if (!request->output && same(request->format, "html") && access(".", W_OK | X_OK) != 0)
        return say_failure(
            "cannot write the page into this folder: %s. Name another place with -o.",
            strerror(errno));
    Outfile out;
    Status status = output_open(&out, request, &(Inputs){0});
    if (!status && out.file != stdout)
        outfile_discard(&out);
    return status;
}

/* What would stop the report is better found before the job has spent its hours. */
static Status check_request(Request *request)
{
    Pool *pool = request->pool;
    if (!request->operands.count)
        return say_misuse(request, "name the program to run, after --.");
    if (request->repetitions > 1 && !request->kept_folder)
        return say_misuse(request, "--repeat needs --keep DIR, for `compare` to read.");
    if (known(rank_identity(pool).rank))
        return say_misuse(request,
                          "each rank would write a report of its own. Put the launcher after "
                          "`hpcbrief run --`, or have it start: hpcbrief record -o job/ -- %s",
                          command_line(pool, request->operands));
    Status status = output_choose_format(request, "html");
    if (!status)
        status = document_prepare(request);
    return status ? status : check_output(request);
}

static bool has_room(const char *folder)
{
    enum { LEAST_FREE_BYTES = 16 << 20 };
    struct statvfs disk;
    if (access(folder, W_OK | X_OK) != 0 || statvfs(folder, &disk) != 0)
        return false;
    bool has_size = disk.f_blocks > 0; /* Some file systems do not tell. */
    return !has_size || (double)disk.f_bavail * (double)disk.f_frsize >= LEAST_FREE_BYTES;
}

/* Ranks on other nodes share the working directory, and seldom the temporary one. */
static const char *place_with_room(bool is_for_ranks)
{
    const char *usual = is_for_ranks ? "." : path_temporary_folder();
    const char *places[] = {usual, ".", path_temporary_folder(), "/tmp", "/dev/shm"};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (has_room(places[i]))
            return places[i];
    return usual;
}

/* If it cannot be made, the recorder says so when it tries to write there. */
static const char *temporary_folder(Pool *pool, bool is_for_ranks)
{
    char *folder = pool_printf(pool, "%s/hpcbrief-XXXXXX", place_with_room(is_for_ranks));
    const char *made = mkdtemp(folder);
    return made ? made : folder;
}

static int by_time(const void *a, const void *b)
{
    return COMPARE(((const Recorded *)a)->facts.wall_seconds,
                   ((const Recorded *)b)->facts.wall_seconds);
}

/* Gives the run to report: the one that failed, or else that of median length. */
static Status repeat_job(Request *request, const char *folder, Recorded *chosen)
{
    Repetitions runs = {0};
    do {
        Status status = job_run(request, folder, chosen);
        if (status || !job_succeeded(chosen))
            return status;
        PUSH(request->pool, runs, *chosen);
    } while (runs.count < request->repetitions);
    SORT(runs, by_time);
    *chosen = runs.items[(runs.count - 1) / 2];
    if (runs.count > 1)
        say_remark(request, "%zu runs took %.2f to %.2f s. The report is of the median one.",
                   runs.count, runs.items[0].facts.wall_seconds, LAST(runs).facts.wall_seconds);
    if (runs.count > 1 && chosen->has_saved_facts)
        say_remark(request, "they are kept in %s, for `hpcbrief compare`.", folder);
    return STATUS_DONE;
}

/* After a wrapper such as taskset, the program is the process that ran longest. */
static const char *name_of_program(Strings words, const LaunchLine *line, const Facts *facts)
{
    if (line->launcher)
        return path_base(words.items[skip_wrappers(words, line->programs.items[0])]);
    const char *name = path_base(words.items[0]);
    if (program_role(name) != PROGRAM_WRAPPER)
        return name;
    double longest = 0;
    EACH (thread, facts->threads)
        if (thread->tid == thread->pid && thread->running_seconds > longest) {
            longest = thread->running_seconds;
            name = thread->name;
        }
    return name;
}

static Status report_job(Request *request, const char *program, const char *job_folder)
{
    /* Standard output is the job's, unless the user asked for the report there. */
    bool is_printed = request->output ? same(request->output, "-") : !same(request->format, "html");
    if (!is_printed)
        dup2(STDERR_FILENO, STDOUT_FILENO);
    Text label = text_new(request->pool);
    text_add_clean(&label, span_of(program));
    if (!request->ingest.label && !request->redacts)
        request->ingest.label = label.data;
    request->operands = (Strings){0};
    PUSH(request->pool, request->operands,
         job_folder[0] == '@' ? path_resolve(request->pool, job_folder) : job_folder);
    setenv("TMPDIR", place_with_room(false), 1); /* The job may have filled the usual place. */
    Status status = report_command.run(request);
    /* A verdict that standard error does not take must not change the job's exit status. */
    if (!is_printed && (fflush(stdout) != 0 || ferror(stdout)))
        clearerr(stdout);
    return status;
}

static Status run(Request *request)
{
    Pool *pool = request->pool;
    Status status = check_request(request);
    if (status)
        return status;
    LaunchLine line = launch_line_parse(pool, request->operands);
    const char *kept = request->kept_folder;
    const char *folder = !kept                      ? temporary_folder(pool, line.launcher)
                         : request->repetitions > 1 ? job_files_new_set(pool, kept)
                                                    : kept;
    Recorded recorded = {0};
    status = repeat_job(request, folder, &recorded);
    bool has_run = !status && !recorded.start_error, is_temporary = !kept;
    if (has_run && !recorded.has_saved_facts) {
        if (recorded.job_folder && !line.launcher)
            path_remove_folder(pool, recorded.job_folder);
        record_save_elsewhere(pool, &recorded, temporary_folder(pool, false));
        is_temporary = true;
    }
    if (has_run && !recorded.has_saved_facts)
        status = STATUS_FAILED;
    else if (has_run)
        status = report_job(request, name_of_program(request->operands, &line, &recorded.facts),
                            recorded.job_folder);
    if (has_run && status && recorded.has_saved_facts)
        say_remark(request, "the recording is kept. `hpcbrief report %s` tries again.",
                   recorded.job_folder);
    else if (recorded.job_folder && (is_temporary || !has_run))
        path_remove_folder(pool, recorded.job_folder);
    if (folder != kept)
        rmdir(folder); /* This removes it only if it is empty. */
    return recorded.status ? job_pass_on_status(&recorded) : status;
}

const Command run_command = {
    .name = "run",
    .operands = "-- PROGRAM [ARGUMENT...]",
    .summary = "run a program, and report where its time went",
    .about = "Runs the program under Linux perf, prints the verdict and writes a report, by "
             "default to PROGRAM.html. If the command starts with mpirun, mpiexec or srun, each "
             "rank is recorded. The program keeps its input, output, signals and exit status, and "
             "a job that fails still gets a report.",
    .options = "output format keep repeat rate rank thread " RULE_OPTIONS PAGE_OPTIONS PART_OPTIONS
               "source-lines label keep-env jobs strict quiet",
    .formats = "html|text|markdown|json|xml",
    .examples = "  hpcbrief run -- ./app input.dat\n"
                "  hpcbrief run -- mpirun -n 4 ./app\n"
                "  hpcbrief run --repeat 5 --keep before/ -- ./app\n",
    .run = run,
    .takes_program = true,
};
