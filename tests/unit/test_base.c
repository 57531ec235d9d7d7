/* Pools, spans, text, interning, ordering and paths. */
#include "tests/unit/support.h"

#include "base/digest.h"
#include "base/id_map.h"
#include "base/order.h"
#include "base/path.h"
#include "base/resource.h"

static Pool *pool_of(void **state)
{
    return ((Fixture *)*state)->pool;
}

/* Small allocations share chunks, and must behave like all others. */
static void allocations_are_zeroed_aligned_and_can_grow(void **state)
{
    enum { SIZES = 700 };
    unsigned char *blocks[SIZES];
    for (size_t size = 0; size < SIZES; size++) {
        blocks[size] = NEW_ARRAY(pool_of(state), unsigned char, size);
        assert_int_equal((uintptr_t)blocks[size] % _Alignof(max_align_t), 0);
        for (size_t i = 0; i < size; i++)
            assert_int_equal(blocks[size][i], 0);
        memset(blocks[size], (int)(size % 251), size);
    }
    for (size_t size = 0; size < SIZES; size++) {
        unsigned char *grown =
            size % 2 ? pool_resize(pool_of(state), blocks[size], 2, size) : blocks[size];
        for (size_t i = 0; i < size; i++)
            assert_int_equal(grown[i], size % 251);
        pool_release(grown);
    }
}

static void an_id_map_keeps_its_values_as_it_grows(void **state)
{
    IdMap map = {.pool = pool_of(state)};
    assert_int_equal(id_map_get(&map, 0), 0);
    for (uint32_t i = 0; i < 1000; i++)
        id_map_put(&map, key_pair(i, i), i + 1);
    for (uint32_t i = 0; i < 1000; i++) {
        assert_int_equal(id_map_get(&map, key_pair(i, i)), i + 1);
        assert_int_equal(id_map_get(&map, key_pair(i, i + 1)), 0);
    }
}

/* Frames and stacks are told apart by their hash alone. */
static void a_hash_sees_every_bit_at_every_length(void **state)
{
    unsigned char bytes[80] = {0};
    Interner hashes = {pool_of(state)};
    for (size_t length = 1; length <= sizeof bytes; length++)
        for (size_t bit = 0; bit < 8 * length; bit++) {
            bytes[bit / 8] = (unsigned char)(1 << bit % 8);
            uint64_t hash = hash_bytes((Span){(const char *)bytes, length});
            assert_true(intern_is_new(&hashes, KEY(hash)));
            bytes[bit / 8] = 0;
        }
}

static void lists_grow(void **state)
{
    LIST(size_t) squares = {0};
    size_t sum = 0;
    EACH (square, squares)
        fail_msg("an empty list has no items");
    for (size_t i = 0; i < 1000; i++)
        PUSH(pool_of(state), squares, i * i);
    EACH (square, squares)
        sum += *square;
    assert_int_equal(sum, 332833500);
    assert_int_equal(LAST(squares), 999 * 999);
}

static void spans_split_into_every_field(void **state)
{
    Text fields = text_new(pool_of(state));
    for (Span rest = span_of(" a ,,b\t,"), field; span_split(&rest, ',', &field);)
        text_printf(&fields, "[%s]", span_copy(pool_of(state), span_trim(field)));
    assert_string_equal(fields.data, "[a][][b][]");
    assert_null(span_find((Span){"abc", 2}, "bc"));
    assert_true(matches_any("mpi_isend", "MPI_Recv|MPI_*send"));
    assert_false(matches_any("MPI_Sendrecv", "MPI_Recv|MPI_*send"));
}

static void text_from_outside_is_made_safe(void **state)
{
    static const char *const cases[][2] = {
        {"gr\u00F6\u00DFe\t\U0001F600\n", "gr\u00F6\u00DFe\t\U0001F600\n"},
        {"\033[2J\r\177", "\uFFFD[2J\uFFFD\uFFFD"},
        {"\xC2\x9B", "\uFFFD\uFFFD"},           /* a control character of two bytes */
        {"\xC0\xBC", "\uFFFD\uFFFD"},           /* an overlong < */
        {"\xED\xA0\x80", "\uFFFD\uFFFD\uFFFD"}, /* a surrogate */
        {"\xEF\xBF\xBF", "\uFFFD\uFFFD\uFFFD"}, /* no character in XML */
        {"cut \xE2\x82", "cut \uFFFD\uFFFD"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = text_new(pool_of(state));
        text_add_clean(&text, span_of(cases[i][0]));
        assert_string_equal(text.data, cases[i][1]);
    }
}

static void text_grows_and_counts_characters(void **state)
{
    Text text = text_new(pool_of(state));
    text_join(&text, ", ", "\u00F6\u00DF");
    text_join(&text, ", ", "x");
    assert_true(span_is(utf8_head(text.data, 3), "\u00F6\u00DF,"));
    text_printf(&text, "%5000d", 7);
    assert_int_equal(utf8_length(text.data), 5005);
    assert_int_equal(text.length, strlen(text.data));
}

static void keys_keep_their_numbers_and_places(void **state)
{
    Interner interner = {pool_of(state)};
    assert_true(intern_find(&interner, span_of("")) == NOT_FOUND);
    const char *first = intern_string(&interner, span_of("first"));
    for (size_t round = 0; round < 2; round++)
        for (size_t key = 1; key < 20000; key++)
            assert_int_equal(intern(&interner, KEY(key)), key);
    assert_ptr_equal(intern_string(&interner, span_of("first")), first);
    assert_true(intern_is_new(&interner, (Span){"first", 6}));
    assert_true(intern_is_new(&interner, span_of("")));
    assert_false(intern_is_new(&interner, span_of("")));
}

static void orders_falling_with_ties_in_place(void **state)
{
    const double values[] = {MISSING, -0.0, 2.5, -1e300, 0, 1e-300, 2.5, -3, 1e300};
    const size_t expected[] = {8, 2, 6, 5, 1, 4, 7, 3, 0};
    assert_memory_equal(order_falling(pool_of(state), values, COUNT_OF(values)), expected,
                        sizeof expected);

    double drawn[5000];
    unsigned short seed[3] = {4, 5, 6};
    for (size_t i = 0; i < COUNT_OF(drawn); i++)
        drawn[i] = 1 + erand48(seed) * pow(2, -(double)(i % 50));
    const size_t *places = order_falling(pool_of(state), drawn, COUNT_OF(drawn));
    for (size_t i = 1; i < COUNT_OF(drawn); i++)
        assert_true(drawn[places[i - 1]] >= drawn[places[i]]);
}

static void paths_come_apart(void **state)
{
    Pool *pool = pool_of(state);
    assert_string_equal(path_base("a.d/b.ipm.xml"), "b.ipm.xml");
    assert_string_equal(path_extension("a.d/b.ipm.xml"), "xml");
    assert_string_equal(path_extension("a.d/b"), "");
    assert_string_equal(path_folder(pool, "b"), ".");
    assert_string_equal(path_folder(pool, "/b"), "/");
    assert_string_equal(path_join(pool, "a/", "b"), "a/b");
    assert_true(path_same_file("tests/../README", "README.md"));
    assert_false(path_same_file("absent", "absent"));
}

static void resources_are_the_files_of_the_tree(void **state)
{
    const char *name = "store/schema/10-runs.sql";
    const Resource *resource = resource_find(name);
    assert_true(span_equals((Span){resource->data, resource->size}, read_file(*state, name)));
    assert_null(resource_find("store/schema"));
}

/* Run ids are made of digests, and never change. */
static void a_digest_is_fixed_and_sees_every_bit(void **state)
{
    char content[] =
        "The content has two whole blocks of thirty-two bytes, and then a shorter one.";
    Span whole = span_of(content);
    Digester parts = {0};
    digester_add(&parts, (Span){content, DIGEST_BLOCK});
    digester_add(&parts, span_after(whole, DIGEST_BLOCK));
    assert_int_equal(digester_result(&parts).hash, digest_of(whole).hash);
    assert_int_equal(digest_of(whole).hash, 0xF59753152D7FC68FU);

    Interner ids = {pool_of(state)};
    for (size_t bit = 0; bit < 8 * whole.length; bit++) {
        content[bit / 8] = (char)(content[bit / 8] ^ 1 << bit % 8);
        uint64_t id = digest_of(whole).hash >> 16;
        assert_true(intern_is_new(&ids, KEY(id)));
    }
}

TESTS(TEST(allocations_are_zeroed_aligned_and_can_grow),
      TEST(an_id_map_keeps_its_values_as_it_grows), TEST(a_hash_sees_every_bit_at_every_length),
      TEST(lists_grow), TEST(a_digest_is_fixed_and_sees_every_bit),
      TEST(spans_split_into_every_field), TEST(text_from_outside_is_made_safe),
      TEST(text_grows_and_counts_characters), TEST(keys_keep_their_numbers_and_places),
      TEST(orders_falling_with_ties_in_place), TEST(paths_come_apart),
      TEST(resources_are_the_files_of_the_tree))
