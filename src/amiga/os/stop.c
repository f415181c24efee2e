/* Puts into words why the program has stopped. */
#include "amiga/m68k/decode.h"
#include "amiga/m68k/disassemble.h"
#include "amiga/os/system.h"

#include <stdarg.h>
#include <string.h>

/* Names in it come from the program, and must not reach a terminal or JSON as anything but plain text. */
static void keep_printable(char *text)
{
    for (; *text; text++)
        if (!g_ascii_isprint(*text))
            *text = '?';
}

/* What happens after the exit, such as a crash in a handler that was left behind, replaces it. */
static void halt(System *system, OsStop stop)
{
    keep_printable(stop.text);
    system->os->stop = stop;
    system->cpu->activity = M68K_HALTED;
}

static uint32_t caller(const System *system)
{
    enum { JSR_DISPLACED = 0x4EA8, JSR_LONG = 0x4EB9, REGISTER_FIELD = 7 };
    uint32_t next = guest_long(system, system->a[7]);
    if (!ram_from(&system->os->config, next - 2))
        return 0;
    if ((guest_word(system, next - 4) & ~REGISTER_FIELD) == JSR_DISPLACED)
        return next - 4;
    return guest_word(system, next - 6) == JSR_LONG ? next - 6 : next - 2;
}

void stop_in_call(System *system, OsStopKind kind, const char *format, ...)
{
    OsStop stop = {.kind = kind, .address = caller(system)};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(stop.text, sizeof stop.text, format, arguments);
    va_end(arguments);
    halt(system, stop);
}

/* A library's functions lie below its base, which for a base of 0 is the top of the ROM. */
void stop_in_rom(System *system, uint32_t address)
{
    const char *missing = system->state->missing_file;
    unsigned offset = OS_ROM_END - address;
    if (system->a[6] == 0 && offset <= LIBRARY_BASE_OFFSET)
        stop_in_call(system, OS_ROM_JUMP, "the program calls function -%u of a library whose base in a6 is 0%s%s",
                     offset, *missing ? ", having failed to open " : "", missing);
    else
        stop_in_call(system, OS_ROM_JUMP, "the program jumps into Kickstart, at $%06X", address);
}

void stop_at_exit(System *system)
{
    OsStop *stop = &system->os->stop;
    const char *missing = system->state->missing_file;
    *stop = (OsStop){.kind = OS_EXITED, .exit_code = (int32_t)system->d[0]};
    g_snprintf(stop->text, sizeof stop->text, "the program returns to the system with code %d%s%s", stop->exit_code,
               *missing ? ", having failed to open " : "", missing);
    OsShortage shortage = system->os->shortage;
    if (shortage.bytes && !*missing)
        g_snprintf(stop->text + strlen(stop->text), sizeof stop->text - strlen(stop->text),
                   ", having found no room for %u bytes%s", shortage.bytes, shortage.of_chip_ram ? " of chip RAM" : "");
    keep_printable(stop->text);
}

static void describe_address_error(const M68kFault *fault, char text[OS_STOP_TEXT_SIZE])
{
    const char *deed = fault->access_status & ACCESS_STATUS_READ ? "reads a word at" : "writes a word at";
    M68kOperation operation = m68k_decode(fault->opcode).operation;
    bool jumps = operation >= M68K_BRA && operation <= M68K_RTE;
    if (fault->access_status & ACCESS_STATUS_PROGRAM && (jumps || fault->access_status & ACCESS_STATUS_IN_EXCEPTION))
        deed = "jumps to";
    g_snprintf(text, OS_STOP_TEXT_SIZE, "address error: the program %s the odd address $%06X", deed,
               fault->access & M68K_ADDRESS_MASK);
}

void os_describe_fault(const M68kFault *fault, char text[OS_STOP_TEXT_SIZE])
{
    bool refused = fault->vector == VECTOR_ILLEGAL || fault->vector == VECTOR_LINE_A || fault->vector == VECTOR_LINE_F;
    const M68kLaterInstruction *later = m68k_later_instruction(fault->opcode);
    if (fault->vector == VECTOR_ADDRESS_ERROR && !later)
        describe_address_error(fault, text);
    else if (later && (refused || fault->vector == VECTOR_ADDRESS_ERROR))
        g_snprintf(text, OS_STOP_TEXT_SIZE, "illegal instruction $%04X: %s needs a %s, and the A500 has a 68000",
                   fault->opcode, later->mnemonic, later->processor);
    else if (refused)
        g_snprintf(text, OS_STOP_TEXT_SIZE, "illegal instruction $%04X", fault->opcode);
    else
        g_snprintf(text, OS_STOP_TEXT_SIZE, "%s, which the program has no handler for",
                   m68k_vector_name(fault->vector));
}

void stop_at_exception(System *system, unsigned vector)
{
    OsStop stop = {.kind = OS_EXCEPTION, .fault = system->cpu->fault};
    /* The program may have jumped through a vector, with no exception. */
    if (stop.fault.vector != vector)
        stop.fault = (M68kFault){.vector = (uint8_t)vector};
    stop.address = stop.fault.instruction & M68K_ADDRESS_MASK;
    os_describe_fault(&stop.fault, stop.text);
    halt(system, stop);
}
