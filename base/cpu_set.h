/* A set of CPUs, built from lists in Linux's notation, such as "0-3,8". */
#ifndef BASE_CPU_SET_H
#define BASE_CPU_SET_H

#include "base/number.h"

enum { CPU_SET_LIMIT = 8192 };

/* A zeroed CpuSet is empty. */
typedef struct {
    uint8_t bits[CPU_SET_LIMIT / 8];
    size_t count;
} CpuSet;

/* Adds the CPUs of the list, which may be NULL. Items that are not a CPU or a range are ignored. */
void cpu_set_add(CpuSet *set, const char *list);

/* Returns the number of CPUs in the list, or MISSING if it names none. */
double cpu_list_count(const char *list);

#endif
