// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/dismantle.h"

#include "app/table/job.h"
#include "app/table/table.h"

static gboolean
shed_a_column (GtkWidget *window)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  g_ptr_array_add (widgets, window);
  for (guint i = 0; i < widgets->len; i++)
    if (!SUN_IS_TABLE (widgets->pdata[i]))
      for (GtkWidget *child = gtk_widget_get_first_child (widgets->pdata[i]); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_ptr_array_add (widgets, child);
    else if (sun_table_shed_column (widgets->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
take_step (gpointer window)
{
  if (shed_a_column (window))
    return G_SOURCE_CONTINUE;
  g_object_unref (window);
  return G_SOURCE_REMOVE;
}

void
sun_window_dismantle (GtkWidget *window)
{
  sun_job_start_steps (take_step, g_object_ref (window));
}
