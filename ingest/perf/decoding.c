#include "ingest/perf/decoding.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/path.h"
#include "ingest/perf/data_header.h"
#include "ingest/perf/recording.h"

enum { MAGIC_LENGTH = 8, PIPE_SIZE = 1 << 20, READ_AHEAD_LIMIT = 32 << 20 };

bool is_perf_data(Span head)
{
    return span_starts(head, "PERFILE2") || span_starts(head, "2ELIFREP");
}

bool is_plain_perf_data(const char *path)
{
    char magic[MAGIC_LENGTH];
    struct stat status;
    if (same(path, "-") || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    int descriptor = safe_open(path, OPEN_FILE, &(Error){0});
    bool is_plain = descriptor >= 0 && read(descriptor, magic, sizeof magic) == sizeof magic &&
                    is_perf_data((Span){magic, sizeof magic});
    close_descriptor(&descriptor);
    return is_plain;
}

static bool start_perf(Decoding *decoding, Reading *reading, const char *path)
{
    Pool *pool = reading->pool;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(reading->error, "cannot make a pipe for perf: %s.", strerror(errno));
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_SIZE);
    ToolPlan plan = {.output = ends[1]};
    for (Span rest = span_of(PERF_SCRIPT_COMMAND), word; span_split(&rest, ' ', &word);)
        PUSH(pool, plan.words,
             span_is(word, "+pid") && reading->options->source_lines ? "+pid,+srcline"
                                                                     : span_copy(pool, word));
    /* After `perf record --buildid-mmap`, the build ids are in these events. */
    PUSH(pool, plan.words, "--show-mmap-events");
    PUSH(pool, plan.words, pool_printf(pool, "--input=%s", path));
    decoding->start_error = tool_start(&decoding->perf, pool, plan);
    decoding->text = ends[0];
    close(ends[1]);
    return true;
}

typedef LIST(int) Descriptors;

/*
 * perf would follow any link, so it is not given the user's path. The file is opened safely here,
 * and perf inherits the descriptor. Returns the name under which perf can open it, or NULL.
 */
static const char *hand_over(Reading *reading, const char *path, Descriptors *opened)
{
    int descriptor = safe_open(path, OPEN_FILE, reading->error);
    if (descriptor < 0)
        return NULL;
    fcntl(descriptor, F_SETFD, 0);
    PUSH(reading->pool, *opened, descriptor);
    return pool_printf(reading->pool, "/dev/fd/%d", descriptor);
}

/* For a recording that is a folder, perf is given a private folder of links to the opened files. */
static const char *mirror_folder(Decoding *decoding, Reading *reading, Descriptors *opened)
{
    Pool *pool = reading->pool;
    char *mirror = pool_printf(pool, "%s/hpcbrief-XXXXXX", path_temporary_folder());
    if (!mkdtemp(mirror)) {
        fail(reading->error, "cannot make %s: %s. Set TMPDIR.", mirror, strerror(errno));
        return NULL;
    }
    decoding->mirror = mirror;
    Strings names = path_list(pool, reading->bundle->path, "data|data.*");
    EACH (name, names) {
        const char *file =
            hand_over(reading, path_join(pool, reading->bundle->path, *name), opened);
        if (file && symlink(file, path_join(pool, mirror, *name)) != 0)
            fail(reading->error, "cannot write in %s: %s. Set TMPDIR.", mirror, strerror(errno));
    }
    return failed(reading->error) ? NULL : mirror;
}

/*
 * Reads the file's bytes to compute the run's id. If `copy` is given, the decompressed bytes are
 * written to it.
 */
static bool pass_over(Reading *reading, Input *file, FILE *copy)
{
    Stream *stream = reading_open(reading, file);
    if (!stream)
        return false;
    bool copied = true;
    for (Span bytes; copy && copied && stream_bytes(stream, &bytes);)
        copied = fwrite(bytes.at, 1, bytes.length, copy) == bytes.length;
    if (copy && (!copied || fflush(copy) != 0))
        copied = fail(reading->error, "cannot unpack %s: %s. Set TMPDIR to a place with room.",
                      file->name, strerror(errno));
    return reading_close(reading, stream) && copied;
}

static bool start_in_place(Decoding *decoding, Reading *reading, Input *file)
{
    Descriptors opened = {0};
    const char *path = reading->bundle->part ? mirror_folder(decoding, reading, &opened)
                                             : hand_over(reading, file->path, &opened);
    bool has_started = path && start_perf(decoding, reading, path);
    if (opened.count) /* In a folder, the file `data` comes first. */
        decoding->build_ids = perf_data_feature(reading->pool, opened.items[0], FEATURE_BUILD_IDS);
    EACH (descriptor, opened)
        close(*descriptor);
    return has_started && pass_over(reading, file, NULL);
}

/* perf reads an unlinked temporary copy through an inherited descriptor. */
static bool start_on_copy(Decoding *decoding, Reading *reading, Input *file)
{
    const char *folder = path_temporary_folder();
    char *path = pool_printf(reading->pool, "%s/hpcbrief-XXXXXX", folder);
    int descriptor = mkstemp(path);
    if (descriptor < 0)
        return fail(reading->error, "cannot write in %s: %s. Set TMPDIR.", folder, strerror(errno));
    unlink(path);
    FILE *copy = allocated(fdopen(descriptor, "w+"));
    bool has_started =
        pass_over(reading, file, copy) &&
        start_perf(decoding, reading, pool_printf(reading->pool, "/dev/fd/%d", descriptor));
    decoding->build_ids = perf_data_feature(reading->pool, descriptor, FEATURE_BUILD_IDS);
    fclose(copy);
    return has_started;
}

bool decoding_start(Decoding *decoding, Reading *reading, Input *file, bool is_early)
{
    *decoding = (Decoding){.text = -1};
    bool has_started = is_plain_perf_data(file->path) ? start_in_place(decoding, reading, file)
                                                      : start_on_copy(decoding, reading, file);
    if (has_started && is_early)
        decoding->ahead = read_ahead_start(reading->pool, &decoding->text, READ_AHEAD_LIMIT);
    return has_started;
}

ToolEnd decoding_end(Decoding *decoding, Pool *pool)
{
    ToolEnd end = {.error_output = ""};
    if (decoding->perf.pid && decoding->text >= 0)
        kill(decoding->perf.pid, SIGKILL);
    close_descriptor(&decoding->text);
    read_ahead_end(decoding->ahead);
    if (decoding->perf.pid)
        end = tool_wait(&decoding->perf, pool);
    if (decoding->mirror)
        path_remove_folder(pool, decoding->mirror);
    *decoding = (Decoding){.text = -1};
    return end;
}
