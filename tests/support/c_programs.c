#include "support/c_programs.h"

void need_cross_compiler(void)
{
    g_autofree char *compiler = g_find_program_in_path("m68k-linux-gnu-gcc");
    if (!compiler)
        skip();
}

char *serial_of(const char *arguments)
{
    need_cross_compiler();
    g_autofree char *headers = g_shell_quote(SOURCE_FOLDER "/tests/guest");
    g_autofree char *line = g_strdup_printf("run %s -I %s --frames 20000 --serial serial.txt", arguments, headers);
    g_auto(Ran) ran = run_rastertime(line);
    if (ran.status != 0)
        fail_msg("%s", ran.err);
    g_autoptr(GBytes) serial = contents_of("serial.txt");
    return g_strndup(g_bytes_get_data(serial, NULL), g_bytes_get_size(serial));
}

void assert_serial(const char *arguments, const char *expected)
{
    g_autofree char *serial = serial_of(arguments);
    assert_string_equal(serial, expected);
}
