"""Statistics as pure functions of counts. docs/methods.md gives each formula."""
