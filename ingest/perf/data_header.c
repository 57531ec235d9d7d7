/* The layouts are those of tools/perf/Documentation/perf.data-file-format.txt in Linux. */
#include "ingest/perf/data_header.h"

#include <unistd.h>

enum { SECTION_LIMIT = 16 << 20, BUILD_ID_BYTES = 20, HAS_ID_SIZE = 1 << 15 };

typedef struct {
    uint64_t offset, size;
} Section;

typedef struct {
    uint64_t magic, size, attribute_size;
    Section attributes, data, event_types;
    uint64_t features[4]; /* a bit for each section that follows the data */
} FileHeader;

/* A path follows, up to `size`. */
typedef struct {
    uint32_t type;
    uint16_t flags, size;
    int32_t pid;
    char id[BUILD_ID_BYTES];
    uint8_t id_size, unused[3];
} BuildIdRecord;

Span perf_data_feature(Pool *pool, int descriptor, Feature feature)
{
    FileHeader header;
    Section section;
    uint64_t bit = (uint64_t)1 << feature;
    if (pread(descriptor, &header, sizeof header, 0) != sizeof header ||
        header.size != sizeof header || !(header.features[0] & bit))
        return span_of("");
    uint64_t before = (uint64_t)__builtin_popcountll(header.features[0] & (bit - 1));
    uint64_t entry = header.data.offset + header.data.size + before * sizeof section;
    if (pread(descriptor, &section, sizeof section, (off_t)entry) != sizeof section ||
        section.size > SECTION_LIMIT)
        return span_of("");
    char *bytes = NEW_ARRAY(pool, char, section.size);
    ssize_t length = pread(descriptor, bytes, section.size, (off_t)section.offset);
    return length == (ssize_t)section.size ? (Span){bytes, section.size} : span_of("");
}

void identify_modules(Span build_ids, Samples *samples)
{
    Pool *pool = pool_new();
    BuildIdRecord record;
    for (Span rest = build_ids; rest.length > sizeof record; rest = span_after(rest, record.size)) {
        memcpy(&record, rest.at, sizeof record);
        if (record.size <= sizeof record || record.size > rest.length)
            break;
        const char *name = rest.at + sizeof record;
        Span path = {name, strnlen(name, record.size - sizeof record)};
        bool is_short = record.flags & HAS_ID_SIZE && record.id_size < BUILD_ID_BYTES;
        const char *id =
            hexadecimal_of(pool, (Span){record.id, is_short ? record.id_size : BUILD_ID_BYTES});
        if (span_starts(path, "/") && id[strspn(id, "0")])
            samples_identify_module(samples, path, span_of(id));
    }
    pool_free(pool);
}
