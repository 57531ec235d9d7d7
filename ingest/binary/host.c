/* Reads the features of this host's processor from the kernel's files. */
#include <unistd.h>

#include "base/number.h"
#include "base/stream.h"
#include "base/word.h"
#include "ingest/binary/binary.h"

#define PROCESSORS "/proc/cpuinfo"
#define SVE_BYTES "/proc/sys/abi/sve_default_vector_length"

/*
 * Returns the text after the colon in the first line that starts with `key`, or the whole line if
 * it has no colon. The result is empty if there is no such line.
 */
static Span value_in(Pool *pool, const char *path, const char *key)
{
    Error ignored = {0};
    Stream *stream = stream_open(path, &ignored);
    const char *value = NULL;
    for (Span line; stream && !value && stream_line(stream, &line);)
        if (span_starts(line, key))
            value = span_copy(pool, line);
    if (stream)
        stream_close(stream);
    const char *colon = value ? strchr(value, ':') : NULL;
    return span_trim(span_of(colon ? colon + 1 : value ? value : ""));
}

static bool has_word(Span words, const char *wanted)
{
    for (Span word; (word = take_word(&words)).length;)
        if (span_is(word, wanted))
            return true;
    return false;
}

double host_vector_bits(void)
{
    Pool *pool = pool_new();
    Span x86 = value_in(pool, PROCESSORS, "flags"), arm = value_in(pool, PROCESSORS, "Features");
    double bits = MISSING;
    if (has_word(x86, "sse2"))
        bits = has_word(x86, "avx512f") ? 512 : has_word(x86, "avx") ? 256 : 128;
    else if (has_word(arm, "sve"))
        bits = 8 * parse_amount(value_in(pool, SVE_BYTES, ""));
    else if (has_word(arm, "asimd"))
        bits = 128;
    pool_free(pool);
    return bits;
}

bool is_like_this_host(const char *name, const char *processor)
{
    char own_name[256] = "";
    if (gethostname(own_name, sizeof own_name - 1) == 0 && same(name, own_name))
        return true;
    Pool *pool = pool_new();
    bool is_like = processor && span_is(value_in(pool, PROCESSORS, "model name"), processor);
    pool_free(pool);
    return is_like;
}
