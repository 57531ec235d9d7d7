#include "tests/unit/support.h"

#include <stdio.h>

static double number(const char *text)
{
    return parse_number(span_of(text));
}

static void reads_decimal_numbers(void **state)
{
    (void)state;
    assert_near(number(" 1.5e+02\t"), 150);
    assert_near(number("-.25"), -0.25);
    assert_near(number("+7."), 7);
    assert_near(number("123456789012345678901234567890"), 1.2345678901234568e29);
    assert_near(parse_number((Span){"1234", 2}), 12);
}

static void anything_else_is_missing(void **state)
{
    (void)state;
    const char *texts[] = {"",    " ",   "-",    ".",   "1e",  "1e+",
                           "1,5", "1 2", "0x10", "nan", "inf", "1e999"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (known(number(texts[i])))
            fail_msg("'%s' was read as a number", texts[i]);
}

static void agrees_with_strtod_to_the_last_bit(void **state)
{
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < 20000; i++) {
        char text[64];
        double drawn = erand48(seed) * pow(10, (double)(nrand48(seed) % 60 - 30));
        snprintf(text, sizeof text, "%.*e", i % 18, drawn);
        if (number(text) != strtod(text, NULL))
            fail_msg("%s was read as %.17g", text, number(text));
        assert_true(strtod(exact_digits(drawn).text, NULL) == drawn);
    }
}

static void reads_integers_of_64_bits(void **state)
{
    (void)state;
    int64_t value = 0;
    assert_true(parse_integer(span_of(" 9223372036854775807 "), &value));
    assert_true(value == INT64_MAX);
    assert_true(parse_integer(span_of("-12"), &value));
    assert_false(parse_integer(span_of("9223372036854775808"), &value));
    assert_false(parse_integer(span_of("1.5"), &value));
    assert_false(parse_integer(span_of(""), &value));
    assert_true(value == -12);
}

static void missing_is_not_zero(void **state)
{
    (void)state;
    assert_near(ratio(1, 0), MISSING);
    assert_near(add_known(MISSING, MISSING), MISSING);
    assert_near(add_known(MISSING, 2), 2);
    assert_near(add_known(3, MISSING), 3);
    assert_string_equal(exact_digits(0.1).text, "0.1");
}

static void rounds_without_trailing_zeros(void **state)
{
    (void)state;
    assert_string_equal(rounded_digits(1203.456, 2).text, "1203.46");
    assert_string_equal(rounded_digits(-0.05, 2).text, "-0.05");
    assert_string_equal(rounded_digits(0.499, 2).text, "0.5");
    assert_string_equal(rounded_digits(99.96, 1).text, "100");
    assert_string_equal(rounded_digits(-0.04, 1).text, "0");
    assert_string_equal(rounded_digits(1e20, 1).text, "1e+20");
    assert_string_equal(rounded_digits(-10.00005, 6).text, "-10.00005");
    assert_string_equal(exact_digits(-12).text, "-12");
}

TESTS(TEST(rounds_without_trailing_zeros), TEST(reads_decimal_numbers),
      TEST(anything_else_is_missing), TEST(agrees_with_strtod_to_the_last_bit),
      TEST(reads_integers_of_64_bits), TEST(missing_is_not_zero))
