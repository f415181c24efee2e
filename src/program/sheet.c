#include "program/sheet.h"

#include "base/search.h"

#include <stdlib.h>
#include <string.h>

Sheet *sheet_new(const char *file, bool shipped)
{
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){file, shipped, g_array_new(false, false, sizeof(Row))};
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    g_array_unref(sheet->rows);
    g_free(sheet);
}

static int compare_listed(const void *listed, const void *row)
{
    unsigned wanted = *(const unsigned *)listed, found = ((const Row *)row)->listed;
    return (wanted > found) - (wanted < found);
}

Row *sheet_row(const Sheet *sheet, unsigned listed)
{
    return sheet->rows->len ? bsearch(&listed, sheet->rows->data, sheet->rows->len, sizeof(Row), compare_listed) : NULL;
}

bool row_is_annotated(const Row *row)
{
    return row && strchr(row->text, ':') && find_any_case(row->text, "rastertime:");
}
