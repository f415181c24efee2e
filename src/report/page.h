/* The report as one HTML file, which needs nothing else. Its script and styles are in page/. */
#pragma once

#include "prove/prove.h"
#include "report/dossier.h"

/* `proof` may be NULL. */
void page_write(const Dossier *dossier, const Report *report, const Proof *proof, GString *out);
