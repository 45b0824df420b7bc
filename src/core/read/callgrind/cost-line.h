// SPDX-License-Identifier: GPL-3.0-or-later
/* A cost line: positions, each "12", "0x1f", "+3", "-2" or "*", and then a cost per event, as far as they go. */
#pragma once

#include "core/read/callgrind/header.h"

/* The line last read, to which the next one's positions are relative. */
typedef struct
{
  guint64 positions[SUN_CALLGRIND_MAX_POSITIONS];
  double values[SUN_MAX_METRICS];
  gboolean has_negative_costs; /* In any line so far. They are read as zero. */
} SunCallgrindCostLine;

gboolean sun_callgrind_parse_cost (SunSpan word, double *cost);
gboolean sun_callgrind_parse_cost_line (SunCallgrindCostLine *last, const SunCallgrindHeader *header, SunSpan line);

/* The quick way, for the lines that most of a file is made of: decimal numbers with one space between them. Takes such
 * lines off TEXT and adds their costs to SUMS or, if that is NULL, takes one into LAST. Returns how many it took. */
guint sun_callgrind_scan_cost_lines (SunCallgrindCostLine *last, const SunCallgrindHeader *header, SunSpan *text,
                                     double *sums);
