#include "site/manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "base/number.h"
#include "base/outfile.h"
#include "base/path.h"
#include "base/stream.h"

#define MANIFEST ".hpcbrief-files"

bool manifest_allows(const char *name)
{
    return name[0] && !strchr("./", name[0]) && !strstr(name, "/.") &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789._~-/")] &&
           matches_any(name, "*.html|*.svg|index.json");
}

static ManifestLine parse_line(Pool *pool, Span rest)
{
    Span stamp = span_of(""), name = stamp, size = stamp;
    if (span_split(&rest, ' ', &stamp) && span_split(&rest, ' ', &name))
        span_split(&rest, ' ', &size);
    int64_t bytes = 0;
    parse_integer(size, &bytes);
    return (ManifestLine){.stamp = span_copy(pool, stamp),
                          .name = span_copy(pool, name),
                          .size = bytes,
                          .note = rest.length ? span_copy(pool, rest) : NULL};
}

bool manifest_read(Pool *pool, const char *folder, ManifestLines *lines, Error *error)
{
    const char *path = path_join(pool, folder, MANIFEST);
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s is not a plain file, and was left as it is. Move it away.", path);
    Stream *stream = safe_open_stream(path, OPEN_FILE, error);
    if (!stream)
        return false;
    for (Span text; stream_line(stream, &text) && stream_line_is_whole(stream);) {
        ManifestLine line = parse_line(pool, text);
        if (manifest_allows(line.name))
            PUSH(pool, *lines, line);
    }
    bool is_whole = stream_status(stream, error) == STREAM_WHOLE;
    stream_close(stream);
    return is_whole;
}

static void write_line(FILE *file, const ManifestLine *line)
{
    fprintf(file, "%s %s %" PRId64 " %s\n", line->stamp, line->name, line->size,
            line->note ? line->note : "");
}

bool manifest_write(const char *folder, ManifestLines lines, Error *error)
{
    Pool *pool = pool_new();
    Outfile out;
    bool done = outfile_open(&out, pool, path_join(pool, folder, MANIFEST), error);
    if (done) {
        EACH (line, lines)
            write_line(out.file, line);
        done = outfile_commit(&out, error);
    }
    pool_free(pool);
    return done;
}

static bool append_to(const char *path, const ManifestLine *line)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    FILE *file = allocated(fdopen(descriptor, "a"));
    write_line(file, line);
    bool is_written = !ferror(file);
    return fclose(file) == 0 && is_written;
}

bool manifest_append(const char *folder, const ManifestLine *line, Error *error)
{
    Pool *pool = pool_new();
    const char *path = path_join(pool, folder, MANIFEST);
    bool done = append_to(path, line) || fail(error, "cannot write %s: %s.", path, strerror(errno));
    pool_free(pool);
    return done;
}
