#include "check/budget.h"

static int most_first(const void *left, const void *right)
{
    const DmaLoss *a = left, *b = right;
    return a->cycles != b->cycles ? (a->cycles < b->cycles) - (a->cycles > b->cycles) : strcmp(a->name, b->name);
}

char *dma_losses_text(const DmaLoss losses[BUDGET_DMA_KINDS])
{
    DmaLoss sorted[BUDGET_DMA_KINDS];
    memcpy(sorted, losses, sizeof sorted);
    qsort(sorted, BUDGET_DMA_KINDS, sizeof *sorted, most_first);
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < BUDGET_DMA_KINDS && sorted[i].cycles; i++)
        g_string_append_printf(text, "%s%s %s", i ? ", " : "", sorted[i].name, grouped(sorted[i].cycles).digits);
    return g_string_free(text, false);
}
