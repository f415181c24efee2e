#include "amiga/os/system.h"

#include <string.h>

uint32_t ram_from(const OsConfig *config, uint32_t address)
{
    address &= M68K_ADDRESS_MASK;
    if (address < config->chip_size)
        return config->chip_size - address;
    if (address - OS_FAST_START < config->fast_size)
        return OS_FAST_START + config->fast_size - address;
    return address - OS_SLOW_START < config->slow_size ? OS_SLOW_START + config->slow_size - address : 0;
}

void guest_read(const System *system, uint32_t address, uint8_t *bytes, uint32_t size)
{
    uint32_t present = MIN(size, ram_from(&system->os->config, address));
    if (present)
        system->host->read(system->host->machine, address & M68K_ADDRESS_MASK, bytes, present);
    memset(bytes + present, 0, size - present);
}

void guest_write(const System *system, uint32_t address, const void *bytes, uint32_t size)
{
    uint32_t present = MIN(size, ram_from(&system->os->config, address));
    if (present)
        system->host->write(system->host->machine, address & M68K_ADDRESS_MASK, bytes, present);
}

void guest_clear(const System *system, uint32_t address, uint32_t size)
{
    static const uint8_t zeros[4096];
    for (uint32_t done = 0; done < size; done += sizeof zeros)
        guest_write(system, address + done, zeros, MIN(size - done, (uint32_t)sizeof zeros));
}

uint8_t guest_byte(const System *system, uint32_t address)
{
    uint8_t value;
    guest_read(system, address, &value, sizeof value);
    return value;
}

uint16_t guest_word(const System *system, uint32_t address)
{
    uint16_t value;
    guest_read(system, address, (uint8_t *)&value, sizeof value);
    return GUINT16_FROM_BE(value);
}

uint32_t guest_long(const System *system, uint32_t address)
{
    uint32_t value;
    guest_read(system, address, (uint8_t *)&value, sizeof value);
    return GUINT32_FROM_BE(value);
}

void guest_set_byte(const System *system, uint32_t address, uint32_t value)
{
    guest_write(system, address, &(uint8_t){(uint8_t)value}, 1);
}

void guest_set_word(const System *system, uint32_t address, uint32_t value)
{
    guest_write(system, address, &(uint16_t){GUINT16_TO_BE((uint16_t)value)}, 2);
}

void guest_set_long(const System *system, uint32_t address, uint32_t value)
{
    guest_write(system, address, &(uint32_t){GUINT32_TO_BE(value)}, 4);
}

void guest_push(const System *system, uint32_t value)
{
    system->a[7] -= 4;
    guest_set_long(system, system->a[7], value);
}

void guest_string(const System *system, uint32_t address, char *text, uint32_t size)
{
    uint32_t length = 0;
    while (length < size - 1 && (text[length] = (char)guest_byte(system, address + length)))
        length++;
    text[length] = '\0';
}

void console_print(System *system, const void *text, uint32_t size)
{
    enum { CLOCKS_PER_CHARACTER = 100 };
    system->clocks += (uint64_t)size * CLOCKS_PER_CHARACTER;
    if (system->host->print && size)
        system->host->print(system->host->machine, text, size);
}

void set_result(System *system, uint32_t value)
{
    system->d[0] = value;
    m68k_set_nz(system->cpu, (int32_t)value < 0, !value);
    system->cpu->overflow = system->cpu->carry = false;
}
