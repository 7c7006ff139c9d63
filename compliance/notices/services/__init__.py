"""Raising notices, managing webhooks, and delivering."""

from compliance.notices.services.inbox import notify

__all__ = ["notify"]
