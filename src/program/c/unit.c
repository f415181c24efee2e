#include "program/c/unit.h"

#include <string.h>

static const char *owned_name(const Toolchain *toolchain, const char *path)
{
    const char *const folders[] = {toolchain->runtime, toolchain->compiler_headers};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        size_t length = strlen(folders[i]);
        if (g_str_has_prefix(path, folders[i]) && path[length] == '/' && !strstr(path + length, "/.."))
            return path + length + 1;
    }
    return NULL;
}

bool toolchain_owns(const Toolchain *toolchain, const char *path)
{
    return owned_name(toolchain, path);
}

char *toolchain_shown(const Toolchain *toolchain, const char *path)
{
    const char *name = owned_name(toolchain, path);
    if (name)
        return g_strdup_printf("<%s>", name);
    return g_strdup(path + (g_str_has_prefix(path, toolchain->current) ? strlen(toolchain->current) : 0));
}

bool unit_error(Unit *unit, const char *path, unsigned line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments), *shown = toolchain_shown(unit->toolchain, path);
    va_end(arguments);
    if (line)
        g_string_append_printf(unit->messages, "%s:%u: error: %s\n", shown, line, message);
    else
        g_string_append_printf(unit->messages, "%s: error: %s\n", shown, message);
    return false;
}

char *unit_file(const Unit *unit, const char *suffix)
{
    return g_strdup_printf("unit%u%s", unit->number, suffix);
}
