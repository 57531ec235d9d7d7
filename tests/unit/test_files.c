/* Streams, and output that appears whole. */
#include "tests/unit/support.h"

#include <unistd.h>
#include <zlib.h>

#include "base/outfile.h"
#include "base/path.h"

static Stream *stream_of(Fixture *fixture, Span content)
{
    return stream_open(write_file(fixture, "input", content), &fixture->error);
}

static Stream *packed_stream_of(Fixture *fixture, Span content)
{
    const char *path = path_join(fixture->pool, fixture->folder, "input.gz");
    gzFile file = gzopen(path, "wb1");
    gzwrite(file, content.at, (unsigned)content.length);
    gzclose(file);
    return stream_open(path, &fixture->error);
}

static void lines_lose_their_endings_and_the_mark(void **state)
{
    Stream *stream = stream_of(*state, span_of("\uFEFFone\r\n\ntwo\ncut"));
    const char *expected[] = {"one", "", "two", "cut"};
    Span line;
    assert_true(span_starts(stream_head(stream), "one"));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_true(stream_line(stream, &line) && span_is(line, expected[i]));
        assert_int_equal(stream_line_number(stream), i + 1);
        assert_int_equal(stream_line_is_whole(stream), i < 3);
    }
    assert_false(stream_line(stream, &line));
    stream_close(stream);
}

static void text_may_end_its_lines_in_cr(void **state)
{
    Text text = text_new(((Fixture *)*state)->pool);
    for (size_t i = 0; i < STREAM_HEAD_SIZE; i++)
        text_add(&text, "a,1\r");
    Stream *stream = stream_of(*state, text_span(&text));
    for (Span line; stream_line(stream, &line);)
        assert_true(span_is(line, "a,1"));
    assert_int_equal(stream_line_number(stream), STREAM_HEAD_SIZE);
    stream_close(stream);

    const Span binary = {"a\r\0b", 4};
    stream = stream_of(*state, binary);
    assert_true(span_equals(stream_head(stream), binary));
    stream_close(stream);
}

static void long_lines_and_gzip_change_nothing(void **state)
{
    Fixture *fixture = *state;
    Text text = text_new(fixture->pool);
    for (int width = 1; width < 2000000; width *= 3)
        text_printf(&text, "%*d\n", width, 0);
    Stream *unread = stream_of(fixture, text_span(&text));
    Stream *packed = packed_stream_of(fixture, text_span(&text));
    size_t width = 1;
    for (Span line; stream_line(packed, &line); width *= 3)
        assert_int_equal(line.length, width);
    Digest digests[] = {stream_digest(unread), stream_digest(packed)};
    assert_int_equal(digests[0].length, text.length);
    assert_memory_equal(&digests[0], &digests[1], sizeof(Digest));
    assert_int_equal(stream_status(packed, &fixture->error), STREAM_WHOLE);
    stream_close(unread);
    stream_close(packed);
}

static void write_output(Fixture *fixture, const char *path, bool commits)
{
    Outfile out;
    assert_true(outfile_open(&out, fixture->pool, path, &fixture->error));
    fputs("new", out.file);
    fflush(out.file);
    assert_true(span_is(read_file(fixture, path), "old"));
    if (commits)
        assert_true(outfile_commit(&out, &fixture->error));
    else
        outfile_discard(&out);
}

static void output_appears_only_when_committed(void **state)
{
    const char *path = write_file(*state, "page.html", span_of("old"));
    write_output(*state, path, false);
    assert_true(span_is(read_file(*state, path), "old"));
    write_output(*state, path, true);
    assert_true(span_is(read_file(*state, path), "new"));
}

static void output_follows_a_link(void **state)
{
    Fixture *fixture = *state;
    const char *path = write_file(fixture, "page.html", span_of("old"));
    const char *link = path_join(fixture->pool, fixture->folder, "link.html");
    assert_int_equal(symlink("page.html", link), 0);
    write_output(fixture, link, true);
    assert_true(span_is(read_file(fixture, path), "new"));
}

static void a_missing_folder_is_named(void **state)
{
    Fixture *fixture = *state;
    Outfile out;
    assert_false(outfile_open(&out, fixture->pool, "absent/page.html", &fixture->error));
    assert_contains(fixture->error.message, "absent/page.html");
}

TESTS(TEST(lines_lose_their_endings_and_the_mark), TEST(text_may_end_its_lines_in_cr),
      TEST(long_lines_and_gzip_change_nothing), TEST(output_appears_only_when_committed),
      TEST(output_follows_a_link), TEST(a_missing_folder_is_named))
