; The custom chips' registers, as offsets from $DFF000.

        ifnd    HARDWARE_CUSTOM_I
HARDWARE_CUSTOM_I set 1

bltddat                 equ $000
dmaconr                 equ $002
vposr                   equ $004
vhposr                  equ $006
dskdatr                 equ $008
joy0dat                 equ $00A
joy1dat                 equ $00C
clxdat                  equ $00E
adkconr                 equ $010
pot0dat                 equ $012
pot1dat                 equ $014
potinp                  equ $016
serdatr                 equ $018
dskbytr                 equ $01A
intenar                 equ $01C
intreqr                 equ $01E
dskpt                   equ $020
dsklen                  equ $024
dskdat                  equ $026
refptr                  equ $028
vposw                   equ $02A
vhposw                  equ $02C
copcon                  equ $02E
serdat                  equ $030
serper                  equ $032
potgo                   equ $034
joytest                 equ $036
strequ                  equ $038
strvbl                  equ $03A
strhor                  equ $03C
strlong                 equ $03E

bltcon0                 equ $040
bltcon1                 equ $042
bltafwm                 equ $044
bltalwm                 equ $046
bltcpt                  equ $048
bltbpt                  equ $04C
bltapt                  equ $050
bltdpt                  equ $054
bltsize                 equ $058
bltcon0l                equ $05B
bltsizv                 equ $05C
bltsizh                 equ $05E
bltcmod                 equ $060
bltbmod                 equ $062
bltamod                 equ $064
bltdmod                 equ $066
bltcdat                 equ $070
bltbdat                 equ $072
bltadat                 equ $074

deniseid                equ $07C
dsksync                 equ $07E
cop1lc                  equ $080
cop2lc                  equ $084
copjmp1                 equ $088
copjmp2                 equ $08A
copins                  equ $08C
diwstrt                 equ $08E
diwstop                 equ $090
ddfstrt                 equ $092
ddfstop                 equ $094
dmacon                  equ $096
clxcon                  equ $098
intena                  equ $09A
intreq                  equ $09C
adkcon                  equ $09E
aud                     equ $0A0
aud0                    equ $0A0
aud1                    equ $0B0
aud2                    equ $0C0
aud3                    equ $0D0
bplpt                   equ $0E0
bplcon0                 equ $100
bplcon1                 equ $102
bplcon2                 equ $104
bplcon3                 equ $106
bpl1mod                 equ $108
bpl2mod                 equ $10A
bplcon4                 equ $10C
clxcon2                 equ $10E
bpldat                  equ $110
sprpt                   equ $120
spr                     equ $140
color                   equ $180

; ECS and AGA
htotal                  equ $1C0
hsstop                  equ $1C2
hbstrt                  equ $1C4
hbstop                  equ $1C6
vtotal                  equ $1C8
vsstop                  equ $1CA
vbstrt                  equ $1CC
vbstop                  equ $1CE
sprhstrt                equ $1D0
sprhstop                equ $1D2
bplhstrt                equ $1D4
bplhstop                equ $1D6
hhposw                  equ $1D8
hhposr                  equ $1DA
beamcon0                equ $1DC
hsstrt                  equ $1DE
vsstrt                  equ $1E0
hcenter                 equ $1E2
diwhigh                 equ $1E4
fmode                   equ $1FC

; Within an audio channel, and within a sprite
ac_ptr                  equ 0
ac_len                  equ 4
ac_per                  equ 6
ac_vol                  equ 8
ac_dat                  equ 10
ac_SIZEOF               equ 16

sd_pos                  equ 0
sd_ctl                  equ 2
sd_dataa                equ 4
sd_dataB                equ 6
sd_datab                equ 6
sd_SIZEOF               equ 8

        endc
