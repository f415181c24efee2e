/* On x86-64 the build gives this file -mavx2. */
#define PAINT_LINE tia_paint_avx2
#include "atari/tia_paint.h"
