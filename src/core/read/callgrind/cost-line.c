// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/read/callgrind/cost-line.h"

static gboolean
parse_integer (SunSpan word, guint64 *integer)
{
  guint base = sun_span_strip_prefix (&word, "0x") ? 16 : 10;
  return sun_span_to_integer (word, base, integer);
}

/* Cachegrind writes a dot for nothing, and some converters write fractions. */
gboolean
sun_callgrind_parse_cost (SunSpan word, double *cost)
{
  guint64 integer = 0;

  if (!parse_integer (word, &integer) && !sun_span_is (word, "."))
    return sun_span_to_cost (word, cost);
  *cost = (double)integer;
  return TRUE;
}

static gboolean
parse_position (SunSpan word, guint64 *position)
{
  guint64 number;

  if (sun_span_is (word, "*"))
    return TRUE;
  if (!parse_integer (sun_span_from (word, word.at[0] == '+' || word.at[0] == '-'), &number))
    return FALSE;
  if (word.at[0] == '-')
    *position -= number;
  else
    *position = (word.at[0] == '+' ? *position : 0) + number;
  return TRUE;
}

gboolean
sun_callgrind_parse_cost_line (SunCallgrindCostLine *last, const SunCallgrindHeader *header, SunSpan line)
{
  guint64 positions[SUN_CALLGRIND_MAX_POSITIONS];
  SunSpan word;
  double surplus;

  memcpy (positions, last->positions, sizeof positions);
  for (guint column = 0; column < header->n_positions; column++)
    if (!sun_span_next_word (&line, &word) || !parse_position (word, &positions[column]))
      return FALSE;

  memset (last->values, 0, header->n_events * sizeof (double));
  for (guint event = 0; sun_span_next_word (&line, &word); event++)
    {
      gboolean is_negative = sun_span_strip_prefix (&word, "-");
      if (!sun_callgrind_parse_cost (word, event < header->n_events && !is_negative ? &last->values[event] : &surplus))
        return FALSE;
      last->has_negative_costs |= is_negative;
    }
  memcpy (last->positions, positions, sizeof positions);
  return TRUE;
}

/* Takes up to 18 digits, which cannot overflow. The first eight are taken at once: how many there are cannot be
 * predicted, and a loop would pay for that on every number. */
static inline const char *
scan_digits (const char *at, guint64 *number)
{
  const char *start = at;
  guint64 bytes;

  memcpy (&bytes, at, sizeof bytes);
  bytes = GUINT64_FROM_LE (bytes) ^ 0x3030303030303030;

  guint64 others = ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
  guint count = others != 0 ? __builtin_ctzll (others) / 8 : 8;
  guint64 value = count > 0 ? bytes << (64 - 8 * count) : 0;

  value = (value * 10 + (value >> 8)) & 0x00ff00ff00ff00ff;
  value = (value * 100 + (value >> 16)) & 0x0000ffff0000ffff;
  value = (value * 10000 + (value >> 32)) & 0xffffffff;
  at += count;
  for (guint digit; count == 8 && (digit = (guint8)*at - '0') < 10; at++)
    value = value * 10 + digit;
  *number = value;
  return at - start < 19 ? at : start;
}

/* Returns NULL if AT is no position. */
static inline const char *
scan_position (const char *at, guint64 *position)
{
  char sign = *at;
  gboolean is_relative = sign == '+' || sign == '-' || sign == '*';
  const char *start = at += is_relative;
  guint64 number = 0;

  for (guint digit; (digit = (guint8)*at - '0') < 10; at++)
    number = number * 10 + digit;
  *position = (is_relative ? *position : 0) + (sign == '-' ? -number : number);
  return *at == ' ' && sign != ' ' && at - start < 19 ? at + 1 : NULL;
}

/* Returns the next line, or NULL. */
G_ALWAYS_INLINE static inline const char *
scan_line (SunCallgrindCostLine *last, const char *at, guint n_positions, guint n_events)
{
  guint64 positions[SUN_CALLGRIND_MAX_POSITIONS], number;

  for (guint column = 0; column < n_positions; column++)
    {
      positions[column] = last->positions[column];
      if ((at = scan_position (at, &positions[column])) == NULL)
        return NULL;
    }
  for (guint event = 0; event < n_events; event++)
    {
      if (event > 0 && *at == ' ')
        at++;
      if (*at == ' ')
        return NULL;
      at = scan_digits (at, &number);
      last->values[event] = (double)(gint64)number;
    }
  if (*at != '\n' && (*at != ' ' || *++at != '\n'))
    return NULL;
  for (guint column = 0; column < n_positions; column++)
    last->positions[column] = positions[column];
  return at + 1;
}

G_ALWAYS_INLINE static inline guint
scan_lines (SunCallgrindCostLine *last, SunSpan *text, double *sums, guint n_positions, guint n_events)
{
  const char *at = text->at, *end = sun_span_end (*text);
  guint n_lines = 0;

  for (const char *next; at < end && *at <= '9' && (next = scan_line (last, at, n_positions, n_events)) != NULL;)
    {
      at = next;
      n_lines++;
      if (sums == NULL)
        break;
      for (guint event = 0; event < n_events; event++)
        sums[event] += last->values[event];
    }
  *text = sun_span_between (at, end);
  return n_lines;
}

guint
sun_callgrind_scan_cost_lines (SunCallgrindCostLine *last, const SunCallgrindHeader *header, SunSpan *text,
                               double *sums)
{
  /* Callgrind's default gets a copy of its own, which has no inner loops. */
  if (header->n_positions == 1 && header->n_events == 1)
    return scan_lines (last, text, sums, 1, 1);
  return scan_lines (last, text, sums, header->n_positions, header->n_events);
}
