/*
 * The three kinds of line in the output of `perf script`. What is parsed points into the line.
 *
 *     COMM [PID/]TID [[CPU]] [TIME:] [PERIOD] EVENT: [tracepoint text] [frame]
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
    Span rest; /* what follows the event */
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

/* The frame that a sample without a call chain has on its own line; empty if there is none. */
Span frame_in_sample(const SampleLine *sample);

/* Gives a frame its object, by the name that perf has for it. */
void set_perf_object(Frame *frame, Span object);

#endif
