// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/read/v8/trace.h"

static gboolean
is_named (const SunJson *event, const char *name)
{
  return sun_span_is (sun_json_text (event, "name"), name);
}

/* Ids of threads and of profiles are unique only within a process. */
static char *
key_of (const SunJson *event, const char *member)
{
  g_autofree char *text = sun_span_dup (sun_json_text (event, member));

  return g_strdup_printf ("%.0f %s %.0f %s", sun_json_number (event, "pid"), member, sun_json_number (event, member),
                          text);
}

static void
add_chunk (SunV8Profile *profile, const SunJson *data)
{
  const SunJson *part = sun_json_member (data, "cpuProfile");
  SunV8Chunk chunk
      = { sun_json_member (part, "nodes"), sun_json_member (part, "samples"), sun_json_member (data, "timeDeltas") };

  g_array_append_val (profile->chunks, chunk);
}

static GHashTable *
find_thread_names (const SunJson *events)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < sun_json_length (events); i++)
    {
      const SunJson *event = sun_json_item (events, i);
      if (is_named (event, "thread_name"))
        g_hash_table_insert (names, key_of (event, "tid"), (gpointer)sun_json_member (event, "args"));
    }
  return names;
}

void
sun_v8_trace_add_profiles (const SunJson *events, GPtrArray *profiles)
{
  g_autoptr (GHashTable) names = find_thread_names (events);
  g_autoptr (GHashTable) by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < sun_json_length (events); i++)
    {
      const SunJson *event = sun_json_item (events, i);
      const SunJson *data = sun_json_member (sun_json_member (event, "args"), "data");

      if (is_named (event, "CpuProfile") && sun_json_member (data, "cpuProfile") != NULL)
        g_ptr_array_add (profiles, sun_v8_profile_new (sun_json_member (data, "cpuProfile")));
      if (!is_named (event, "Profile") && !is_named (event, "ProfileChunk"))
        continue;

      g_autofree char *id = key_of (event, "id");
      SunV8Profile *profile = g_hash_table_lookup (by_id, id);
      if (profile == NULL)
        {
          profile = sun_v8_profile_new (NULL);
          g_hash_table_insert (by_id, g_steal_pointer (&id), profile);
          g_ptr_array_add (profiles, profile);
        }
      add_chunk (profile, data);

      /* Chunks are written by the profiler's own thread, so only the first event tells whose they are. */
      if (is_named (event, "Profile"))
        {
          g_autofree char *thread = key_of (event, "tid");
          profile->start = sun_json_number (data, "startTime");
          g_free (profile->thread_id);
          profile->thread_id = g_strdup_printf ("%.0f", sun_json_number (event, "tid"));
          profile->thread_name = sun_json_text (g_hash_table_lookup (names, thread), "name");
        }
    }
}
