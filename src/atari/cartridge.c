#include "atari/cartridge.h"

#include <string.h>

enum { K = 1024, SUPERCHIP = 128, E7_RAM_BANK = 7 };

// clang-format off
const CartType CART_TYPES[] = {
    {"2K",   SCHEME_FLAT,     256,   2 * K, 0,      0, 0,         0},
    {"2KSC", SCHEME_FLAT,   2 * K,   2 * K, 0,      0, SUPERCHIP, 0},
    {"4K",   SCHEME_FLAT,   4 * K,   4 * K, 0,      0, 0,         0},
    {"4KSC", SCHEME_FLAT,   4 * K,   4 * K, 0,      0, SUPERCHIP, 0},
    {"F8",   SCHEME_ATARI,  8 * K,   8 * K, 0xFF8,  2, 0,         1},
    {"F8SC", SCHEME_ATARI,  8 * K,   8 * K, 0xFF8,  2, SUPERCHIP, 1},
    {"F6",   SCHEME_ATARI, 16 * K,  16 * K, 0xFF6,  4, 0,         0},
    {"F6SC", SCHEME_ATARI, 16 * K,  16 * K, 0xFF6,  4, SUPERCHIP, 0},
    {"F4",   SCHEME_ATARI, 32 * K,  32 * K, 0xFF4,  8, 0,         0},
    {"F4SC", SCHEME_ATARI, 32 * K,  32 * K, 0xFF4,  8, SUPERCHIP, 0},
    {"EF",   SCHEME_ATARI, 64 * K,  64 * K, 0xFE0, 16, 0,         1},
    {"EFSC", SCHEME_ATARI, 64 * K,  64 * K, 0xFE0, 16, SUPERCHIP, 15},
    {"FA",   SCHEME_ATARI, 12 * K,  12 * K, 0xFF8,  3, 256,       2},
    {"FE",   SCHEME_FE,     8 * K,   8 * K, 0,      0, 0,         0},
    {"E0",   SCHEME_E0,     8 * K,   8 * K, 0xFE0, 24, 0,         4},
    {"E7",   SCHEME_E7,    16 * K,  16 * K, 0xFE0, 12, 2 * K,     0},
    {"3F",   SCHEME_3F,     4 * K, 512 * K, 0,      0, 0,         0},
    {"3E",   SCHEME_3E,     4 * K, 512 * K, 0,      0, 32 * K,    0},
    {0},
};
// clang-format on

RamPort cart_ram_port(const Cartridge *cart, const CartState *state, uint16_t address)
{
    int at = address & 0xFFF, size = cart->type->ram_size;
    switch (cart->type->scheme) {
    case SCHEME_3E:
        if (state->ram_low && at < 2 * K)
            return (RamPort){state->ram_bank * K + at % K, at >= K};
        break;
    case SCHEME_E7:
        if (state->ram_low && at < 2 * K)
            return (RamPort){at % K, at < K};
        if (at >= 0x800 && at < 0xA00)
            return (RamPort){K + state->ram_bank * 256 + at % 256, at < 0x900};
        break;
    default:
        if (at < 2 * size)
            return (RamPort){at & (size - 1), at < size};
    }
    return (RamPort){-1, false};
}

static void map_rom(CartState *state, unsigned first_page, unsigned pages, uint32_t offset)
{
    for (unsigned page = 0; page < pages; page++)
        state->pages[first_page + page] = (int32_t)(offset + page * 256);
}

static void unmap(CartState *state, unsigned first_page, unsigned pages)
{
    memset(state->pages + first_page, -1, pages * sizeof *state->pages);
}

static void select_low_ram(CartState *state)
{
    state->ram_low = true;
    unmap(state, 0, 8);
}

static void select_bank(const Cartridge *cart, CartState *state, unsigned bank)
{
    state->bank = (uint8_t)bank;
    state->ram_low = false;
    switch (cart->type->scheme) {
    case SCHEME_E0: map_rom(state, bank / 8 * 4, 4, bank % 8 * K); break;
    case SCHEME_E7:
    case SCHEME_3F:
    case SCHEME_3E:
        map_rom(state, 0, 8, bank * 2 * K % cart->size);
        if (cart->type->scheme == SCHEME_E7 && bank == E7_RAM_BANK)
            select_low_ram(state);
        break;
    default:
        map_rom(state, 0, CART_PAGES, bank * 4 * K);
        /* A small ROM has fewer address lines, and so repeats. */
        for (unsigned page = cart->size / 256; page < CART_PAGES; page++)
            state->pages[page] %= (int32_t)cart->size;
        unmap(state, 0, cart->type->ram_size * 2U / 256);
    }
}

unsigned cart_bank_count(const Cartridge *cart)
{
    switch (cart->type->scheme) {
    case SCHEME_FLAT:
    case SCHEME_FE: return 1; /* the reset sequence's stack reads put FE in its first bank */
    case SCHEME_ATARI: return cart->size / (4 * K);
    case SCHEME_E0: return 8;
    default: return cart->size / (2 * K);
    }
}

void cart_power_on(const Cartridge *cart, CartState *state, unsigned bank)
{
    memset(state, 0, offsetof(CartState, ram) + cart->type->ram_size);
    /* The boards that switch a part of the window keep the end of the ROM in the rest. */
    if (cart->size >= CART_WINDOW)
        map_rom(state, 0, CART_PAGES, cart->size - CART_WINDOW);
    if (cart->type->scheme == SCHEME_E7)
        unmap(state, 8, 2);
    for (unsigned slice = 1; cart->type->scheme == SCHEME_E0 && slice < 3; slice++)
        select_bank(cart, state, slice * 8 + (bank + slice) % 8);
    select_bank(cart, state, bank);
}

uint8_t cart_access(const Cartridge *cart, CartState *state, uint16_t address, uint8_t data)
{
    if (cart_is_hotspot(cart, address)) {
        unsigned index = (address & 0xFFFU) - cart->type->first_hotspot;
        if (cart->type->scheme == SCHEME_E7 && index > E7_RAM_BANK)
            state->ram_bank = index & 3;
        else
            select_bank(cart, state, index);
    }
    int32_t offset = cart_rom_offset(state, address);
    if (offset >= 0)
        return cart->rom[offset];
    RamPort port = cart_ram_port(cart, state, address);
    if (port.writes)
        state->ram[port.index] = data;
    return state->ram[port.index];
}

bool cart_snoop(const Cartridge *cart, CartState *state, uint16_t address, uint8_t data, bool is_write)
{
    Scheme scheme = cart->type->scheme;
    address &= 0x1FFF;
    if (scheme == SCHEME_FE) {
        /* On the cycle after $01FE, JSR and RTS both have the new address's high byte on the bus. */
        bool was_armed = state->fe_armed;
        if (was_armed)
            select_bank(cart, state, !(data & 0x20));
        state->fe_armed = !was_armed && address == FE_HOTSPOT;
        return was_armed || state->fe_armed;
    }
    if (!is_write || address > 0x3F)
        return false;
    if (scheme == SCHEME_3F || (scheme == SCHEME_3E && address == 0x3F)) {
        select_bank(cart, state, data);
        return true;
    }
    if (scheme == SCHEME_3E && address == 0x3E) {
        state->ram_bank = data % (CART_MAX_RAM / K);
        select_low_ram(state);
        return true;
    }
    return false;
}
