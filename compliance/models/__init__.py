from compliance.models.job import Job, JobState, Queue
from compliance.models.stored_file import StoredFile
from compliance.models.system import AISystem

__all__ = ["AISystem", "Job", "JobState", "Queue", "StoredFile"]
