#include "analysis/compare/rebuild.h"

#include "analysis/code/compiler.h"
#include "analysis/code/objects.h"
#include "analysis/compare/code_match.h"
#include "base/text.h"
#include "base/word.h"

#define SPEED_FLAGS                                                                                \
    "-O*|-march=*|-mcpu=*|-xHost|-mprefer-vector-width=*|-f*vectorize|-ffast-math|-funroll-loops|" \
    "-flto*"

enum { LOOP_LIMIT = 3, LEAST_PERCENT = 2 };

static bool has_word(const char *line, Span wanted)
{
    for (Span rest = span_of(line), word; (word = take_word(&rest)).length;)
        if (span_equals(word, wanted))
            return true;
    return false;
}

/*
 * Returns the flags of `line` that affect speed and that `other` lacks, or NULL if there are none.
 */
static const char *flags_only_in(Pool *pool, const char *line, const char *other)
{
    Text flags = text_new(pool);
    for (Span rest = span_of(line), word; (word = take_word(&rest)).length;) {
        const char *flag = span_copy(pool, word);
        if (matches_with_case(flag, SPEED_FLAGS) && !has_word(other, word) &&
            !has_word(flags.data, word))
            text_join(&flags, " ", flag);
    }
    return flags.length ? flags.data : NULL;
}

static const Object *object_like(const Objects *objects, const Object *wanted)
{
    EACH (object, objects->all)
        if (same(object->file, wanted->file) &&
            (object->file || same(object->module, wanted->module)))
            return object;
    return NULL;
}

/* Describes the hottest source file whose flags have changed. */
static Message flags_message(Pool *pool, Run *before, Run *after, const char *side)
{
    const Objects *old_objects = objects_of(before), *new_objects = objects_of(after);
    for (size_t i = 0; old_objects && new_objects && i < old_objects->all.count; i++) {
        const Object *old = &old_objects->all.items[i], *new = object_like(new_objects, old);
        if (!new || !(old->percent >= LEAST_PERCENT) ||
            !compiler_of(before, old->compiler).has_flags ||
            !compiler_of(after, new->compiler).has_flags)
            continue;
        const char *added = flags_only_in(pool, new->compiler, old->compiler);
        const char *dropped = flags_only_in(pool, old->compiler, new->compiler);
        if (added || dropped)
            return (Message){"rebuild.flags",
                             {{"side", UNIT_TEXT, TEXT(side)},
                              {"file", UNIT_CODE, TEXT(new->file ? new->file : new->module)},
                              {"added", UNIT_CODE, TEXT(added)},
                              {"dropped", UNIT_CODE, TEXT(dropped)}}};
    }
    return (Message){NULL};
}

/* Returns the key of the sentence about the change, or NULL if nothing notable has changed. */
static const char *key_of_change(const LoopBody *old, const LoopBody *new)
{
    if (old->is_vectorised != new->is_vectorised)
        return new->is_vectorised ? "rebuild.vectorised" : "rebuild.scalar";
    if (old->far_streams > 0 && new->far_streams == 0)
        return "rebuild.in-order";
    if (old->far_streams == 0 && new->far_streams > 0)
        return "rebuild.strided";
    return fabs(old->vector_bits - new->vector_bits) > 0 ? "rebuild.width" : NULL;
}

Messages rebuild_messages(Pool *pool, Run *before, Run *after, const char *side)
{
    Messages messages = {0};
    Message flags = flags_message(pool, before, after, side);
    if (flags.key)
        PUSH(pool, messages, flags);
    const Loops *old_loops = loops_of(before), *new_loops = loops_of(after);
    for (size_t i = 0, told = 0; old_loops && new_loops && i < old_loops->all.count; i++) {
        const Loop *old = &old_loops->all.items[i];
        if (!(old->self_percent >= LEAST_PERCENT) || told == LOOP_LIMIT)
            break;
        const Loop *new = old->body && old->is_innermost ? loop_counterpart(new_loops, old) : NULL;
        const char *key = new &&new->body ? key_of_change(old->body, new->body) : NULL;
        if (!key)
            continue;
        told++;
        PUSH(pool, messages,
             (Message){key,
                       {{"location", UNIT_CODE, TEXT(new->location)},
                        {"bits", UNIT_COUNT, NUMBER(new->body->vector_bits)},
                        {"old_bits", UNIT_COUNT, NUMBER(old->body->vector_bits)}}});
    }
    return messages;
}
