from tests.support.listeners import listener, network

__all__ = ["listener", "network"]
