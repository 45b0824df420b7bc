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

/* Takes up to 18 digits, which cannot overflow. */
static inline const char *
scan_digits (const char *at, guint64 *number)
{
  const char *start = at;
  guint64 value = 0;

  for (guint digit; (digit = (guint8)*at - '0') < 10; at++)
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
  guint64 number;

  at = scan_digits (at + is_relative, &number);
  *position = (is_relative ? *position : 0) + (sign == '-' ? -number : number);
  return *at == ' ' && sign != ' ' ? at + 1 : NULL;
}

/* Returns the next line, or NULL. Sets only the N_VALUES that the line gives. */
G_ALWAYS_INLINE static inline const char *
scan_line (SunCallgrindCostLine *last, const char *at, guint n_positions, guint n_events, guint *n_values)
{
  guint64 positions[SUN_CALLGRIND_MAX_POSITIONS], number;

  for (guint column = 0; column < n_positions; column++)
    {
      positions[column] = last->positions[column];
      if ((at = scan_position (at, &positions[column])) == NULL)
        return NULL;
    }
  for (*n_values = 0; (*n_values < n_events) && *at > ' ';)
    {
      at = scan_digits (at, &number);
      last->values[(*n_values)++] = (double)(gint64)number;
      if (*at != ' ')
        break;
      at++;
    }
  if (*at != '\n')
    return NULL;
  for (guint column = 0; column < n_positions; column++)
    last->positions[column] = positions[column];
  return at + 1;
}

G_ALWAYS_INLINE static inline guint
scan_lines (SunCallgrindCostLine *last, SunSpan *text, double *sums, guint n_positions, guint n_events)
{
  const char *at = text->at, *end = sun_span_end (*text), *next;
  guint n_lines = 0, n_values;

  while (at < end && *at <= '9' && (next = scan_line (last, at, n_positions, n_events, &n_values)) != NULL)
    {
      at = next;
      n_lines++;
      if (sums == NULL)
        {
          for (guint event = n_values; event < n_events; event++)
            last->values[event] = 0;
          break;
        }
      for (guint event = 0; event < n_values; event++)
        sums[event] += last->values[event];
    }
  *text = sun_span_between (at, end);
  return n_lines;
}

guint
sun_callgrind_scan_cost_lines (SunCallgrindCostLine *last, const SunCallgrindHeader *header, SunSpan *text,
                               double *sums)
{
  /* Callgrind's usual layouts get copies of their own, with fewer loops. */
  if (header->n_positions == 1 && header->n_events == 1)
    return scan_lines (last, text, sums, 1, 1);
  if (header->n_positions == 2)
    return scan_lines (last, text, sums, 2, header->n_events);
  return scan_lines (last, text, sums, header->n_positions, header->n_events);
}
