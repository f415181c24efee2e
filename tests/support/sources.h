/* Small dasm projects on disk, for the tests of the loader. */
#pragma once

#include "program/program.h"
#include "support/test.h"

/* Two lines, after which code assembles at $F000. */
#define START " processor 6502\n org $F000\n"

/* A test that runs in an empty folder `game`. The folder above is empty too, and so is the one above that. */
#define source_test(test) cmocka_unit_test_setup_teardown(test, sources_enter, sources_leave)
int sources_enter(void **state);
int sources_leave(void **state);

void put(const char *name, const char *text);
void put_bytes(const char *name, const void *bytes, size_t size);

/* These fail the test unless the file loads, or is refused with a message that starts as given. */
Program *load(const char *path, const LoadOptions *options);
void assert_refused(const char *path, const char *start);
/* The same for a text, which is saved as main.asm. */
Program *load_source(const char *text);
void assert_source_refused(const char *text, const char *start);

/* `hex` is as in "a9 01". */
void assert_image(const Program *program, const char *hex);
void assert_assembles_to(const char *text, const char *hex);
/* `places` is the line of the byte and then its callers, as in "lib.h:3 main.asm:7", or "" for none. */
void assert_place(const Program *program, uint32_t offset, const char *places);
