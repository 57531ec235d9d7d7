#include "tests/unit/support.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#include "analysis/run_load.h"
#include "base/path.h"
#include "ingest/ingest.h"

int fixture_set_up(void **state)
{
    Pool *pool = pool_new();
    Fixture *fixture = *state = NEW(pool, Fixture);
    const char *parent = getenv("TMPDIR");
    fixture->pool = pool;
    fixture->folder = mkdtemp(pool_printf(pool, "%s/hpcbrief-XXXXXX", parent ? parent : "/tmp"));
    fixture->store = store_temporary(&fixture->error);
    if (!fixture->folder || !fixture->store)
        return -1;
    store_begin(fixture->store);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

int fixture_tear_down(void **state)
{
    Fixture *fixture = *state;
    bool is_sound = store_ok(fixture->store, &fixture->error);
    if (!is_sound)
        print_error("%s\n", fixture->error.message);
    store_close(fixture->store);
    int removed = nftw(fixture->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    pool_free(fixture->pool);
    return is_sound ? removed : -1;
}

const char *write_file(Fixture *fixture, const char *name, Span content)
{
    const char *path = path_join(fixture->pool, fixture->folder, name);
    for (const char *slash = path + strlen(fixture->folder); (slash = strchr(slash + 1, '/'));)
        mkdir(span_copy(fixture->pool, span_between(path, slash)), 0777);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(content.at, 1, content.length, file), content.length);
    assert_int_equal(fclose(file), 0);
    return path;
}

Span read_file(Fixture *fixture, const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    char *content = NEW_ARRAY(fixture->pool, char, (size_t)status.st_size + 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t length = fread(content, 1, (size_t)status.st_size, file);
    fclose(file);
    return (Span){content, length};
}

Run *try_ingest(Fixture *fixture, const char *path)
{
    Pool *pool = fixture->pool;
    Ingest ingest = {pool, fixture->store, &fixture->options, .keep_repeats = true};
    Found found = find_profiles(pool, (Strings){&path, 1, 1}, &fixture->options);
    ingest_bundles(&ingest, found.needed);
    found_close(&found);
    Strings errors = found.errors.count ? found.errors : ingest.errors;
    if (!store_ok(fixture->store, &fixture->error))
        return NULL;
    if (!errors.count && ingest.runs.count)
        return run_load(pool, fixture->store, ingest.runs.items[0].run);
    errors = errors.count ? errors : ingest.warnings;
    fail(&fixture->error, "%s", errors.count ? errors.items[0] : "there is no run");
    return NULL;
}

Run *ingest_path(Fixture *fixture, const char *path)
{
    Run *run = try_ingest(fixture, path);
    if (!run)
        fail_msg("%s", fixture->error.message);
    return run;
}

Run *ingest_text(Fixture *fixture, const char *name, const char *content)
{
    return ingest_path(fixture, write_file(fixture, name, span_of(content)));
}

bool has_warning(const Run *run, const char *code)
{
    EACH (warning, run->warnings)
        if (same(warning->code, code))
            return true;
    return false;
}

void check_near(double actual, double expected, const char *what, const char *file, int line)
{
    if (known(expected) ? fabs(actual - expected) <= 1e-9 * fabs(expected) + 1e-15 : !known(actual))
        return;
    print_error("%s is %.12g, not %.12g\n", what, actual, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
    _fail(file, line);
}
