#include "render/blocks/chart.h"

Chart *add_chart(Page *page, Node *parent, const char *title, Unit unit, size_t slot_count)
{
    Chart *chart = NEW(page->pool, Chart);
    *chart = (Chart){page->pool, title, .unit = unit, .slot_count = slot_count};
    chart->slots = NEW_ARRAY(page->pool, Slot, slot_count);
    node_add(parent, "chart", NULL)->_private = chart;
    return chart;
}

Series *chart_series(Chart *chart, const char *name, const char *colour, Mark mark)
{
    Series *series = NEW(chart->pool, Series);
    *series = (Series){name, colour, mark, NEW_ARRAY(chart->pool, double, chart->slot_count)};
    for (size_t slot = 0; slot < chart->slot_count; slot++)
        series->values[slot] = MISSING;
    PUSH(chart->pool, chart->series, series);
    return series;
}

Chart *chart_of(const Node *node)
{
    return node_is(node, "chart") ? node->_private : NULL;
}

double chart_slot_peak(const Chart *chart, size_t slot)
{
    double peak = 0, stacked = 0;
    EACH (series, chart->series) {
        double value = (*series)->values[slot];
        if ((*series)->mark == MARK_STACK)
            value = stacked += fmax(value, 0);
        peak = fmax(peak, fmax(value, (*series)->high ? (*series)->high[slot] : 0));
    }
    return peak;
}

double chart_peak(const Chart *chart)
{
    double peak = 0;
    for (size_t slot = 0; slot < chart->slot_count; slot++)
        peak = fmax(peak, chart_slot_peak(chart, slot));
    return peak;
}
