/* From addresses to the places and names that an author knows. */
#pragma once

#include "check/amiga/checker.h"

const char *disassembly_at(const AmigaChecker *checker, uint32_t address);
Place code_place(const AmigaChecker *checker, uint32_t address);
Place data_place(const AmigaChecker *checker, uint32_t address);
Place writer_place(const AmigaChecker *checker, Writer writer);

/* Whether the author wrote it, as opposed to the system or our own run-time library. */
bool is_authors_code(const AmigaChecker *checker, uint32_t address);
/* `pc` if the author wrote it, else the innermost call that they wrote. */
uint32_t authors_address(const AmigaChecker *checker, const CallStack *stack, uint32_t pc);
/* The same for a wait's read. */
Place wait_place(const AmigaChecker *checker, const Wait *wait);

/* The function, or the last label that is not local; failing those, the address. */
const char *routine_name(const AmigaChecker *checker, uint32_t address);
/* "screen+40", or the address. */
const char *address_name(const AmigaChecker *checker, uint32_t address);
/* The label that is not local and has exactly this address, or NULL. */
const Symbol *label_at(const AmigaChecker *checker, uint32_t address);
/* Its number, or -1. */
int hunk_at(const AmigaChecker *checker, uint32_t address);
bool is_c_source(Place place);

/* A note for each call that led to `pc`, the innermost first. */
void remark_call_stack(AmigaChecker *checker, Finding *finding, const CallStack *stack, uint32_t pc);
/* A note if the program has been refused memory, which is the usual cause of a crash or hang on too small a machine. */
void remark_shortage(AmigaChecker *checker, Finding *finding, const Os *os);
/* A note for the call that led to a wait, if it is in a routine. */
void remark_wait_caller(AmigaChecker *checker, Finding *finding, const Wait *wait);
