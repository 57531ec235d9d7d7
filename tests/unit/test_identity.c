#include "tests/unit/support.h"

#include "analysis/code/identity.h"

static void clones_count_with_their_function(void **state)
{
    static const char *const cases[][2] = {
        {"spmv._omp_fn.0", "spmv"},
        {"spmv.constprop.0.isra.0", "spmv"},
        {"spmv.cold", "spmv"},
        {"spmv.llvm.8812", "spmv"},
        {"spmv.omp_outlined_debug__", "spmv"},
        {"spmv.extracted.12", "spmv"},
        {"spmv#omp_loop_0", "spmv"},
        {"L_spmv_31__par_loop0_2_0", "spmv"},
        {"physics::step..omp_par.2", "physics::step"},
        {"step_._omp_fn.0", "step"},
        {"MAIN__", "MAIN__"},
        {"memcpy@@GLIBC_2.14", "memcpy"},
        {"Grid::step(double, int) const [clone .part.3]", "Grid::step"},
        {"Kernel::operator()(int)", "Kernel::operator()"},
        {"Kernel::operator()", "Kernel::operator()"},
        {"run(int)::{lambda()#1}", "run(int)::{lambda()#1}"},
        {"(anonymous namespace)::step", "(anonymous namespace)::step"},
        {"runtime.mallocgc", "runtime.mallocgc"},
        {"[libm.so.6]", "[libm.so.6]"},
        {"sqrt@plt", "sqrt@plt"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(function_identity(((Fixture *)*state)->pool, cases[i][0]), cases[i][1]);
}

static void a_loop_is_its_file_and_first_line(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    assert_string_equal(loop_identity(pool, "/src/a/solve.c:40-52"), "solve.c:40");
    assert_string_equal(loop_identity(pool, "solve.c:40-41,vector.h:7-9"), "solve.c:40");
    assert_null(loop_identity(pool, "solve.c:0-0"));
    assert_null(loop_identity(pool, NULL));
}

TESTS(TEST(clones_count_with_their_function), TEST(a_loop_is_its_file_and_first_line))
