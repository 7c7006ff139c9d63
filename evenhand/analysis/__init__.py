"""From a sample's cells to a result. docs/methods.md gives each formula and default."""
