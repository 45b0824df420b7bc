// SPDX-License-Identifier: GPL-3.0-or-later
/* A sortable list or tree of any length, with a context menu that copies it or saves it as CSV.
 *
 * Signals, both with the row as a guint, and only for what a person does: "row-selected" and "row-activated". */
#pragma once

#include "app/table/order.h"

#include <adwaita.h>

#define SUN_TYPE_TABLE (sun_table_get_type ())
G_DECLARE_FINAL_TYPE (SunTable, sun_table, SUN, TABLE, AdwBin)

/* Shows CONTENT with nothing expanded or selected. It is sorted by SORT_COLUMN (or SUN_NONE), unless a person has
 * chosen a column whose title is still there. Long tables are sorted on a thread; all below may be called meanwhile. */
void sun_table_set_content (SunTable *self, SunTableContent *content, guint sort_column);
SunTableContent *sun_table_get_content (SunTable *self);

void sun_table_sort (SunTable *self, SunSort sort);

/* Selects ROW (or nothing, for SUN_NONE), expands what is above it and scrolls to it. */
void sun_table_select (SunTable *self, guint row);
guint sun_table_get_selected (SunTable *self);

void sun_table_set_expanded (SunTable *self, guint row, gboolean is_expanded);

/* The visible rows, from the top. */
guint sun_table_get_n_visible (SunTable *self);
guint sun_table_get_visible (SunTable *self, guint position);

/* Highlights the rows for which TEST holds, such as the hits of a search. Call it again when its answers change. */
typedef gboolean (*SunRowTest) (guint row, gpointer user_data);
void sun_table_set_highlight (SunTable *self, SunRowTest test, gpointer user_data);

/* Items for the selected row, above the table's own in the context menu. */
void sun_table_set_menu (SunTable *self, GMenuModel *menu);

/* Writes all rows, also collapsed ones, in the order shown. The action "table.save" asks for the file first. */
void sun_table_save (SunTable *self, GFile *file);

/* For a table that is on its way out. Returns FALSE if it had no column left. */
gboolean sun_table_shed_column (SunTable *self);
