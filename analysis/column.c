#include "analysis/column.h"

#include <assert.h>

size_t columns_count(const Column *columns)
{
    size_t count = 0;
    while (columns[count].key)
        count++;
    return count;
}

size_t column_index(const Column *columns, const char *key)
{
    size_t index = 0;
    while (columns[index].key && !same(columns[index].key, key))
        index++;
    assert(columns[index].key);
    return index;
}
