/*
 * A message is a sentence that has not been put into words yet. It holds the key of a sentence in
 * templates/words/, and the arguments for that sentence's placeholders. render/words.h turns a
 * message into text.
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

/* Write one as (Message){"key", {{"rank", UNIT_RANK, NUMBER(5)}}}. It does not own its text. */
typedef struct {
    const char *key; /* NULL means that there is nothing to say. */
    Argument arguments[MESSAGE_ARGUMENTS];
} Message;

#endif
