"""Pictures of tracks: one layout, drawn as either SVG or PNG."""
