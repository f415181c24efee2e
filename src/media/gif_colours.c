#include "media/gif_colours.h"

typedef struct {
    uint16_t ink;
    uint8_t rgb[RGB];
    uint32_t uses, error;
} Used;

/* The eye is most alive to green, and least to blue. */
static uint32_t distance(const Used *a, const Used *b)
{
    static const int WEIGHTS[RGB] = {3, 4, 2};
    int sum = 0;
    for (unsigned i = 0; i < RGB; i++)
        sum += WEIGHTS[i] * (a->rgb[i] - b->rgb[i]) * (a->rgb[i] - b->rgb[i]);
    return (uint32_t)sum;
}

/* It takes, each time, the ink whose pixels are worst served by those so far. */
void gif_colours_choose(GifColours *colours, const uint32_t uses[INKS])
{
    Used used[INKS];
    unsigned count = 0;
    for (unsigned ink = 0; ink < INKS; ink++)
        if (uses[ink]) {
            used[count] = (Used){.ink = (uint16_t)ink, .uses = uses[ink], .error = UINT32_MAX};
            ink_rgb(NULL, (uint16_t)ink, used[count++].rgb);
        }
    colours->count = 0;
    while (colours->count < count && colours->count < GIF_COLOURS) {
        const Used *worst = used;
        for (const Used *each = used; each < used + count; each++)
            if ((uint64_t)each->uses * each->error > (uint64_t)worst->uses * worst->error)
                worst = each;
        for (Used *each = used; each < used + count; each++)
            if (distance(each, worst) < each->error) {
                each->error = distance(each, worst);
                colours->index_of[each->ink] = (uint8_t)colours->count;
            }
        colours->inks[colours->count++] = worst->ink;
    }
}
