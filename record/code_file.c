#include "record/code_file.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include "ingest/binary/listing_file.h"
#include "ingest/perf/script_listing.h"
#include "ingest/record/folder.h"

/* Writes the bytes compressed, and closes the descriptor. */
static bool write_packed(int descriptor, Span bytes)
{
    gzFile file = allocated(gzdopen(descriptor, "wb1"));
    bool is_written = gzfwrite(bytes.at, 1, bytes.length, file) == bytes.length;
    return gzclose(file) == Z_OK && is_written;
}

static void write_code_file(const JobFiles *files, const Facts *facts)
{
    Pool *pool = pool_new();
    Error ignored = {0};
    Listing listing = listing_new(pool);
    const char *samples = pool_printf(pool, "%s" SAMPLES_ENDING, files->stem);
    if (facts->samples > 0 && list_script(&listing, samples, facts->started, &ignored)) {
        Text text = text_new(pool);
        listing_write(&listing, &text);
        int descriptor = job_files_create(files, pool, CODE_ENDING, &ignored);
        if (descriptor >= 0 && !write_packed(descriptor, text_span(&text)))
            unlink(pool_printf(pool, "%s" CODE_ENDING, files->stem));
    }
    pool_free(pool);
}

/*
 * A child process does the work, so that a crash in reading a binary cannot change the job's exit
 * status.
 */
void save_code_file(const JobFiles *files, const Facts *facts)
{
    pid_t child = fork();
    if (child == 0) {
        write_code_file(files, facts);
        _exit(0);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
}
