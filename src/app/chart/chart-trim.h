// SPDX-License-Identifier: GPL-3.0-or-later
/* What surrounds a chart area: breadcrumbs, and the menu of colours. */
#pragma once

#include "app/chart/chart-area.h"

/* Fills BOX with a button for each frame from the root to the zoom, or for both ends of a long way. */
void sun_breadcrumbs_fill (GtkBox *box, SunChartArea *area);

/* The targets of the action "colour.choose" are "(uu)": a SunColourBy and a metric. */
GMenuModel *sun_colour_menu_new (const SunTree *tree);
