#include "store/redact/mask.h"
#include "store/redact/redact.h"
#include "tests/unit/support.h"

/* The tables that a copy of a run has rows in. */
#define TEXT_COLUMNS                                                                \
    "SELECT m.name, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c" \
    " WHERE m.type = 'table' AND c.type NOT IN ('INTEGER', 'REAL', 'NUMERIC')"      \
    " AND (m.name IN ('run', 'tag', 'source') OR EXISTS (SELECT 1 FROM"             \
    " pragma_table_info(m.name) WHERE cid = 0 AND name = 'source' AND pk = 1))"

static void every_text_column_has_a_rule(void **state)
{
    Fixture *fixture = *state;
    Text unlisted = text_new(fixture->pool);
    size_t count = 0;
    EACH_ROW (row, fixture->store, TEXT_COLUMNS, NO_VALUES) {
        count++;
        if (column_treatment(query_text(&row, 0), query_text(&row, 1)) == REDACT_UNLISTED)
            text_printf(&unlisted, " %s.%s", query_text(&row, 0), query_text(&row, 1));
    }
    assert_true(count > 30);
    if (unlisted.length)
        fail_msg("store/redact/rules.c has no rule for:%s", unlisted.data);
}

static void text_without_a_rule_is_hidden(void **state)
{
    Fixture *fixture = *state;
    Store *from = fixture->store, *to = store_temporary(&fixture->error);
    const char *table = "CREATE TABLE novelty (source INTEGER, id INTEGER, words TEXT, size REAL,"
                        " PRIMARY KEY (source, id))";
    store_do(from, table, NO_VALUES);
    store_do(to, table, NO_VALUES);
    int64_t run = runs_add(from, "0123456789ab", "label");
    Writer *writer = writer_new(fixture->pool, from, "ipm", KIND_MPI, "job.xml");
    runs_attach(from, run, writer->id, "digest");
    writer_do(writer, "INSERT INTO novelty VALUES (?, 1, 'secret', 'astray'), (?1, 2, x'41', 7)",
              NO_VALUES);
    writer_property(writer, SECTION_EXPERIMENT, PROPERTY_CPU, "secret");
    writer_describe(writer, CONTENT_PATH, SECTION_EXPERIMENT, "Any heading", "/home/ada/halo");

    redact_run(redactor_new(fixture->pool), from, run, to, NULL);
    assert_string_equal(store_text(to, fixture->pool,
                                   "SELECT group_concat(words || ' ' || size, ' ') FROM novelty",
                                   NO_VALUES),
                        "value1 value2 value3 7.0");
    assert_string_equal(
        store_text(to, fixture->pool, "SELECT group_concat(value) FROM property", NO_VALUES),
        "value1,dir1/halo");
    store_close(to);
}

static void each_treatment_keeps_what_it_should(void **state)
{
    static const struct {
        Treatment treatment;
        const char *text, *expected;
    } cases[] = {
        {REDACT_COMMAND, "/home/ada/halo -n  -n in.dat", "dir1/halo arg1 arg1 arg2"},
        {REDACT_COMMAND, "KEY=secret srun -n 2 bin/halo x", "arg1 arg2 arg3 arg4 dir1/halo arg5"},
        {REDACT_COMMAND, "/home/bea van dam/halo x", "arg1 arg2 dir1/halo arg3"},
        {REDACT_COMMAND, "/bin/mpirun -n 2 bin/halo", "dir1/mpirun arg1 arg2 dir2/halo"},
        {REDACT_FILE, "my work/src/cg.c:10-20", "dir1/cg.c:10-20"},
        {REDACT_FILE, "libada_x.so", "libada_x.so"},
        {REDACT_FILE, "ada_solver", "user1_solver"},
        {REDACT_WORDS, "Linux n7 n07.site n07 #1 I/O", "Linux n7 host1 host1 #1 I/O"},
        {REDACT_WORDS, "libm.so => /opt/x/libm.so (0x7f)", "libm.so => dir1/libm.so (0x7f)"},
        {REDACT_WORDS, "f (src/a.c:3) < main", "f (dir1/a.c:3) < main"},
        {REDACT_FLAGS, "/opt/x/bin/clang-14 -O2 -march=native -Iinc -I /p/q -DA=b -D C=d -o a/b",
         "dir1/clang-14 -O2 -march=native -Idir2 -I dir3 -DA=value1 -D C=value2 -o dir4"},
        {REDACT_FLAGS, "-march=n07 -o n07", "-march=n07 -o host1"},
        {REDACT_CODE, "operator/(A, B)", "operator/(A, B)"},
        {REDACT_CODE, "cpu/event=0x3c/u", "cpu/event=0x3c/u"},
        {REDACT_CODE, "ada::kworker/0:1", "ada::kworker/0:1"},
        {REDACT_CODE, "py::f:/home/ada/a.py", "py::f:dir1/a.py"},
        {REDACT_CODE, "py::f:/home/Acme project/run=3 (old)/a.py", "py::f:dir1/a.py"},
        {REDACT_CODE, "f (my project/a.py:3)", "f (dir1/a.py:3)"},
        {REDACT_CODE, "g<(lambda at my work/a.cpp:3:4)>::operator/(A)",
         "g<(lambda at dir1/a.cpp:3:4)>::operator/(A)"},
        {REDACT_CODE, "f (C:\\Program Files (x86)\\Acme\\a.py:3)", "f (dir1/a.py:3)"},
        {REDACT_CODE, "f [\\\\server\\acme\\a.dll]", "f [dir1/a.dll]"},
        {REDACT_CODE, "JS:*f file:///home/acme/a.mjs:1:2", "JS:*f file:dir1/a.mjs:1:2"},
        {REDACT_CODE, "jit@/work/acme/kernel", "dir1/kernel"},
        {REDACT_CODE, "Lorg/gen/file__home_acme_a_js_1;::call", "Lorg/gen/dir1;::call"},
        {REDACT_CODE, "_GLOBAL__sub_I__home_acme_a_cpp", "_GLOBAL__sub_Idir1"},
        {REDACT_CODE, "__scratch_MOD_get_home_dir", "__scratch_MOD_get_home_dir"},
        {REDACT_CODE, "java/util/Map.get", "java/util/Map.get"},
        {REDACT_FILE, "C:\\Users\\Jo Smith\\a.c:3", "dir1/a.c:3"},
        {REDACT_WORDS, "a.so => /opt/Acme lib/a.so (0x7f)\nb.so => /x/b.so",
         "a.so => dir1/a.so (0x7f)\nb.so => dir2/b.so"},
        {REDACT_FLAGS, "-I/home/Big client -IC:\\Acme x\\inc -O2", "-Idir1 -Idir2 -O2"},
        {REDACT_COMMAND, "C:\\Users\\Jo Smith\\halo x", "arg1 dir1/halo arg2"},
        {REDACT_COMMAND, "/home/Acme - 2024/halo x", "arg1 arg2 dir1/halo arg3"},
        {REDACT_MESSAGE, "my runs/a.xml:7: 'x y' is no number in 64 of 64 ranks.",
         "file1:7: 'value1' is no number in 64 of 64 ranks."},
        {REDACT_MESSAGE, "secret case: perf lost 4 samples.", "file2: perf lost 4 samples."},
        {REDACT_MESSAGE, "secret:12: cut.", "file2:12: cut."},
        {REDACT_MESSAGE, "my runs/b.xml: cut.", "file2: cut."},
        {REDACT_MESSAGE, "my runs/a.xml has no end: see p/q.txt", "file1 has no end: see file2"},
    };
    Pool *pool = ((Fixture *)*state)->pool;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Mask *mask = mask_new(pool);
        Text out = text_new(pool);
        mask_learn(mask, REDACT_USER, "ada");
        mask_learn(mask, REDACT_HOST, "n07.site");
        mask_learn(mask, REDACT_JOB, "64");
        mask_learn(mask, REDACT_INPUT, "my runs/a.xml");
        mask_learn_program(mask, "halo");
        mask_apply(mask, cases[i].treatment, cases[i].text, &out);
        assert_string_equal(out.data, cases[i].expected);
    }
}

static void only_figures_survive_in_the_environment(void **state)
{
    (void)state;
    assert_int_equal(variable_treatment("OMP_NUM_THREADS", "8"), REDACT_NOTHING);
    assert_int_equal(variable_treatment("OMP_NUM_THREADS", "$ada"), REDACT_VALUE);
    assert_int_equal(variable_treatment("OMP_SCHEDULE", "monotonic:DYNAMIC, 4"), REDACT_NOTHING);
    assert_int_equal(variable_treatment("OMP_SCHEDULE", "dynamic,ada"), REDACT_VALUE);
    assert_int_equal(variable_treatment("SLURM_JOB_UID", "1000"), REDACT_VALUE);
    assert_int_equal(variable_treatment("SLURM_JOB_ID", "4711"), REDACT_JOB);
}

TESTS(TEST(every_text_column_has_a_rule), TEST(text_without_a_rule_is_hidden),
      TEST(each_treatment_keeps_what_it_should), TEST(only_figures_survive_in_the_environment))
