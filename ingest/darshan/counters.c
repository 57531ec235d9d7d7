#include "ingest/darshan/counters.h"

enum { NONE = -1 };

#define USE(figure) offsetof(FileRecord, use.figure)

/* clang-format off */
#define SIZES(range, name)                                                                          \
    {"SIZE_READ_" name, {29 + (range), NONE, NONE}, offsetof(FileRecord, reads_by_size[range])},    \
    {"SIZE_WRITE_" name, {39 + (range), NONE, NONE}, offsetof(FileRecord, writes_by_size[range])},  \
    {"SIZE_READ_AGG_" name, {NONE, 19 + (range), NONE}, offsetof(FileRecord, reads_by_size[range])}, \
    {"SIZE_WRITE_AGG_" name, {NONE, 29 + (range), NONE}, offsetof(FileRecord, writes_by_size[range])}

/* The places are those in POSIX, MPI-IO and STDIO. */
const DarshanCounter darshan_counters[] = {
    {"OPENS", {0, NONE, 0}, USE(opens)},
    {"INDEP_OPENS", {NONE, 0, NONE}, USE(opens)},
    {"COLL_OPENS", {NONE, 1, NONE}, USE(opens)},
    {"SEEKS", {5, NONE, 4}, USE(seeks)},
    {"STATS", {6, NONE, NONE}, USE(stats)},
    {"FSYNCS", {8, NONE, NONE}, USE(syncs)},
    {"FDSYNCS", {9, NONE, NONE}, USE(syncs)},
    {"SYNCS", {NONE, 10, NONE}, USE(syncs)},
    {"READS", {3, NONE, 2}, USE(reads)},
    {"WRITES", {4, NONE, 3}, USE(writes)},
    {"INDEP_READS", {NONE, 2, NONE}, USE(reads)},
    {"INDEP_READS", {NONE, 2, NONE}, USE(independent)},
    {"INDEP_WRITES", {NONE, 3, NONE}, USE(writes)},
    {"INDEP_WRITES", {NONE, 3, NONE}, USE(independent)},
    {"COLL_READS", {NONE, 4, NONE}, USE(reads)},
    {"COLL_READS", {NONE, 4, NONE}, USE(collective)},
    {"COLL_WRITES", {NONE, 5, NONE}, USE(writes)},
    {"COLL_WRITES", {NONE, 5, NONE}, USE(collective)},
    {"SPLIT_READS", {NONE, 6, NONE}, USE(reads)},
    {"SPLIT_READS", {NONE, 6, NONE}, USE(collective)},
    {"SPLIT_WRITES", {NONE, 7, NONE}, USE(writes)},
    {"SPLIT_WRITES", {NONE, 7, NONE}, USE(collective)},
    {"NB_READS", {NONE, 8, NONE}, USE(reads)},
    {"NB_WRITES", {NONE, 9, NONE}, USE(writes)},
    {"BYTES_READ", {14, 14, 7}, USE(read_bytes)},
    {"BYTES_WRITTEN", {15, 15, 6}, USE(written_bytes)},
    {"MAX_BYTE_READ", {16, NONE, 8}, USE(last_byte)},
    {"MAX_BYTE_WRITTEN", {17, NONE, 9}, USE(last_byte)},
    {"SEQ_READS", {20, NONE, NONE}, USE(sequential)},
    {"SEQ_WRITES", {21, NONE, NONE}, USE(sequential)},
    {"FILE_NOT_ALIGNED", {25, NONE, NONE}, USE(misaligned)},
    {"FILE_ALIGNMENT", {26, NONE, NONE}, USE(alignment_bytes)},
    {"ACCESS1_ACCESS", {57, 39, NONE}, USE(usual_bytes)},
    {"ACCESS1_COUNT", {61, 43, NONE}, USE(usual_requests)},
    {"SLOWEST_RANK", {67, 49, 12}, USE(slowest_rank)},
    {"SLOWEST_RANK_BYTES", {68, 50, 13}, USE(slowest_bytes)},
    {"F_READ_TIME", {REAL + 8, REAL + 8, REAL + 2}, USE(read_seconds)},
    {"F_WRITE_TIME", {REAL + 9, REAL + 9, REAL + 1}, USE(write_seconds)},
    {"F_META_TIME", {REAL + 10, REAL + 10, REAL}, USE(metadata_seconds)},
    {"F_SLOWEST_RANK_TIME", {REAL + 14, REAL + 14, REAL + 12}, USE(slowest_seconds)},
    SIZES(0, "0_100"),
    SIZES(1, "100_1K"),
    SIZES(2, "1K_10K"),
    SIZES(3, "10K_100K"),
    SIZES(4, "100K_1M"),
    SIZES(5, "1M_4M"),
    SIZES(6, "4M_10M"),
    SIZES(7, "10M_100M"),
    SIZES(8, "100M_1G"),
    SIZES(9, "1G_PLUS"),
    {NULL},
};
/* clang-format on */

const char *darshan_module_name(Interface interface)
{
    static const char *const names[INTERFACE_COUNT] = {
        [INTERFACE_POSIX] = "POSIX", [INTERFACE_MPIIO] = "MPI-IO", [INTERFACE_STDIO] = "STDIO"};
    return names[interface];
}

FileRecord darshan_record(Interface interface, int64_t rank)
{
    return (FileRecord){.interface = interface, .rank = rank, .use = file_use_unknown()};
}

bool darshan_count(FileRecord *record, const DarshanCounter *counter, double value)
{
    if (!(value >= 0 && value <= AMOUNT_LIMIT))
        return value == -1;
    double *figure = (void *)((char *)record + counter->figure);
    *figure = counter->figure == USE(last_byte) ? fmax(*figure, value) : add_known(*figure, value);
    return true;
}
