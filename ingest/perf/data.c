/*
 * Reads a binary perf.data. It holds only addresses, which perf alone can name, so this runs
 * `perf script` on it and reads the output.
 */
#include <unistd.h>

#include "base/path.h"
#include "base/pipeline.h"
#include "ingest/binary/binary.h"
#include "ingest/perf/data_header.h"
#include "ingest/perf/decoding.h"
#include "ingest/perf/file_period.h"
#include "ingest/perf/rank_files.h"
#include "ingest/perf/sample_readers.h"

#define ON_THE_CLUSTER                                                                   \
    "Where it was recorded, run `" PERF_SCRIPT_COMMAND " -i %s > profile.txt` and name " \
    "that file."

/* The files of a bundle are read in turn, while perf already works on the next few. */
typedef struct {
    Decoding *decodings; /* by file */
    size_t started;
} Decodings;

static const char *detect(Span head)
{
    return is_perf_data(head) ? "data" : NULL;
}

static bool judge(Recording *recording, bool succeeded, const char *error_output)
{
    const char *name = recording->name;
    if (!succeeded && strstr(error_output, "not owned by current user"))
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
            name, error_output[0] ? error_output : "it failed without a word", path_base(name));
    if (!succeeded)
        writer_incomplete(recording->writer, INCOMPLETE_TRUNCATED,
                          "perf stopped before the end of %s: \"%s\".", name, error_output);
    else if (error_output[0] && intern_is_new(&recording->properties, span_of("complaint")))
        writer_property(recording->writer, SECTION_TOOL, "perf script said", error_output);
    return true;
}

static bool start_up_to(Decodings *all, Reading *reading, size_t current)
{
    /*
     * perf has usually finished the current file, so that one does not count as keeping a core
     * busy.
     */
    size_t jobs = pipeline_threads(reading->options->jobs);
    size_t end = current + (jobs > 1 ? jobs + 1 : 1);
    while (all->started < end && all->started < reading->bundle->files.count) {
        size_t next = all->started++;
        if (!decoding_start(&all->decodings[next], reading, &reading->bundle->files.items[next],
                            next > current))
            return false;
    }
    return true;
}

static bool read_file(Recording *recording, Input *file)
{
    Reading *reading = recording->reading;
    Decodings *all = recording->context;
    size_t index = (size_t)(file - reading->bundle->files.items);
    if (!start_up_to(all, reading, index))
        return false;
    Decoding *decoding = &all->decodings[index];
    if (decoding->start_error)
        return fail(reading->error,
                    "%s needs perf to be read, and perf cannot be run: %s. " ON_THE_CLUSTER,
                    recording->name, strerror(decoding->start_error), path_base(recording->name));
    identify_modules(decoding->build_ids, recording->samples);
    Stream *stream = stream_adopt(decoding->text, recording->name);
    decoding->text = -1;
    read_script(recording, stream);
    stream_close(stream);
    ToolEnd end = decoding_end(decoding, reading->pool);
    return !failed(reading->error) && judge(recording, end.succeeded, end.error_output);
}

static void list_code(Recording *recording, Listing *listing)
{
    const Writer *writer = recording->writer;
    const char *processor = store_text(writer->store, listing->pool,
                                       "SELECT value FROM property WHERE source = ? AND key = ?",
                                       VALUES(NUMBER(writer->id), TEXT(PROPERTY_CPU)));
    if (is_like_this_host(recording->host, processor))
        listing->vector_bits = host_vector_bits();
    inspect_binaries(listing, recording->samples, MISSING);
}

static bool read_files(Reading *reading)
{
    Decodings all = {.decodings = NEW_ARRAY(reading->pool, Decoding, reading->bundle->files.count)};
    const RecordingFormat format = {
        .read_file = read_file,
        .remedy = "Check that the program ran, or record it with a higher -F.",
        .context = &all,
        .list_code = list_code};
    bool done = read_recording(reading, reading->writer, &format);
    for (size_t i = 0; i < all.started; i++)
        decoding_end(&all.decodings[i], reading->pool);
    return done;
}

/* `perf record --threads` writes a folder: the file `data`, and one more for each thread. */
static Strings claim_folder(Pool *pool, const char *folder)
{
    Strings parts = {0};
    if (is_plain_perf_data(path_join(pool, folder, "data")) &&
        access(path_join(pool, folder, "data.0"), F_OK) == 0)
        PUSH(pool, parts, "data");
    return parts;
}

static bool read_bundle(Reading *reading)
{
    Bundle *bundle = reading->bundle;
    if (!bundle->part)
        return read_files(reading);
    Input data = {path_join(reading->pool, bundle->path, bundle->part), bundle->path};
    PUSH(reading->pool, bundle->files, data);
    bool done = read_files(reading);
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
