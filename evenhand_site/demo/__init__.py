"""A made-up organization, built through the same services as a real one."""
