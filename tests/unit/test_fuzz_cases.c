/* Replays the fuzzers' seeds, and the inputs that once made one fail. */
#include "tests/unit/support.h"

#include <glob.h>

#include "base/path.h"
#include "tests/fuzz/trial.h"

static void no_case_does_harm(void **state)
{
    Fixture *fixture = *state;
    glob_t cases;
    assert_int_equal(glob("tests/fuzz/cases/*/*", 0, NULL, &cases), 0);
    for (char **path = cases.gl_pathv; *path; path++) {
        FuzzTrial trial = {path_base(path_folder(fixture->pool, *path)), fixture->store,
                           fixture->folder, true};
        if (!trial_run(&trial, read_file(fixture, *path), &fixture->error))
            fail_msg("%s: %s", *path, fixture->error.message);
    }
    globfree(&cases);
}

TESTS(TEST(no_case_does_harm))
