; The timer's device.

        ifnd    DEVICES_TIMER_I
DEVICES_TIMER_I set 1

        include "exec/io.i"

UNIT_MICROHZ            equ 0
UNIT_VBLANK             equ 1
UNIT_ECLOCK             equ 2
UNIT_WAITUNTIL          equ 3
UNIT_WAITECLOCK         equ 4

TR_ADDREQUEST           equ 9
TR_GETSYSTIME           equ 10
TR_SETSYSTIME           equ 11

        STRUCTURE TIMEVAL,0
        ULONG   TV_SECS
        ULONG   TV_MICRO
        LABEL   TV_SIZE

        STRUCTURE TIMEREQUEST,IO_SIZE
        STRUCT  IOTV_TIME,TV_SIZE
        LABEL   IOTV_SIZE

TIMERNAME macro
        dc.b    'timer.device',0
        even
        endm

        endc
