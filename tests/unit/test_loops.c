/* Loops and their figures, from the text of instructions. Each line of a body takes 4 bytes. */
#include "tests/unit/support.h"

#include "ingest/binary/loop_model.h"
#include "ingest/binary/loop_nest.h"

enum { HOST_BITS = 256 };

static Routine *routine_of(Pool *pool, Architecture architecture, const char *code)
{
    Routine *routine = NEW(pool, Routine);
    routine->architecture = architecture;
    for (Span rest = span_of(code), line; span_split(&rest, ';', &line);)
        PUSH(pool, routine->instructions,
             (ListedInstruction){(uint32_t)(4 * routine->instructions.count),
                                 span_copy(pool, span_trim(line))});
    return routine;
}

static FlowGraph graph_of(void **state, Architecture architecture, const char *code)
{
    Pool *pool = ((Fixture *)*state)->pool;
    return loop_nest_of(pool, routine_of(pool, architecture, code)).graph;
}

/* Of the last loop, which is an innermost one. */
static LoopFacts facts_of(void **state, Architecture architecture, const char *code)
{
    Pool *pool = ((Fixture *)*state)->pool;
    FlowGraph graph = graph_of(state, architecture, code);
    assert_true(graph.loops.count > 0);
    return loop_facts(pool, &graph, graph.loops.count - 1,
                      NEW_ARRAY(pool, double, graph.instructions.count), HOST_BITS);
}

static LoopFacts x86(void **state, const char *code)
{
    return facts_of(state, ARCHITECTURE_X86_64, code);
}

static void a_cycle_with_two_entries_is_a_loop(void **state)
{
    FlowGraph graph =
        graph_of(state, ARCHITECTURE_X86_64, "je 0x8; inc rax; dec rcx; jne 0x4; ret");
    assert_int_equal(graph.loops.count, 1);
    assert_int_equal(graph.loops.items[0].blocks.count, 2);
}

static void no_loop_runs_through_a_call_that_never_returns(void **state)
{
    const char *const callees[] = {"abort", "puts"};
    for (size_t loops = 0; loops < COUNT_OF(callees); loops++) {
        const char *code =
            pool_printf(((Fixture *)*state)->pool, "call 0x99 <%s>; jmp 0x0", callees[loops]);
        assert_int_equal(graph_of(state, ARCHITECTURE_X86_64, code).loops.count, loops);
    }
}

static void an_unknown_instruction_gives_no_verdict(void **state)
{
    assert_int_equal(graph_of(state, ARCHITECTURE_X86_64, "(bad); jne 0x0; ret").loops.count, 0);
}

static void paths_are_counted_through_a_jump_table(void **state)
{
    assert_near(x86(state, "jmp rax; inc rcx; jmp 0x0; inc rdx; jmp 0x0; dec rdx; jmp 0x0").paths,
                3);
}

static void vectors_are_measured_against_the_host(void **state)
{
    LoopFacts facts = x86(state, "movupd xmm0,XMMWORD PTR [rsi+rax*1]; divpd xmm0,xmm1;"
                                 "movups XMMWORD PTR [rdi+rax*1],xmm0; add rax,0x10; jne 0x0; ret");
    assert_near(facts.body.is_vectorised, 1);
    assert_near(facts.body.divisions, 1);
    assert_near(facts.body.has_recurrence, 0);
    assert_near(facts.model.figures[MODEL_VECTOR_PERCENT], 100);
    assert_near(facts.model.figures[MODEL_WIDTH_PERCENT], 50);
    assert_near(facts.model.figures[MODEL_STRIDE_1], 2);
    assert_false(known(facts.model.figures[MODEL_CYCLES]));
}

static void both_spellings_of_a_broadcast_and_a_gather_are_read(void **state)
{
    const char *const operands[] = {"QWORD BCST [rbx]", "QWORD PTR [rbx]{1to8}"};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        LoopFacts facts = x86(state, pool_printf(((Fixture *)*state)->pool,
                                                 "vgatherdpd zmm0{k1},QWORD PTR [rsi+ymm2*8];"
                                                 "vmulpd zmm0,zmm0,%s; jne 0x0; ret",
                                                 operands[i]));
        assert_near(facts.body.vector_bits, 512);
        assert_near(facts.body.gathers, 1);
        assert_near(facts.model.figures[MODEL_STRIDE_INDIRECT], 1);
        assert_near(facts.model.figures[MODEL_STRIDE_0], 1);
    }
}

static void packed_work_on_one_integer_is_scalar(void **state)
{
    LoopFacts facts = x86(state, "vmovd xmm1,DWORD PTR [rax]; vpmaxsd xmm0,xmm0,xmm1;"
                                 "vmovd DWORD PTR [rax],xmm0; add rax,0x4; jne 0x0; ret");
    assert_near(facts.body.is_vectorised, 0);
}

static void unrolling_does_not_change_a_stride(void **state)
{
    LoopFacts facts = x86(state, "addsd xmm0,QWORD PTR [rax]; addsd xmm0,QWORD PTR [rax+0x2000];"
                                 "mulsd xmm0,QWORD PTR [rdx]; mulsd xmm0,QWORD PTR [rdx+0x8];"
                                 "add rax,0x4000; sub rdx,0xfffffffffffffff0; jne 0x0; ret");
    assert_near(facts.body.stride_bytes, 8192);
    assert_near(facts.model.figures[MODEL_STRIDE_N], 1);
    assert_near(facts.model.figures[MODEL_STRIDE_1], 1);
    assert_near(facts.body.has_recurrence, 1);
}

static void only_a_loop_that_moves_along_the_array_can_be_swapped(void **state)
{
    const char *const outer_steps[] = {"add rdi,0x8", "dec rcx"};
    for (size_t i = 0; i < COUNT_OF(outer_steps); i++) {
        LoopFacts facts = x86(state, pool_printf(((Fixture *)*state)->pool,
                                                 "mov rax,rdi; addsd xmm0,QWORD PTR [rax];"
                                                 "add rax,r8; jne 0x4; %s; jne 0x0; ret",
                                                 outer_steps[i]));
        assert_near(facts.body.far_streams, 1);
        assert_near(facts.body.far_streams_if_swapped, (double)i);
    }
}

static void a_recurrence_is_seen_through_memory(void **state)
{
    LoopFacts facts = x86(state, "movsd xmm0,QWORD PTR [rax-0x8]; mulsd xmm0,xmm1;"
                                 "movsd QWORD PTR [rax],xmm0; add rax,0x8; jne 0x0; ret");
    assert_near(facts.body.has_recurrence, 1);
    assert_near(facts.body.keeps_registers, 1);
}

static void strides_are_seen_through_the_stack(void **state)
{
    LoopFacts facts =
        x86(state, "mov eax,DWORD PTR [rbp-0x4]; cdqe; lea rdx,[rax*8+0x0];"
                   "mov rax,QWORD PTR [rbp-0x18]; add rax,rdx;"
                   "movsd xmm0,QWORD PTR [rax]; add DWORD PTR [rbp-0x4],0x1; jl 0x0; ret");
    assert_near(facts.model.figures[MODEL_STRIDE_1], 1);
    assert_near(facts.body.keeps_registers, 0);
}

static void aarch64_is_read_in_scalar_neon_and_sve(void **state)
{
    LoopFacts scalar = facts_of(state, ARCHITECTURE_AARCH64,
                                "ldrsw x3, [x1], #4; ldr d1, [x2, x3, lsl #3];"
                                "fmadd d0, d1, d2, d0; cmp x1, x4; b.ne 0x0; ret");
    assert_near(scalar.body.is_vectorised, 0);
    assert_near(scalar.body.has_recurrence, 1);
    assert_near(scalar.model.figures[MODEL_STRIDE_1], 1);
    assert_near(scalar.model.figures[MODEL_STRIDE_INDIRECT], 1);

    LoopFacts neon = facts_of(state, ARCHITECTURE_AARCH64,
                              "ldr q0, [x1, x0]; fdiv v0.2d, v0.2d, v1.2d; str q0, [x2], #16;"
                              "add x0, x0, #0x10; cbnz x5, 0x0; ret");
    assert_near(neon.body.vector_bits, 128);
    assert_near(neon.body.divisions, 1);
    assert_near(neon.model.figures[MODEL_STRIDE_1], 2);

    LoopFacts sve =
        facts_of(state, ARCHITECTURE_AARCH64,
                 "ld1d {z0.d}, p0/z, [x1, x0, lsl #3]; fmul z0.d, z0.d, z1.d;"
                 "st1d {z0.d}, p0, [x2, x0, lsl #3]; add x0, x0, x7; whilelo p0.d, x0, x3;"
                 "b.ne 0x0; ret");
    assert_near(sve.model.figures[MODEL_WIDTH_PERCENT], 100);
    assert_near(sve.model.figures[MODEL_STRIDE_1], 2);
}

static void a_main_loop_and_its_remainder_are_one(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    Routine *routine = routine_of(pool, ARCHITECTURE_X86_64,
                                  "addpd xmm0,xmm1; jne 0x0; addsd xmm0,xmm1; jne 0x8;"
                                  "mulsd xmm0,xmm1; jne 0x10; ret");
    static const char file[] = "/src/a.c", header[] = "/usr/include/c++/12/bits/stl_function.h";
    static const LineRow rows[] = {{0, 1, {header, 180}}, {4, 0, {file, 10}},  {8, 0, {file, 11}},
                                   {12, 0, {file, 10}},   {16, 0, {file, 14}}, {20, 0, {file, 13}}};
    PUSH(pool, routine->scopes, (InlineScope){0});
    PUSH(pool, routine->scopes, (InlineScope){.call = {file, 11}});
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        PUSH(pool, routine->lines, rows[i]);
    LoopNest nest = loop_nest_of(pool, routine);
    assert_int_equal(nest.loops.count, 2);
    assert_int_equal(nest.loops.items[0].copies.count, 2);
    assert_string_equal(range_text(pool, nest.loops.items[0].range), "a.c:10-11");
    assert_string_equal(range_text(pool, nest.loops.items[1].range), "a.c:13-14");
}

TESTS(TEST(a_cycle_with_two_entries_is_a_loop),
      TEST(no_loop_runs_through_a_call_that_never_returns),
      TEST(an_unknown_instruction_gives_no_verdict), TEST(paths_are_counted_through_a_jump_table),
      TEST(vectors_are_measured_against_the_host),
      TEST(both_spellings_of_a_broadcast_and_a_gather_are_read),
      TEST(packed_work_on_one_integer_is_scalar), TEST(unrolling_does_not_change_a_stride),
      TEST(only_a_loop_that_moves_along_the_array_can_be_swapped),
      TEST(a_recurrence_is_seen_through_memory), TEST(strides_are_seen_through_the_stack),
      TEST(aarch64_is_read_in_scalar_neon_and_sve), TEST(a_main_loop_and_its_remainder_are_one))
