from compliance.models.job import Job, JobState, Queue
from compliance.models.stored_file import StoredFile
from compliance.models.system import AISystem, Lifecycle, SystemVersion

__all__ = ["AISystem", "Job", "JobState", "Lifecycle", "Queue", "StoredFile", "SystemVersion"]
