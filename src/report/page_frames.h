/* The bulk of the page's data: pictures and beam maps, packed as page/data.js unpacks them. */
#pragma once

#include "report/dossier.h"

/* A string: the bytes deflated, in base64. */
json_t *packed_json(const void *bytes, size_t size);
/* These two take what they add from `room`, in bytes, and give JSON's null once there is none left. */
json_t *exhibit_json(const Dossier *dossier, const Exhibit *exhibit, ptrdiff_t *room);
json_t *evidence_json(const Evidence *evidence, ptrdiff_t *room);
