/* The ways in which a cartridge can be mapped, each with a small number. */
#pragma once

#include "atari/cartridge.h"

#include <glib.h>

typedef uint16_t Mapping;

typedef struct {
    const Cartridge *cart;
    GArray *mappings;   /* of Pages */
    CartState *scratch; /* on which the emulator does the switching */
} Board;

typedef struct {
    int32_t offsets[CART_PAGES];
} Pages;

void board_init(Board *board, const Cartridge *cart);
void board_clear(Board *board);

Mapping board_power_on(Board *board, unsigned bank);
/* After any access to this address. */
Mapping board_touch(Board *board, Mapping mapping, uint16_t address);
/* After a write below the cartridge, to which 3F and 3E boards listen. */
Mapping board_snoop(Board *board, Mapping mapping, uint16_t address, uint8_t value);

/* The ROM offset behind an address, or -1. */
static inline int32_t board_offset(const Board *board, Mapping mapping, uint16_t address)
{
    int32_t page = g_array_index(board->mappings, Pages, mapping).offsets[address >> 8 & 0xF];
    return address & CART_SELECT && page >= 0 ? page + (address & 0xFF) : -1;
}

/* The bytes of cartridge RAM whose values are followed. RAM that is switched may hold anything. */
static inline unsigned board_ram_size(const Board *board)
{
    return board->cart->type->scheme <= SCHEME_ATARI ? board->cart->type->ram_size : 0;
}
