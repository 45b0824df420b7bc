// SPDX-License-Identifier: GPL-3.0-or-later
/* Turns callgrind's costs into those of functions and edges, in which recursion counts once. */
#pragma once

#include "core/read/callgrind/edges.h"
#include "core/read/callgrind/header.h"

/* A function at the outermost level of recursion, or at one inside that. */
typedef struct
{
  guint function;
  gboolean is_inner;
} SunCallgrindLevel;

typedef struct
{
  const SunCallgrindHeader *header;
  SunCallgrindLevel current;
  double called[SUN_MAX_METRICS]; /* By the current function since it was entered, per event. */
  SunCallgrindEdges edges;
  GArray *inner_calls;
} SunCallgrindCosts;

void sun_callgrind_costs_init (SunCallgrindCosts *costs, const SunCallgrindHeader *header);
void sun_callgrind_costs_clear (SunCallgrindCosts *costs);

/* VALUES has a cost per event. */
void sun_callgrind_costs_add_call (SunCallgrindCosts *costs, SunCallgrindLevel callee, double count,
                                   const double *values);

/* Ends the current function's block, in which it spent SELVES. */
void sun_callgrind_costs_leave (SunCallgrindCosts *costs, const double *selves);

/* Sets the run's totals and estimates its tree. Returns the share of the first metric that the functions account for.
 */
double sun_callgrind_costs_finish (SunCallgrindCosts *costs);
