// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/read/callgrind/edges.h"

void
sun_callgrind_edges_init (SunCallgrindEdges *edges, SunBuilder *builder)
{
  *edges = (SunCallgrindEdges){ builder, g_array_new (FALSE, TRUE, sizeof (SunCallgrindEdgeEnds)), .caller = SUN_NONE };
}

void
sun_callgrind_edges_clear (SunCallgrindEdges *edges)
{
  g_clear_pointer (&edges->functions, g_array_unref);
  sun_index_table_clear (&edges->index);
}

static inline SunCallgrindEdgeEnds *
ends_of (SunCallgrindEdges *edges, guint function)
{
  if (function >= edges->functions->len)
    g_array_set_size (edges->functions, function + 1024);
  return &g_array_index (edges->functions, SunCallgrindEdgeEnds, function);
}

/* Returns the edge of the current caller to CALLEE that the index has, which is NEW_EDGE if it had none. */
static guint
index_edge (SunCallgrindEdges *edges, guint callee, guint new_edge)
{
  const SunEdge *known = sun_builder_draft (edges->builder)->edges;
  SunProbe probe = sun_index_table_probe (&edges->index, sun_hash_pair (edges->caller, callee));

  for (guint edge; sun_probe_next (&probe, &edge);)
    if (known[edge].caller == edges->caller && known[edge].callee == callee)
      return edge;
  sun_probe_insert (&probe, new_edge);
  return new_edge;
}

static void
enter_caller (SunCallgrindEdges *edges, guint caller)
{
  const SunProfile *draft = sun_builder_draft (edges->builder);
  guint *first = &ends_of (edges, caller)->first_out;

  edges->caller = caller;
  if (*first == 0)
    {
      edges->first = draft->n_edges;
      *first = draft->n_edges + 1;
      return;
    }
  for (guint edge = *first - 1; edge < draft->n_edges && draft->edges[edge].caller == caller; edge++)
    index_edge (edges, draft->edges[edge].callee, edge);
  edges->first = *first = SUN_NONE;
}

guint
sun_callgrind_edges_find (SunCallgrindEdges *edges, guint caller, guint callee)
{
  if (caller != edges->caller)
    enter_caller (edges, caller);
  if (edges->first == SUN_NONE)
    {
      guint n_edges = sun_builder_draft (edges->builder)->n_edges, edge = index_edge (edges, callee, n_edges);
      return edge < n_edges ? edge : sun_builder_append_edge (edges->builder, caller, callee);
    }

  guint *last = &ends_of (edges, callee)->last_in;
  if (*last <= edges->first)
    *last = sun_builder_append_edge (edges->builder, caller, callee) + 1;
  return *last - 1;
}
