"""The register’s pages, and what it draws from audits, reports, monitors and cases."""
