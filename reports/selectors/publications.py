from uuid import UUID

from reports.models import Publication


def posted_summary(system_id: UUID) -> Publication | None:
    """For the public: what stands at a system's public address."""
    posted = Publication.objects.filter(system_id=system_id, ended_at=None)
    return posted.select_related("report__snapshot").first()
