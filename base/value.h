/* A cell of a table, or a parameter of a query. It does not own its text. */
#ifndef BASE_VALUE_H
#define BASE_VALUE_H

#include "base/number.h"

/* A value is text if `text` is not NULL. Otherwise it is `number`, which may be MISSING. */
typedef struct {
    double number;
    const char *text;
} Value;

typedef struct {
    const Value *items;
    size_t count;
} Values;

#define VALUES(...) \
    ((Values){(const Value[]){__VA_ARGS__}, sizeof((const Value[]){__VA_ARGS__}) / sizeof(Value)})
#define NO_VALUES ((Values){0})

/* A whole number is exact up to 2^53. */
#define NUMBER(number) ((Value){(double)(number), NULL})
#define TEXT(text) ((Value){MISSING, text})

#endif
