/* gcc's <stdint.h> asks for that of the C library. */
#include <stdint-gcc.h>
