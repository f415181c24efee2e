#include "program/amiga_includes.h"

GBytes *amiga_include(G_GNUC_UNUSED const char *name, G_GNUC_UNUSED char **shown)
{
    return NULL;
}
