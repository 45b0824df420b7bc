// SPDX-License-Identifier: GPL-3.0-or-later
/* What the indexes of names stand for. */
#pragma once

#include "core/read/callgrind/ids.h"

typedef struct
{
  const char *text;
  guint length : 31;
  guint has_id : 1;
  guint meaning; /* For the caller to keep what an id stands for. SUN_NONE at first. */
} SunCallgrindKnownName;

typedef struct
{
  GArray *small, *others;
  GStringChunk *texts;
} SunCallgrindNames;

void sun_callgrind_names_init (SunCallgrindNames *names);
void sun_callgrind_names_clear (SunCallgrindNames *names);

/* An id may be defined again, as when the files of several runs are joined. */
void sun_callgrind_names_define (SunCallgrindNames *names, guint index, SunSpan text, gboolean has_id);

/* NULL for SUN_NONE, and for most indexes that are not defined. */
static inline SunCallgrindKnownName *
sun_callgrind_names_at (const SunCallgrindNames *names, guint index)
{
  const GArray *list = index < SUN_CALLGRIND_SMALL_IDS ? names->small : names->others;

  index -= index < SUN_CALLGRIND_SMALL_IDS ? 0 : SUN_CALLGRIND_SMALL_IDS;
  return index < list->len ? &g_array_index (list, SunCallgrindKnownName, index) : NULL;
}

/* The text ends in a NUL, and keeps its address. */
static inline SunSpan
sun_callgrind_names_text (const SunCallgrindNames *names, guint index)
{
  const SunCallgrindKnownName *name = sun_callgrind_names_at (names, index);

  return name != NULL ? (SunSpan){ name->text, name->length } : SUN_NO_SPAN;
}
