#include "store/classify/programs.h"

#include "base/path.h"
#include "base/span.h"

static const char *const patterns[] = {
    [PROGRAM_LAUNCHER] = "mpirun|mpirun.*|mpirun_rsh|mpiexec|mpiexec.*|mpiexec_mpt|orterun|prterun|"
                         "srun|aprun|jsrun|ibrun|lrun",
    [PROGRAM_MONITOR] = "orted|prte|prted|hydra_*|pmi_proxy|slurmstepd|perf|hpcbrief|maqao|maqao.*",
    [PROGRAM_WRAPPER] = "env|taskset|numactl|likwid-pin|nice|ionice|chrt|time|timeout|stdbuf|nohup|"
                        "sudo",
    [PROGRAM_SHELL] = "sh|bash|dash|zsh|ksh|csh|tcsh|make|sleep",
    [PROGRAM_SCRIPT] = "*.sh|*.bash|*.slurm|*.sbatch",
    [PROGRAM_INTERPRETER] = "awk|gawk|python*|perl|R|Rscript|octave*|julia|java",
};

ProgramRole program_role(const char *name)
{
    for (size_t role = PROGRAM_LAUNCHER; name && role < COUNT_OF(patterns); role++)
        if (matches_with_case(path_base(name), patterns[role]))
            return (ProgramRole)role;
    return PROGRAM_APPLICATION;
}
