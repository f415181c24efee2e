/* The menu and the password screen. */
#pragma once

#include "title/draft.h"
#include "title/layout.h"

/* Adds TitleUpdate; with entries, TitleDrawMenu; and with a password entry, TitlePasswordScreen. */
void menu_write(Draft *draft, const Layout *layout);
