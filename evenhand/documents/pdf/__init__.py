"""A Document as a PDF: laid out as strips, divided into pages, then painted."""
