/* What the console tells an observer, and the ways in which an observer can bend the hardware to ask "what if". */
#pragma once

#include "atari/console.h"

/* An instruction is known by the ROM offset of its opcode. Code that runs elsewhere is known by the size of the
 * ROM plus its 13-bit address. */
typedef uint32_t Site;
enum { ADDRESS_SPACE = 0x2000 };

/* Of the next instruction. */
static inline Site site_of(const Cartridge *cart, const Console *console)
{
    int32_t offset = cart_rom_offset(&console->cart, console->cpu.pc);
    return offset >= 0 ? (Site)offset : cart->size + console->cpu.pc % ADDRESS_SPACE;
}

typedef enum { ACCESS_DATA, ACCESS_STACK, ACCESS_FETCH, ACCESS_DUMMY } Access;

typedef enum {
    EVENT_STEP,         /* an instruction begins (only when tracing). value: A; address: X, Y; amount: S */
    EVENT_CROSSING,     /* a page-crossing cycle. address: the target; amount: the index or branch distance */
    EVENT_STRAY_ACCESS, /* a dummy access or a fetch switched banks or hit a RAM write port. address */
    EVENT_TIA_WRITE,    /* (only between a crossing and WSYNC, or when tracing) address, value; amount: if changed */
    EVENT_WSYNC,        /* amount: the cycles for which it holds the CPU */
    EVENT_VSYNC,        /* a change. value: on or off */
    EVENT_HMOVE,        /* amount: whether it came so far into horizontal blank that an object loses pulses */
    EVENT_MOTION,    /* a write changed the pulses that HMOVE is sending. address; value: the object; amount: endless */
    EVENT_TEAR,      /* a write changed something that was partly drawn. address; value: the layer; amount: see Tear */
    EVENT_TIA_READ,  /* address, value */
    EVENT_TIMER_SET, /* address, value; amount: whether it fell on a wrap */
    EVENT_TIMER_READ,   /* address, value; amount: cycles since the timer wrapped, negative before */
    EVENT_UNSET_READ,   /* of RAM that nothing has written since power-on. address */
    EVENT_STACK_READ,   /* an ordinary read of a byte that the stack wrote last. address; value: RamUse; amount: the
                           writer */
    EVENT_STACK_DAMAGE, /* a pull of a pushed byte that an ordinary write has replaced. As above */
    EVENT_JAM,
} EventKind;

typedef struct {
    Site site;
    int32_t beam; /* 76 * scanline + cycle, at the end of the access */
    int32_t amount;
    uint16_t pc, address;
    uint8_t kind, value;
} Event;

/* Each applies to the instruction at one site. */
typedef enum {
    BEND_NO_CROSSING = 1 << 0,   /* it never pays for crossing a page */
    BEND_NO_STRAY = 1 << 1,      /* its dummy accesses and fetches leave the cartridge alone */
    BEND_DEFER_MOTION = 1 << 2,  /* its HMxx write waits until HMOVE has done; its HMOVE is not late */
    BEND_WRITE_EARLY = 1 << 3,   /* its write reaches back to the start of what it would tear */
    BEND_FLIP_UNDRIVEN = 1 << 4, /* the bits that the TIA does not drive are inverted */
    BEND_MEET_TIMER = 1 << 5,    /* the timer that it sets is met; its wait neither steps over zero nor sees PA7 */
    BEND_SPARE_STACK = 1 << 6,   /* it reads what would be there if the stack had RAM of its own */
    BEND_IMMEDIATE = 1 << 7,     /* it reads its operand's address, as if that had a # */
    BEND_WRITE_LATE = 1 << 8,    /* its write waits for the end of what it would tear */
    BEND_MEET_SIGN = 1 << 9,     /* with BEND_MEET_TIMER: the wait is for bit 7 of the count to fall, not for zero */
    BEND_IN_TIME = 1 << 10,      /* times N: a WSYNC up to N cycles late is taken to end the line before */
} Bend;

typedef enum { RAM_UNSET, RAM_STORED, RAM_PUSHED, RAM_PULLED, RAM_OVERWRITTEN /* pushed, then stored */ } RamUse;

/* Part of the state of a watched run: a snapshot should keep it. */
typedef struct {
    uint8_t use[RAM_SIZE];
    uint8_t under[RAM_SIZE]; /* the value that the last push covered, or the pushed one that a store replaced */
    Site writer[RAM_SIZE];   /* of a byte that was pushed or overwritten */
} RamHistory;

/* More than three frames of instructions; further events are dropped. */
enum { MAX_EVENTS = 1 << 16 };

struct Watch {
    const uint16_t *bends;   /* for each site */
    uint8_t *stayed_in_page; /* for each site: set when an indexed read or a branch there does not cross */
    uint8_t *ran;            /* for each site: set when the instruction there runs */
    bool tracing;
    RamHistory ram;
    bool read_controls; /* set by a read of SWCHA, SWCHB or INPT0-INPT5 */

    bool after_crossing;
    bool meeting_timer;    /* BEND_MEET_TIMER: the clock will stop short of zero until the timer is read */
    int timer_counts_left; /* or of this many counts above that */
    int timer_grace_steps; /* instructions that may yet run with it stopped */

    /* Frames add to the events, and count the beam on, until the observer clears these two. */
    int32_t beam_base;
    unsigned event_count;
    Event events[MAX_EVENTS];
};
