/* The IPM reader's quick path against libxml2, and logs that are cut anywhere. */
#include "tests/unit/support.h"

#include <glob.h>

#include "ingest/ipm/entry.h"
#include "ingest/ipm/split.h"

enum { MUTATIONS = 60 }; /* of each piece */

typedef LIST(Span) Pieces;

static Pieces pieces_of_all_logs(Fixture *fixture)
{
    Pieces pieces = {0};
    glob_t logs;
    assert_int_equal(
        glob("{tests/fixtures/ipm,examples/ipm,examples/ipm/*}/*.xml", GLOB_BRACE, NULL, &logs), 0);
    for (size_t i = 0; i < logs.gl_pathc; i++) {
        Stream *stream = stream_open(logs.gl_pathv[i], &fixture->error);
        Splitter splitter = splitter_new(fixture->pool, stream);
        for (PieceKind kind; (kind = splitter_next(&splitter)) != PIECE_NONE;)
            if (kind == PIECE_ELEMENT)
                PUSH(fixture->pool, pieces, span_of(pool_copy(fixture->pool, splitter.xml.data)));
        stream_close(stream);
    }
    globfree(&logs);
    return pieces;
}

static const char *describe(Pool *pool, Span xml, TaskParsing parsing)
{
    Task task;
    size_t bad_line = task_parse(&task, pool, xml, parsing);
    if (bad_line)
        return pool_printf(pool, "bad on line %zu", bad_line);
    Text text = text_new(pool);
    text_printf(&text, "%zu regions, %zu calls, %g\n", task.regions.count, task.funcs.count,
                task.log_seconds);
    EACH (entry, task.hash)
        text_printf(&text, "%s %s %a %a %a %a %a %a %a\n", span_copy(pool, entry->name),
                    span_copy(pool, entry->pointer), entry->region, entry->bytes, entry->peer,
                    entry->count, entry->seconds, entry->min_seconds, entry->max_seconds);
    return text.data;
}

/* Also says whether the piece is well-formed. */
static bool assert_paths_agree(Span xml)
{
    Pool *pool = pool_new();
    const char *quick = describe(pool, xml, PARSE_QUICKLY);
    assert_string_equal(quick, describe(pool, xml, PARSE_ALL_WITH_LIBXML2));
    bool is_well_formed = !span_starts(span_of(quick), "bad");
    pool_free(pool);
    return is_well_formed;
}

/* Puts a snippet, in place of up to three bytes, somewhere from just before the hash on. */
static Span mutated(Pool *pool, Span xml, unsigned short *seed)
{
    static const char *const snippets[] = {
        "",
        "<",
        ">",
        "\"",
        "'",
        "&",
        "&#49;",
        "&amp;",
        "/",
        " ",
        "\t",
        "\n",
        "\r",
        "\x01",
        "\xFF",
        "\u00E9",
        "7",
        "-",
        "e",
        "]]>",
        "<!--",
        "<!-- -->",
        "<![CDATA[1]]>",
        " count=\"1\"",
        "<hash >",
        "</hash>",
        "<hent />",
    };
    const char *hash = span_find(xml, "\n<hash");
    size_t first = hash ? (size_t)(hash - xml.at) : 0;
    size_t at = first + (size_t)nrand48(seed) % (xml.length - 3 - first);
    const char *snippet = snippets[(size_t)nrand48(seed) % COUNT_OF(snippets)];
    return span_of(
        pool_printf(pool, "%.*s%s%s", (int)at, xml.at, snippet, xml.at + at + nrand48(seed) % 4));
}

static void both_paths_agree_on_real_and_mutated_tasks(void **state)
{
    Fixture *fixture = *state;
    Pieces pieces = pieces_of_all_logs(fixture);
    unsigned short seed[3] = {7, 8, 9};
    size_t sound = 0, tried = pieces.count * MUTATIONS;
    EACH (piece, pieces) {
        assert_true(assert_paths_agree(*piece));
        for (int i = 0; i < MUTATIONS; i++)
            sound += assert_paths_agree(mutated(fixture->pool, *piece, seed));
    }
    assert_in_range(sound, tried / 10, tried - tried / 10); /* both outcomes were well tried */
}

#define ENTRY                                                                                    \
    "\n<hent key=\"1\" call=\"MPI_Send\" bytes=\"8\" orank=\"1\" region=\"0\" count=\"2\" >3 1 " \
    "2</hent>"

static void both_paths_agree_on_entries_in_odd_places(void **state)
{
    (void)state;
    const char *pieces[] = {
        "<task><!-- <hash >" ENTRY " --></task>",
        "<task><hash><!-- <hash >" ENTRY " --></hash></task>",
        "<task><![CDATA[<hash >" ENTRY "]]></task>",
        "<task><hash />" ENTRY "</task>",
        "<task><hash a=\">" ENTRY "\"></hash></task>",
        "<task></task><hash >" ENTRY "</hash>",
        "<task><hash >" ENTRY "\n<hent call=\"&#65;\"/>" ENTRY "</hash></task>",
    };
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        assert_paths_agree(span_of(pieces[i]));
}

static void the_quick_path_takes_all_of_a_real_hash(void **state)
{
    Span log = read_file(*state, "examples/ipm/healthy.ipm.xml");
    Span rest = span_between(span_find(log, "\n<hent"), span_end(log));
    for (IpmEntry entry; entry_scan(&rest, &entry);)
        assert_true(span_starts(entry.name, "MPI_"));
    assert_true(span_starts(rest, "\n</hash>"));
}

static void no_cut_invents_data(void **state)
{
    Fixture *fixture = *state;
    Span log = read_file(fixture, "tests/fixtures/ipm/version-0.98.ipm.xml");
    size_t first_end = (size_t)(span_find(log, "</task>") - log.at) + strlen("</task>");
    for (size_t length = 0; length <= log.length; length++) {
        bool is_near_an_end =
            length + 12 > log.length || (length + 12 > first_end && length < first_end + 12);
        if (!is_near_an_end && length % 13)
            continue;
        store_savepoint(fixture->store);
        Run *run = try_ingest(fixture, write_file(fixture, "cut.xml", (Span){log.at, length}));
        bool is_whole = length >= log.length - 1;
        assert_int_equal(run != NULL, length >= first_end);
        assert_near(store_number(fixture->store, "SELECT sum(seconds) FROM mpi_events", NO_VALUES),
                    is_whole ? 4
                    : run    ? 3
                             : MISSING);
        assert_true(!run || has_warning(run, "missing-ranks") != is_whole);
        store_end_savepoint(fixture->store, false);
    }
}

TESTS(TEST(both_paths_agree_on_real_and_mutated_tasks),
      TEST(both_paths_agree_on_entries_in_odd_places),
      TEST(the_quick_path_takes_all_of_a_real_hash), TEST(no_cut_invents_data))
