/*
 * A message is a sentence before it has been put into words: the key of a sentence in
 * templates/words/, and the values for its placeholders, which are called arguments. render/words.h
 * turns a message into text.
 */
#ifndef ANALYSIS_MESSAGE_H
#define ANALYSIS_MESSAGE_H

#include "analysis/column.h"

enum { MESSAGE_ARGUMENTS = 27 };

typedef struct {
    const char *name;
    Unit unit;
    Value value;
} Argument;

/* Write one as (Message){"key", {{"rank", UNIT_RANK, NUMBER(5)}}}. It owns nothing. */
typedef struct {
    const char *key; /* NULL says nothing */
    Argument arguments[MESSAGE_ARGUMENTS];
} Message;

#endif
