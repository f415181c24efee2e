/* gcc's <limits.h> asks for that of the C library, which has nothing to add. */
