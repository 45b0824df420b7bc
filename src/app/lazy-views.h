// SPDX-License-Identifier: GPL-3.0-or-later
/* A view stack whose pages are empty AdwBins, each filled when it is first needed. Most views of a window are never
 * looked at, and making them all would hold it up. */
#pragma once

#include <adwaita.h>

typedef GtkWidget *(*SunMakeView) (gpointer owner, const char *name);

void sun_lazy_views_install (AdwViewStack *stack, SunMakeView make, gpointer owner);

/* The view called NAME, or for NULL the one that is shown. */
gpointer sun_lazy_views_get (AdwViewStack *stack, const char *name);
