#include "tests/unit/support.h"

#include "ingest/csv/csv.h"
#include "ingest/csv/decimal.h"

/* Gives "name=value" for each row, or the error. */
static const char *read_pairs(Fixture *fixture, const char *text)
{
    Error error = {0};
    Stream *stream = stream_open(write_file(fixture, "t.csv", span_of(text)), &error);
    Text pairs = text_new(fixture->pool);
    Csv csv;
    csv_open(&csv, fixture->pool, stream, "t.csv", "name & value|amount", &error);
    while (csv_next(&csv))
        text_printf(&pairs, "%s=%g ", csv_text(&csv, csv_column(&csv, "name")),
                    csv_number(&csv, csv_column(&csv, "value|amount")));
    stream_close(stream);
    return csv.failed ? pool_copy(fixture->pool, error.message) : pairs.data;
}

static void splits_quoted_and_padded_cells(void **state)
{
    CsvRow row = {text_new(((Fixture *)*state)->pool)};
    assert_true(csv_split(&row, span_of(" a ;\"b;\"\"c\"\"\" ;;x\"y"), ';'));
    const char *const cells[] = {"a", "b;\"c\"", "", "x\"y"};
    assert_int_equal(row.cells.count, COUNT_OF(cells));
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        assert_string_equal(row.cells.items[i].at, cells[i]);
    assert_false(csv_split(&row, span_of("a;\"b"), ';'));
}

static void finds_a_heading_below_a_title(void **state)
{
    (void)state;
    assert_true(csv_has(span_of("sep=;\nA, b\n\nTIME(S);x\n"), "x & time_s"));
    assert_false(csv_has(span_of("Time (%);x\n"), "x & Time"));
    assert_false(csv_has(span_of("Time (\u00B5s);x\n"), "x & Time (s)"));
    assert_false(csv_has(span_of(""), "x"));
}

static void reads_a_heading_of_several_lines(void **state)
{
    assert_string_equal(read_pairs(*state, "5\" disk\n\"Na\nme\",\"Val\r\nue\"\na,1\n"), "a=1 ");
    assert_contains(read_pairs(*state, "name,\"val\nue\"\na,x\n"), "t.csv:3: column 2 (val ue)");
}

static void passes_over_what_is_no_row(void **state)
{
    assert_string_equal(
        read_pairs(*state, "Amount|Name\n---|--:\n1|a\n|\n# note\nAmount|Name\nNA|b|\n"),
        "a=1 b=nan ");
}

static void reads_a_cell_of_several_lines(void **state)
{
    assert_string_equal(read_pairs(*state, "name,value\n\"a\n\"\"b\"\"\nc\",1\nd,2"),
                        "a\n\"b\"\nc=1 d=2 ");
    assert_contains(read_pairs(*state, "name,value\na,1\n\"b,2\nc,3\n"), "t.csv:3: a quote opens");
}

static void lets_other_numbers_settle_the_decimal_mark(void **state)
{
    assert_string_equal(read_pairs(*state, "name;value\na;1,234\nb;0,5\nc;2.000\n"),
                        "a=1.234 b=0.5 c=2000 ");
    assert_string_equal(read_pairs(*state, "name;value\na;1,234\nb;0.5\nc;2.000\n"),
                        "a=1234 b=0.5 c=2 ");
    assert_contains(read_pairs(*state, "name;value\na;1,234\n"),
                    "t.csv:2: column 2 (value): the comma in \"1,234\"");
}

static void reads_numbers_as_people_write_them(void **state)
{
    (void)state;
    assert_near(decimal_parse(span_of("1\u202F234,5 %"), 0), 1234.5);
    assert_near(decimal_parse(span_of("-1,234,567"), 0), -1234567);
    assert_near(decimal_parse(span_of("1,5E-3"), 0), 0.0015);
    assert_near(decimal_parse(span_of("0,125"), 0), 0.125);
    assert_near(decimal_parse(span_of("1,2,3"), 0), MISSING);
    assert_near(decimal_parse(span_of("12 34"), 0), MISSING);
    assert_near(decimal_parse(span_of("%"), 0), MISSING);
}

TESTS(TEST(splits_quoted_and_padded_cells), TEST(finds_a_heading_below_a_title),
      TEST(reads_a_heading_of_several_lines), TEST(passes_over_what_is_no_row),
      TEST(reads_a_cell_of_several_lines), TEST(lets_other_numbers_settle_the_decimal_mark),
      TEST(reads_numbers_as_people_write_them))
