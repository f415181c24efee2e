/* Cartridges: what answers in the console's 4K window, and how a program switches it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { SCHEME_FLAT, SCHEME_ATARI, SCHEME_FE, SCHEME_E0, SCHEME_E7, SCHEME_3F, SCHEME_3E } Scheme;

typedef struct {
    const char *name;
    Scheme scheme;
    uint32_t min_size, max_size;
    uint16_t first_hotspot, hotspot_count; /* within the window */
    uint16_t ram_size;
    uint8_t start_bank; /* real boards start in any; this is the one that a plain run takes */
} CartType;

/* Ends with a NULL name. */
extern const CartType CART_TYPES[];

enum {
    CART_SELECT = 0x1000, /* A12 */
    CART_WINDOW = 0x1000,
    CART_PAGES = 16,
    CART_MAX_RAM = 32 * 1024,
    FE_HOTSPOT = 0x01FE,
};

/* The part that never changes. */
typedef struct {
    const CartType *type;
    const uint8_t *rom;
    uint32_t size;
} Cartridge;

typedef struct {
    int32_t pages[CART_PAGES]; /* the ROM offset of each 256 bytes of the window, or -1 where there is RAM */
    uint8_t bank, ram_bank;
    bool ram_low;  /* E7 and 3E: RAM is in the lower 2K */
    bool fe_armed; /* FE: the last access was to $01FE */
    uint8_t ram[CART_MAX_RAM];
} CartState;

/* How many ways the board can be mapped at power-on. */
unsigned cart_bank_count(const Cartridge *cart);
void cart_power_on(const Cartridge *cart, CartState *state, unsigned bank);

/* The window offset from which an access may switch banks. */
static inline unsigned cart_first_hotspot(const Cartridge *cart)
{
    return cart->type->hotspot_count ? cart->type->first_hotspot : CART_WINDOW;
}

static inline bool cart_is_hotspot(const Cartridge *cart, uint16_t address)
{
    return address & CART_SELECT && (address & 0xFFFU) - cart->type->first_hotspot < cart->type->hotspot_count;
}

/* The ROM offset behind an address, or -1. */
static inline int32_t cart_rom_offset(const CartState *state, uint16_t address)
{
    int32_t page = state->pages[address >> 8 & 0xF];
    return address & CART_SELECT && page >= 0 ? page + (address & 0xFF) : -1;
}

/* The cartridge has no read/write line, so its RAM has one range of addresses for each. */
typedef struct {
    int index; /* in CartState.ram, or -1 if the address is not RAM */
    bool writes;
} RamPort;
RamPort cart_ram_port(const Cartridge *cart, const CartState *state, uint16_t address);

/* Any access with A12 set; `data` is what was on the bus. Returns what is on it afterwards. */
uint8_t cart_access(const Cartridge *cart, CartState *state, uint16_t address, uint8_t data);
/* 3F, 3E and FE boards listen to the rest of the bus too. Returns whether the mapping may have changed, or is
 * about to. */
bool cart_snoop(const Cartridge *cart, CartState *state, uint16_t address, uint8_t data, bool is_write);
