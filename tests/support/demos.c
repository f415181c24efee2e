#include "support/demos.h"

#include "support/command_runs.h"

#include <stdio.h>

static const char MACROS[] =
    " include \"hardware/custom.i\"|"
    "WORK macro| move.w #(\\1)*45,d7|.w\\@ dbf d7,.w\\@| endm|"
    "BUSY macro| tst.w dmaconr(a5)|.b\\@ btst #6,dmaconr(a5)| bne.s .b\\@| endm|"
    "TOP macro|.u\\@ btst #0,vposr+1(a5)| beq.s .u\\@|.l\\@ btst #0,vposr+1(a5)| bne.s .l\\@| endm|"
    "CLEAR macro| move.l #$01000000,bltcon0(a5)| move.w #0,bltdmod(a5)| move.l #screen,bltdpt(a5)|"
    " move.w #200<<6+20,bltsize(a5)| endm|"
    "POINT macro| move.l #\\1,d0| move.w d0,\\2+6| swap d0| move.w d0,\\2+2| endm|"
    "TICK macro| move.l #level6,$78.w| move.b #$7f,$bfdd00| move.b #$ef,$bfd400| move.b #$13,$bfd500|"
    " move.b #$81,$bfdd00| move.b #$11,$bfde00| move.w #$e000,intena(a5)| endm|";

static const char START_UP[] =
    " section code,code|start lea $dff000,a5| move.l $6c.w,old3| move.l $78.w,old6|"
    " move.w #$7fff,intena(a5)| move.w #$7fff,intreq(a5)| move.w #$7fff,dmacon(a5)|"
    " lea screen,a0| move.w #2559,d1|.fill move.l d1,(a0)+| dbf d1,.fill|"
    " POINT screen,plane| move.l #copper,cop1lc(a5) ; LIST| TOP| move.w d0,copjmp1(a5)| move.w #$83c0,dmacon(a5)|";

static const char LEAVE[] =
    " move.w #$7fff,intena(a5)| BUSY| move.w #$7fff,dmacon(a5)| move.l old3,$6c.w| move.l old6,$78.w| bsr gfx|"
    " move.l 38(a6),cop1lc(a5)| move.w #$83d0,dmacon(a5)| move.w #$c020,intena(a5)";

static const char ROUTINES[] =
    "gfx move.l 4.w,a6| lea gfxname,a1| jsr -408(a6)| move.l d0,a6| rts|"
    "level6 move.l d7,-(sp) ; MUSIC| tst.b $bfdd00| WORK 12| move.w #$2000,$dff09c| move.l (sp)+,d7| rte|"
    "gfxname dc.b \"graphics.library\",0| even|old3 dc.l 0|old6 dc.l 0|flag dc.w 0|count dc.w 0|last dc.w 0|";

static const char DISPLAY[] =
    " section chip,data_c|copper dc.w diwstrt,$2c81,diwstop,$2cc1,ddfstrt,$38,ddfstop,$d0,bpl1mod,0,bpl2mod,0|"
    " dc.w color,$013,color+2,$fd6,bplcon2,$24| dc.w bplcon0,$1200 ; DEPTH|";

static const char *or_else(const char *part, const char *usual)
{
    return part ? part : usual;
}

void put_demo(const Demo *demo)
{
    g_autoptr(GString) text = g_string_new(MACROS);
    g_string_append_printf(text, "%s%s|", START_UP, or_else(demo->set_up, ""));
    if (demo->vertb)
        g_string_append(text, " move.l #level3,$6c.w ; INSTALL| move.w #$c020,intena(a5)|");
    g_string_append_printf(text, "main|%s| btst #6,$bfe001| bne main|%s| moveq #0,d0| rts ; RETURN|",
                           or_else(demo->loop, " TOP"), or_else(demo->leave, LEAVE));
    if (demo->vertb)
        g_string_append_printf(text,
                               "level3 movem.l d0-d7/a0-a6,-(sp) ; HANDLER|%s| move.w #$20,$dff09c|"
                               " movem.l (sp)+,d0-d7/a0-a6| rte|",
                               demo->vertb);
    g_string_append_printf(text, "%s%s|%s%s|%s| section screen,bss_c|screen ds.b 40*256|other ds.b 40*256|", ROUTINES,
                           or_else(demo->code, ""), DISPLAY,
                           or_else(demo->copper, "plane dc.w bplpt,0,bplpt+2,0| dc.w $ffff,$fffe"),
                           or_else(demo->chip, ""));
    put("game.asm", g_strdelimit(text->str, "|", '\n'));
}

void assert_demos(const Demo *demos, size_t count)
{
    unsigned wrong = 0;
    for (const Demo *demo = demos; demo < demos + count; demo++) {
        put_demo(demo);
        const char *options = or_else(demo->options, "");
        g_autofree char *found = findings_in("game.asm", options);
        g_autofree char *expected = with_line_numbers("game.asm", demo->findings);
        g_autofree char *line = g_strdup_printf("check game.asm --frames 100 --input none %s", options);
        bool agrees = strcmp(found, expected) == 0;
        g_auto(Ran) ran = agrees && !demo->says ? (Ran){0} : run_rastertime(line);
        if (agrees && (!demo->says || strstr(ran.out, demo->says)))
            continue;
        print_error("%s: wanted \"%s\" and \"%s\", got:\n", demo->name, expected, or_else(demo->says, ""));
        fputs(ran.out, stderr);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}
