// SPDX-License-Identifier: GPL-3.0-or-later
/* A table keeps its row widgets when its rows change, so these tests read what the widgets show. */
#include "app/table/table.h"
#include "app/table/text-cell.h"
#include "gui/harness.h"

/* Enough to be sorted on a thread. */
#define MANY 5000

static char *
name_row (gconstpointer prefix, guint row, guint id)
{
  return g_strdup_printf ("%s%u", (const char *)prefix, row);
}

/* The rows are called PREFIX and their number. NODES may be NULL. */
static void
fill (SunTable *table, const char *prefix, guint n_rows, const SunNode *nodes)
{
  g_autoptr (SunTableContent) content = sun_table_content_new (g_strdup (prefix), g_free, n_rows);

  content->nodes = nodes;
  sun_table_content_add_column (content,
                                &(SunColumn){ prefix, .expands = TRUE, .holds_tree = nodes != NULL, .text = name_row });
  sun_table_set_content (table, content, SUN_NONE);
}

static SunTable *
show_table (void)
{
  SunTable *table = g_object_new (SUN_TYPE_TABLE, NULL);

  gtk_window_present (g_object_new (GTK_TYPE_APPLICATION_WINDOW, "application", g_application_get_default (), "child",
                                    table, "default-width", 400, "default-height", 300, NULL));
  return table;
}

static guint
count_rows (SunTable *table)
{
  return g_list_model_get_n_items (G_LIST_MODEL (gtk_column_view_get_model (gui_find (table, GTK_TYPE_COLUMN_VIEW))));
}

/* NULL if the first row on screen is blank. */
static const char *
top_row (SunTable *table)
{
  GtkWidget *cell = gui_find (table, SUN_TYPE_TEXT_CELL);
  return gtk_widget_get_opacity (cell) > 0 ? sun_text_cell_get_look (SUN_TEXT_CELL (cell))->text : NULL;
}

static void
test_new_content_leaves_nothing_of_the_old (void)
{
  SunTable *table = show_table ();

  fill (table, "old", MANY, NULL);
  sun_table_select (table, MANY - 1);
  gui_settle (table);
  g_assert_cmpuint (count_rows (table), ==, MANY);
  WAIT_UNTIL (g_str_has_prefix (top_row (table), "old49"));

  fill (table, "new", MANY + 1, NULL);
  g_assert_null (top_row (table));
  g_signal_emit_by_name (gui_find (table, GTK_TYPE_COLUMN_VIEW), "activate", 0);
  g_assert_cmpuint (sun_table_get_selected (table), ==, SUN_NONE);
  gui_settle (table);
  g_assert_cmpstr (top_row (table), ==, "new0");
  g_assert_cmpuint (count_rows (table), ==, MANY + 1);

  fill (table, "few", 3, NULL);
  gui_settle (table);
  g_assert_cmpstr (top_row (table), ==, "few0");
  g_assert_cmpuint (count_rows (table), ==, 3);
  gui_find_label (table, "few");
}

static void
test_a_wide_branch_opens_and_closes (void)
{
  /* Row 0 has 300 children, and row 301 is a second root. */
  static SunNode nodes[302];
  SunTable *table = show_table ();

  for (guint row = 0; row < G_N_ELEMENTS (nodes); row++)
    nodes[row] = (SunNode){ .parent = row % 301 == 0 ? SUN_NONE : 0, .size = row == 0 ? 301 : 1 };
  fill (table, "row", G_N_ELEMENTS (nodes), nodes);
  gui_settle (table);
  g_assert_cmpuint (count_rows (table), ==, 2);

  for (guint waits = 0; waits < 2; waits++)
    {
      sun_table_set_expanded (table, 0, TRUE);
      if (waits)
        {
          gui_settle (table);
          g_assert_cmpuint (count_rows (table), ==, 302);
        }
      sun_table_set_expanded (table, 0, FALSE);
      gui_settle (table);
      g_assert_cmpuint (count_rows (table), ==, 2);
      g_assert_cmpuint (sun_table_get_visible (table, 1), ==, 301);
    }

  sun_table_select (table, 300);
  WAIT_UNTIL (g_str_has_prefix (top_row (table), "row29"));
}

int
main (int argc, char **argv)
{
  gui_test_init (&argc, &argv);
  gui_test_add ("/table/new-content-leaves-nothing-of-the-old", test_new_content_leaves_nothing_of_the_old);
  gui_test_add ("/table/a-wide-branch-opens-and-closes", test_a_wide_branch_opens_and_closes);
  return gui_test_run ();
}
