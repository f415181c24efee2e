#include "amiga/registers.h"

#define CUSTOM_NAME(name, offset, access) [(offset) / 2] = #name,
#define CUSTOM_ACCESS(name, offset, access) [(offset) / 2] = ACCESS_##access,

const char *custom_register_name(unsigned reg)
{
    static const char *const names[CUSTOM_SIZE / 2] = {FOR_EACH_CUSTOM_REGISTER(CUSTOM_NAME)};
    return names[reg % CUSTOM_SIZE / 2];
}

RegisterAccess custom_register_access(unsigned reg)
{
    static const uint8_t accesses[CUSTOM_SIZE / 2] = {FOR_EACH_CUSTOM_REGISTER(CUSTOM_ACCESS)};
    return accesses[reg % CUSTOM_SIZE / 2];
}

bool custom_write_needs_aga(unsigned reg, uint16_t value)
{
    enum { FMODE_WIDTHS = 0x000F, BPLCON3_BANK = 0xE000, BPLCON4_BPLAM = 0xFF00 };
    switch (reg) {
    case FMODE: return value & FMODE_WIDTHS;
    case BPLCON3: return value & BPLCON3_BANK;
    case BPLCON4: return value & BPLCON4_BPLAM;
    case BPLCON0: return (value & (BPLCON0_BPU3 | BPLCON0_BPU)) == BPLCON0_BPU3;
    default: return false;
    }
}
