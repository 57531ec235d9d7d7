/* The part that a program plays in a job, by its name. */
#include "tests/unit/support.h"

#include "store/classify/programs.h"

static void names_give_the_role(void **state)
{
    (void)state;
    assert_int_equal(program_role("/usr/bin/mpiexec.hydra"), PROGRAM_LAUNCHER);
    assert_int_equal(program_role("hydra_pmi_proxy"), PROGRAM_MONITOR);
    assert_int_equal(program_role("numactl"), PROGRAM_WRAPPER);
    assert_int_equal(program_role("/bin/zsh"), PROGRAM_SHELL);
    assert_int_equal(program_role("./job.sbatch"), PROGRAM_SCRIPT);
    assert_int_equal(program_role("python3.12"), PROGRAM_INTERPRETER);
}

static void other_names_are_applications(void **state)
{
    (void)state;
    const char *const names[] = {"mpirun_test", "srun/solver", "timestep", "", NULL};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(program_role(names[i]), PROGRAM_APPLICATION);
}

TESTS(TEST(names_give_the_role), TEST(other_names_are_applications))
