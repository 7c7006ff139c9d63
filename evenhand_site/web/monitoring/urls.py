from django.urls import path

from evenhand_site.web.monitoring import batches, monitors

app_name = "monitoring"

_ONE = "monitors/<uuid:monitor_id>/"

# Included under /o/<slug>/.
urlpatterns = [
    path("monitoring/", monitors.monitor_list, name="list"),
    path("systems/<uuid:system_id>/monitoring/", monitors.system_tab, name="system"),
    path(_ONE, monitors.detail, name="detail"),
    path(_ONE + "settings/", monitors.settings, name="settings"),
    path(_ONE + "pause/", monitors.pause, name="pause"),
    path(_ONE + "resume/", monitors.resume, name="resume"),
    path(_ONE + "end/", monitors.end, name="end"),
    path(_ONE + "review/", monitors.review, name="review"),
    path(_ONE + "windows/", monitors.evaluations, name="evaluations"),
    path(_ONE + "batches/", batches.batch_list, name="batches"),
    path(_ONE + "batches/new/", batches.send, name="send"),
    path("evaluations/<uuid:evaluation_id>/", monitors.evaluation, name="evaluation"),
    path("batches/<uuid:batch_id>/", batches.detail, name="batch"),
    path("batches/<uuid:batch_id>/withdraw/", batches.withdraw, name="withdraw"),
]
