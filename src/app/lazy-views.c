// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/lazy-views.h"

#define MAKER_KEY "sun-view-maker"

typedef struct
{
  SunMakeView make;
  gpointer owner;
} Maker;

static void
fill (AdwBin *bin, AdwViewStack *stack)
{
  const Maker *maker = g_object_get_data (G_OBJECT (stack), MAKER_KEY);
  AdwViewStackPage *page = adw_view_stack_get_page (stack, GTK_WIDGET (bin));

  if (adw_bin_get_child (bin) == NULL)
    adw_bin_set_child (bin, maker->make (maker->owner, adw_view_stack_page_get_name (page)));
}

void
sun_lazy_views_install (AdwViewStack *stack, SunMakeView make, gpointer owner)
{
  g_object_set_data_full (G_OBJECT (stack), MAKER_KEY, g_memdup2 (&(Maker){ make, owner }, sizeof (Maker)), g_free);
  for (GtkWidget *bin = gtk_widget_get_first_child (GTK_WIDGET (stack)); bin != NULL;
       bin = gtk_widget_get_next_sibling (bin))
    g_signal_connect (bin, "map", G_CALLBACK (fill), stack);
}

gpointer
sun_lazy_views_get (AdwViewStack *stack, const char *name)
{
  AdwBin *bin = ADW_BIN (name != NULL ? adw_view_stack_get_child_by_name (stack, name)
                                      : adw_view_stack_get_visible_child (stack));

  fill (bin, stack);
  return adw_bin_get_child (bin);
}
