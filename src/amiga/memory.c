/* Looking at memory from outside the machine. */
#include "amiga/bus.h"

bool amiga_is_ram(const Amiga *amiga, uint32_t address)
{
    return page_lane(page_of(amiga, address)) != LANE_OTHER;
}

static uint32_t part_in_page(uint32_t address, uint32_t size)
{
    return MIN(size, PAGE_BYTES - address % PAGE_BYTES);
}

void amiga_peek(const Amiga *amiga, uint32_t address, uint8_t *bytes, uint32_t size)
{
    for (uint32_t part; size; address += part, bytes += part, size -= part) {
        part = part_in_page(address, size);
        if (amiga_is_ram(amiga, address))
            memcpy(bytes, amiga->memory + memory_offset(page_of(amiga, address), address), part);
        else if (device_at(address) != DEVICE_ROM)
            memset(bytes, 0, part);
        else
            for (uint32_t i = 0, at = address % ADDRESS_SPACE; i < part; i++, at++)
                bytes[i] = (uint8_t)(os_rom_word(at & ~1U) >> (at % 2 ? 0 : 8));
    }
}

uint16_t amiga_peek_word(const Amiga *amiga, uint32_t address)
{
    if (address % 2 == 0 && amiga_is_ram(amiga, address))
        return load_word(amiga->memory + memory_offset(page_of(amiga, address), address));
    uint8_t bytes[2];
    amiga_peek(amiga, address, bytes, sizeof bytes);
    return load_word(bytes);
}

uint32_t amiga_peek_long(const Amiga *amiga, uint32_t address)
{
    return (uint32_t)amiga_peek_word(amiga, address) << 16 | amiga_peek_word(amiga, address + 2);
}

void amiga_poke(Amiga *amiga, uint32_t address, const uint8_t *bytes, uint32_t size)
{
    for (uint32_t part; size; address += part, bytes += part, size -= part) {
        part = part_in_page(address, size);
        if (amiga_is_ram(amiga, address))
            memcpy(amiga->memory + memory_offset(page_of(amiga, address), address), bytes, part);
    }
}
