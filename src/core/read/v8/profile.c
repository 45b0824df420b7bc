// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/read/v8/profile.h"

SunV8Profile *
sun_v8_profile_new (const SunJson *json)
{
  SunV8Profile *profile = g_new0 (SunV8Profile, 1);
  const SunJson *deltas = sun_json_member (json, "timeDeltas"), *stamps = sun_json_member (json, "timestamps");
  SunV8Chunk chunk
      = { sun_json_member (json, "nodes"), sun_json_member (json, "samples"), deltas != NULL ? deltas : stamps };

  profile->chunks = g_array_new (FALSE, FALSE, sizeof chunk);
  g_array_append_val (profile->chunks, chunk);
  profile->head = sun_json_member (json, "head");
  profile->has_stamps = deltas == NULL && stamps != NULL;
  profile->thread_name = SUN_NO_SPAN;

  /* The old form gives these two in seconds. */
  double unit = profile->head != NULL ? SUN_V8_MICROSECOND : 1;
  profile->start = sun_json_number (json, "startTime") / unit;
  profile->end = sun_json_number (json, "endTime") / unit;
  return profile;
}

void
sun_v8_profile_free (SunV8Profile *profile)
{
  g_array_unref (profile->chunks);
  g_free (profile->thread_id);
  g_free (profile);
}
