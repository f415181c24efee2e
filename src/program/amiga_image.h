/* Turns a linked object into a Program's hunks, lines and labels. */
#pragma once

#include "link/object.h"
#include "program/store.h"

/* The object's sections are whole long words, and its only fixups are absolute long ones to sections. Its lines and
 * names are in the program's arena. */
void amiga_image_adopt(Program *program, const Object *object);
