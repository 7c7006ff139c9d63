from django.apps import AppConfig


class MonitoringConfig(AppConfig):
    name = "audits.monitoring"

    def ready(self) -> None:
        from audits.guardrails.gate import FURTHER_OBSTACLES
        from audits.monitoring.releases import unwatched

        FURTHER_OBSTACLES.append(unwatched)
