// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/read/callgrind/ids.h"

#include "core/model/profile.h"

#include <xxhash.h>

void
sun_callgrind_ids_init (SunCallgrindIds *ids)
{
  *ids
      = (SunCallgrindIds){ g_new0 (guint8, SUN_CALLGRIND_SMALL_IDS / 8), g_array_new (FALSE, FALSE, sizeof (guint64)) };
}

void
sun_callgrind_ids_clear (SunCallgrindIds *ids)
{
  g_free (ids->is_defined);
  g_array_unref (ids->other_keys);
  sun_index_table_clear (&ids->by_large_id);
  sun_index_table_clear (&ids->by_text);
}

static guint
find_other (SunCallgrindIds *ids, SunIndexTable *table, guint64 hash, guint64 key, gboolean may_add)
{
  SunProbe probe = sun_index_table_probe (table, hash);

  for (guint other; sun_probe_next (&probe, &other);)
    if (g_array_index (ids->other_keys, guint64, other) == key)
      return SUN_CALLGRIND_SMALL_IDS + other;
  if (!may_add)
    return SUN_NONE;
  sun_probe_insert (&probe, ids->other_keys->len);
  return SUN_CALLGRIND_SMALL_IDS + g_array_append_val (ids->other_keys, key)->len - 1;
}

static inline guint
find_id (SunCallgrindIds *ids, guint64 id, gboolean may_add)
{
  if (id >= SUN_CALLGRIND_SMALL_IDS)
    return find_other (ids, &ids->by_large_id, sun_hash_pair (id >> 32, id), id, may_add);
  if (may_add)
    ids->is_defined[id / 8] |= 1 << id % 8;
  return (ids->is_defined[id / 8] >> id % 8 & 1) != 0 ? id : SUN_NONE;
}

static SunSpan
clean (SunSpan text)
{
  text.length = strnlen (text.at, text.length);
  return sun_span_is (text, "???") ? SUN_NO_SPAN : text;
}

G_GNUC_NO_INLINE static SunCallgrindName
read_plain (SunCallgrindIds *ids, SunSpan text)
{
  XXH128_hash_t hash = XXH3_128bits (text.at, text.length);
  guint n_known = ids->other_keys->len, index = find_other (ids, &ids->by_text, hash.low64, hash.high64, TRUE);

  return (SunCallgrindName){ index, FALSE, ids->other_keys->len > n_known, text };
}

gboolean
sun_callgrind_ids_read (SunCallgrindIds *ids, SunSpan value, SunCallgrindName *name)
{
  value = sun_span_trim (value);

  const char *at = value.at + (value.length > 0), *end = sun_span_end (value);
  guint64 id = 0;
  for (; at < end && (guint8)(*at - '0') < 10; at++)
    id = id * 10 + (*at - '0');

  if (value.length < 3 || value.at[0] != '(' || at == value.at + 1 || at == end || *at != ')')
    *name = read_plain (ids, clean (value));
  else if (at + 1 == end)
    *name = (SunCallgrindName){ find_id (ids, id, FALSE), TRUE };
  else
    *name = (SunCallgrindName){ find_id (ids, id, TRUE), TRUE, TRUE,
                                clean (sun_span_trim (sun_span_between (at + 1, end))) };
  return name->index != SUN_NONE;
}
