#include "support/random_games.h"

#include <stdbool.h>

/* Variables are at $80-$8F, a pointer at $90, a vector at $92, loop counters from $94 and code at $A0. */
enum { SUBROUTINES = 2, MAX_DEPTH = 2 };

typedef struct {
    GRand *random;
    GString *text;
    int labels, first_callable;
    bool banked, has_ram, reckless;
} Writer;

static int below(Writer *writer, int end)
{
    return g_rand_int_range(writer->random, 0, end);
}

/* One of the words of a list. The caller frees it. */
static char *one_of(Writer *writer, const char *list)
{
    g_auto(GStrv) words = g_strsplit(list, "|", -1);
    return g_strdup(words[below(writer, (int)g_strv_length(words))]);
}

/* In the template, `;` parts instructions, {a|b} is a choice, `@` the label's number, `V` a variable, `B` a byte and
 * `N` a small number. */
static void put_for(Writer *writer, int label, const char *template)
{
    GString *text = writer->text;
    for (const char *at = template; *at; at++) {
        bool alone = !g_ascii_isalpha(at[1]) && (at == template || !g_ascii_isalpha(at[-1]));
        if (*at == '{') {
            const char *end = g_strstr_len(at, -1, "}");
            g_autofree char *list = g_strndup(at + 1, (gsize)(end - at - 1)), *choice = one_of(writer, list);
            put_for(writer, label, choice);
            at = end;
        } else if (*at == '@') {
            g_string_append_printf(text, "%d", label);
        } else if (alone && (*at == 'V' || *at == 'B' || *at == 'N')) {
            g_string_append_printf(text, "%d",
                                   *at == 'V' ? 0x80 + below(writer, 6) : below(writer, *at == 'B' ? 256 : 8));
        } else {
            g_string_append_c(text, *at == ';' ? '\n' : *at);
        }
    }
}

static void put(Writer *writer, const char *template)
{
    put_for(writer, writer->labels++, template);
}

static const char *const PLAIN[] = {
    " {lda|ldx|ldy} {#N|#B|V};",
    " {adc|sbc|and|ora|eor|cmp} {#N|#B|V|V};",
    " {cpx|cpy} {#N|V};",
    " {sta|stx|sty|sax|sta|sta} V;",
    " {inc|dec|asl|lsr|rol|ror|dcp|isb|slo|sre|rla|rra|lax|bit} V;",
    " {asl|lsr|rol|ror|tax|tay|txa|tya|inx|iny|dex|dey|clc|sec|clv};",
    " {anc|asr|arr|sbx} #B;",
    " lda #N; sta V;",
    " lda {SWCHA|SWCHB|INPT4|CXM0P|INTIM|TIMINT}; and #{3|128|129|48|240};",
    " sed; {adc|sbc} {#N|V}; cld;",
    " {lda|adc|eor} {Table|Table+200|Table+250},{x|y};",
    " {lda|cmp} ($90),y;",
    " {adc #N|lda #B|and #15}; sta $90;",
    " and #{1|3|7}; tax; {lda|sta|inc|dec|cmp|ldy|sty} $80,x;",
    " and #{1|3}; tay; {lda|sta} $81,y;",
    " {sta|stx} {GRP0|PF1|COLUBK|ENABL|RESP0|HMP0|COLUP0};",
    " lda V; cmp #{N|B}; {bcs|beq} l@; inc V;l@;",
    " {ldx|ldy} V; {cpx|cpy} {V|#N}; {bcc|bne|bmi} l@; {stx|sty|dec} V;l@;",
    " {ldy|ldx} V; lda {Table|Table+250},{x|y}; {cmp #B|lsr|tax|inc V}; {beq|bcs|bmi} l@; inc V;l@;",
    " lda V; {asl|lsr|eor #B|tay}; {sta V|clc|tax|ror|dec V}; {adc V|sbc V|sbx #N|iny}; {bcc|bmi|bne} l@; ldx V;l@;",
    " php; {lsr|cmp V}; plp;",
    " php; pla; and #{1|2|64|128|8};",
    " ldx #0; lda ($90,x);",
    " {bcc|bne} l@; .byte $2C;l@ lda #N;",
};

/* Their time shows what a register holds. */
static const char *const PROBES[] = {
    " sta WSYNC; lda V; eor #B; and #{7|15|3}; tax;l@ dex; bpl l@; sta WSYNC;",
    " sta WSYNC; {txa|tya|lda V}; lsr; lsr; lsr; lsr; tay;l@ dey; bpl l@; sta WSYNC;",
    " sta WSYNC; lda V; sec;l@ sbc #{15|40}; bcs l@; sta RESP1; sta WSYNC;",
    " sta WSYNC; {bcc|bcs|bvc|bmi|beq} l@; nop; nop;l@ sta WSYNC;",
    " sta WSYNC; lda V; cmp {#N|#B|V}; {beq|bcc} l@; nop;l@ sta WSYNC;",
    " {sta|inc|sta.w} WSYNC;",
};

static const char *const TRICKS[] = {
    " and #1; tax; lda h@,x; pha; lda t@,x; pha; rts;h@ .byte >[a@-1], >[b@-1];t@ .byte <[a@-1], <[b@-1];a@ inc V;b@;",
    " lda #<a@; ldx #>a@; {bcc|bmi} l@; lda #<b@; ldx #>b@;l@ sta $92; stx $93; jmp ($92);a@ lsr V;b@;",
    " tsx; stx $98; ldx #ENABL; txs; cpy V; php; ldx $98; txs;",
    " sta $A1; lda #$A9; {bcc|bne} l@; lda #$49;l@ sta $A0; lda #$60; sta $A2; jsr $A0;",
    " brk; nop;",
    " jsr l@; inc V;l@ pla; pla;",
};

static const char *const RECKLESS[] = {
    " {sta|inc} $80,x;", " sta {$00|$10},x;", " sta ($90),y;",   " sta $91;",         " sta RSYNC;",
    " sta TIM{8|64}T;",  " lda $FF00,{x|y};", " jmp l@;l@ sed;", "l@ dec V; bne l@;",
};

static void put_block(Writer *writer, int depth, int length);

static void put_nested(Writer *writer, int depth)
{
    int label = writer->labels++, counter = 0x94 + depth + MAX_DEPTH * (writer->first_callable > 0);
    int kind = below(writer, 4);
    if (kind == 0) {
        put_for(writer, label, " {bcc|bcs|beq|bne|bmi|bpl|bvc} i@; jmp o@;i@;");
    } else if (kind == 1) {
        put_for(writer, label, " {lda #N|lda V}; and #3;");
        g_string_append_printf(writer->text, " sta %d\ni%d\n", counter + 6 * (writer->first_callable > 1), label);
    } else {
        put_for(writer, label, kind == 2 ? " pha;" : " lda V; {and #B|cmp #N|lsr}; {beq|bcs} i@; jmp o@;i@;");
    }
    put_block(writer, depth + 1, 1 + below(writer, 3));
    if (kind == 1)
        g_string_append_printf(writer->text, " dec %d\n bmi o%d\n jmp i%d\n",
                               counter + 6 * (writer->first_callable > 1), label, label);
    put_for(writer, label, kind == 2 ? " pla;" : "o@;");
}

static void put_block(Writer *writer, int depth, int length)
{
    for (int i = 0; i < length; i++) {
        int roll = below(writer, 100);
        if (roll < 14 && depth < MAX_DEPTH)
            put_nested(writer, depth);
        else if (roll < 18 && writer->first_callable < SUBROUTINES)
            g_string_append_printf(writer->text, " jsr Sub%d\n", writer->first_callable);
        else if (roll < 30)
            put(writer, PROBES[below(writer, G_N_ELEMENTS(PROBES))]);
        else if (roll < 35)
            put(writer, TRICKS[below(writer, G_N_ELEMENTS(TRICKS))]);
        else if (roll < 38 && writer->reckless)
            put(writer, RECKLESS[below(writer, G_N_ELEMENTS(RECKLESS))]);
        else if (roll < 44 && writer->banked)
            put(writer, "{ bit $FFF8| sta $FFF9| and #1; tax; lda $FFF8,x}; lda Bank;");
        else if (roll < 50 && writer->has_ram)
            put(writer, "{ sta $F000+N| lda $F080+N| and #3; tax; sta $F000,x| lda $F080,y| lda $F000+N};");
        else
            put(writer, PLAIN[below(writer, G_N_ELEMENTS(PLAIN))]);
    }
}

static void put_timed(Writer *writer)
{
    put(writer, " lda #{43|35|60}; sta TIM64T; {nop|sta TIM64T};");
    put_block(writer, 0, below(writer, 10));
    put(writer, "l@ {lda INTIM; bne|lda INTIM; bne|bit TIMINT; bpl|ldx INTIM; bpl|sta WSYNC; lda INTIM; bne|"
                "lda INTIM; cmp #2; bcs} l@; sta WSYNC;");
}

static void put_bank(Writer *writer)
{
    put(writer, " ds 256; ds B;Start cld; ldx #{255|255|255|127}; lda #0;l@ sta 0,x; dex; bne l@; dex; txs;"
                " lda #>Table; sta $91;"
                "Frame lda #2; sta VBLANK; sta WSYNC; sta VSYNC; sta WSYNC; sta WSYNC; lda #0; sta WSYNC; sta VSYNC;");
    put_timed(writer);
    put(writer, " lda #0; sta VBLANK; lda #{20|5}; sta $9F;Row {sta WSYNC|sta WSYNC|nop}; ldy $9F;");
    put_block(writer, 1, 1 + below(writer, 5));
    put(writer, " dec $9F; beq l@; jmp Row;l@ ldx #170;m@ sta WSYNC; dex; bne m@; lda #2; sta VBLANK;");
    put_timed(writer);
    put(writer, " jmp Frame;Break inc V; rti;");
    while (writer->first_callable < SUBROUTINES) {
        g_string_append_printf(writer->text, "Sub%d\n", writer->first_callable++);
        put_block(writer, 1, 1 + below(writer, 4));
        put(writer, " rts;");
    }
    put(writer, " align 256;Table;");
    for (int i = 0; i < 64; i++)
        put(writer, " .byte N,N,N,B,N,N,N,N;");
}

char *random_game(GRand *random, const char **cart)
{
    Writer writer = {random, .text = g_string_new(NULL)};
    writer.banked = below(&writer, 4) == 0;
    writer.has_ram = below(&writer, 4) == 0;
    writer.reckless = below(&writer, 4) == 0;
    *cart = writer.banked ? (writer.has_ram ? "F8SC" : "F8") : writer.has_ram ? "4KSC" : "4K";
    put_bank(&writer);
    g_autofree char *body = g_string_free(writer.text, false);
    GString *source = g_string_new(" processor 6502\n include \"vcs.h\"\n");
    /* Both banks hold the same code, and differ in one byte that it reads. */
    for (int bank = 0; bank <= writer.banked; bank++)
        g_string_append_printf(source,
                               " org $%d000\n rorg $F000\n%s\n org $%dFF0\n rorg $FFF0\nBank .byte %d\n"
                               " org $%dFFC\n rorg $FFFC\n .word Start, Break\n",
                               bank + 1, body, bank + 1, 1 + 4 * bank, bank + 1);
    return g_string_free(source, false);
}
