/* On x86-64 the build gives this file -mavx2. */
#define DRAW_LINE denise_draw_avx2
#include "amiga/denise_draw.h"
