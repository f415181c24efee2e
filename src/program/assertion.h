#pragma once

/* The assertions that `fix` writes use this symbol, which nobody defines, to stop the assembler. ERR would also stop it
 * in an early pass, when addresses are not yet final. `fix` defines it, to mend a program that they have stopped. */
#define ASSERTION_SYMBOL "FORBIDDEN_PAGE_CROSSING"
