"""Charts, each drawn once for both the page and the PDF."""
