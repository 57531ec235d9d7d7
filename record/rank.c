#include "record/rank.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/text.h"
#include "record/proc.h"

/*
 * Slurm reserves the step ids from this one up, as for the batch script and an interactive shell.
 */
#define LAST_SLURM_STEP 0xfffffff0

enum { ANCESTOR_LIMIT = 8 };

static double number_from(const char *name)
{
    const char *value = getenv(name);
    return value && is_digits(span_of(value)) ? parse_amount(span_of(value)) : MISSING;
}

/*
 * A batch script, or a shell from `srun --pty`, has the variables of a Slurm task without being
 * one.
 */
static bool is_slurm_task(void)
{
    return number_from("SLURM_STEP_ID") < LAST_SLURM_STEP && !getenv("SLURM_PTY_PORT");
}

/*
 * Hydra, the launcher of MPICH and Intel MPI, puts no id of the launch into the environment. But
 * the proxy that is a rank's ancestor on each node has the address of mpiexec among its arguments.
 */
static void add_hydra_address(Text *evidence)
{
    Pool *pool = evidence->pool;
    double pid = getppid();
    size_t length = evidence->length;
    for (int i = 0; i < ANCESTOR_LIMIT && pid > 1 && evidence->length == length; i++) {
        Span rest = proc_read(pool, "/proc/%.0f/cmdline", pid);
        for (Span word; span_split(&rest, '\0', &word);)
            if (span_is(word, "--control-port") && span_split(&rest, '\0', &word))
                text_add_span(evidence, word);
        pid = proc_column(proc_stat_fields(pool, (int)pid), 1);
    }
}

/* Names the launch by a hash of values that all its ranks share. */
static const char *mpi_launch(Pool *pool, double ranks)
{
    static const char *const names[] = {"PMIX_NAMESPACE",        "OMPI_MCA_ess_base_jobid",
                                        "OMPI_MCA_orte_hnp_uri", "I_MPI_HYDRA_UUID",
                                        "PMI_KVSNAME",           "PMI_JOBID"};
    Text evidence = text_new(pool);
    text_printf(&evidence, "%.0f\n%s\n", ranks, batch_job_id() ? batch_job_id() : "");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        text_printf(&evidence, "%s\n", getenv(names[i]) ? getenv(names[i]) : "");
    add_hydra_address(&evidence);
    return pool_printf(pool, "mpi-%08" PRIx32, (uint32_t)digest_of(text_span(&evidence)).hash);
}

/*
 * Inside an allocation mpirun starts its daemons with srun, and its ranks inherit their Slurm
 * variables. Slurm's variables are therefore ignored if those of mpirun are set too.
 */
RankIdentity rank_identity(Pool *pool)
{
    double rank = known_or(number_from("OMPI_COMM_WORLD_RANK"),
                           known_or(number_from("PMI_RANK"), number_from("PMIX_RANK")));
    double ranks = known_or(number_from("OMPI_COMM_WORLD_SIZE"), number_from("PMI_SIZE"));
    bool has_mpirun = getenv("OMPI_COMM_WORLD_RANK") || getenv("MPI_LOCALRANKID");
    const char *launch = NULL;
    if (is_slurm_task() && !has_mpirun) {
        rank = known_or(rank, number_from("SLURM_PROCID"));
        ranks = known_or(ranks, number_from("SLURM_STEP_NUM_TASKS"));
        launch = pool_printf(pool, "slurm-%.0f.%.0f", known_or(number_from("SLURM_JOB_ID"), 0),
                             number_from("SLURM_STEP_ID"));
    }
    if (!known(rank) || ranks == 1)
        return (RankIdentity){.rank = MISSING, .ranks = MISSING, .launch = launch ? launch : "run"};
    return (RankIdentity){
        .rank = rank, .ranks = ranks, .launch = launch ? launch : mpi_launch(pool, ranks)};
}

const char *batch_job_id(void)
{
    static const char *const names[] = {"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (getenv(names[i]))
            return getenv(names[i]);
    return NULL;
}
