; The Atari 2600's registers, for projects that include "vcs.h" and carry none.

VERSION_VCS = 106               ; sources test this to see which names they may use

; Cartridges that switch banks on writes below $40 use the TIA's mirror at $40. Define any of
; these three before the include to move the registers.
        ifnconst TIA_BASE_ADDRESS
TIA_BASE_ADDRESS = $00
        endif
        ifnconst TIA_BASE_WRITE_ADDRESS
TIA_BASE_WRITE_ADDRESS = TIA_BASE_ADDRESS
        endif
        ifnconst TIA_BASE_READ_ADDRESS
TIA_BASE_READ_ADDRESS = TIA_BASE_ADDRESS
        endif

; The beam
VSYNC   = TIA_BASE_WRITE_ADDRESS + $00
VBLANK  = TIA_BASE_WRITE_ADDRESS + $01
WSYNC   = TIA_BASE_WRITE_ADDRESS + $02
RSYNC   = TIA_BASE_WRITE_ADDRESS + $03

; Background and playfield
COLUBK  = TIA_BASE_WRITE_ADDRESS + $09
COLUPF  = TIA_BASE_WRITE_ADDRESS + $08
CTRLPF  = TIA_BASE_WRITE_ADDRESS + $0A
PF0     = TIA_BASE_WRITE_ADDRESS + $0D
PF1     = TIA_BASE_WRITE_ADDRESS + $0E
PF2     = TIA_BASE_WRITE_ADDRESS + $0F

; Player 0 and its missile
GRP0    = TIA_BASE_WRITE_ADDRESS + $1B
COLUP0  = TIA_BASE_WRITE_ADDRESS + $06
NUSIZ0  = TIA_BASE_WRITE_ADDRESS + $04
REFP0   = TIA_BASE_WRITE_ADDRESS + $0B
VDELP0  = TIA_BASE_WRITE_ADDRESS + $25
RESP0   = TIA_BASE_WRITE_ADDRESS + $10
HMP0    = TIA_BASE_WRITE_ADDRESS + $20
ENAM0   = TIA_BASE_WRITE_ADDRESS + $1D
RESM0   = TIA_BASE_WRITE_ADDRESS + $12
RESMP0  = TIA_BASE_WRITE_ADDRESS + $28
HMM0    = TIA_BASE_WRITE_ADDRESS + $22

; Player 1 and its missile
GRP1    = TIA_BASE_WRITE_ADDRESS + $1C
COLUP1  = TIA_BASE_WRITE_ADDRESS + $07
NUSIZ1  = TIA_BASE_WRITE_ADDRESS + $05
REFP1   = TIA_BASE_WRITE_ADDRESS + $0C
VDELP1  = TIA_BASE_WRITE_ADDRESS + $26
RESP1   = TIA_BASE_WRITE_ADDRESS + $11
HMP1    = TIA_BASE_WRITE_ADDRESS + $21
ENAM1   = TIA_BASE_WRITE_ADDRESS + $1E
RESM1   = TIA_BASE_WRITE_ADDRESS + $13
RESMP1  = TIA_BASE_WRITE_ADDRESS + $29
HMM1    = TIA_BASE_WRITE_ADDRESS + $23

; The ball
ENABL   = TIA_BASE_WRITE_ADDRESS + $1F
VDELBL  = TIA_BASE_WRITE_ADDRESS + $27
RESBL   = TIA_BASE_WRITE_ADDRESS + $14
HMBL    = TIA_BASE_WRITE_ADDRESS + $24

; Apply, and zero, the five motion registers
HMOVE   = TIA_BASE_WRITE_ADDRESS + $2A
HMCLR   = TIA_BASE_WRITE_ADDRESS + $2B

; Sound: waveform, divider and volume of each channel
AUDC0   = TIA_BASE_WRITE_ADDRESS + $15
AUDF0   = TIA_BASE_WRITE_ADDRESS + $17
AUDV0   = TIA_BASE_WRITE_ADDRESS + $19
AUDC1   = TIA_BASE_WRITE_ADDRESS + $16
AUDF1   = TIA_BASE_WRITE_ADDRESS + $18
AUDV1   = TIA_BASE_WRITE_ADDRESS + $1A

; Collisions: latched in bits 7 and 6 until CXCLR is written
CXCLR   = TIA_BASE_WRITE_ADDRESS + $2C
CXM0P   = TIA_BASE_READ_ADDRESS + $00
CXM1P   = TIA_BASE_READ_ADDRESS + $01
CXP0FB  = TIA_BASE_READ_ADDRESS + $02
CXP1FB  = TIA_BASE_READ_ADDRESS + $03
CXM0FB  = TIA_BASE_READ_ADDRESS + $04
CXM1FB  = TIA_BASE_READ_ADDRESS + $05
CXBLPF  = TIA_BASE_READ_ADDRESS + $06
CXPPMM  = TIA_BASE_READ_ADDRESS + $07

; Four paddles, then two fire buttons, each in bit 7
INPT0   = TIA_BASE_READ_ADDRESS + $08
INPT1   = TIA_BASE_READ_ADDRESS + $09
INPT2   = TIA_BASE_READ_ADDRESS + $0A
INPT3   = TIA_BASE_READ_ADDRESS + $0B
INPT4   = TIA_BASE_READ_ADDRESS + $0C
INPT5   = TIA_BASE_READ_ADDRESS + $0D

; RIOT ports, each with its direction register: A has the joysticks, B the console's switches
SWCHA   = $280
SWACNT  = $281
SWCHB   = $282
SWBCNT  = $283

; RIOT timer: its count, its expiry flag, and a start address for each number of cycles a tick
INTIM   = $284
TIMINT  = $285
TIM1T   = $294
TIM8T   = $295
TIM64T  = $296
T1024T  = $297

; Sources count on being in the unnamed, initialised segment after this file.
        seg
