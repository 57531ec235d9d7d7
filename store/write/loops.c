#include "store/write/loops.h"

#include "base/secrets.h"

static Value reference(int64_t id)
{
    return NUMBER(id ? (double)id : MISSING);
}

const char *loop_level(bool has_parent, bool has_inner)
{
    if (has_parent)
        return has_inner ? "InBetween" : "Innermost";
    return has_inner ? "Outermost" : "Single";
}

void write_loop(Writer *writer, const LoopRow *loop)
{
    writer_put(writer,
               "loop(id, number, module, function_name, function, parent, location, level,"
               " self_percent, self_seconds, inclusive_percent, threads, min_seconds, mean_seconds,"
               " max_seconds, deviation_percent, paths, iterations, unrolling, compiler)",
               VALUES(NUMBER(loop->id), NUMBER(loop->number), TEXT(loop->module),
                      TEXT(loop->function_name), reference(loop->function), reference(loop->parent),
                      TEXT(loop->location), TEXT(loop->level), NUMBER(loop->self_percent),
                      NUMBER(loop->self_seconds), NUMBER(loop->inclusive_percent),
                      NUMBER(loop->threads), NUMBER(loop->min_seconds), NUMBER(loop->mean_seconds),
                      NUMBER(loop->max_seconds), NUMBER(loop->deviation_percent),
                      NUMBER(loop->paths), NUMBER(loop->iterations), TEXT(loop->unrolling),
                      reference(loop->compiler)));
}

void write_loop_model(Writer *writer, int64_t loop, const ModelRow *model)
{
    Value row[3 + MODEL_FIGURES] = {NUMBER(loop), NUMBER(model->path), TEXT(model->bottleneck)};
    for (size_t i = 0; i < MODEL_FIGURES; i++)
        row[3 + i] = NUMBER(model->figures[i]);
    writer_put(writer,
               "loop_model(loop, path, bottleneck, cycles, speedup_no_scalar_integer,"
               " speedup_fp_vectorised, speedup_fully_vectorised, speedup_only_fp, vector_percent,"
               " width_percent, instructions, calls, stride_0, stride_1, stride_n, stride_unknown,"
               " stride_indirect)",
               (Values){row, COUNT_OF(row)});
}

void write_loop_body(Writer *writer, int64_t loop, const BodyRow *body)
{
    writer_put(writer,
               "loop_body(loop, copies, vector_copies, is_vectorised, vector_bits, operations, "
               "divisions, gathers,"
               " callee, loads, stride_bytes, far_streams, far_streams_if_swapped, has_recurrence,"
               " keeps_registers)",
               VALUES(NUMBER(loop), NUMBER(body->copies), NUMBER(body->vector_copies),
                      NUMBER(body->is_vectorised), NUMBER(body->vector_bits),
                      NUMBER(body->operations), NUMBER(body->divisions), NUMBER(body->gathers),
                      TEXT(body->callee), NUMBER(body->loads), NUMBER(body->stride_bytes),
                      NUMBER(body->far_streams), NUMBER(body->far_streams_if_swapped),
                      NUMBER(body->has_recurrence), NUMBER(body->keeps_registers)));
}

void write_compilers(Writer *writer, const Interner *commands)
{
    for (size_t i = 0; i < commands->keys.count; i++)
        writer_put(
            writer, "compiler(id, command)",
            VALUES(NUMBER(i + 1), TEXT(without_secrets(writer->pool, commands->keys.items[i].at))));
}

void write_object(Writer *writer, const ObjectRow *object)
{
    writer_put(writer, "object(id, module, file, compiler, score)",
               VALUES(NUMBER(object->id), TEXT(object->module), TEXT(object->file),
                      reference(object->compiler), NUMBER(object->score)));
    for (size_t i = 0; i < object->issues.count; i++)
        writer_put(writer, "object_issue(object, id, text)",
                   VALUES(NUMBER(object->id), NUMBER(i + 1), TEXT(object->issues.items[i])));
}

void write_object_function(Writer *writer, int64_t object, int64_t function)
{
    writer_put(writer, "object_function(function, object)",
               VALUES(NUMBER(function), NUMBER(object)));
}
