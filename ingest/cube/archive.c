#include "ingest/cube/archive.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/path.h"

/* Score-P 9 writes wrong checksums, so they are not verified. */
enum { BLOCK = 512, NAME_SIZE = 100, SIZE_AT = 124, SIZE_DIGITS = 12, MAGIC_AT = 257 };
enum { MEMBER_LIMIT = 100000 };

Span archive_first_name(Span head)
{
    if (head.length < BLOCK || !span_starts(span_after(head, MAGIC_AT), "ustar"))
        return span_of("");
    return path_base_span((Span){head.at, strnlen(head.at, NAME_SIZE)});
}

bool archive_refuse(const Archive *archive, const char *member, const char *problem)
{
    return !failed(archive->reading->error) &&
           fail(archive->reading->error,
                "%s is cut or damaged: %s %s. Copy the file again, once the job has ended.",
                archive->name, member, problem);
}

static bool read_at(int descriptor, uint64_t offset, void *bytes, size_t size)
{
    return pread(descriptor, bytes, size, (off_t)offset) == (ssize_t)size;
}

/* -1 unless the input is an archive as it lies on the disk. */
static int open_in_place(const Input *file)
{
    Error ignored = {0};
    char header[BLOCK];
    int descriptor =
        file->pipe || same(file->path, "-") ? -1 : safe_open(file->path, OPEN_FILE, &ignored);
    if (descriptor < 0 ||
        (read_at(descriptor, 0, header, BLOCK) && archive_first_name((Span){header, BLOCK}).length))
        return descriptor;
    close(descriptor);
    return -1;
}

/* A pipe or a packed file cannot be read out of order, so it is copied to a file without a name. */
static bool open_copy(Archive *archive, Stream *stream)
{
    const char *folder = path_temporary_folder();
    char *path = pool_printf(archive->reading->pool, "%s/hpcbrief-XXXXXX", folder);
    archive->descriptor = mkstemp(path);
    bool is_written = archive->descriptor >= 0 && unlink(path) == 0;
    if (is_written) {
        FILE *file = allocated(fdopen(dup(archive->descriptor), "w"));
        for (Span bytes; is_written && stream_bytes(stream, &bytes);)
            is_written = fwrite(bytes.at, 1, bytes.length, file) == bytes.length;
        is_written &= fclose(file) == 0;
    }
    return is_written || fail(archive->reading->error,
                              "cannot copy %s to %s: %s. Set TMPDIR to a folder with room.",
                              archive->name, folder, strerror(errno));
}

static bool list_members(Archive *archive)
{
    Reading *reading = archive->reading;
    uint64_t length = (uint64_t)lseek(archive->descriptor, 0, SEEK_END);
    char header[BLOCK];
    for (uint64_t at = 0; read_at(archive->descriptor, at, header, BLOCK) && header[0];) {
        Span name = archive_first_name((Span){header, BLOCK});
        if (!name.length)
            break;
        char digits[SIZE_DIGITS + 1] = "";
        memcpy(digits, header + SIZE_AT, SIZE_DIGITS);
        size_t number = intern(&archive->names, name);
        Member member = {.name = archive->names.keys.items[number].at,
                         .offset = at + BLOCK,
                         .size = strtoull(digits, NULL, 8)};
        if (member.size > length - member.offset)
            return archive_refuse(archive, member.name, "ends early");
        if (number == archive->members.count)
            PUSH(reading->pool, archive->members, member);
        if (number == MEMBER_LIMIT)
            return fail(reading->error,
                        "%s has more members than the limit of %d. Is it a profile?", archive->name,
                        MEMBER_LIMIT);
        at = member.offset + (member.size + BLOCK - 1) / BLOCK * BLOCK;
    }
    return true;
}

bool archive_open(Archive *archive, Reading *reading, Input *file)
{
    *archive = (Archive){.reading = reading,
                         .name = file->name,
                         .descriptor = open_in_place(file),
                         .names = {.pool = reading->pool}};
    Stream *stream = reading_open(reading, file);
    if (!stream)
        return false;
    if (archive->descriptor < 0)
        open_copy(archive, stream);
    return reading_close(reading, stream) && list_members(archive);
}

void archive_close(Archive *archive)
{
    if (archive->descriptor >= 0)
        close(archive->descriptor);
}

const Member *archive_find(const Archive *archive, const char *name)
{
    size_t number = intern_find(&archive->names, span_of(name));
    return number < archive->members.count ? &archive->members.items[number] : NULL;
}

bool archive_read(const Archive *archive, const Member *member, uint64_t offset, void *bytes,
                  size_t size)
{
    return (offset <= member->size && size <= member->size - offset &&
            read_at(archive->descriptor, member->offset + offset, bytes, size)) ||
           archive_refuse(archive, member->name, "ends early");
}

Stream *archive_stream(const Archive *archive, const Member *member)
{
    int descriptor = dup(archive->descriptor);
    if (descriptor < 0) {
        fail(archive->reading->error, "cannot read %s: %s.", archive->name, strerror(errno));
        return NULL;
    }
    lseek(descriptor, (off_t)member->offset, SEEK_SET);
    return stream_adopt(descriptor, archive->name);
}
