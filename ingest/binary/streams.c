#include "ingest/binary/streams.h"

/*
 * A stream is "far" if its stride is at least two cache lines. Most of each line, and all of the
 * next, is then fetched without being used.
 */
enum { CACHE_LINE = 64, FAR_BYTES = 2 * CACHE_LINE };

typedef struct {
    Motion motion;
    MotionKind outer_kind;
    int64_t outer_step;
    uint16_t bytes;
} Reference;

typedef LIST(Reference) References;

static int by_stream(const void *left, const void *right)
{
    const Motion *a = &((const Reference *)left)->motion, *b = &((const Reference *)right)->motion;
    if (a->kind != b->kind)
        return COMPARE(a->kind, b->kind);
    return a->step != b->step ? COMPARE(a->step, b->step) : COMPARE(a->address, b->address);
}

/* Removes the first stream from `rest`, which must be sorted by_stream(), and returns it. */
static References take_stream(References *rest)
{
    References stream = {.items = rest->items, .count = 1};
    const Motion *first = &rest->items->motion;
    for (; stream.count < rest->count; stream.count++) {
        const Motion *next = &rest->items[stream.count].motion;
        if (next->kind != first->kind || next->step != first->step ||
            !are_near(next->address, first->address))
            break;
    }
    rest->items += stream.count;
    rest->count -= stream.count;
    return stream;
}

/*
 * Returns the distance between the pieces of memory that a stream with a constant step touches, or
 * 0 if it leaves no gaps. The step alone does not tell, because an unrolled loop covers several
 * elements in one step.
 */
static uint64_t stride_of(References stream)
{
    uint64_t step = (uint64_t)llabs(stream.items->motion.step),
             origin = stream.items->motion.address;
    EACH (reference, stream)
        reference->motion.address = (reference->motion.address - origin) % step;
    SORT(stream, by_stream);
    uint64_t end = 0, pieces = 1;
    EACH (reference, stream) {
        pieces += reference->motion.address > end;
        if (reference->motion.address + reference->bytes > end)
            end = reference->motion.address + reference->bytes;
    }
    pieces -= end >= step; /* The last piece runs into the first of the next step. */
    return pieces ? step / pieces : 0;
}

/*
 * Whether the stream would be far if the two loops were interchanged. An outer loop that only
 * repeats a far stream, as a time step does, does not help.
 */
static bool stays_far(const Reference *reference, bool is_far)
{
    if (reference->outer_kind == MOTION_FIXED)
        return is_far;
    return reference->outer_kind != MOTION_CONSTANT || llabs(reference->outer_step) >= FAR_BYTES;
}

static ModelFigure figure_of(MotionKind kind, uint64_t stride)
{
    switch (kind) {
    case MOTION_FIXED:
        return MODEL_STRIDE_0;
    case MOTION_CONSTANT:
        return stride ? MODEL_STRIDE_N : MODEL_STRIDE_1;
    case MOTION_INDIRECT:
        return MODEL_STRIDE_INDIRECT;
    default:
        return MODEL_STRIDE_UNKNOWN;
    }
}

static void count_stream(References stream, ModelRow *model, BodyRow *body)
{
    MotionKind kind = stream.items->motion.kind;
    uint64_t stride = kind == MOTION_CONSTANT ? stride_of(stream) : 0;
    model->figures[figure_of(kind, stride)]++;
    bool is_far = kind == MOTION_VARIABLE || stride >= FAR_BYTES;
    body->far_streams += is_far;
    body->far_streams_if_swapped += stays_far(stream.items, is_far);
    if (stride)
        body->stride_bytes = fmax(body->stride_bytes, (double)stride);
}

/* Spilled registers, scalars on the stack and constants do not count as arrays. */
static bool is_of_array(const Access *access, const Motion *motion)
{
    bool is_local = access->base == STACK_POINTER || access->base == FRAME_POINTER;
    return motion->kind != MOTION_NONE &&
           (motion->kind != MOTION_FIXED || !(access->is_constant || (is_local && !access->index)));
}

/*
 * SVE code steps by the vector length, which it reads at run time. That looks like a variable
 * stride, but is contiguous.
 */
static Motion settled_motion(const Instruction *instruction, Motion motion)
{
    if (instruction->bits != SCALABLE_BITS || motion.kind != MOTION_VARIABLE)
        return motion;
    return (Motion){
        .kind = MOTION_CONSTANT, .address = motion.address, .step = instruction->access.bytes};
}

void describe_streams(Pool *pool, const FlowGraph *graph, Indexes path, const Motion *motions,
                      const Motion *outer, ModelRow *model, BodyRow *body)
{
    for (ModelFigure figure = MODEL_STRIDE_0; figure <= MODEL_STRIDE_INDIRECT; figure++)
        model->figures[figure] = 0;
    body->loads = body->far_streams = 0;
    body->far_streams_if_swapped = outer ? 0 : MISSING;
    References references = {0};
    for (size_t i = 0; i < path.count; i++) {
        const Instruction *instruction = &graph->instructions.items[path.items[i]];
        const Access *access = &instruction->access;
        if (!is_of_array(access, &motions[i]))
            continue;
        body->loads += access->is_load && motions[i].kind != MOTION_FIXED;
        PUSH(pool, references,
             (Reference){.motion = settled_motion(instruction, motions[i]),
                         .outer_kind = outer ? outer[i].kind : MOTION_NONE,
                         .outer_step = outer ? outer[i].step : 0,
                         .bytes = access->bytes});
    }
    SORT(references, by_stream);
    while (references.count)
        count_stream(take_stream(&references), model, body);
}
