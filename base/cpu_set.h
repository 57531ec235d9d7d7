/* A set of CPUs, from the lists in which Linux writes them, such as "0-3,8". */
#ifndef BASE_CPU_SET_H
#define BASE_CPU_SET_H

#include "base/number.h"

enum { CPU_SET_LIMIT = 8192 };

/* Zeroed, it is empty. */
typedef struct {
    uint8_t bits[CPU_SET_LIMIT / 8];
    size_t count;
} CpuSet;

/* What is no range of CPUs is passed over, and so is a list that is NULL. */
void cpu_set_add(CpuSet *set, const char *list);

/* The number of CPUs in one list; MISSING if it has none. */
double cpu_list_count(const char *list);

#endif
