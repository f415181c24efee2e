; The floppy disk's device.

        ifnd    DEVICES_TRACKDISK_I
DEVICES_TRACKDISK_I set 1

        include "exec/io.i"
        include "exec/devices.i"

NUMSECS                 equ 11
NUMUNITS                equ 4
TD_SECTOR               equ 512
TD_SECSHIFT             equ 9

TD_MOTOR                equ 9
TD_SEEK                 equ 10
TD_FORMAT               equ 11
TD_REMOVE               equ 12
TD_CHANGENUM            equ 13
TD_CHANGESTATE          equ 14
TD_PROTSTATUS           equ 15
TD_RAWREAD              equ 16
TD_RAWWRITE             equ 17
TD_GETDRIVETYPE         equ 18
TD_GETNUMTRACKS         equ 19
TD_ADDCHANGEINT         equ 20
TD_REMCHANGEINT         equ 21

        STRUCTURE IOEXTTD,IOSTD_SIZE
        ULONG   IOTD_COUNT
        ULONG   IOTD_SECLABEL
        LABEL   IOTD_SIZE

TD_NAME macro
        dc.b    'trackdisk.device',0
        even
        endm

        endc
