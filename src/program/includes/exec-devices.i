; The base of a device, and its units.

        ifnd    EXEC_DEVICES_I
EXEC_DEVICES_I set 1

        include "exec/ports.i"
        include "exec/libraries.i"

        STRUCTURE DD,LIB_SIZE
        LABEL   DD_SIZE

        STRUCTURE UNIT,MP_SIZE
        UBYTE   UNIT_FLAGS
        UBYTE   UNIT_pad
        UWORD   UNIT_OPENCNT
        LABEL   UNIT_SIZE

        BITDEF  UNIT,ACTIVE,0
        BITDEF  UNIT,INTASK,1

        endc
