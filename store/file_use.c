#include "store/file_use.h"

const char *interface_name(Interface interface)
{
    static const char *const names[INTERFACE_COUNT] = {
        [INTERFACE_POSIX] = "posix", [INTERFACE_MPIIO] = "mpiio", [INTERFACE_STDIO] = "stdio"};
    return names[interface];
}

Interface interface_named(const char *name)
{
    Interface interface = 0;
    while (interface < INTERFACE_COUNT && !same(name, interface_name(interface)))
        interface++;
    return interface;
}

#define UNKNOWN(figure) MISSING

FileUse file_use_unknown(void)
{
    return (FileUse){FILE_USE_FIGURES(UNKNOWN, )};
}

static void add(double *sum, double part)
{
    *sum = add_known(*sum, part);
}

void file_use_add(FileUse *sum, const FileUse *part)
{
    add(&sum->ranks, part->ranks);
    add(&sum->opens, part->opens);
    add(&sum->seeks, part->seeks);
    add(&sum->stats, part->stats);
    add(&sum->syncs, part->syncs);
    add(&sum->reads, part->reads);
    add(&sum->writes, part->writes);
    add(&sum->independent, part->independent);
    add(&sum->collective, part->collective);
    add(&sum->sequential, part->sequential);
    add(&sum->misaligned, part->misaligned);
    add(&sum->read_bytes, part->read_bytes);
    add(&sum->written_bytes, part->written_bytes);
    add(&sum->read_seconds, part->read_seconds);
    add(&sum->write_seconds, part->write_seconds);
    add(&sum->metadata_seconds, part->metadata_seconds);
    sum->last_byte = fmax(sum->last_byte, part->last_byte);
    sum->alignment_bytes = fmax(sum->alignment_bytes, part->alignment_bytes);
    if (part->usual_bytes == sum->usual_bytes) {
        add(&sum->usual_requests, part->usual_requests);
    } else if (part->usual_requests > known_or(sum->usual_requests, 0)) {
        sum->usual_bytes = part->usual_bytes;
        sum->usual_requests = part->usual_requests;
    }
    if (part->slowest_seconds > known_or(sum->slowest_seconds, -1)) {
        sum->slowest_rank = part->slowest_rank;
        sum->slowest_seconds = part->slowest_seconds;
        sum->slowest_bytes = part->slowest_bytes;
    }
}
