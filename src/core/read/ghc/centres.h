// SPDX-License-Identifier: GPL-3.0-or-later
/* Finds the functions of a long report's rows on a second thread, as that takes as long as parsing the rows does. */
#pragma once

#include "core/read/ghc/row.h"

typedef struct SunGhcCentres SunGhcCentres;

/* Nothing else may use BUILDER until sun_ghc_centres_finish (). */
SunGhcCentres *sun_ghc_centres_new (SunBuilder *builder);

/* Copies NAMES, and returns the index that their function will have in the result. */
guint sun_ghc_centres_add (SunGhcCentres *centres, const SunGhcNames *names);

/* Frees CENTRES, and returns the functions, to which none may be added. Free with g_free (). */
guint *sun_ghc_centres_finish (SunGhcCentres *centres);
