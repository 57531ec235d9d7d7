#include "record/record.h"
#include "record/code_file.h"

#include <errno.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/child.h"
#include "base/path.h"
#include "base/secrets.h"
#include "ingest/record/folder.h"
#include "record/counters.h"
#include "record/launcher.h"
#include "record/machine.h"
#include "record/proc.h"
#include "record/rank.h"
#include "record/sampler.h"
#include "record/signals.h"
#include "record/watch.h"

/*
 * The sampling rates are primes, so that they do not stay in step with a timer. A job gets the
 * lower rate if OMP_NUM_THREADS is above WIDE_CPUS.
 */
enum { USUAL_HERTZ = 199, WIDE_HERTZ = 97, WIDE_CPUS = 8 };

/*
 * A checkpoint saves the recording so far, because SIGKILL loses whatever came after the last one.
 * The pause before the next checkpoint is this share of the elapsed time, within these limits in
 * seconds.
 */
#define CHECKPOINT_GROWTH 0.1
#define SHORTEST_CHECKPOINT_PAUSE 0.5
#define LONGEST_CHECKPOINT_PAUSE 60.0

typedef struct {
    Pool *pool;
    const RecordPlan *plan;
    Recorded *recorded;
    JobFiles files;
    Signals signals;
    HeldJob job;
    Watch *watch;
    Sampler *sampler; /* may be NULL */
    OpenCounters counters;
    double start; /* by steady_seconds() */
} Recorder;

static void note_problem(Recorder *recorder, const Error *error)
{
    if (!recorder->recorded->problem)
        recorder->recorded->problem = pool_copy(recorder->pool, error->message);
}

static void save_facts(Recorder *recorder)
{
    Error error = {0};
    Facts *facts = &recorder->recorded->facts;
    counters_read(recorder->pool, recorder->counters, facts);
    if (recorder->signals.interruption)
        facts->interruption = recorder->signals.interruption;
    if (recorder->files.facts_file < 0)
        return;
    if (job_files_write_facts(&recorder->files, facts, &error))
        recorder->recorded->has_saved_facts = true;
    else
        note_problem(recorder, &error);
}

static void checkpoint(Recorder *recorder, double elapsed)
{
    recorder->recorded->facts.wall_seconds = elapsed;
    watch_report(recorder->watch, &recorder->recorded->facts);
    if (recorder->sampler)
        sampler_checkpoint(recorder->sampler);
    save_facts(recorder);
}

/* Tells whether the process has ended. It is not reaped, so /proc still has its figures. */
static bool has_ended(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == pid;
}

static void attend_job(Recorder *recorder)
{
    double next_look = 0, next_checkpoint = SHORTEST_CHECKPOINT_PAUSE;
    while (!has_ended(recorder->job.pid)) {
        double elapsed = steady_seconds() - recorder->start;
        if (elapsed >= next_look)
            next_look = watch_look(recorder->watch, elapsed);
        if (elapsed >= next_checkpoint) {
            checkpoint(recorder, elapsed);
            next_checkpoint =
                elapsed + fmin(fmax(CHECKPOINT_GROWTH * elapsed, SHORTEST_CHECKPOINT_PAUSE),
                               LONGEST_CHECKPOINT_PAUSE);
        }
        struct pollfd waits[1 + SAMPLER_DESCRIPTORS] = {
            {.fd = recorder->signals.pending, .events = POLLIN}};
        if (recorder->sampler)
            sampler_descriptors(recorder->sampler, waits + 1);
        poll(waits, recorder->sampler ? COUNT_OF(waits) : 1,
             (int)ceil(1000 * (fmin(next_look, next_checkpoint) - elapsed)));
        if (waits[0].revents) {
            int earlier = recorder->signals.interruption;
            signals_pass_on(&recorder->signals, recorder->job.pid);
            if (recorder->signals.interruption != earlier)
                next_checkpoint = 0; /* Save at once, because SIGKILL often follows. */
        } else if (recorder->sampler) {
            sampler_advance(recorder->sampler, waits + 1);
        }
    }
}

/*
 * Finishing the samples takes time, and a launcher may kill this process soon after the job has
 * ended. The facts are therefore saved both before and after that step.
 */
static void finish_job(Recorder *recorder)
{
    Recorded *recorded = recorder->recorded;
    Facts *facts = &recorded->facts;
    facts->wall_seconds = steady_seconds() - recorder->start;
    recorded->status = watch_reap(recorder->watch, facts);
    if (WIFSIGNALED(recorded->status))
        facts->signal = WTERMSIG(recorded->status);
    else
        facts->exit_status = WEXITSTATUS(recorded->status);
    signals_pass_on(&recorder->signals, 0);
    save_facts(recorder);
    if (recorder->sampler) {
        sampler_finish(recorder->sampler);
        save_facts(recorder);
        save_code_file(&recorder->files, facts);
    }
}

static SamplingPlan sampling_plan(const RecordPlan *plan)
{
    const char *threads = getenv("OMP_NUM_THREADS");
    bool is_wide = threads && parse_number(span_of(threads)) > WIDE_CPUS;
    return (SamplingPlan){.hertz = plan->hertz ? plan->hertz
                                   : is_wide   ? WIDE_HERTZ
                                               : USUAL_HERTZ,
                          .has_fixed_rate = plan->hertz > 0,
                          .finds_source_lines = plan->finds_source_lines};
}

static bool run_job(Recorder *recorder, Strings words, bool is_sampled, Error *error)
{
    Pool *pool = recorder->pool;
    Facts *facts = &recorder->recorded->facts;
    if (!signals_open(&recorder->signals, error))
        return false;
    int code = job_hold(&recorder->job, pool, words, &recorder->signals.original_mask);
    if (code) {
        signals_close(&recorder->signals);
        return fail(error, "cannot start %s: %s.", words.items[0], strerror(code));
    }
    pid_t pid = recorder->job.pid;
    facts->pid = pid;
    facts->wall_seconds = 0;
    save_facts(recorder);
    recorder->watch = watch_new(pool, pid);
    if (is_sampled && !recorder->recorded->problem) {
        recorder->counters = counters_open(pool, pid, hardware_events);
        recorder->sampler =
            sampler_start(pool, &recorder->files, pid, sampling_plan(recorder->plan), facts);
    } else if (is_sampled) {
        facts->sampling_problem = pool_printf(pool, "hpcbrief %s", recorder->recorded->problem);
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    facts->started = (double)now.tv_sec + (double)now.tv_nsec / 1e9;
    recorder->start = steady_seconds();
    recorder->recorded->start_error = job_release(&recorder->job);
    attend_job(recorder);
    finish_job(recorder);
    counters_close(recorder->counters);
    signals_close(&recorder->signals);
    return true;
}

static void open_part(Recorder *recorder, const char *launch, const char *name)
{
    Error error = {0};
    JobFiles *files = &recorder->files;
    const RecordPlan *plan = recorder->plan;
    if (plan->joins_folder
            ? job_files_join(files, recorder->pool, plan->folder, name, &error)
            : job_files_open(files, recorder->pool, plan->folder, launch, name, &error))
        recorder->recorded->job_folder = files->job_folder;
    else
        note_problem(recorder, &error);
}

/* Returns the `hpcbrief record` command that is inserted before each program of a launcher. */
static Strings rank_prefix(Pool *pool, const RecordPlan *plan, const char *job_folder)
{
    Strings words = {0};
    PUSH(pool, words, path_resolve(pool, "/proc/self/exe"));
    PUSH(pool, words, "record");
    PUSH(pool, words, pool_printf(pool, "--join=%s", path_resolve(pool, job_folder)));
    if (plan->hertz)
        PUSH(pool, words, pool_printf(pool, "--rate=%.0f", plan->hertz));
    if (plan->keeps_environment)
        PUSH(pool, words, "--keep-env");
    if (plan->finds_source_lines)
        PUSH(pool, words, "--source-lines");
    PUSH(pool, words, "--");
    return words;
}

/*
 * Puts "./" before a program that is in the working directory but not in PATH. A launcher would
 * have found it there, but now it is hpcbrief that starts the program.
 */
static Strings found_as_by_launcher(Pool *pool, Strings words)
{
    const char *local = path_join(pool, "./", words.items[0]);
    if (strchr(words.items[0], '/') || program_path(pool, words.items[0]) ||
        !program_path(pool, local))
        return words;
    Strings found = {0};
    EACH (word, words)
        PUSH(pool, found, word == words.items ? local : *word);
    return found;
}

static bool refuse_to_guess(const LaunchLine *line, Error *error)
{
    return fail(error,
                "cannot tell which word of this %s line is the program, because of '%s'. Put "
                "`hpcbrief record -o job/ --` before the program yourself:\n"
                "    %s [OPTION...] hpcbrief record -o job/ -- PROGRAM [ARGUMENT...]\n"
                "    hpcbrief report job/",
                line->launcher, line->obstacle, line->launcher);
}

bool record_job(Pool *pool, const RecordPlan *plan, Recorded *recorded, Error *error)
{
    RankIdentity identity = rank_identity(pool);
    bool is_launched = known(identity.rank) || plan->joins_folder;
    LaunchLine line = is_launched ? (LaunchLine){0} : launch_line_parse(pool, plan->words);
    if (line.obstacle)
        return refuse_to_guess(&line, error);

    *recorded = (Recorded){.facts = facts_new()};
    Facts *facts = &recorded->facts;
    facts->rank = identity.rank;
    facts->ranks = identity.ranks;
    describe_machine(pool, facts);
    facts->command = without_secrets(pool, command_line(pool, plan->words));
    facts->program = without_secrets(pool, path_base(plan->words.items[0]));
    facts->environment = recorded_environment(pool, plan->keeps_environment);

    Recorder recorder = {.pool = pool, .plan = plan, .recorded = recorded};
    recorded->part = line.launcher          ? PART_LAUNCHER
                     : known(identity.rank) ? pool_printf(pool, PART_RANK "%.0f", identity.rank)
                                            : PART_PROCESS;
    open_part(&recorder, identity.launch, recorded->part);
    Strings words = is_launched ? found_as_by_launcher(pool, plan->words) : plan->words;
    if (line.launcher && recorded->job_folder)
        words = launch_line_wrap(pool, words, &line, rank_prefix(pool, plan, recorded->job_folder));
    bool has_run = run_job(&recorder, words, !line.launcher, error);
    job_files_close(&recorder.files);
    return has_run;
}

void record_save_elsewhere(Pool *pool, Recorded *recorded, const char *folder)
{
    Error ignored = {0};
    JobFiles files;
    Facts facts = recorded->facts;
    if (!facts.sampling_problem)
        facts.sampling_problem = pool_printf(pool, "hpcbrief %s", recorded->problem);
    recorded->has_saved_facts = job_files_join(&files, pool, folder, recorded->part, &ignored) &&
                                job_files_write_facts(&files, &facts, &ignored);
    job_files_close(&files);
    recorded->job_folder = folder;
}
