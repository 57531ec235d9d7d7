#include "ingest/perf/script_listing.h"

#include "ingest/binary/binary.h"
#include "ingest/perf/sample_readers.h"

/*
 * The samples are only added up, and never written. A store is needed only because the reader makes
 * notes in it.
 */
bool list_script(Listing *listing, const char *path, double started, Error *error)
{
    Store *store = store_temporary(error);
    Stream *stream = store ? safe_open_stream(path, OPEN_FILE, error) : NULL;
    if (stream) {
        Pool *pool = pool_new();
        Reading reading = {.pool = pool,
                           .options = &(IngestOptions){.jobs = 1},
                           .writer = writer_new(pool, store, "perf-script", KIND_SAMPLES, path),
                           .error = error};
        Recording recording = recording_new(&reading, reading.writer);
        recording.name = path;
        recording.finds_code = true;
        read_script(&recording, stream);
        stream_close(stream);
        listing->vector_bits = host_vector_bits();
        inspect_binaries(listing, recording.samples, started);
        pool_free(pool);
    }
    if (store)
        store_close(store);
    return !failed(error);
}
