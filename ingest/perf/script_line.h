/*
 * The three kinds of line in the output of `perf script`. What is parsed points into the line.
 *
 *     COMM [PID/]TID [[CPU]] [TIME:] [PERIOD] EVENT: [other fields and a frame]
 *         ADDRESS SYMBOL+0xOFFSET (OBJECT)
 *       FILE:LINE
 */
#ifndef INGEST_PERF_SCRIPT_LINE_H
#define INGEST_PERF_SCRIPT_LINE_H

#include "store/write/samples/samples.h"

/* What the layout leaves out is empty or missing. */
typedef struct {
    Span command, event;
    double pid, tid, time, period, cpu;
    Span rest;  /* what follows the event */
    Span frame; /* the part of that which is a frame, in a sample without a call chain */
} SampleLine;

typedef struct {
    Frame frame;
    Span address;
    uint32_t offset; /* as a Sample has it */
    bool has_object; /* or the mark of an inlined frame in its place */
} FrameLine;

typedef struct {
    Span file;
    int64_t number; /* 0 where perf found none */
    bool is_inlined;
} SourceLineText;

bool parse_sample_line(Span line, SampleLine *sample);
bool parse_frame_line(Span line, FrameLine *frame);
bool parse_source_line(Span line, SourceLineText *source);

/* Whether the command is what Linux calls a processor that has nothing to do. */
bool is_idle_task(Span command);

/* Gives a frame its object, by the name that perf has for it. */
void set_perf_object(Frame *frame, Span object);

#endif
