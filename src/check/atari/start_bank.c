/* start-bank: a cartridge powers up in any of its banks. */
#include "check/atari/code.h"
#include "check/atari/power_on.h"

enum { START_FIELDS = 4, RESET_VECTOR = 0xFFFC, MAX_BANKS_TRIED = 16 };

static void judge(Checker *checker, G_GNUC_UNUSED void *state)
{
    const Cartridge *cart = &checker->target->cart;
    g_autofree Console *console = g_new(Console, 1);
    Finding *finding = NULL;
    for (unsigned bank = 0; bank < MIN(cart_bank_count(cart), MAX_BANKS_TRIED); bank++) {
        if (bank == cart->type->start_bank)
            continue;
        console_power_on(console, cart, checker->target->tv, bank);
        Damage damage = replay_power_on(checker, console, START_FIELDS);
        if (!damage.frame)
            continue;
        Example start = first_instruction(checker, console), vector = start;
        vector.event.site = (Site)cart_rom_offset(&console->cart, RESET_VECTOR);
        vector.event.pc = RESET_VECTOR;
        const char *harm = damage.bent.lost ? "the program never starts" : bent_damage_text(checker, &damage);
        Place place = event_place(checker, &vector.event);
        place.disassembly = NULL;
        if (finding) {
            report_note(checker->report, finding, place, "from bank %u too, %s", bank, harm);
            finding->count++;
            continue;
        }
        finding = accuse(checker, &START_BANK_RULE, SEVERITY_ERROR, &vector, 1,
                         "if the cartridge powers up in bank %u, %s", bank, harm);
        finding->place.disassembly = NULL;
        report_note(checker->report, finding, event_place(checker, &start.event),
                    "the reset vector then leads here, to $%04X", start.event.pc);
        report_note(checker->report, finding, place,
                    "fix: in every bank, point it at code that selects the starting bank");
    }
}

const Rule START_BANK_RULE = {"start-bank", sizeof(Suspects), 0, NULL, NULL, .judge = judge};
