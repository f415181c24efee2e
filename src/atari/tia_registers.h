/* The TIA's register map. */
#pragma once

// clang-format off
#define FOR_EACH_TIA_WRITE(X) \
    X(VSYNC)  X(VBLANK) X(WSYNC)  X(RSYNC)  X(NUSIZ0) X(NUSIZ1) X(COLUP0) X(COLUP1) \
    X(COLUPF) X(COLUBK) X(CTRLPF) X(REFP0)  X(REFP1)  X(PF0)    X(PF1)    X(PF2)    \
    X(RESP0)  X(RESP1)  X(RESM0)  X(RESM1)  X(RESBL)  X(AUDC0)  X(AUDC1)  X(AUDF0)  \
    X(AUDF1)  X(AUDV0)  X(AUDV1)  X(GRP0)   X(GRP1)   X(ENAM0)  X(ENAM1)  X(ENABL)  \
    X(HMP0)   X(HMP1)   X(HMM0)   X(HMM1)   X(HMBL)   X(VDELP0) X(VDELP1) X(VDELBL) \
    X(RESMP0) X(RESMP1) X(HMOVE)  X(HMCLR)  X(CXCLR)

#define FOR_EACH_TIA_READ(X) \
    X(CXM0P)  X(CXM1P)  X(CXP0FB) X(CXP1FB) X(CXM0FB) X(CXM1FB) X(CXBLPF) X(CXPPMM) \
    X(INPT0)  X(INPT1)  X(INPT2)  X(INPT3)  X(INPT4)  X(INPT5)
// clang-format on

#define TIA_ENUMERATE(name) name,
enum { FOR_EACH_TIA_WRITE(TIA_ENUMERATE) TIA_WRITE_COUNT };
enum { FOR_EACH_TIA_READ(TIA_ENUMERATE) TIA_READ_COUNT };

enum {
    TIA_WRITE_MASK = 0x3F,
    TIA_READ_MASK = 0x0F,
    TIA_UNDRIVEN_BITS = 0x3F, /* the TIA has output drivers on D7 and D6 alone */
};

enum { VSYNC_ON = 0x02, VBLANK_ON = 0x02, VBLANK_LATCH_BUTTONS = 0x40, VBLANK_DUMP_PADDLES = 0x80 };
enum { CTRLPF_REFLECT = 0x01, CTRLPF_SCORE = 0x02, CTRLPF_PRIORITY = 0x04 };

/* NULL where the address has no register. */
const char *tia_write_name(unsigned address);
const char *tia_read_name(unsigned address);
