; The commands of input.device.

        ifnd    DEVICES_INPUT_I
DEVICES_INPUT_I set 1

        include "exec/io.i"

IND_ADDHANDLER          equ 9
IND_REMHANDLER          equ 10
IND_WRITEEVENT          equ 11
IND_SETTHRESH           equ 12
IND_SETPERIOD           equ 13
IND_SETMPORT            equ 14
IND_SETMTYPE            equ 15
IND_SETMTRIG            equ 16

        endc
