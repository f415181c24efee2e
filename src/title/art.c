#include "title/art.h"

Art *art_new(unsigned width, unsigned height, unsigned frame_count)
{
    Art *art = g_new(Art, 1);
    size_t rows = (size_t)height * frame_count;
    *art = (Art){width, height, frame_count, g_malloc0(rows * width), g_malloc0(rows), g_new0(unsigned, frame_count),
                 true};
    return art;
}

void art_free(Art *art)
{
    g_free(art->lit);
    g_free(art->colours);
    g_free(art->centiseconds);
    g_free(art);
}

void art_column(const Art *art, unsigned frame, int left, uint8_t *bytes)
{
    for (unsigned y = 0; y < art->height; y++) {
        const uint8_t *row = art_row(art, frame, art->height - 1 - y);
        bytes[y] = 0;
        for (int x = left; x < left + 8; x++)
            bytes[y] = (uint8_t)(bytes[y] << 1 | (x >= 0 && x < (int)art->width && row[x]));
    }
}
