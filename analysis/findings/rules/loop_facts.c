#include "analysis/findings/rules/loop_facts.h"

#include "analysis/code/compiler.h"
#include "analysis/run_store.h"

#define FORTRAN "*.f:*|*.f[0-9][0-9]:*|*.for:*|*.ftn:*"

/* A loop has few iterations if the loop around it takes more than this share of its time. */
#define SHORT_LOOP 0.1

/* A loop with fewer operations and loads than a three-point stencil is limited by memory. */
enum { STENCIL_WORK = 6 };

typedef bool LoopTest(const RuleContext *context, const Loop *loop);

/* Some innermost loops. A finding about them names the longest. */
typedef struct {
    const Loop *longest; /* NULL if there are none */
    double time, percent, count;
} LoopGroup;

void check_against_code(RuleContext *context, const Source *source)
{
    double seconds = source_duration(context->run, source);
    check_against(context, source, known_or(seconds, 1));
    context->is_timed = known(seconds);
}

double loop_time(const RuleContext *context, const Loop *loop)
{
    double by_share = loop->self_percent / 100 * context->whole;
    return context->is_timed ? known_or(loop_seconds(loop), by_share) : loop->self_percent / 100;
}

bool is_fortran(const Loop *loop)
{
    return loop->location && matches_any(loop->location, FORTRAN);
}

/* In unoptimised code every loop is scalar, so only the build is worth reporting. */
static bool is_judged(const RuleContext *context, const Loop *loop)
{
    return loop->body && loop->is_innermost && !loop->body->is_unoptimised &&
           loop->self_percent >= 100 * threshold(context, "loops.least_share");
}

static LoopGroup group_of(const RuleContext *context, const Loops *loops, LoopTest *belongs)
{
    LoopGroup group = {0};
    EACH (loop, loops->all) {
        if (!is_judged(context, loop) || !belongs(context, loop))
            continue;
        if (!group.longest || loop_time(context, loop) > loop_time(context, group.longest))
            group.longest = loop;
        group.time += loop_time(context, loop);
        group.percent += loop->self_percent;
        group.count++;
    }
    /* The sum can exceed the run, because each loop may have a different busiest thread. */
    group.time = fmin(group.time, context->whole);
    return group;
}

static bool takes(const RuleContext *context, LoopGroup group, const char *share)
{
    return group.longest && group.percent >= 100 * threshold(context, share);
}

static Finding finding_of(const RuleContext *context, LoopGroup group, const char *variant)
{
    const Loop *loop = group.longest;
    return (Finding){.variant = variant,
                     .seconds = group.time,
                     .is_note = true,
                     .at = {.function = loop->function, .loop = loop},
                     .evidence = {{"loop", UNIT_ID, NUMBER(loop->number)},
                                  SHARE_ARG("coverage", loop->self_percent / 100),
                                  time_arg(context, "time", loop_time(context, loop)),
                                  COUNT_ARG("more", group.count > 1 ? group.count - 1 : MISSING),
                                  FLAG_ARG("fortran", is_fortran(loop))}};
}

/* Adds the flags that the loop needs to be vectorised for this host, but was not built with. */
static void add_missing_flags(const RuleContext *context, Finding *finding)
{
    Compiler compiler = compiler_of(context->run, finding->at.loop->compiler);
    finding_add(finding, CODE_ARG("level", compiler.has_flags ? compiler.level : NULL));
    finding_add(finding, CODE_ARG("vectorise", compiler.has_flags ? compiler.vectorise : NULL));
    finding_add(
        finding,
        CODE_ARG("target", compiler.has_flags && compiler.has_target ? NULL : compiler.target));
}

/* The confidence is high, because the facts are read from the code and the times are measured. */
static bool fire(RuleContext *context, Finding finding)
{
    Finding *fired = check_fire(context, finding);
    if (fired) {
        fired->confidence = CONFIDENCE_HIGH;
        fired->parent = NULL;
    }
    return fired != NULL;
}

static bool is_scalar(const RuleContext *context, const Loop *loop)
{
    (void)context;
    return !loop->body->is_vectorised;
}

static bool is_unoptimised(const RuleContext *context, const Loop *loop)
{
    return loop->body->is_unoptimised || compiler_of(context->run, loop->compiler).is_unoptimised;
}

/*
 * Keeps the rule from passing if such loops take a share that is worth a note, even if they are not
 * judged.
 */
static void check_needs_if(RuleContext *context, const Loops *loops, LoopTest *belongs,
                           const char *needs)
{
    double percent = 0;
    EACH (loop, loops->all)
        if (loop->body && loop->is_innermost && belongs(context, loop))
            percent += loop->self_percent;
    if (percent >= 100 * threshold(context, "loops.noted_share"))
        check_needs(context, needs);
}

/* No rule about vectors can pass while hot loops use no vectors at all. */
static void check_needs_vectors(RuleContext *context, const Loops *loops)
{
    check_needs_if(context, loops, is_scalar, "loop-gains");
    check_needs_if(context, loops, is_unoptimised, "optimised-code");
}

static bool goes_in_order(const Loop *loop)
{
    const double *strides = loop->model.strides;
    return strides[STRIDE_1] > 0 &&
           strides[STRIDE_N] + strides[STRIDE_UNKNOWN] + strides[STRIDE_INDIRECT] == 0;
}

static bool has_many_iterations(const Loop *loop)
{
    return !(loop->parent && loop->parent->self_percent > SHORT_LOOP * loop->self_percent);
}

static bool waits_for_vectoriser(const RuleContext *context, const Loop *loop)
{
    Compiler compiler = compiler_of(context->run, loop->compiler);
    const LoopBody *body = loop->body;
    return compiler.has_flags && compiler.vectorise && body->vector_copies == 0 &&
           body->is_independent && loop->path_count == 1 && loop->model.calls == 0 &&
           goes_in_order(loop) && has_many_iterations(loop) &&
           body->operations + body->loads >= STENCIL_WORK && body->operations > 1;
}

/* Tells whether the loop strides across an array that the loop around it walks in order. */
static bool is_in_wrong_order(const RuleContext *context, const Loop *loop)
{
    const LoopBody *body = loop->body;
    bool has_set_stride = body->stride_bytes >= threshold(context, "access-pattern.stride_bytes");

    /* Integer code, such as a sieve, often takes steps that depend on the loop around it. */
    bool crosses_rows = loop->model.strides[STRIDE_UNKNOWN] > 0 && body->operations > 0;
    return body->far_streams > body->far_streams_if_swapped && (has_set_stride || crosses_rows) &&
           has_many_iterations(loop) && loop->model.calls == 0;
}

bool fire_on_idle_vectoriser(RuleContext *context, const Loops *loops)
{
    check_against_code(context, loops->source);
    LoopGroup group = group_of(context, loops, waits_for_vectoriser);
    if (!takes(context, group, "compiler-flags.vectorisable"))
        return false;
    Finding finding = finding_of(context, group, "vectoriser");
    finding.is_note = false;
    add_missing_flags(context, &finding);
    return fire(context, finding);
}

static bool is_scalar_arithmetic(const RuleContext *context, const Loop *loop)
{
    return !loop->body->is_vectorised && loop->body->operations > 0 &&
           !is_in_wrong_order(context, loop);
}

static void add_obstacles(const RuleContext *context, Finding *finding)
{
    const Loop *loop = finding->at.loop;
    const LoopBody *body = loop->body;
    Compiler compiler = compiler_of(context->run, loop->compiler);
    if (body->vector_copies > 0) {
        finding_add(finding, FLAG_ARG("bypassed", true));
    } else if (loop->model.calls > 0) {
        finding_add(finding, FLAG_ARG("calls", true));
        finding_add(finding, CODE_ARG("callee", body->callee));
    } else if (loop->model.strides[STRIDE_INDIRECT] > 0) {
        finding_add(finding, FLAG_ARG("indirect", true));
    } else if (body->has_recurrence) {
        finding_add(finding, FLAG_ARG("recurrence", true));
    } else if (loop->path_count > 1) {
        finding_add(finding, COUNT_ARG("paths", loop->path_count));
    }
    finding_add(finding, COUNT_ARG("divisions", body->divisions > 0 ? body->divisions : MISSING));
    finding_add(finding, CODE_ARG("report", compiler.report));
}

void check_scalar_loops(RuleContext *context, const Loops *loops)
{
    LoopGroup group = group_of(context, loops, is_scalar_arithmetic);
    bool flags_explain = takes(context, group_of(context, loops, waits_for_vectoriser),
                               "compiler-flags.vectorisable");
    if (!flags_explain && takes(context, group, "loops.noted_share")) {
        Finding finding = finding_of(context, group, "facts");
        add_missing_flags(context, &finding);
        add_obstacles(context, &finding);
        fire(context, finding);
    }
    check_needs_vectors(context, loops);
}

static double host_bits(const RuleContext *context)
{
    return source_measure(context->run, context->source, MEASURE_VECTOR_BITS);
}

static bool is_narrow(const RuleContext *context, const Loop *loop)
{
    return loop->body->vector_bits <=
               threshold(context, "narrow-vectors.width") * host_bits(context) &&
           !is_in_wrong_order(context, loop);
}

void check_narrow_loops(RuleContext *context, const Loops *loops)
{
    if (!known(host_bits(context)))
        check_needs(context, "vector-width");
    check_needs_vectors(context, loops);
    LoopGroup group = group_of(context, loops, is_narrow);
    if (!takes(context, group, "loops.noted_share"))
        return;
    Finding finding = finding_of(context, group, "facts");
    double bits = group.longest->body->vector_bits;
    add_missing_flags(context, &finding);
    finding_add(&finding, COUNT_ARG("bits", bits));
    finding_add(&finding, COUNT_ARG("host_bits", host_bits(context)));

    /* Compilers avoid only 512-bit vectors by default, so only those need a flag. */
    finding_add(&finding,
                CODE_ARG("wide", host_bits(context) >= 512
                                     ? compiler_of(context->run, group.longest->compiler).wide
                                     : NULL));
    fire(context, finding);
}

static bool jumps(const RuleContext *context, const Loop *loop)
{
    (void)context;
    return (loop->body->far_streams > 0 && known(loop->body->stride_bytes)) ||
           loop->model.strides[STRIDE_INDIRECT] > 0;
}

static bool may_jump(const RuleContext *context, const Loop *loop)
{
    (void)context;
    return loop->model.strides[STRIDE_UNKNOWN] + loop->model.strides[STRIDE_N] > 0;
}

void check_strided_loops(RuleContext *context, const Loops *loops)
{
    LoopGroup group = group_of(context, loops, is_in_wrong_order);
    bool can_swap = takes(context, group, "access-pattern.share");
    group = can_swap ? group : group_of(context, loops, jumps);
    if (takes(context, group_of(context, loops, may_jump), "loops.noted_share"))
        check_needs(context, "strides");
    check_needs_if(context, loops, is_unoptimised, "optimised-code");
    if (!can_swap && !takes(context, group, "loops.noted_share"))
        return;
    const Loop *loop = group.longest;
    bool is_indirect = !can_swap && loop->model.strides[STRIDE_INDIRECT] > 0;
    Finding finding = finding_of(context, group,
                                 can_swap      ? "order"
                                 : is_indirect ? "index"
                                               : "stride");
    finding.is_note = !(can_swap && takes(context, group, "access-pattern.warned_share"));
    finding_add(&finding, BYTES_ARG("stride", loop->model.strides[STRIDE_UNKNOWN] > 0 && can_swap
                                                  ? MISSING
                                                  : loop->body->stride_bytes));
    finding_add(&finding, FLAG_ARG("scalar", !loop->body->is_vectorised));
    finding_add(&finding, CODE_ARG("outer", loop->parent ? loop->parent->location : NULL));
    fire(context, finding);
}
