"""Results as people read them: one outline, drawn as text, HTML or PDF."""
