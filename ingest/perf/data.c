/* A binary perf.data holds addresses, and only perf can name them: it is run, and its text read. */
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"
#include "base/safe_open.h"
#include "ingest/perf/file_period.h"
#include "ingest/perf/rank_files.h"
#include "ingest/perf/sample_readers.h"

#define ON_THE_CLUSTER                                                                   \
    "Where it was recorded, run `" PERF_SCRIPT_COMMAND " -i %s > profile.txt` and name " \
    "that file."

enum { MAGIC_LENGTH = 8, COMPLAINT_LIMIT = 800 };

static const char *detect(Span head)
{
    return span_starts(head, "PERFILE2") || span_starts(head, "2ELIFREP") ? "data" : NULL;
}

/* Whether perf can read the file as it lies on the disk: it is neither gzipped nor a pipe. */
static bool is_plain(const char *path)
{
    char magic[MAGIC_LENGTH];
    struct stat status;
    if (same(path, "-") || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    int descriptor = safe_open(path, OPEN_FILE, &(Error){0});
    if (descriptor < 0)
        return false;
    bool plain = read(descriptor, magic, sizeof magic) == sizeof magic &&
                 detect((Span){magic, sizeof magic});
    close(descriptor);
    return plain;
}

/* A file without a name, which a child inherits. */
static FILE *scratch_file(Pool *pool, Error *error)
{
    const char *folder = path_temporary_folder();
    char *path = pool_printf(pool, "%s/hpcbrief-XXXXXX", folder);
    int descriptor = mkstemp(path);
    if (descriptor < 0) {
        fail(error, "cannot write in %s: %s. Set TMPDIR.", folder, strerror(errno));
        return NULL;
    }
    unlink(path);
    return allocated(fdopen(descriptor, "w+"));
}

/* With DEBUGINFOD_URLS, the libraries under perf would ask a server about what a file names. */
static char **environment_for_perf(Pool *pool)
{
    LIST(char *) variables = {0};
    for (char **variable = environ; *variable; variable++)
        if (!matches_any(*variable, "LC_ALL=*|DEBUGINFOD_URLS=*"))
            PUSH(pool, variables, *variable);
    PUSH(pool, variables, pool_copy(pool, "LC_ALL=C"));
    PUSH(pool, variables, NULL);
    return variables.items;
}

/* Gives 0 or an errno. */
static int start_perf(const Reading *reading, const char *path, int output, int errors, pid_t *pid)
{
    Pool *pool = reading->pool;
    LIST(char *) words = {0};
    for (Span rest = span_of(PERF_SCRIPT_COMMAND), word; span_split(&rest, ' ', &word);)
        PUSH(pool, words,
             span_is(word, "+pid") && reading->options->source_lines
                 ? pool_copy(pool, "+pid,+srcline")
                 : span_copy(pool, word));
    PUSH(pool, words, pool_printf(pool, "--input=%s", path));
    PUSH(pool, words, NULL);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    int code = posix_spawnp(pid, "perf", &actions, NULL, words.items, environment_for_perf(pool));
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

/* What perf wrote to its standard error, on one line. */
static const char *complaint_in(Pool *pool, FILE *errors)
{
    char bytes[COMPLAINT_LIMIT];
    Text text = text_new(pool);
    Span rest = {bytes, fseek(errors, 0, SEEK_SET) ? 0 : fread(bytes, 1, sizeof bytes, errors)};
    for (Span line; span_split(&rest, '\n', &line);)
        if (span_trim(line).length) {
            text_add(&text, text.length ? " " : "");
            text_add_clean(&text, span_trim(line));
        }
    return text.data;
}

static bool judge(Recording *recording, bool succeeded, const char *complaint)
{
    const char *name = recording->name;
    if (!succeeded && strstr(complaint, "not owned by current user"))
        return fail(recording->reading->error,
                    "%s belongs to another user, and perf reads only your own files and root's. "
                    "If you trust it, name a copy. Or ask its owner for the output of "
                    "`" PERF_SCRIPT_COMMAND "`.",
                    name);
    if (!succeeded && !recording->rows)
        return fail(
            recording->reading->error,
            "perf cannot read %s: \"%s\". If its job was killed or its copy cut short, record or "
            "copy it again. This perf may also be too old for it. " ON_THE_CLUSTER,
            name, complaint[0] ? complaint : "it failed without a word", path_base(name));
    if (!succeeded)
        writer_incomplete(recording->writer, INCOMPLETE_TRUNCATED,
                          "perf stopped before the end of %s: \"%s\".", name, complaint);
    else if (complaint[0] && intern_is_new(&recording->properties, span_of("complaint")))
        writer_property(recording->writer, SECTION_TOOL, "perf script said", complaint);
    return true;
}

static bool run_perf(Recording *recording, const char *path, FILE *errors)
{
    Reading *reading = recording->reading;
    int ends[2], status = -1;
    pid_t pid = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(reading->error, "cannot make a pipe for perf: %s.", strerror(errno));
    int code = start_perf(reading, path, ends[1], fileno(errors), &pid);
    close(ends[1]);
    Stream *stream = stream_adopt(ends[0], recording->name);
    read_script(recording, stream);
    stream_close(stream);
    if (code != 0)
        return fail(reading->error,
                    "%s needs perf to be read, and perf cannot be run: %s. " ON_THE_CLUSTER,
                    recording->name, strerror(code), path_base(recording->name));
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return !failed(reading->error) &&
           judge(recording, status == 0, complaint_in(reading->pool, errors));
}

/* Reads the bytes for the run's id, and unpacks them into `copy` if there is one. */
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

typedef LIST(int) Descriptors;

/*
 * perf would follow any link, so it gets no user's path: the file is opened here, and perf inherits
 * it. Gives the name by which perf finds it, or NULL.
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

/* A recording that is a folder is shown to perf as a private folder of links to opened files. */
static bool run_perf_on_folder(Recording *recording, FILE *errors, Descriptors *opened)
{
    Reading *reading = recording->reading;
    Pool *pool = reading->pool;
    char *mirror = pool_printf(pool, "%s/hpcbrief-XXXXXX", path_temporary_folder());
    if (!mkdtemp(mirror))
        return fail(reading->error, "cannot make %s: %s. Set TMPDIR.", mirror, strerror(errno));
    Strings names = path_list(pool, reading->bundle->path, "data|data.*");
    EACH (name, names) {
        const char *file =
            hand_over(reading, path_join(pool, reading->bundle->path, *name), opened);
        if (file && symlink(file, path_join(pool, mirror, *name)) != 0)
            fail(reading->error, "cannot write in %s: %s. Set TMPDIR.", mirror, strerror(errno));
    }
    bool done = !failed(reading->error) && run_perf(recording, mirror, errors);
    EACH (name, names)
        unlink(path_join(pool, mirror, *name));
    rmdir(mirror);
    return done;
}

static bool run_perf_in_place(Recording *recording, const Input *file, FILE *errors)
{
    Descriptors opened = {0};
    bool done;
    if (recording->reading->bundle->part) {
        done = run_perf_on_folder(recording, errors, &opened);
    } else {
        const char *path = hand_over(recording->reading, file->path, &opened);
        done = path && run_perf(recording, path, errors);
    }
    EACH (descriptor, opened)
        close(*descriptor);
    return done;
}

static bool read_file(Recording *recording, Input *file)
{
    Reading *reading = recording->reading;
    FILE *errors = scratch_file(reading->pool, reading->error);
    if (!errors)
        return false;
    FILE *copy = is_plain(file->path) ? NULL : scratch_file(reading->pool, reading->error);
    bool done = !failed(reading->error) && pass_over(reading, file, copy);
    if (copy) {
        const char *path = pool_printf(reading->pool, "/dev/fd/%d", fileno(copy));
        done = done && run_perf(recording, path, errors);
        fclose(copy);
    } else {
        done = done && run_perf_in_place(recording, file, errors);
    }
    fclose(errors);
    return done;
}

/* `perf record --threads` writes a folder: the file `data`, and one more for each thread. */
static Strings claim_folder(Pool *pool, const char *folder)
{
    Strings parts = {0};
    if (is_plain(path_join(pool, folder, "data")) &&
        access(path_join(pool, folder, "data.0"), F_OK) == 0)
        PUSH(pool, parts, "data");
    return parts;
}

static bool read_bundle(Reading *reading)
{
    static const RecordingFormat format = {
        read_file, "Check that the program ran, or record it with a higher -F."};
    Bundle *bundle = reading->bundle;
    if (!bundle->part)
        return read_recording(reading, reading->writer, &format);
    Input data = {path_join(reading->pool, bundle->path, bundle->part), bundle->path};
    PUSH(reading->pool, bundle->files, data);
    bool done = read_recording(reading, reading->writer, &format);
    bundle->files.count = 0; /* the bundle outlives this pool */
    return done;
}

const Reader perf_data_reader = {
    .name = "perf-data",
    .description = "perf.data, which is read by running perf script",
    .kind = KIND_SAMPLES,
    .takes_time = true,
    .takes_focus = true,
    .detect = detect,
    .read = read_bundle,
    .claim_folder = claim_folder,
    .joins = rank_file_joins,
    .group_key = rank_file_key,
    .period_of = perf_data_period,
    .yields_to = "perf-script",
};
