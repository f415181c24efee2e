#include "media/picture_hash.h"

#include <xxhash.h>
#ifdef RASTERTIME_XXH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

/* Each frame's hash seeds the next, so the same pixels cut into other frames give another result. */
uint64_t picture_hash(const Picture *picture, uint64_t hash)
{
    if (picture->pixels)
        return XXH3_64bits_withSeed(picture->pixels, picture->width * picture->height, hash);
    const Field *field = &picture->field;
    size_t row_bytes = picture->width * sizeof *field->colours;
    hash = XXH3_64bits_withSeed(field->colours, row_bytes * picture->height, hash + picture->is_lower_field);
    for (unsigned first = 0, end = 0; first < picture->height; first = ++end) {
        while (end < picture->height && field->split[end])
            end++;
        if (end > first)
            hash = XXH3_64bits_withSeed(field->right_halves + first * picture->width, row_bytes * (end - first),
                                        hash + first);
    }
    return hash;
}
