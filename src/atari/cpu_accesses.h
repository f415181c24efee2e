/* The CPU's kinds of access on the console's bus. The including file defines read_cycle and write_cycle first. */
#pragma once

ALWAYS_INLINE uint8_t bus_read(Bus *bus, uint16_t address)
{
    return read_cycle(bus, address, ACCESS_DATA);
}

ALWAYS_INLINE void bus_dummy_read(Bus *bus, uint16_t address)
{
    read_cycle(bus, address, ACCESS_DUMMY);
}

ALWAYS_INLINE void bus_write(Bus *bus, uint16_t address, uint8_t value)
{
    write_cycle(bus, address, value, ACCESS_DATA);
}

ALWAYS_INLINE void bus_push(Bus *bus, uint16_t address, uint8_t value)
{
    write_cycle(bus, address, value, ACCESS_STACK);
}

ALWAYS_INLINE uint8_t bus_pull(Bus *bus, uint16_t address)
{
    return read_cycle(bus, address, ACCESS_STACK);
}
