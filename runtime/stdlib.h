#pragma once

#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 20 /* RETURN_FAIL of AmigaDOS */

#define abs(number) __builtin_abs(number)
#define labs(number) __builtin_labs(number)
#define llabs(number) __builtin_llabs(number)

/* Returns to the system as if from main. Nothing that the program has changed is restored. */
__attribute__((noreturn)) void exit(int status);
