#include "render/panels/properties.h"

#include "analysis/time/job.h"
#include "render/format.h"
#include "render/panels/compilation.h"
#include "store/vocabulary.h"

enum { FACT_LIMIT = 400, VALUE_LIMIT = 2000 };

void add_properties(Page *page, Node *facts, const char *section)
{
    const Table *table = table_of(page->run, &properties_table, 0);
    size_t count = 0;
    for (size_t row = 0; row < table->rows.count; row++) {
        const char *key = table_text(table, row, "key"), *value = table_text(table, row, "value");
        if (!value || !same(table_text(table, row, "section"), section) ||
            node_find(facts, "fact", "label", key))
            continue;
        bool is_compiler = same(section, SECTION_EXPERIMENT) && same(key, PROPERTY_COMPILER);
        if (count++ < FACT_LIMIT)
            add_fact(facts, key,
                     is_compiler ? short_flags(page, value)
                                 : format_text(page->pool, value, VALUE_LIMIT));
    }
    if (count > FACT_LIMIT)
        add_note(page, facts->parent,
                 (Message){"properties.more", {{"count", UNIT_COUNT, NUMBER(count - FACT_LIMIT)}}});
}
