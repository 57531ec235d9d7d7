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

/* A field that the line does not have is empty or MISSING. */
typedef struct {
    Span command, event;
    double pid, tid, time, period, cpu;
    Span rest;  /* what follows the event */
    Span frame; /* the part of `rest` that is a frame, in a sample without a call chain */
} SampleLine;

typedef struct {
    Frame frame;
    Span address;
    uint32_t offset; /* encoded like Sample.offset */
    bool has_object; /* The line names an object, or marks the frame as inlined. */
} FrameLine;

typedef struct {
    Span file;
    int64_t number; /* 0 where perf found none */
    bool is_inlined;
} SourceLineText;

bool parse_sample_line(Span line, SampleLine *sample);
bool parse_frame_line(Span line, FrameLine *frame);
bool parse_source_line(Span line, SourceLineText *source);

/* Tells whether the command is the name that Linux gives to an idle processor. */
bool is_idle_task(Span command);

/* Sets a frame's object from the name that perf prints for it. */
void set_perf_object(Frame *frame, Span object);

#endif
