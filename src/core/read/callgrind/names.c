// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/read/callgrind/names.h"

#include "core/model/profile.h"

/* Blocks this large go back to the system when they are freed, which makes room for the tree. */
#define TEXT_BLOCK_SIZE (8 << 20)

void
sun_callgrind_names_init (SunCallgrindNames *names)
{
  *names = (SunCallgrindNames){ g_array_new (FALSE, TRUE, sizeof (SunCallgrindKnownName)),
                                g_array_new (FALSE, TRUE, sizeof (SunCallgrindKnownName)),
                                g_string_chunk_new (TEXT_BLOCK_SIZE) };
}

void
sun_callgrind_names_clear (SunCallgrindNames *names)
{
  g_array_unref (names->small);
  g_array_unref (names->others);
  g_string_chunk_free (names->texts);
}

void
sun_callgrind_names_define (SunCallgrindNames *names, guint index, SunSpan text, gboolean has_id)
{
  if (sun_callgrind_names_at (names, index) == NULL)
    {
      if (index < SUN_CALLGRIND_SMALL_IDS)
        g_array_set_size (names->small, index + 1);
      else
        g_array_set_size (names->others, index - SUN_CALLGRIND_SMALL_IDS + 1);
    }

  SunCallgrindKnownName *name = sun_callgrind_names_at (names, index);
  if (name->text == NULL || !sun_span_equal (text, sun_callgrind_names_text (names, index)))
    *name = (SunCallgrindKnownName){ g_string_chunk_insert_len (names->texts, text.at, (gssize)text.length),
                                     text.length, has_id, SUN_NONE };
}
