#include "atari/tia_registers.h"

#include <stddef.h>

#define NAME(name) #name,

const char *tia_write_name(unsigned address)
{
    static const char *const NAMES[TIA_WRITE_MASK + 1] = {FOR_EACH_TIA_WRITE(NAME)};
    return NAMES[address & TIA_WRITE_MASK];
}

const char *tia_read_name(unsigned address)
{
    static const char *const NAMES[TIA_READ_MASK + 1] = {FOR_EACH_TIA_READ(NAME)};
    return NAMES[address & TIA_READ_MASK];
}
