/* Joins objects into a program. */
#pragma once

#include "base/line_errors.h"
#include "link/object.h"

/* Sections of one name, kind and memory become one, in the order of the objects. So do those that a PC-relative
 * reference from one object to another ties together, and those that hold small data.
 *
 * In the result, sections are whole long words, and the only fixups are absolute long ones to sections. The objects'
 * lines are moved into it. NULL after an error. */
Object *link_objects(const GPtrArray *objects, LineErrors *errors);
